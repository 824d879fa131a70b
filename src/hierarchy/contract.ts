// Builds the part of a hierarchy that depends on the order and the topology alone.
import * as kernel from "../kernel/generated/bindings.js";
import { type GraphStruct, HierarchyStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { Work } from "../prepare/work.js";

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
  hierarchy.store.reserve(2 * count * hierarchy.laneLength);
  hierarchy.storeCount = Math.max(hierarchy.storeCount, count);
}

/** `undefined` if it would be too large, which is found before the memory is taken. */
export function* contract(graph: GraphStruct, arena: Arena, order: Int32Array): Work<HierarchyStruct | undefined> {
  const { nodeCount } = graph;
  const hierarchy = new HierarchyStruct(arena);
  hierarchy.nodeCount = nodeCount;
  hierarchy.nodeOfRank.assign(order);
  for (const array of [hierarchy.rankOfNode, hierarchy.lowerStarts, hierarchy.marks, hierarchy.spare])
    array.resize(nodeCount + 1);
  hierarchy.rows.resize(kernel.ROW_SLOTS * nodeCount);
  kernel.growTree(hierarchy, graph);
  if (hierarchy.height >= MAX_HEIGHT) return undefined;

  for (let end = nodeCount; end > 0; end = kernel.walkRows(hierarchy, graph, end)) {
    if (hierarchy.arcCount > mostArcs(nodeCount)) return undefined;
    yield 0.3 * (1 - end / nodeCount);
  }
  kernel.layOutRows(hierarchy);
  if (hierarchy.triangleCount > mostTriangles(nodeCount)) return undefined;
  hierarchy.heads.resize(hierarchy.listLength);
  hierarchy.headDepths.resize(hierarchy.listLength);
  for (let end = nodeCount; end > 0; end = kernel.walkRows(hierarchy, graph, end)) yield 0.6 - (0.3 * end) / nodeCount;

  hierarchy.lowers.resize(2 * hierarchy.arcCount);
  hierarchy.inputs.resize(3 * graph.edgeCount);
  for (let first = 0; first < nodeCount; first += SLICE) {
    kernel.indexRows(hierarchy, graph, first, Math.min(first + SLICE, nodeCount));
    yield 0.6 + (0.4 * first) / nodeCount;
  }
  hierarchy.marks.release();
  hierarchy.spare.release();
  hierarchy.laneLength = (hierarchy.height + 11) & ~3;
  hierarchy.scratch.resize(kernel.SCRATCH_LANES * hierarchy.laneLength, 0);
  reserveLabels(hierarchy, STORED_LABELS);
  return hierarchy;
}
