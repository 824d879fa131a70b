// Builds a hierarchy from an order, as a sparse Cholesky solver finds its fill (Liu, 1990). The exports run in turn.
import { Graph } from "../graph/graph";
import { Hierarchy } from "./hierarchy";

/** Arcs that one call of `walkRows` visits, give or take. */
const SLICE = 1 << 17;

@inline function sideCount(graph: Graph): i32 {
  return 1 + <i32>graph.directed;
}

/** Leaves each rank's parent in `spare`. */
function findParents(hierarchy: Hierarchy, graph: Graph): void {
  const parents = hierarchy.spare;
  const shortcuts = hierarchy.marks;
  for (let rank = 0; rank < hierarchy.nodeCount; rank++) {
    const node = hierarchy.nodeOfRank[rank];
    parents[rank] = shortcuts[rank] = -1;
    for (let side = 0; side < sideCount(graph); side++) {
      const adjacency = graph.adjacency(side == 1);
      for (let index = adjacency.first(node); index < adjacency.end(node); index++) {
        for (let lower = hierarchy.rankOfNode[adjacency.arc(index).head]; <u32>lower < <u32>rank;) {
          const next = shortcuts[lower];
          shortcuts[lower] = rank;
          if (next < 0) parents[lower] = rank;
          lower = next;
        }
      }
    }
  }
}

/**
 * Finds the elimination tree of the order in `nodeOfRank`, and ranks the nodes anew so that each subtree lies together.
 */
export function growTree(hierarchy: Hierarchy, graph: Graph): void {
  const count = hierarchy.nodeCount;
  const nodeOfRank = hierarchy.nodeOfRank;
  const rankOfNode = hierarchy.rankOfNode;
  for (let rank = 0; rank < count; rank++) rankOfNode[nodeOfRank[rank]] = rank;
  findParents(hierarchy, graph);
  const parents = hierarchy.spare;
  const sizes = hierarchy.marks;
  sizes.fillBytes(0, count);
  for (let rank = 0; rank < count; rank++) {
    sizes[rank] += 1;
    if (parents[rank] >= 0) sizes[parents[rank]] += sizes[rank];
  }
  // From the top down, a rank's size gives way to the end of the ranks that are left for its children.
  for (let rank = count - 1, rootsEnd = count; rank >= 0; rank--) {
    const parent = parents[rank];
    const fresh = (parent < 0 ? rootsEnd : sizes[parent]) - 1;
    const row = hierarchy.row(fresh);
    if (parent < 0) rootsEnd -= sizes[rank];
    else sizes[parent] -= sizes[rank];
    rankOfNode[nodeOfRank[rank]] = sizes[rank] = fresh;
    row.parent = parent < 0 ? -1 : rankOfNode[nodeOfRank[parent]];
    const depth = parent < 0 ? 0 : <i32>hierarchy.row(row.parent).depth + 1;
    row.depth = <u16>depth;
    row.degree = 0;
    hierarchy.height = max(hierarchy.height, depth + 1);
  }
  for (let node = 0; node < count; node++) nodeOfRank[rankOfNode[node]] = node;
  hierarchy.marks.fillBytes(0xff, count);
}

/**
 * Visits the arcs whose heads are below `end`, highest head first, and returns where to go on; 0 once done. The first
 * time through it counts them. Once there is room for the heads, it lists those.
 */
export function walkRows(hierarchy: Hierarchy, graph: Graph, end: i32): i32 {
  const marks = hierarchy.marks;
  const lists = hierarchy.heads.exists;
  for (let visited = 0; end > 0 && visited < SLICE; visited += 16) {
    const head = --end;
    const node = hierarchy.nodeOfRank[head];
    const before = visited;
    for (let side = 0; side < sideCount(graph); side++) {
      const adjacency = graph.adjacency(side == 1);
      for (let index = adjacency.first(node); index < adjacency.end(node); index++) {
        let tail = hierarchy.rankOfNode[adjacency.arc(index).head];
        for (; tail < head && marks[tail] != head; visited++) {
          const row = hierarchy.row(tail);
          marks[tail] = head;
          if (lists) {
            hierarchy.heads[row.list + row.degree] = head;
            hierarchy.headDepths[row.list + row.degree] = hierarchy.row(head).depth;
          }
          row.degree++;
          tail = row.parent;
        }
      }
    }
    if (lists) continue;
    hierarchy.lowerStarts[head] = visited - before;
    hierarchy.arcCount += visited - before;
  }
  return end;
}

/** Gives each row its place, once the arcs have been counted. */
export function layOutRows(hierarchy: Hierarchy): void {
  let arc = 0;
  let lower = 0;
  let degreeBefore = 0;
  for (let rank = 0; rank < hierarchy.nodeCount; rank++) {
    const row = hierarchy.row(rank);
    const degree = <i32>row.degree;
    const lowerCount = hierarchy.lowerStarts[rank];
    const continues = rank > 0 && hierarchy.row(rank - 1).parent == rank && degreeBefore == degree + 1;
    row.list = continues ? hierarchy.row(rank - 1).list : hierarchy.listLength;
    if (!continues) hierarchy.listLength += degree;
    row.firstArc = arc;
    row.degree = 0;
    hierarchy.spare[rank] = hierarchy.lowerStarts[rank] = lower;
    hierarchy.triangleCount += 0.5 * <f64>degree * <f64>(degree - 1);
    arc += degreeBefore = degree;
    lower += lowerCount;
  }
  hierarchy.lowerStarts[hierarchy.nodeCount] = lower;
  hierarchy.marks.fillBytes(0xff, hierarchy.nodeCount);
}

/** Lists the arcs of some ranks at their heads, and the edges that those arcs stand for. */
export function indexRows(hierarchy: Hierarchy, graph: Graph, first: i32, end: i32): void {
  for (let rank = first; rank < end; rank++) {
    const row = hierarchy.row(rank);
    const node = hierarchy.nodeOfRank[rank];
    for (let i = 0; i < <i32>row.degree; i++) {
      const head = hierarchy.heads[row.list + i];
      const slot = hierarchy.spare[head];
      hierarchy.spare[head] = slot + 1;
      hierarchy.lowers[slot << 1] = rank;
      hierarchy.lowers[(slot << 1) + 1] = row.firstArc + i;
    }
    for (let side = 0; side < sideCount(graph); side++) {
      const adjacency = graph.adjacency(side == 1);
      for (let index = adjacency.first(node); index < adjacency.end(node); index++) {
        const other = adjacency.arc(index).head;
        const head = hierarchy.rankOfNode[other];
        if (head <= rank) continue;
        const input = hierarchy.inputs.from(3 * hierarchy.inputCount++);
        input[0] = ((row.firstArc + hierarchy.positionOf(rank, head)) << 1) | side;
        input[1] = adjacency.ways[index] ^ side;
        input[2] = node ^ other;
      }
    }
  }
}
