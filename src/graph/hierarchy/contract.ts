// Builds the part of a hierarchy that depends on the order and the topology alone.
import type { Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { HierarchyStruct, type TopologyStruct } from "../../kernel/generated/bindings.js";
import { assignInSlices, inSlices, SLICE, withHeadroom } from "../../kernel/slices.js";

/** Targets whose labels a query with several ends keeps at once. */
const STORED_TARGETS = 16;

// Enough for road networks and for a 512×512 lattice, which needs far more of both.
const mostArcs = (nodeCount: number): number => Math.min(2 ** 20 + 48 * nodeCount, 2 ** 28);
const mostTriangles = (nodeCount: number): number => 2 ** 27 + 8000 * nodeCount;

/** Makes room in the store for `count` targets. */
export function reserveTargets(hierarchy: HierarchyStruct, count: number): void {
  hierarchy.store.reserve(count * (kernel.ADDED_ARC_LIMIT + 2 * hierarchy.scratchLength));
  hierarchy.storeCapacity = Math.max(hierarchy.storeCapacity, count);
}

/** A hierarchy in its topology's arena, with an elimination tree but no arcs yet. */
export function* buildTree(topology: TopologyStruct, order: Int32Array): Work<HierarchyStruct> {
  const { nodeCount } = topology;
  const hierarchy = new HierarchyStruct(topology.arena);
  const { rankOfNode, downwardStarts, inputStarts, marks, spare } = hierarchy;
  hierarchy.topology = topology;
  hierarchy.nodeCount = nodeCount;
  for (const array of [downwardStarts, inputStarts, marks, spare]) array.resize(nodeCount + 1);
  rankOfNode.resize(withHeadroom(nodeCount));
  hierarchy.upwardArcs.resize(kernel.UPWARD_ARCS_SLOTS * rankOfNode.length);
  yield* assignInSlices(hierarchy.nodeOfRank, nodeCount, () => order);
  for (const step of [kernel.rankNodes, kernel.findParents, kernel.rankInPostorder, kernel.listNodesByRank]) {
    yield* inSlices(nodeCount, (first, end) => step(hierarchy, first, end), SLICE / 2);
  }
  return hierarchy;
}

/** Adds the arcs to such a tree. Returns false if they would be too many, which is found before the memory is taken. */
export function* contract(hierarchy: HierarchyStruct): Work<boolean> {
  const { nodeCount, topology } = hierarchy;
  hierarchy.downwardStarts.view[0] = hierarchy.inputStarts.view[0] = 0;
  for (let end = nodeCount; end > 0; yield 0.3 * (1 - end / nodeCount)) {
    end = kernel.countArcs(hierarchy, end);
    if (hierarchy.arcCount > mostArcs(nodeCount)) return false;
  }
  yield* inSlices(nodeCount, (first, end) => kernel.layOutArcs(hierarchy, first, end));
  if (hierarchy.triangleCount > mostTriangles(nodeCount)) return false;
  yield* inSlices(nodeCount, (first, end) => kernel.rewindArcs(hierarchy, first, end));
  hierarchy.heads.resize(hierarchy.headCount);
  hierarchy.headDepths.resize(hierarchy.headCount);
  for (let end = nodeCount; end > 0; end = kernel.listArcs(hierarchy, end)) yield 0.6 - (0.3 * end) / nodeCount;

  hierarchy.downwardArcs.resize(kernel.DOWNWARD_ARC_SLOTS * hierarchy.arcCount);
  hierarchy.inputEdges.resize(kernel.INPUT_EDGE_SLOTS * topology.edgeCount);
  for (let rank = 0; rank < nodeCount; rank = kernel.indexArcs(hierarchy, rank)) yield 0.6 + (0.4 * rank) / nodeCount;
  const { starts, directedEdges, neighbors } = topology;
  for (const array of [hierarchy.marks, hierarchy.spare, starts, directedEdges, neighbors]) array.release();
  hierarchy.scratchLength = (hierarchy.height + 11) & ~3;
  hierarchy.scratch.resize(kernel.SCRATCH_ARRAYS * hierarchy.scratchLength, 0);
  reserveTargets(hierarchy, STORED_TARGETS);
  return true;
}
