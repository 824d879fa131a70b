// The elimination-tree search. It finds a node's label: the cost of the cheapest upward path to each of its ancestors,
// by depth. A shortest path goes up to an ancestor that its two ends share, and down again. No priority queue is
// needed, since the ancestors come in order.
import { Values } from "../search/values";
import { Hierarchy, Scratch, StoredLabel } from "./hierarchy";
import { fillInfinity, Metric } from "./metric";
import { Term } from "./mix";

/** The scratch holds two labels: one for paths from a source, and one for paths to a target. */
export const FORWARD = false;
export const BACKWARD = true;

@inline export function labelCosts(hierarchy: Hierarchy, backward: bool): Values<f32> {
  return hierarchy.scratchArray<f32>(3 * <i32>backward + Scratch.LabelCosts);
}

@inline export function labelRanks(hierarchy: Hierarchy, backward: bool): Values<i32> {
  return hierarchy.scratchArray<i32>(3 * <i32>backward + Scratch.LabelRanks);
}

/** The depth from which each ancestor was reached. */
@inline export function labelPredecessors(hierarchy: Hierarchy, backward: bool): Values<i32> {
  return hierarchy.scratchArray<i32>(3 * <i32>backward + Scratch.LabelPredecessors);
}

/** Along a chain, the costs of its heads are gathered side by side and written back at its end. */
@inline function search(metric: Metric, node: i32, backward: bool, withPredecessors: bool, mix: Term | null): i32 {
  const hierarchy = metric.hierarchy;
  const allWeights = metric.arcs(backward).weights;
  const costs = labelCosts(hierarchy, backward);
  const ranks = labelRanks(hierarchy, backward);
  const predecessors = labelPredecessors(hierarchy, backward);
  const chainCosts = hierarchy.scratchArray<f32>(Scratch.Values);
  const chainPredecessors = hierarchy.scratchArray<i32>(Scratch.Indexes);
  let rank = hierarchy.rankOfNode[node];
  const start = <i32>hierarchy.arcsOf(rank).depth;
  fillInfinity(costs, start);
  costs[start] = 0;
  // The two labels never agree beyond their ends.
  ranks.setVector(start + 1, i32x4.splat(~(<i32>backward)));
  do {
    const arcs = hierarchy.arcsOf(rank);
    const depths = hierarchy.headDepths.from(arcs.firstHead);
    let count = <i32>arcs.count;
    let depth = <i32>arcs.depth;
    let arc = arcs.firstArc;
    let cost = costs[depth];
    for (let i = 0; i < count; i++) {
      chainCosts[i] = costs[<i32>depths[i]];
      if (withPredecessors) chainPredecessors[i] = predecessors[<i32>depths[i]];
    }
    while (true) {
      ranks[depth] = rank;
      // The last vector may spoil slots beyond the count, which are of no more use.
      for (let i = 0, here = f32x4.splat(cost), from = i32x4.splat(depth); i < count; i += 4) {
        const weights = allWeights.vector(arc + i);
        const sum = f32x4.add(here, mix ? mix.addLater(weights, arc + i, backward) : weights);
        const known = chainCosts.vector(i);
        chainCosts.setVector(i, f32x4.pmin(known, sum));
        if (!withPredecessors) continue;
        chainPredecessors.setVector(i, v128.bitselect(from, chainPredecessors.vector(i), f32x4.lt(sum, known)));
      }
      if (!hierarchy.chainContinues(rank)) break;
      rank++;
      arc += count--;
      costs[--depth] = cost = chainCosts[count];
      if (withPredecessors) predecessors[depth] = chainPredecessors[count];
    }
    for (let i = 0; i < count; i++) {
      costs[<i32>depths[i]] = chainCosts[i];
      if (withPredecessors) predecessors[<i32>depths[i]] = chainPredecessors[i];
    }
    rank = hierarchy.arcsOf(rank).parent;
  } while (rank >= 0);
  return start;
}

/** Writes a node's label to the scratch, and returns the node's depth. */
export function findLabel(metric: Metric, node: i32, backward: bool): i32 {
  return search(metric, node, backward, false, null);
}

export function findLabelWithPredecessors(metric: Metric, node: i32, backward: bool): i32 {
  return search(metric, node, backward, true, null);
}

/** The backward label under a mix. */
export function findMixedLabel(mix: Term, node: i32): i32 {
  return search(mix.metric, node, BACKWARD, false, mix);
}

/** The depth at which the two labels in the scratch meet most cheaply, the deepest of equals; -1 if they do not. */
export function meetingDepth(hierarchy: Hierarchy): i32 {
  const forwardCosts = labelCosts(hierarchy, FORWARD);
  const backwardCosts = labelCosts(hierarchy, BACKWARD);
  const forwardRanks = labelRanks(hierarchy, FORWARD);
  const backwardRanks = labelRanks(hierarchy, BACKWARD);
  let best = -1;
  let least = f32.MAX_VALUE;
  for (let depth = 0; forwardRanks[depth] == backwardRanks[depth]; depth++) {
    if (forwardCosts[depth] + backwardCosts[depth] > least) continue;
    least = forwardCosts[depth] + backwardCosts[depth];
    best = depth;
  }
  return best;
}

/** Copies a label out of the scratch. `start` is its node's depth. */
export function storeLabel(hierarchy: Hierarchy, backward: bool, start: i32, into: StoredLabel): void {
  for (let depth = 0; depth <= start + 1; depth += 4) {
    into.ranksFrom(depth).setVector(0, labelRanks(hierarchy, backward).vector(depth));
    into.costsFrom(depth).setVector(0, labelCosts(hierarchy, backward).vector(depth));
  }
}

/** The cost between the node of a label in the scratch and that of a stored one, which has the other direction. */
@inline export function costToStored(hierarchy: Hierarchy, backward: bool, stored: StoredLabel): f32 {
  const costs = labelCosts(hierarchy, backward);
  const ranks = labelRanks(hierarchy, backward);
  const none = f32x4.splat(Infinity);
  let least = none;
  let depth = 0;
  while (true) {
    const shared = i32x4.eq(ranks.vector(depth), stored.ranksFrom(depth).vector(0));
    const sum = f32x4.add(costs.vector(depth), stored.costsFrom(depth).vector(0));
    if (!i32x4.all_true(shared)) return leastLane(f32x4.pmin(least, v128.bitselect(sum, none, shared)));
    least = f32x4.pmin(least, sum);
    depth += 4;
  }
}

@inline export function leastLane(values: v128): f32 {
  values = f32x4.pmin(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(values, f32x4.shuffle(values, values, 1, 0, 3, 2)), 0);
}
