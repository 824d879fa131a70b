// Builds a hierarchy from an order, as a sparse Cholesky solver finds its fill (Liu, 1990). The exports run in turn.
import { isBackward, reversedIf } from "../search/edges";
import { directedArc, Hierarchy } from "./hierarchy";

/** About how many arcs one call of `countArcs` or `listArcs` visits. */
const SLICE = 1 << 17;

/** Leaves each rank's parent in `spare`. */
function findParents(hierarchy: Hierarchy): void {
  const topology = hierarchy.topology;
  const parents = hierarchy.spare;
  const ancestors = hierarchy.marks;
  for (let rank = 0; rank < hierarchy.nodeCount; rank++) {
    const node = hierarchy.nodeOfRank[rank];
    parents[rank] = ancestors[rank] = -1;
    for (let index = topology.starts[node]; index < topology.starts[node + 1]; index++) {
      for (let lower = hierarchy.rankOfNode[topology.neighbors[index]]; <u32>lower < <u32>rank;) {
        const next = ancestors[lower];
        ancestors[lower] = rank;
        if (next < 0) parents[lower] = rank;
        lower = next;
      }
    }
  }
}

/**
 * Finds the elimination tree of the order in `nodeOfRank`. Unless it `keepsRanks`, it ranks the nodes anew in postorder,
 * which gives the same arcs and longer chains.
 */
export function buildEliminationTree(hierarchy: Hierarchy, keepsRanks: bool): void {
  const count = hierarchy.nodeCount;
  const nodeOfRank = hierarchy.nodeOfRank;
  const rankOfNode = hierarchy.rankOfNode;
  for (let rank = 0; rank < count; rank++) rankOfNode[nodeOfRank[rank]] = rank;
  findParents(hierarchy);
  const parents = hierarchy.spare;
  const sizes = hierarchy.marks;
  sizes.fillBytes(0, count);
  for (let rank = 0; rank < count; rank++) {
    sizes[rank] += 1;
    if (parents[rank] >= 0) sizes[parents[rank]] += sizes[rank];
  }
  // From the top down, a rank's size is replaced by the end of the ranks that are left for its children.
  for (let rank = count - 1, rootsEnd = count; rank >= 0; rank--) {
    const parent = parents[rank];
    const newRank = keepsRanks ? rank : (parent < 0 ? rootsEnd : sizes[parent]) - 1;
    const arcs = hierarchy.arcsOf(newRank);
    if (parent < 0) rootsEnd -= sizes[rank];
    else sizes[parent] -= sizes[rank];
    rankOfNode[nodeOfRank[rank]] = sizes[rank] = newRank;
    arcs.parent = parent < 0 ? -1 : rankOfNode[nodeOfRank[parent]];
    const depth = parent < 0 ? 0 : <i32>hierarchy.arcsOf(arcs.parent).depth + 1;
    arcs.depth = <u16>depth;
    arcs.count = 0;
    hierarchy.height = max(hierarchy.height, depth + 1);
  }
  for (let node = 0; node < count; node++) nodeOfRank[rankOfNode[node]] = node;
  hierarchy.marks.fillBytes(0xff, count);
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
    hierarchy.downwardStarts[head] = visited - before;
    hierarchy.arcCount += visited - before;
  }
  return end;
}

export function countArcs(hierarchy: Hierarchy, end: i32): i32 {
  return visitArcs(hierarchy, end, false);
}

/** Decides where each rank's arcs go. */
export function layOutArcs(hierarchy: Hierarchy): void {
  let arc = 0;
  let downward = 0;
  let countBefore = 0;
  for (let rank = 0; rank < hierarchy.nodeCount; rank++) {
    const arcs = hierarchy.arcsOf(rank);
    const count = <i32>arcs.count;
    const downwardCount = hierarchy.downwardStarts[rank];
    const continuesChain = rank > 0 && hierarchy.arcsOf(rank - 1).parent == rank && countBefore == count + 1;
    arcs.firstHead = continuesChain ? hierarchy.arcsOf(rank - 1).firstHead : hierarchy.headCount;
    if (!continuesChain) hierarchy.headCount += count;
    arcs.firstArc = arc;
    arcs.count = 0;
    hierarchy.spare[rank] = hierarchy.downwardStarts[rank] = downward;
    hierarchy.triangleCount += 0.5 * <f64>count * <f64>(count - 1);
    arc += countBefore = count;
    downward += downwardCount;
  }
  hierarchy.downwardStarts[hierarchy.nodeCount] = downward;
  hierarchy.inputStarts[0] = 0;
  hierarchy.marks.fillBytes(0xff, hierarchy.nodeCount);
}

export function listArcs(hierarchy: Hierarchy, end: i32): i32 {
  return visitArcs(hierarchy, end, true);
}

/** Lists the arcs of some ranks at their heads, and the edges that those arcs stand for. */
export function indexArcs(hierarchy: Hierarchy, first: i32, end: i32): void {
  const topology = hierarchy.topology;
  for (let rank = first; rank < end; rank++) {
    const arcs = hierarchy.arcsOf(rank);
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
}
