// Lays out a graph's arcs, and keeps them up to date as edges come and go, in amortized constant time an edge.
import { directedEdge, edgeOf, isBackward } from "../search/edges";
import { Adjacency, EdgeFlag, Graph } from "./graph";

@inline function writeArc(graph: Graph, adjacency: Adjacency, index: i32, directed: i32): void {
  const arc = adjacency.arc(index);
  const head = graph.headOf(directed);
  const cost = graph.arcCostOf(edgeOf(directed));
  adjacency.directedEdges[index] = directed;
  arc.head = head;
  arc.cost = cost;
}

/** Sorts every `stride`-th directed edge, from `first` on, by its tail. */
function sortArcs(graph: Graph, adjacency: Adjacency, first: i32, stride: i32): void {
  const from = graph.from;
  const to = graph.to;
  const flags = graph.flags;
  const end = directedEdge(graph.edgeCount, false);
  adjacency.ranges.fillBytes(0, graph.nodeCount << 1);
  if (adjacency.removedCounts.exists) adjacency.removedCounts.fillBytes(0, graph.nodeCount);
  for (let directed = first; directed < end; directed += stride) {
    const edge = edgeOf(directed);
    if (!(flags[edge] & EdgeFlag.Removed)) adjacency.extend(select(to, from, isBackward(directed))[edge]);
  }
  let total = 0;
  let maxDegree = graph.maxDegree;
  for (let node = 0, nodeCount = graph.nodeCount; node < nodeCount; node++) {
    const degree = adjacency.end(node);
    adjacency.setRange(node, total, total);
    total += degree;
    maxDegree = max(maxDegree, degree);
  }
  for (let directed = first; directed < end; directed += stride) {
    const edge = edgeOf(directed);
    if (flags[edge] & EdgeFlag.Removed) continue;
    writeArc(graph, adjacency, adjacency.extend(select(to, from, isBackward(directed))[edge]), directed);
  }
  adjacency.slotCount = total;
  graph.maxDegree = maxDegree;
}

/** Lays out the arcs of all edges that have not been removed, without gaps. */
export function buildArcs(graph: Graph): void {
  graph.maxDegree = 0;
  sortArcs(graph, graph.outgoing, 0, graph.directed ? 2 : 1);
  if (graph.directed) sortArcs(graph, graph.incoming, 1, 2);
}

/** Keeps some slots after a node's arcs for it. Prefetching may read their heads. */
function keepFree(adjacency: Adjacency, node: i32, first: i32, end: i32): void {
  for (let index = first; index < end; index++) {
    adjacency.directedEdges[index] = ~node;
    adjacency.arc(index).head = node;
  }
}

/** Makes sure that the slot after a node's last arc is its own. If need be, it moves the arcs and adds half as many. */
function makeRoom(adjacency: Adjacency, node: i32): void {
  const first = adjacency.first(node);
  const degree = adjacency.degree(node);
  const top = adjacency.slotCount;
  if (first + degree == top) {
    adjacency.slotCount = top + 1;
  } else if (adjacency.directedEdges[first + degree] != ~node) {
    memory.copy(changetype<usize>(adjacency.arc(top)), changetype<usize>(adjacency.arc(first)), degree << 3);
    memory.copy(adjacency.directedEdges.addressOf(top), adjacency.directedEdges.addressOf(first), degree << 2);
    adjacency.setRange(node, top, top + degree);
    adjacency.slotCount = top + degree + 1 + (degree >> 1);
    keepFree(adjacency, node, top + degree, adjacency.slotCount);
  }
}

/** Adds the arcs of the newest edge. Each adjacency needs room for `3 × maxDegree + 4` more slots. */
export function appendArcs(graph: Graph): void {
  const edge = graph.edgeCount - 1;
  for (let directed = directedEdge(edge, false); edgeOf(directed) == edge; directed++) {
    const adjacency = graph.adjacency(isBackward(directed));
    const tail = graph.tailOf(directed);
    makeRoom(adjacency, tail);
    writeArc(graph, adjacency, adjacency.extend(tail), directed);
    graph.maxDegree = max(graph.maxDegree, adjacency.degree(tail));
  }
  if (graph.arcCostOf(edge) < Infinity) graph.connect(edge);
}

function dropRemoved(graph: Graph, adjacency: Adjacency, node: i32): void {
  const end = adjacency.end(node);
  let kept = adjacency.first(node);
  for (let index = kept; index < end; index++) {
    if (!graph.isRemoved(adjacency.edge(index))) writeArc(graph, adjacency, kept++, adjacency.directedEdges[index]);
  }
  adjacency.setRange(node, adjacency.first(node), kept);
  adjacency.removedCounts[node] = 0;
  keepFree(adjacency, node, kept, end);
}

/** Follows `refreshEdge` once, for an edge that has just been removed. A node drops such arcs when they are half. */
export function removeArcs(graph: Graph, edge: i32): void {
  for (let directed = directedEdge(edge, false); edgeOf(directed) == edge; directed++) {
    const adjacency = graph.adjacency(isBackward(directed));
    const tail = graph.tailOf(directed);
    adjacency.removedCounts[tail] += 1;
    if (2 * adjacency.removedCounts[tail] >= adjacency.degree(tail)) dropRemoved(graph, adjacency, tail);
  }
}
