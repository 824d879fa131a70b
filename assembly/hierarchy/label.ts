// A node's label: its cheapest upward way to each of its ancestors, by depth. The cheapest path between two nodes goes
// up to an ancestor that they share, and down again. No queue is needed, since the ancestors come in order.
import { Values } from "../values";
import { Customization, fillInfinity } from "./customize";
import { Hierarchy } from "./hierarchy";

// The lanes of the hierarchy's scratch. A label takes three, for costs, ranks and the depths of predecessors.
export const UPWARD = 0;
export const DOWNWARD = 3;
const WORK = 6;

/**
 * Writes the label of a node at lane `label`, for ways from it or, at `DOWNWARD`, to it. Returns its depth.
 * Along a chain the costs of its heads stay side by side in a lane of their own.
 */
@inline function climbAs(custom: Customization, node: i32, label: i32, tracks: bool): i32 {
  const hierarchy = custom.hierarchy;
  const weights = custom.lanes(label).weights;
  const costs = hierarchy.lane<f32>(label);
  const ranks = hierarchy.lane<i32>(label + 1);
  const froms = hierarchy.lane<i32>(label + 2);
  const work = hierarchy.lane<f32>(WORK);
  const workFroms = hierarchy.lane<i32>(WORK + 1);
  let rank = hierarchy.rankOfNode[node];
  const start = <i32>hierarchy.row(rank).depth;
  fillInfinity(costs, start);
  costs[start] = 0;
  // The two directions never agree beyond their ends.
  v128.store(ranks.addressOf(start + 1), i32x4.splat(~label));
  do {
    const row = hierarchy.row(rank);
    const depths = hierarchy.headDepths.from(row.list);
    let degree = <i32>row.degree;
    let depth = <i32>row.depth;
    let arcs = weights.from(row.firstArc);
    let cost = costs[depth];
    for (let i = 0; i < degree; i++) {
      work[i] = costs[<i32>depths[i]];
      if (tracks) workFroms[i] = froms[<i32>depths[i]];
    }
    while (true) {
      ranks[depth] = rank;
      // The last vector may spoil slots beyond the degree, which are of no more use.
      for (let i = 0, here = f32x4.splat(cost), from = i32x4.splat(depth); i < degree; i += 4) {
        const sum = f32x4.add(here, v128.load(arcs.addressOf(i)));
        const known = v128.load(work.addressOf(i));
        v128.store(work.addressOf(i), f32x4.pmin(known, sum));
        if (tracks)
          v128.store(
            workFroms.addressOf(i),
            v128.bitselect(from, v128.load(workFroms.addressOf(i)), f32x4.lt(sum, known)),
          );
      }
      if (!hierarchy.continues(rank)) break;
      rank++;
      arcs = arcs.from(degree--);
      costs[--depth] = cost = work[degree];
      if (tracks) froms[depth] = workFroms[degree];
    }
    for (let i = 0; i < degree; i++) {
      costs[<i32>depths[i]] = work[i];
      if (tracks) froms[<i32>depths[i]] = workFroms[i];
    }
    rank = hierarchy.row(rank).parent;
  } while (rank >= 0);
  return start;
}

export function climb(custom: Customization, node: i32, label: i32): i32 {
  return climbAs(custom, node, label, false);
}

/** Also notes the depth that each ancestor was reached from. */
export function climbTracking(custom: Customization, node: i32, label: i32): i32 {
  return climbAs(custom, node, label, true);
}

/** The depth at which the two labels in the scratch meet most cheaply, the deepest of equals; -1 if they do not. */
export function meetingDepth(hierarchy: Hierarchy): i32 {
  const ups = hierarchy.lane<f32>(UPWARD);
  const downs = hierarchy.lane<f32>(DOWNWARD);
  const upRanks = hierarchy.lane<i32>(UPWARD + 1);
  const downRanks = hierarchy.lane<i32>(DOWNWARD + 1);
  let best = -1;
  let least = f32.MAX_VALUE;
  for (let depth = 0; upRanks[depth] == downRanks[depth]; depth++) {
    if (ups[depth] + downs[depth] > least) continue;
    least = ups[depth] + downs[depth];
    best = depth;
  }
  return best;
}

/** Puts the labels of some targets in the store, as blocks of four ranks and their four costs. */
export function storeLabels(custom: Customization, nodes: Values<i32>, first: i32, count: i32): void {
  const hierarchy = custom.hierarchy;
  const costs = hierarchy.lane<f32>(DOWNWARD);
  const ranks = hierarchy.lane<i32>(DOWNWARD + 1);
  for (let target = 0; target < count; target++) {
    const stored = hierarchy.store.from(2 * target * hierarchy.laneLength);
    for (let depth = 0, end = climb(custom, nodes[first + target], DOWNWARD) + 1; depth <= end; depth += 4) {
      v128.store(stored.addressOf(depth << 1), v128.load(ranks.addressOf(depth)));
      v128.store(stored.addressOf(depth << 1), v128.load(costs.addressOf(depth)), 16);
    }
  }
}

/** The cost from the source whose label is in the scratch to a stored target. */
@inline export function meetStored(hierarchy: Hierarchy, target: i32): f32 {
  const stored = hierarchy.store.from(2 * target * hierarchy.laneLength);
  const costs = hierarchy.lane<f32>(UPWARD);
  const ranks = hierarchy.lane<i32>(UPWARD + 1);
  const none = f32x4.splat(Infinity);
  let least = none;
  for (let depth = 0; ; depth += 4) {
    const shared = i32x4.eq(v128.load(ranks.addressOf(depth)), v128.load(stored.addressOf(depth << 1)));
    const sum = f32x4.add(v128.load(costs.addressOf(depth)), v128.load(stored.addressOf(depth << 1), 16));
    if (i32x4.all_true(shared)) {
      least = f32x4.pmin(least, sum);
      continue;
    }
    least = f32x4.pmin(least, v128.bitselect(sum, none, shared));
    least = f32x4.pmin(least, f32x4.shuffle(least, least, 2, 3, 0, 1));
    return f32x4.extract_lane(f32x4.pmin(least, f32x4.shuffle(least, least, 1, 0, 3, 2)), 0);
  }
}

/** Writes the costs from a source to the first `count` stored targets. */
export function fillRow(custom: Customization, source: i32, count: i32, row: Values<f32>): void {
  climb(custom, source, UPWARD);
  for (let target = 0; target < count; target++) row[target] = meetStored(custom.hierarchy, target);
}
