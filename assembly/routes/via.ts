// Via nodes on a hierarchy. A node's ancestors are the separators around it, which every route past it must cross
// (Bacherle, Bläsius and Zündorf, "Separator-based alternative paths in customizable contraction hierarchies").
//
// Two trees of the hierarchy's arcs hold the least costs from the sources and to the targets, for the ancestors of a few
// pivots. Their states are ranks, and use only `gCost` and `parentId`.
import { Graph } from "../graph/graph";
import { arcOf, directedArc, isDownward, Scratch } from "../hierarchy/hierarchy";
import { BACKWARD, findLabel, findLabelWithPredecessors, FORWARD, labelCosts } from "../hierarchy/label";
import { labelPredecessors, labelRanks, meetingDepth } from "../hierarchy/label";
import { Metric } from "../hierarchy/metric";
import { reversedIf } from "../search/edges";
import { Frontier } from "../search/frontier";
import { idOf, keyOf } from "../search/heap";
import { Endpoints } from "../search/query";
import { Search } from "../search/search";
import { CLOSED, NO_PARENT, OPEN, SPACE_FLAG } from "../search/state";
import { Values } from "../search/values";

/** Float32 sums that differ by less than this share count as equal. */
const ROUNDING: f32 = 1e-6;
/** Marks a rank of the forward tree whose path has been tried. */
const TRIED: u32 = SPACE_FLAG;

@shared
@unmanaged
@final
export class ViaSearch {
  graph: Graph;
  metric: Metric;
  /** Lends its endpoints and its two frontiers. */
  search: Search;
  /** The nodes of a path, as input. */
  path: Values<i32>;
  pathLength: i32;
  /** What `listViaNodes` found: keys of a cost and a rank, for the facade to sort. */
  keys: Values<u64>;
  keyCount: i32;
  /** How far `nextViaNode` has come, and the cost of the last path that failed its T-test. */
  nextKey: i32;
  failedCost: f32;
  /** After `nextViaNode`: the path is a cheapest one from the first of these nodes on, and up to the last. */
  plateauFirst: i32;
  plateauLast: i32;
  /** How much further a walk may go. */
  private left: f32;

  @inline tree(backward: bool): Frontier {
    return backward ? this.search.opposite : this.search.main;
  }

  @inline costVia(rank: i32): f32 {
    return this.tree(FORWARD).state(rank).gCost + this.tree(BACKWARD).state(rank).gCost;
  }

  @inline private weightOf(directed: i32): f32 {
    return this.metric.arcs(isDownward(directed)).weights[arcOf(directed)];
  }

  /** The last ancestor of a rank in one tree whose own path costs no less. */
  plateauEnd(rank: i32, backward: bool): i32 {
    const least = this.costVia(rank) * (1 - ROUNDING);
    const tree = this.tree(backward);
    for (let next = tree.state(rank).parentId; next != NO_PARENT; next = tree.state(rank).parentId) {
      if (this.costVia(next) < least) break;
      rank = next;
    }
    return rank;
  }

  /** Walks into an arc that is too long to pass, from its start or its end, and unpacks only what lies on the way. */
  private walkInto(directed: i32, fromStart: bool): i32 {
    while (true) {
      const downward = isDownward(directed);
      const unpacking = this.metric.arcs(downward).unpacking(arcOf(directed));
      if (!unpacking.isShortcut) {
        const edge = reversedIf(unpacking.directedEdge, downward && !this.graph.directed);
        return fromStart ? this.graph.tailOf(edge) : this.graph.headOf(edge);
      }
      const first = directedArc(downward ? unpacking.arcToHead : unpacking.arcToTail, true);
      const second = directedArc(downward ? unpacking.arcToTail : unpacking.arcToHead, false);
      directed = fromStart ? first : second;
      if (this.weightOf(directed) > this.left) continue;
      this.left -= this.weightOf(directed);
      directed = fromStart ? second : first;
    }
  }

  /** The farthest node within `reach` of a rank, on the way to the root of one tree. */
  walk(rank: i32, backward: bool, reach: f32): i32 {
    const hierarchy = this.metric.hierarchy;
    const tree = this.tree(backward);
    this.left = reach;
    for (let next = tree.state(rank).parentId; next != NO_PARENT; next = tree.state(rank).parentId) {
      const directed = directedArc(hierarchy.arcBetween(min(rank, next), max(rank, next)), next > rank != backward);
      if (this.weightOf(directed) > this.left) return this.walkInto(directed, backward);
      this.left -= this.weightOf(directed);
      rank = next;
    }
    return hierarchy.nodeOfRank[rank];
  }

  /**
   * The T-test of Abraham, Delling, Goldberg and Werneck (2010): whether the path is a cheapest one from `reach` before
   * a plateau to `reach` after it.
   */
  isCheapestAround(first: i32, last: i32, plateau: f32, reach: f32): bool {
    const hierarchy = this.metric.hierarchy;
    const from = this.walk(first, FORWARD, reach);
    const before = reach - this.left;
    const to = this.walk(last, BACKWARD, reach);
    findLabel(this.metric, from, FORWARD);
    findLabel(this.metric, to, BACKWARD);
    const depth = meetingDepth(hierarchy);
    const least = labelCosts(hierarchy, FORWARD)[depth] + labelCosts(hierarchy, BACKWARD)[depth];
    return least >= before + plateau + reach - this.left - ROUNDING * this.costVia(first);
  }
}

