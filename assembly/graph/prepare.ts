// Hands a graph to a hierarchy, as a plain topology and a weight for each edge.
import { Metric } from "../hierarchy/metric";
import { Topology } from "../hierarchy/topology";
import { GraphFilter } from "./filter";
import { Graph } from "./graph";

/** Closed edges count, since they may reopen. Removed ones become loops, which leaves them out. */
export function copyTopology(graph: Graph, into: Topology): void {
  for (let edge = 0; edge < graph.edgeCount; edge++) {
    into.tails[edge] = graph.from[edge];
    into.heads[edge] = graph.isRemoved(edge) ? graph.from[edge] : graph.to[edge];
  }
  if (!graph.positions.exists) return;
  for (let node = 0; node < graph.nodeCount; node++) into.positionOf(node).copy(graph.positionOf(node));
}

/** Sets the weights of a range of edges to what they cost under a filter. */
export function weighEdges(filter: GraphFilter, metric: Metric, first: i32, end: i32): void {
  const graph = filter.graph;
  for (let edge = first; edge < end; edge++) metric.setEdgeWeight(edge, filter.costOf(edge, graph.arcCostOf(edge)));
}
