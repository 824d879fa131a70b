// Answers a search's question from a hierarchy.
import { Ends, Outcome, Search } from "../search/search";
import { Hierarchy } from "./hierarchy";
import { climb, climbTracking, DOWNWARD, meetingDepth, meetStored, storeLabels, UPWARD } from "./label";

/** Climbing counts as expanding each ancestor. */
function climbCount(hierarchy: Hierarchy, ends: Ends): i32 {
  let count = 0;
  for (let i = 0; i < ends.count; i++) count += <i32>hierarchy.row(hierarchy.rankOfNode[ends.nodes[i]]).depth + 1;
  return count;
}

function offerPair(search: Search, source: i32, target: i32, cost: f32): void {
  const before = search.bestCost;
  search.offer(search.targets.nodes[target], search.sources.costs[source] + <f64>cost + search.targets.costs[target]);
  if (search.bestCost < before) search.bestSource = search.sources.nodes[source];
}

/** Leaves the labels of a pair in the scratch, and returns its cost. */
function meet(search: Search, source: i32, target: i32): f32 {
  const custom = search.customization;
  const hierarchy = custom.hierarchy;
  if (search.traces) {
    climbTracking(custom, source, UPWARD);
    climbTracking(custom, target, DOWNWARD);
  } else {
    climb(custom, source, UPWARD);
    climb(custom, target, DOWNWARD);
  }
  const depth = meetingDepth(hierarchy);
  return depth < 0 ? Infinity : hierarchy.lane<f32>(UPWARD)[depth] + hierarchy.lane<f32>(DOWNWARD)[depth];
}

export function answerByHierarchy(search: Search): Outcome {
  const custom = search.customization;
  const hierarchy = custom.hierarchy;
  const sources = search.sources;
  const targets = search.targets;
  const needed = climbCount(hierarchy, sources) + climbCount(hierarchy, targets);
  search.expanded = min(needed, search.maxExpanded);
  if (needed > search.maxExpanded) return Outcome.OverBudget;
  if (sources.count == 1 && targets.count == 1) {
    offerPair(search, 0, 0, meet(search, sources.nodes[0], targets.nodes[0]));
  } else {
    for (let first = 0; first < targets.count; first += hierarchy.storeCount) {
      const count = min(hierarchy.storeCount, targets.count - first);
      storeLabels(custom, targets.nodes, first, count);
      for (let source = 0; source < sources.count; source++) {
        climb(custom, sources.nodes[source], UPWARD);
        for (let target = 0; target < count; target++)
          offerPair(search, source, first + target, meetStored(hierarchy, target));
      }
    }
    if (search.traces && search.bestState >= 0) meet(search, search.bestSource, search.bestState);
  }
  return search.bestCost < Infinity ? Outcome.Found : search.trimmed ? Outcome.OverCost : Outcome.Unreachable;
}
