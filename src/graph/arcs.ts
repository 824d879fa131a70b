import type { AdjacencyStruct, GraphStruct } from "../kernel/generated/bindings.js";

export const adjacenciesOf = (graph: GraphStruct): AdjacencyStruct[] =>
  graph.directed ? [graph.outgoing, graph.incoming] : [graph.outgoing];

/** Makes room for the ranges of `nodeCount` nodes, and for `moreArcs` beyond those in use. */
export function reserveArcs(graph: GraphStruct, nodeCount: number, moreArcs: number): void {
  for (const adjacency of adjacenciesOf(graph)) {
    adjacency.ranges.reserve(2 * nodeCount, 0);
    if (adjacency.removedCounts.exists) adjacency.removedCounts.reserve(nodeCount, 0);
    adjacency.arcs.reserve(2 * (adjacency.slotCount + moreArcs));
    adjacency.directedEdges.reserve(adjacency.slotCount + moreArcs);
  }
}
