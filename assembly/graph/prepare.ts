// Hands a graph to a hierarchy, as a plain topology and a weight for each edge.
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

/** Lists the arcs of the edges that the hierarchy lacks, where the metric does not have them yet. */
export function listAddedArcs(graph: Graph, metric: Metric): void {
  const added = metric.added;
  const stride = graph.directed ? 2 : 1;
  const first = directedEdge(metric.hierarchy.topology.edgeCount, false) + added.count * stride;
  for (let directed = first; edgeOf(directed) < graph.edgeCount; directed += stride) {
    added.append(directed, graph.tailOf(directed), graph.headOf(directed));
  }
}
