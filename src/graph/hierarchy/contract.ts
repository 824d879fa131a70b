// Builds the part of a hierarchy that depends on the order and the topology alone.
import type { Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { HierarchyStruct, type TopologyStruct } from "../../kernel/generated/bindings.js";

/** Ranks indexed between two yields. */
const SLICE = 8192;
/** Depths are kept in 16 bits. */
const MAX_HEIGHT = 2 ** 16;
/** Targets whose labels a query with several ends keeps at once. */
const STORED_LABELS = 16;

// Enough for road networks and for a 512×512 lattice, which needs far more of both.
const mostArcs = (nodeCount: number): number => Math.min(2 ** 20 + 48 * nodeCount, 2 ** 28);
const mostTriangles = (nodeCount: number): number => 2 ** 27 + 8000 * nodeCount;

/** Makes room for the labels of `count` targets. */
export function reserveLabels(hierarchy: HierarchyStruct, count: number): void {
  hierarchy.store.reserve(2 * count * hierarchy.scratchLength);
  hierarchy.storeCapacity = Math.max(hierarchy.storeCapacity, count);
}

/** `undefined` if it would be too large, which is found before the memory is taken. */
export function* contract(
  topology: TopologyStruct,
  order: Int32Array,
  keepsRanks: boolean,
): Work<HierarchyStruct | undefined> {
  const { nodeCount } = topology;
  const hierarchy = new HierarchyStruct(topology.arena);
  const { rankOfNode, downwardStarts, inputStarts, marks, spare } = hierarchy;
  hierarchy.topology = topology;
  hierarchy.nodeCount = nodeCount;
  hierarchy.nodeOfRank.assign(order);
  for (const array of [rankOfNode, downwardStarts, inputStarts, marks, spare]) array.resize(nodeCount + 1);
  hierarchy.upwardArcs.resize(kernel.UPWARD_ARCS_SLOTS * nodeCount);
  kernel.buildEliminationTree(hierarchy, keepsRanks);
  if (hierarchy.height >= MAX_HEIGHT) return undefined;

  for (let end = nodeCount; end > 0; end = kernel.countArcs(hierarchy, end)) {
    if (hierarchy.arcCount > mostArcs(nodeCount)) return undefined;
    yield 0.3 * (1 - end / nodeCount);
  }
  kernel.layOutArcs(hierarchy);
  if (hierarchy.triangleCount > mostTriangles(nodeCount)) return undefined;
  hierarchy.heads.resize(hierarchy.headCount);
  hierarchy.headDepths.resize(hierarchy.headCount);
  for (let end = nodeCount; end > 0; end = kernel.listArcs(hierarchy, end)) yield 0.6 - (0.3 * end) / nodeCount;

  hierarchy.downwardArcs.resize(kernel.DOWNWARD_ARC_SLOTS * hierarchy.arcCount);
  hierarchy.inputEdges.resize(kernel.INPUT_EDGE_SLOTS * topology.edgeCount);
  for (let first = 0; first < nodeCount; first += SLICE) {
    kernel.indexArcs(hierarchy, first, Math.min(first + SLICE, nodeCount));
    yield 0.6 + (0.4 * first) / nodeCount;
  }
  marks.release();
  spare.release();
  hierarchy.scratchLength = (hierarchy.height + 11) & ~3;
  hierarchy.scratch.resize(kernel.SCRATCH_ARRAYS * hierarchy.scratchLength, 0);
  reserveLabels(hierarchy, STORED_LABELS);
  return hierarchy;
}
