// Copies a graph's topology as it once was. Edits may come between the slices, since what they change is put back.
import type { Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { TopologyStruct } from "../../kernel/generated/bindings.js";
import type { Arena } from "../../kernel/memory.js";
import type { GraphStore } from "../store.js";
import type { Extent } from "./growth.js";
import { assignInSlices, fillInSlices, inSlices } from "../../kernel/slices.js";

/** Lists each node's edges. */
export function* indexTopology(topology: TopologyStruct): Work {
  const { nodeCount, edgeCount, starts } = topology;
  topology.directedEdges.resize(2 * edgeCount);
  topology.neighbors.resize(2 * edgeCount);
  yield* fillInSlices(starts, nodeCount + 2, 0);
  yield* inSlices(edgeCount, (first, end) => kernel.countEdges(topology, first, end));
  yield* inSlices(nodeCount + 1, (first, end) => kernel.accumulate(starts, first, end));
  for (const incoming of topology.isDirected ? [false, true] : [false]) {
    yield* inSlices(edgeCount, (first, end) => kernel.indexEdges(topology, incoming, first, end));
  }
}

/** An indexed topology of an extent's edges from `firstEdge` on. `removed` is the list that the extent refers to. */
export function* copyTopology(
  arena: Arena,
  { graph, nodes }: GraphStore,
  extent: Extent,
  removed: readonly number[],
  firstEdge = 0,
): Work<TopologyStruct> {
  const topology = new TopologyStruct(arena);
  const edgeCount = (topology.edgeCount = extent.edgeCount - firstEdge);
  topology.nodeCount = extent.nodeCount;
  topology.isDirected = graph.directed;
  topology.isGeographic = graph.geographic;
  topology.tails.resize(edgeCount);
  topology.heads.resize(edgeCount);
  yield* inSlices(edgeCount, (first, end) => kernel.copyEdges(graph, firstEdge, topology, first, end));
  yield* inSlices(removed.length - extent.removedCount, (first, end) => {
    for (const edge of removed.slice(extent.removedCount + first, extent.removedCount + end)) {
      if (edge >= firstEdge && edge < extent.edgeCount) topology.heads.view[edge - firstEdge] = graph.to.view[edge];
    }
  });
  nodes.splits.restore(topology.heads.view, extent.edgeCount, firstEdge);
  yield* indexTopology(topology);
  return topology;
}

/** Adds the graph's positions, if it has any, which only ordering needs. */
export function* copyPositions(topology: TopologyStruct, { graph }: GraphStore): Work {
  if (graph.positions.exists)
    yield* assignInSlices(topology.positions, 3 * topology.nodeCount, () => graph.positions.view);
}
