// Builds a hierarchy from an order, as a sparse Cholesky solver finds its fill (Liu, 1990). The exports run in turn,
// each over all ranks, a range at a time.
import { isBackward, reversedIf } from "../search/edges";
import { directedArc, Hierarchy } from "./hierarchy";

/** About how many arcs one call of `countArcs`, `listArcs` or `indexArcs` visits. */
const SLICE = 1 << 13;

export function rankNodes(hierarchy: Hierarchy, first: i32, end: i32): void {
  for (let rank = first; rank < end; rank++) hierarchy.rankOfNode[hierarchy.nodeOfRank[rank]] = rank;
}

/** Leaves each rank's parent in the elimination tree in `spare`, and the size of its subtree in `inputStarts`. */
export function findParents(hierarchy: Hierarchy, first: i32, end: i32): void {
  const topology = hierarchy.topology;
  const parents = hierarchy.spare;
  const ancestors = hierarchy.marks;
  const sizes = hierarchy.inputStarts;
  for (let rank = first; rank < end; rank++) {
    const node = hierarchy.nodeOfRank[rank];
    parents[rank] = ancestors[rank] = -1;
    sizes[rank] = 1;
    for (let index = topology.starts[node]; index < topology.starts[node + 1]; index++) {
      for (let lower = hierarchy.rankOfNode[topology.neighbors[index]]; <u32>lower < <u32>rank;) {
        const next = ancestors[lower];
        ancestors[lower] = rank;
        if (next < 0) {
          parents[lower] = rank;
          sizes[rank] += sizes[lower];
        }
        lower = next;
      }
    }
  }
}

/** Ranks the nodes anew in postorder, which gives the same arcs and longer chains. The range counts from the top. */
export function rankInPostorder(hierarchy: Hierarchy, first: i32, end: i32): void {
  const count = hierarchy.nodeCount;
  const nodeOfRank = hierarchy.nodeOfRank;
  const rankOfNode = hierarchy.rankOfNode;
  // A rank's size is replaced by the end of the ranks that are left for its children. The last slot serves the roots.
  const sizes = hierarchy.inputStarts;
  if (first == 0) sizes[count] = count;
  for (let rank = count - 1 - first; rank >= count - end; rank--) {
    const parent = hierarchy.spare[rank];
    const above = parent < 0 ? count : parent;
    const newRank = sizes[above] - 1;
    const arcs = hierarchy.arcsOf(newRank);
    sizes[above] -= sizes[rank];
    rankOfNode[nodeOfRank[rank]] = sizes[rank] = newRank;
    arcs.parent = parent < 0 ? -1 : rankOfNode[nodeOfRank[parent]];
    const depth = parent < 0 ? 0 : <i32>hierarchy.arcsOf(arcs.parent).depth + 1;
    arcs.depth = <u16>depth;
    arcs.count = 0;
    hierarchy.height = max(hierarchy.height, depth + 1);
  }
}

export function listNodesByRank(hierarchy: Hierarchy, first: i32, end: i32): void {
  for (let node = first; node < end; node++) {
    hierarchy.nodeOfRank[hierarchy.rankOfNode[node]] = node;
    hierarchy.marks[node] = -1;
  }
}

/** Visits a slice of the arcs whose heads are below `end`, highest head first. Returns where to go on; 0 once done. */
function visitArcs(hierarchy: Hierarchy, end: i32, lists: bool): i32 {
  const topology = hierarchy.topology;
  const marks = hierarchy.marks;
  for (let visited = 0; end > 0 && visited < SLICE; visited += 16) {
    const head = --end;
    const node = hierarchy.nodeOfRank[head];
    const before = visited;
    for (let index = topology.starts[node]; index < topology.starts[node + 1]; index++) {
      for (let tail = hierarchy.rankOfNode[topology.neighbors[index]]; tail < head && marks[tail] != head; visited++) {
        const arcs = hierarchy.arcsOf(tail);
        marks[tail] = head;
        if (lists) {
          hierarchy.heads[arcs.firstHead + arcs.count] = head;
          hierarchy.headDepths[arcs.firstHead + arcs.count] = hierarchy.arcsOf(head).depth;
        }
        arcs.count++;
        tail = arcs.parent;
      }
    }
    if (lists) continue;
    hierarchy.downwardStarts[head + 1] = visited - before;
    hierarchy.arcCount += visited - before;
  }
  return end;
}

