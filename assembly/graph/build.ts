// What follows from a graph's columns: default values, the costs of arcs, and components.
import { directedEdge, edgeOf, isBackward } from "../search/edges";
import { lesser } from "../search/values";
import { Accuracy } from "./components";
import { lengthOfShape } from "./geometry";
import { Arc, EdgeFlag, Graph } from "./graph";

/** Resetting 2 to the power of this many nodes takes as long as joining one arc. */
const RESET_SHIFT = 3;

/** Gives each edge in a range whose length is NaN its default length, and sets the costs that follow the duration. */
export function fillDefaults(graph: Graph, first: i32, end: i32): void {
  for (let edge = first; edge < end; edge++) {
    if (isNaN(graph.length[edge])) {
      if (graph.positions.exists) graph.length[edge] = min(<f32>lengthOfShape(graph, edge), f32.MAX_VALUE);
      else graph.flags[edge] = graph.flags[edge] | (<u8>EdgeFlag.LengthIsCost);
    }
    const flags = graph.flags[edge];
    if (flags & EdgeFlag.LengthIsCost) graph.length[edge] = flags & EdgeFlag.OwnCost ? graph.cost[edge] : 1;
    if (flags & EdgeFlag.OwnCost) continue;
    // A duration beyond float32 must not pass for a closed edge. A path over it is refused as too expensive.
    const length = graph.length[edge];
    const speed = graph.speedOf(edge);
    graph.cost[edge] = speed == 0 || length == Infinity ? Infinity : lesser(length / speed, f32.MAX_VALUE);
  }
}

@inline function setArcCost(graph: Graph, arc: Arc, edge: i32): void {
  const cost = graph.arcCostOf(edge);
  if (cost == Infinity) {
    if (arc.cost < Infinity) graph.components.coarsen();
  } else if (arc.cost == Infinity) {
    graph.connect(edge);
  }
  arc.cost = cost;
}

/** Brings defaults, arcs and components up to date after an edge's columns have changed. It must still have arcs. */
export function refreshEdge(graph: Graph, edge: i32): void {
  fillDefaults(graph, edge, edge + 1);
  for (let directed = directedEdge(edge, false); edgeOf(directed) == edge; directed++) {
    const adjacency = graph.adjacency(isBackward(directed));
    setArcCost(graph, adjacency.arc(adjacency.indexOf(graph.tailOf(directed), directed)), edge);
  }
}

/** The same for all edges. Unused slots may hold old copies of arcs, which do no harm. */
export function refreshAllEdges(graph: Graph): void {
  fillDefaults(graph, 0, graph.edgeCount);
  const outgoing = graph.outgoing;
  for (let index = 0, end = outgoing.slotCount; index < end; index++) {
    if (outgoing.edge(index) >= 0) setArcCost(graph, outgoing.arc(index), outgoing.edge(index));
  }
  if (!graph.directed) return;
  const incoming = graph.adjacency(true);
  for (let index = 0, end = incoming.slotCount; index < end; index++) {
    if (incoming.edge(index) >= 0) incoming.arc(index).cost = graph.arcCostOf(incoming.edge(index));
  }
}

/**
 * Goes on finding components that are not exact, for about `work` nodes and arcs. It goes by the arcs, since there may
 * be any number of removed edges.
 */
export function findGraphComponents(graph: Graph, work: i32): void {
  const components = graph.components;
  const adjacency = graph.outgoing;
  const nodeCount = graph.nodeCount;
  if (components.accuracy == Accuracy.Coarse) components.become(Accuracy.Missing);
  if (components.accuracy == Accuracy.Missing) {
    const left = nodeCount - components.doneCount;
    const count = left >> RESET_SHIFT < work ? left : work << RESET_SHIFT;
    components.parents.from(components.doneCount).fillBytes(0xff, count);
    components.doneCount += count;
    if (count < left) return;
    components.become(Accuracy.Partial);
    work -= count >> RESET_SHIFT;
  }
  let node = components.doneCount;
  for (; node < nodeCount && work > 0; node++) {
    for (let index = adjacency.first(node); index < adjacency.end(node); index++) {
      if (adjacency.arc(index).cost < Infinity) components.join(node, adjacency.arc(index).head);
    }
    work -= 1 + adjacency.degree(node);
  }
  components.doneCount = node;
  if (node == nodeCount) components.become(Accuracy.Exact);
}

/** Keeps the `kept` flags of some edges, and sets others. */
export function changeFlags(graph: Graph, first: i32, end: i32, kept: i32, set: i32): void {
  const flags = graph.flags;
  for (; first + 16 <= end; first += 16) {
    flags.setVector(first, v128.or(v128.and(flags.vector(first), i8x16.splat(<i8>kept)), i8x16.splat(<i8>set)));
  }
  for (; first < end; first++) flags[first] = <u8>(((<i32>flags[first]) & kept) | set);
}

/** How many of some edges have a flag. */
export function countFlagged(graph: Graph, first: i32, end: i32, flag: i32): i32 {
  let count = 0;
  for (const flags = graph.flags; first < end; first++) count += <i32>(((<i32>flags[first]) & flag) != 0);
  return count;
}
