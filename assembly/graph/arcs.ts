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

function moveArcs(adjacency: Adjacency, to: i32, from: i32, count: i32): void {
  memory.copy(changetype<usize>(adjacency.arc(to)), changetype<usize>(adjacency.arc(from)), count << 3);
  memory.copy(adjacency.directedEdges.addressOf(to), adjacency.directedEdges.addressOf(from), count << 2);
}

/** Makes sure that the slot after a node's last arc is its own. If need be, it moves the arcs and adds half as many. */
function makeRoom(adjacency: Adjacency, node: i32): void {
  const first = adjacency.first(node);
  const degree = adjacency.degree(node);
  const top = adjacency.slotCount;
  if (first + degree == top) {
    adjacency.slotCount = top + 1;
  } else if (adjacency.directedEdges[first + degree] != ~node) {
    moveArcs(adjacency, top, first, degree);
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

/** Makes an edge end at a node that has no arcs yet. The adjacency that enters it needs room for one more slot. */
export function moveHead(graph: Graph, edge: i32, node: i32): void {
  const forward = directedEdge(edge, false);
  const backward = directedEdge(edge, true);
  const adjacency = graph.adjacency(true);
  const old = graph.to[edge];
  const index = adjacency.indexOf(old, backward);
  const last = adjacency.end(old) - 1;
  moveArcs(adjacency, index, index + 1, last - index);
  adjacency.setRange(old, adjacency.first(old), last);
  keepFree(adjacency, old, last, last + 1);
  graph.to[edge] = node;
  graph.outgoing.arc(graph.outgoing.indexOf(graph.from[edge], forward)).head = node;
  makeRoom(adjacency, node);
  writeArc(graph, adjacency, adjacency.extend(node), backward);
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