export function countArcs(hierarchy: Hierarchy, end: i32): i32 {
  return visitArcs(hierarchy, end, false);
}

/** Decides where each rank's arcs go. */
export function layOutArcs(hierarchy: Hierarchy, first: i32, end: i32): void {
  for (let rank = first; rank < end; rank++) {
    const arcs = hierarchy.arcsOf(rank);
    const before = hierarchy.arcsOf(rank - 1);
    const count = <i32>arcs.count;
    const continuesChain = rank > 0 && before.parent == rank && <i32>before.count == count + 1;
    arcs.firstHead = continuesChain ? before.firstHead : hierarchy.headCount;
    if (!continuesChain) hierarchy.headCount += count;
    arcs.firstArc = rank > 0 ? before.firstArc + <i32>before.count : 0;
    hierarchy.downwardStarts[rank + 1] += hierarchy.downwardStarts[rank];
    hierarchy.triangleCount += 0.5 * <f64>count * <f64>(count - 1);
  }
}

/** Empties each rank's lists of arcs, for `listArcs` and `indexArcs` to fill. */
export function rewindArcs(hierarchy: Hierarchy, first: i32, end: i32): void {
  for (let rank = first; rank < end; rank++) {
    hierarchy.arcsOf(rank).count = 0;
    hierarchy.spare[rank] = hierarchy.downwardStarts[rank];
    hierarchy.marks[rank] = -1;
  }
}

export function listArcs(hierarchy: Hierarchy, end: i32): i32 {
  return visitArcs(hierarchy, end, true);
}

/** Lists a slice of the arcs at their heads, and the edges that those arcs stand for. Returns where to go on. */
export function indexArcs(hierarchy: Hierarchy, rank: i32): i32 {
  const topology = hierarchy.topology;
  for (let visited = 0; rank < hierarchy.nodeCount && visited < SLICE; rank++) {
    const arcs = hierarchy.arcsOf(rank);
    visited += <i32>arcs.count + 8;
    for (let i = 0; i < <i32>arcs.count; i++) {
      const head = hierarchy.headsOf(arcs)[i];
      const downward = hierarchy.downwardArc(hierarchy.spare[head]);
      hierarchy.spare[head] += 1;
      downward.lowerRank = rank;
      downward.arc = arcs.firstArc + i;
    }
    const node = hierarchy.nodeOfRank[rank];
    let inputCount = hierarchy.inputStarts[rank];
    for (let index = topology.starts[node]; index < topology.starts[node + 1]; index++) {
      const other = topology.neighbors[index];
      const head = hierarchy.rankOfNode[other];
      if (head < rank) continue;
      const input = hierarchy.inputEdge(inputCount++);
      const leadsDown = topology.isDirected && isBackward(topology.directedEdges[index]);
      input.directedArc = directedArc(hierarchy.arcBetween(rank, head), leadsDown);
      input.directedEdge = reversedIf(topology.directedEdges[index], leadsDown);
      input.ends = node ^ other;
    }
    hierarchy.inputStarts[rank + 1] = inputCount;
  }
  return rank;
}

/** Gives nodes that were added after the contraction a rank each, as a root without arcs. */
export function rankAddedNodes(hierarchy: Hierarchy, first: i32, end: i32): void {
  for (let node = first; node < end; node++) {
    const arcs = hierarchy.arcsOf((hierarchy.rankOfNode[node] = node));
    arcs.firstArc = arcs.firstHead = 0;
    arcs.depth = arcs.count = 0;
    arcs.parent = -1;
  }
}
