// Everything that is derived from a graph's columns: default values, arcs and components.
import { lowerBound } from "../search/search";
import { lesser } from "../values";
import { distanceOfSpan, spanOf } from "./geometry";
import { Adjacency, Arc, EdgeFlag, Graph } from "./graph";

/** Gives each edge in a range whose length is NaN its default length, and sets the costs that follow the duration. */
export function fillDefaults(graph: Graph, first: i32, end: i32): void {
  for (let edge = first; edge < end; edge++) {
    if (isNaN(graph.length[edge])) {
      if (graph.positions.exists)
        graph.length[edge] = min(<f32>distanceOfSpan(graph, spanOf(graph, edge)), f32.MAX_VALUE);
      else graph.flags[edge] = graph.flags[edge] | (<u8>EdgeFlag.LengthIsCost);
    }
    const flags = graph.flags[edge];
    if (flags & EdgeFlag.LengthIsCost) graph.length[edge] = flags & EdgeFlag.OwnCost ? graph.cost[edge] : 1;
    if (flags & EdgeFlag.OwnCost) continue;
    // A duration beyond float32 must not pass for a closed edge. A path over it is refused as too dear.
    const length = graph.length[edge];
    const speed = graph.speedOf(edge);
    graph.cost[edge] = speed == 0 || length == Infinity ? Infinity : lesser(length / speed, f32.MAX_VALUE);
  }
}

@inline function tailOf(graph: Graph, way: i32): i32 {
  return (way & 1 ? graph.to : graph.from)[way >> 1];
}

/** Sorts every `stride`-th way, from `first` on, by its tail. */
@inline function sortWays(graph: Graph, adjacency: Adjacency, first: i32, stride: i32): void {
  const ranges = adjacency.ranges;
  const ways = adjacency.ways;
  const from = graph.from;
  const to = graph.to;
  const end = graph.edgeCount << 1;
  ranges.fillBytes(0, graph.nodeCount << 1);
  for (let way = first; way < end; way += stride) ranges[select(to, from, way & 1)[way >> 1] << 1] += 1;
  let total = 0;
  let maxDegree = graph.maxDegree;
  for (let slot = 0, slotEnd = graph.nodeCount << 1; slot < slotEnd; slot += 2) {
    const degree = ranges[slot];
    ranges[slot] = ranges[slot + 1] = total;
    total += degree;
    maxDegree = max(maxDegree, degree);
  }
  for (let way = first; way < end; way += stride) {
    const slot = (select(to, from, way & 1)[way >> 1] << 1) + 1;
    const index = ranges[slot];
    const arc = adjacency.arc(index);
    ranges[slot] = index + 1;
    ways[index] = way;
    arc.head = select(from, to, way & 1)[way >> 1];
    arc.cost = graph.arcCostOf(way >> 1);
  }
  adjacency.arcCount = total;
  graph.maxDegree = maxDegree;
}

/** Lays out all arcs afresh, without gaps. */
export function buildArcs(graph: Graph): void {
  sortWays(graph, graph.outgoing, 0, graph.directed ? 2 : 1);
  if (graph.directed) sortWays(graph, graph.incoming, 1, 2);
}

/** Adds the arcs of the newest edge. Each adjacency needs room for `2 × maxDegree + 3` more. */
export function appendArcs(graph: Graph): void {
  for (let way = (graph.edgeCount - 1) << 1; way < graph.edgeCount << 1; way++) {
    const adjacency = graph.adjacency(<bool>(way & 1));
    const tail = tailOf(graph, way);
    const first = adjacency.first(tail);
    const degree = adjacency.end(tail) - first;
    const last = adjacency.arcCount;
    if (first + degree != last) {
      memory.copy(adjacency.arcs.addressOf(last << 1), adjacency.arcs.addressOf(first << 1), degree << 3);
      memory.copy(adjacency.ways.addressOf(last), adjacency.ways.addressOf(first), degree << 2);
      adjacency.ranges[tail << 1] = last;
      adjacency.ranges[(tail << 1) + 1] = last + degree;
    }
    const index = adjacency.end(tail);
    adjacency.ways[index] = way;
    adjacency.arc(index).head = tailOf(graph, way ^ 1);
    adjacency.arc(index).cost = graph.arcCostOf(way >> 1);
    adjacency.arcCount = adjacency.ranges[(tail << 1) + 1] = index + 1;
    graph.maxDegree = max(graph.maxDegree, degree + 1);
  }
  if (graph.arcCostOf(graph.edgeCount - 1) < Infinity) connect(graph, graph.edgeCount - 1);
}

@inline function connect(graph: Graph, edge: i32): void {
  if (graph.components.labels) graph.components.join(graph.from[edge], graph.to[edge]);
}

@inline function setArcCost(graph: Graph, arc: Arc, edge: i32): void {
  const cost = graph.arcCostOf(edge);
  if (cost == Infinity && arc.cost < Infinity) graph.components.coarsen();
  if (cost < Infinity && arc.cost == Infinity) connect(graph, edge);
  arc.cost = cost;
}

/** Brings defaults, arcs and components up to date after an edge's columns have changed. */
export function refreshEdge(graph: Graph, edge: i32): void {
  fillDefaults(graph, edge, edge + 1);
  for (let way = edge << 1; way < (edge + 1) << 1; way++) {
    const adjacency = graph.adjacency(<bool>(way & 1));
    const tail = tailOf(graph, way);
    const first = adjacency.first(tail);
    setArcCost(
      graph,
      adjacency.arc(first + lowerBound(adjacency.ways.from(first), adjacency.end(tail) - first, way)),
      edge,
    );
  }
}

/** The same for all edges. The gaps among the arcs hold old copies of arcs, which do no harm. */
export function refreshAllEdges(graph: Graph): void {
  fillDefaults(graph, 0, graph.edgeCount);
  for (let side = 0; side <= <i32>graph.directed; side++) {
    const adjacency = graph.adjacency(side == 1);
    const ways = adjacency.ways;
    for (let index = 0, end = adjacency.arcCount; index < end; index++) {
      if (side == 0) setArcCost(graph, adjacency.arc(index), ways[index] >> 1);
      else adjacency.arc(index).cost = graph.arcCostOf(ways[index] >> 1);
    }
  }
}

export function labelGraph(graph: Graph): void {
  graph.components.reset(graph.nodeCount);
  for (let edge = 0; edge < graph.edgeCount; edge++) if (graph.arcCostOf(edge) < Infinity) connect(graph, edge);
}

/** Keeps the `kept` flags of some edges, and sets others. */
export function changeFlags(graph: Graph, first: i32, end: i32, kept: i32, set: i32): void {
  const flags = graph.flags;
  for (; first + 16 <= end; first += 16) {
    const masked = v128.and(v128.load(flags.addressOf(first)), i8x16.splat(<i8>kept));
    v128.store(flags.addressOf(first), v128.or(masked, i8x16.splat(<i8>set)));
  }
  for (; first < end; first++) flags[first] = <u8>(((<i32>flags[first]) & kept) | set);
}
