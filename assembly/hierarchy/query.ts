// Answers a query from a hierarchy alone, with no search loop.
import { Endpoints } from "../search/query";
import { Outcome, Search } from "../search/search";
import { Hierarchy } from "./hierarchy";
import { BACKWARD, findLabel, findLabelWithPredecessors, FORWARD, labelCosts, meetingDepth } from "./label";
import { costToTarget, startRow, storeTargets } from "./matrix";
import { Metric } from "./metric";
import { costViaAdded } from "./via-added";

/** Each ancestor of an endpoint counts as one expansion. */
function ancestorCount(hierarchy: Hierarchy, ends: Endpoints): i32 {
  let count = 0;
  for (let i = 0; i < ends.count; i++) count += hierarchy.depthOf(ends.nodes[i]) + 1;
  return count;
}

function offerPair(hierarchy: Hierarchy, search: Search, source: i32, target: i32, cost: f32): void {
  const sources = search.query.sources;
  const targets = search.query.targets;
  const before = search.bestCost;
  search.offer(targets.nodes[target], sources.costs[source] + <f64>cost + targets.costs[target]);
  if (search.bestCost == before) return;
  hierarchy.source = sources.nodes[source];
  hierarchy.target = targets.nodes[target];
}

/** The cost between two nodes. It leaves their labels in the scratch, and notes the added arcs on the way. */
function costBetween(metric: Metric, source: i32, target: i32, wantsPath: bool): f32 {
  const hierarchy = metric.hierarchy;
  if (wantsPath) {
    findLabelWithPredecessors(metric, source, FORWARD);
    findLabelWithPredecessors(metric, target, BACKWARD);
  } else {
    findLabel(metric, source, FORWARD);
    findLabel(metric, target, BACKWARD);
  }
  const depth = meetingDepth(hierarchy);
  const cost =
    depth < 0 ? <f32>Infinity : labelCosts(hierarchy, FORWARD)[depth] + labelCosts(hierarchy, BACKWARD)[depth];
  metric.added.first = -1;
  return metric.added.count > 0 ? costViaAdded(metric, cost) : cost;
}

/** If the query wants a path and there is one, `unpackPath` can follow. */
export function queryHierarchy(metric: Metric, search: Search): Outcome {
  const hierarchy = metric.hierarchy;
  const query = search.query;
  const sources = query.sources;
  const targets = query.targets;
  search.reset();
  if (search.isProvedUnreachable) return Outcome.Unreachable;
  const needed = ancestorCount(hierarchy, sources) + ancestorCount(hierarchy, targets);
  search.expanded = min(needed, query.maxExpanded);
  if (needed > query.maxExpanded) return Outcome.OverBudget;
  if (sources.count == 1 && targets.count == 1) {
    offerPair(hierarchy, search, 0, 0, costBetween(metric, sources.nodes[0], targets.nodes[0], query.wantsPath));
    return search.conclude(false);
  }
  for (let first = 0; first < targets.count; first += hierarchy.storeCapacity) {
    const count = min(hierarchy.storeCapacity, targets.count - first);
    storeTargets(metric, targets.nodes, first, count);
    for (let source = 0; source < sources.count; source++) {
      startRow(metric, sources.nodes[source]);
      for (let i = 0; i < count; i++) offerPair(hierarchy, search, source, first + i, costToTarget(metric, i));
    }
  }
  if (query.wantsPath && search.bestState >= 0) costBetween(metric, hierarchy.source, hierarchy.target, true);
  return search.conclude(false);
}
