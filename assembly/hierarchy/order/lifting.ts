// Fits an order to edges that were added after it was found. The exports run in turn, a range at a time.
//
// An edge between two branches of the elimination tree would merge them into one long chain. So one of its ends is
// lifted to where the branches meet, which is the separator that the edge crosses. Each node has a level: the old rank
// just below which it will go. A loose node, which is new or had no edges, takes the level of the nearest that is not.
import { Values } from "../../search/values";
import { Hierarchy } from "../hierarchy";
import { Topology } from "../topology";

/** The level of loose nodes that are joined to no other kind. */
const BOTTOM = -1;

@shared
@unmanaged
@final
export class Lifting {
  /** The old order and its elimination tree. */
  tree: Hierarchy;
  /** All nodes, and the added edges alone. */
  added: Topology;
  /** An order of that topology, which decides within a level. */
  tieOrder: Values<i32>;
  levels: Values<i32>;
  /** The loose nodes that have a level. */
  queue: Values<i32>;
  queueLength: i32;
  /** For a counting sort by `keyOf`, with one more slot in front. All 0 at first. */
  starts: Values<i32>;
  nodeOfRank: Values<i32>;
}

/** BOTTOM for a loose node. In postorder, a rank with children follows one of them. */
function oldRankOf(tree: Hierarchy, node: i32): i32 {
  if (node >= tree.nodeCount) return BOTTOM;
  const rank = tree.rankOfNode[node];
  return tree.arcsOf(rank).parent >= 0 || (rank > 0 && tree.arcsOf(rank - 1).parent == rank) ? rank : BOTTOM;
}

export function findLevels(lifting: Lifting, first: i32, end: i32): void {
  const added = lifting.added;
  for (let node = first; node < end; node++) {
    let level = oldRankOf(lifting.tree, node);
    if (level == BOTTOM) {
      for (let index = added.starts[node]; index < added.starts[node + 1]; index++) {
        level = <i32>min(<u32>level, <u32>oldRankOf(lifting.tree, added.neighbors[index]));
      }
      if (level != BOTTOM) lifting.queue[lifting.queueLength++] = node;
    }
    lifting.levels[node] = level;
  }
}

/** Passes levels on among loose nodes, breadth-first, from a range of the queue. */
export function spreadLevels(lifting: Lifting, first: i32, end: i32): void {
  const added = lifting.added;
  for (let i = first; i < min(end, lifting.queueLength); i++) {
    const node = lifting.queue[i];
    for (let index = added.starts[node]; index < added.starts[node + 1]; index++) {
      const other = added.neighbors[index];
      if (lifting.levels[other] != BOTTOM) continue;
      lifting.levels[other] = lifting.levels[node];
      lifting.queue[lifting.queueLength++] = other;
    }
  }
}

/** The lowest common ancestor. If the ranks are in two trees, the lower tree is hung into the other. */
function join(tree: Hierarchy, a: i32, b: i32): i32 {
  while (a != b) {
    const lower = tree.arcsOf(min(a, b));
    b = max(a, b);
    if (lower.parent < 0) lower.parent = b;
    a = lower.parent;
  }
  return a;
}

export function liftEnds(lifting: Lifting, first: i32, end: i32): void {
  const tree = lifting.tree;
  const levels = lifting.levels;
  for (let edge = first; edge < end; edge++) {
    const tail = lifting.added.tails[edge];
    const head = lifting.added.heads[edge];
    const top = join(tree, levels[tail], levels[head]);
    if (top == levels[tail] || top == levels[head]) continue;
    levels[tree.arcsOf(levels[tail]).depth < tree.arcsOf(levels[head]).depth ? tail : head] = top;
  }
}

/** Within a level, the node that had that rank comes last. */
@inline function keyOf(lifting: Lifting, node: i32): i32 {
  const level = lifting.levels[node];
  return 2 * (level + 1) + <i32>(level != BOTTOM && lifting.tree.nodeOfRank[level] == node);
}

export function countLevels(lifting: Lifting, first: i32, end: i32): void {
  for (let node = first; node < end; node++) lifting.starts[keyOf(lifting, node) + 1] += 1;
}

/** Follows `accumulate` on the starts. */
export function rankByLevel(lifting: Lifting, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const node = lifting.tieOrder[i];
    const key = keyOf(lifting, node);
    lifting.nodeOfRank[lifting.starts[key]] = node;
    lifting.starts[key] += 1;
  }
}
