// Hands a graph to a hierarchy, as a plain topology and a weight for each edge.
import { Hierarchy } from "../hierarchy/hierarchy";
import { Metric } from "../hierarchy/metric";
import { Topology } from "../hierarchy/topology";
import { directedEdge, edgeOf } from "../search/edges";
import { GraphFilter } from "./filter";
import { Graph } from "./graph";

/**
 * Fills a range of a topology's edges, the first of all being the graph's `firstEdge`. Closed edges count, since they
 * may reopen. Removed ones become loops, which leaves them out.
 */
export function copyEdges(graph: Graph, firstEdge: i32, into: Topology, first: i32, end: i32): void {
  for (let i = first, edge = firstEdge + first; i < end; i++, edge++) {
    into.tails[i] = graph.from[edge];
    into.heads[i] = graph.isRemoved(edge) ? graph.from[edge] : graph.to[edge];
  }
}

/** Sets the weights of a range of edges, which must have one, to what they cost under a filter. */
export function weighEdges(filter: GraphFilter, metric: Metric, first: i32, end: i32): void {
  const graph = filter.graph;
  if (filter.isActive)
    for (let edge = first; edge < end; edge++) metric.setEdgeWeight(edge, filter.costOf(edge, graph.arcCostOf(edge)));
  else for (let edge = first; edge < end; edge++) metric.setEdgeWeight(edge, <f64>graph.arcCostOf(edge));
}

/** Takes an edge out of a hierarchy's arcs, as it no longer joins the nodes that it did. Each metric must follow. */
export function retireEdge(hierarchy: Hierarchy, edge: i32): void {
  const topology = hierarchy.topology;
  const rank = min(hierarchy.rankOfNode[topology.tails[edge]], hierarchy.rankOfNode[topology.heads[edge]]);
  for (let i = hierarchy.inputStarts[rank]; i < hierarchy.inputStarts[rank + 1]; i++) {
    if (edgeOf(hierarchy.inputEdge(i).directedEdge) == edge) hierarchy.inputEdge(i).directedArc = -1;
  }
}

/** Gives a metric the arcs of an edge that its hierarchy lacks. */
export function addArcsOf(graph: Graph, metric: Metric, edge: i32): void {
  for (let directed = directedEdge(edge, false); edgeOf(directed) == edge; directed += graph.directed ? 2 : 1) {
    metric.added.append(directed, graph.tailOf(directed), graph.headOf(directed));
  }
}