/** Gives the ancestors of some ends the costs of their upward paths. */
function seedTree(via: ViaSearch, ends: Endpoints, backward: bool): void {
  const hierarchy = via.metric.hierarchy;
  const tree = via.tree(backward);
  const ranks = labelRanks(hierarchy, backward);
  tree.clear();
  for (let i = 0; i < ends.count; i++) {
    const start = findLabelWithPredecessors(via.metric, ends.nodes[i], backward);
    for (let depth = start; depth >= 0; depth--) {
      const cost = labelCosts(hierarchy, backward)[depth] + <f32>ends.costs[i];
      const state = tree.state(ranks[depth]);
      if (cost >= state.gCost) continue;
      tree.mark(ranks[depth], OPEN);
      state.gCost = cost;
      state.parentId = depth == start ? NO_PARENT : ranks[labelPredecessors(hierarchy, backward)[depth]];
    }
  }
}

export function startViaSearch(via: ViaSearch): void {
  seedTree(via, via.search.query.sources, FORWARD);
  seedTree(via, via.search.query.targets, BACKWARD);
}

/** Makes a rank's cost the least, given that those of its ancestors are. */
function settle(via: ViaSearch, rank: i32, backward: bool): void {
  const hierarchy = via.metric.hierarchy;
  const tree = via.tree(backward);
  const arcs = hierarchy.arcsOf(rank);
  const heads = hierarchy.headsOf(arcs);
  const weights = via.metric.arcs(!backward).weights.from(arcs.firstArc);
  const state = tree.state(rank);
  let least = state.gCost;
  let parent = state.parentId;
  for (let i = 0, count = <i32>arcs.count; i < count; i++) {
    const cost = tree.state(heads[i]).gCost + weights[i];
    if (cost >= least) continue;
    least = cost;
    parent = heads[i];
  }
  tree.mark(rank, CLOSED);
  state.gCost = least;
  state.parentId = parent;
}

/** Adds a rank and its ancestors to both trees, from the top down. */
function addAncestors(via: ViaSearch, rank: i32): void {
  const hierarchy = via.metric.hierarchy;
  const stack = hierarchy.scratchArray<i32>(Scratch.Indexes);
  const tree = via.tree(FORWARD);
  let height = 0;
  for (; rank >= 0 && !(tree.state(rank).marks & CLOSED); rank = hierarchy.arcsOf(rank).parent) stack[height++] = rank;
  while (height-- > 0) {
    settle(via, stack[height], FORWARD);
    settle(via, stack[height], BACKWARD);
  }
}

/** Every endpoint must be a pivot. */
export function addPivot(via: ViaSearch, node: i32): void {
  addAncestors(via, via.metric.hierarchy.rankOfNode[node]);
}

/**
 * A road that leaves the path and joins it again may lie wholly below its two junctions, and cross no separator of the
 * path. So this adds the lower ends of the arcs that lead down from the path, and cost from `least` to `most`.
 */
export function addSideRoads(via: ViaSearch, least: f32, most: f32): void {
  const hierarchy = via.metric.hierarchy;
  for (let i = 0; i < via.pathLength; i++) {
    const rank = hierarchy.rankOfNode[via.path[i]];
    if (rank >= hierarchy.nodeCount) continue;
    for (let index = hierarchy.downwardStarts[rank], end = hierarchy.downwardStarts[rank + 1]; index < end; index++) {
      const arc = hierarchy.downwardArc(index);
      const away = via.metric.down.weights[arc.arc];
      const back = via.metric.up.weights[arc.arc];
      if ((away >= least && away <= most) || (back >= least && back <= most)) addAncestors(via, arc.lowerRank);
    }
  }
}

/** Rules out the nodes of the path as via nodes. */
export function markTried(via: ViaSearch): void {
  for (let i = 0; i < via.pathLength; i++) via.tree(FORWARD).mark(via.metric.hierarchy.rankOfNode[via.path[i]], TRIED);
}

/** Lists the ranks whose paths cost at most `limit` and do not turn back there. It needs a key for each touched rank. */
export function listViaNodes(via: ViaSearch, limit: f64): void {
  const tree = via.tree(FORWARD);
  via.keyCount = via.nextKey = 0;
  via.failedCost = -1;
  for (let i = 0; i < tree.touchedCount; i++) {
    const rank = tree.touched[i];
    // A node that was added since the contraction has no edge, and no entry in `nodeOfRank`.
    if (tree.state(rank).marks & TRIED || rank >= via.metric.hierarchy.nodeCount) continue;
    const cost = via.costVia(rank);
    const previous = tree.state(rank).parentId;
    if (cost == Infinity || <f64>cost > limit) continue;
    if (previous != NO_PARENT && previous == via.tree(BACKWARD).state(rank).parentId) continue;
    via.keys[via.keyCount++] = keyOf(<f64>cost, rank);
  }
}

/**
 * The next listed node with a plateau of at least `leastPlateau`, on whose path each part that costs up to `span` is a
 * cheapest path; -1 if none is left. A node on a tried path, or as costly as one that has just failed, mostly stands for
 * that same path, and is skipped.
 */
export function nextViaNode(via: ViaSearch, span: f32, leastPlateau: f32): i32 {
  const nodeOfRank = via.metric.hierarchy.nodeOfRank;
  const tree = via.tree(FORWARD);
  while (via.nextKey < via.keyCount) {
    const rank = idOf(via.keys[via.nextKey++]);
    if (tree.state(rank).marks & TRIED || via.costVia(rank) == via.failedCost) continue;
    const first = via.plateauEnd(rank, FORWARD);
    const last = via.plateauEnd(rank, BACKWARD);
    const plateau = max<f32>(tree.state(last).gCost - tree.state(first).gCost, 0);
    if (plateau < leastPlateau) continue;
    tree.mark(rank, TRIED);
    if (plateau >= span || via.isCheapestAround(first, last, plateau, span - plateau)) {
      via.plateauFirst = nodeOfRank[first];
      via.plateauLast = nodeOfRank[last];
      return nodeOfRank[rank];
    }
    via.failedCost = via.costVia(rank);
  }
  return -1;
}
