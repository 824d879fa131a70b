import { asShare, type Work } from "../../base/work.js";
import { type HierarchyStruct, indexTopology, type TopologyStruct } from "../../kernel/generated/bindings.js";
import { contract } from "./contract.js";
import { findOrder } from "./order.js";

/** What a save holds of a hierarchy: its order, if there was one. */
export interface SavedOrder {
  order: Int32Array | undefined;
}

/**
 * Builds a hierarchy in its topology's arena; `undefined` if it would be too large to be of use. A `savedOrder` keeps
 * its ranks, so that ties break as they did before the save.
 */
export function* buildHierarchy(topology: TopologyStruct, savedOrder?: Int32Array): Work<HierarchyStruct | undefined> {
  const { starts, directedEdges, neighbors, positions } = topology;
  starts.resize(topology.nodeCount + 2);
  directedEdges.resize(2 * topology.edgeCount);
  neighbors.resize(2 * topology.edgeCount);
  indexTopology(topology);
  const order = savedOrder ?? (yield* asShare(findOrder(topology), 0, 0.85));
  positions.release();
  const hierarchy = order && (yield* asShare(contract(topology, order, order === savedOrder), 0.85, 1));
  for (const array of [starts, directedEdges, neighbors]) array.release();
  return hierarchy;
}
