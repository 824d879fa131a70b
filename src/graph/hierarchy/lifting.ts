// Fits an order to edges that were added after it was found, by driving the kernel's lifting.
import type { Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { type HierarchyStruct, LiftingStruct, type TopologyStruct } from "../../kernel/generated/bindings.js";
import { findOrder } from "./order.js";
import { assignInSlices, copyInSlices, fillInSlices, inSlices } from "../../kernel/slices.js";

/** Edges in a slice. Each may climb the whole tree. */
const EDGE_SLICE = 64;

/** It spoils the `tree`, and works in its arena. `undefined` if the added edges alone have no small separators. */
export function* liftOrder(tree: HierarchyStruct, added: TopologyStruct): Work<Int32Array | undefined> {
  const { nodeCount, edgeCount } = added;
  const tieOrder = yield* findOrder(added);
  if (!tieOrder) return undefined;
  const lifting = new LiftingStruct(tree.arena);
  const keyCount = 2 * (tree.nodeCount + 1);
  lifting.tree = tree;
  lifting.added = added;
  for (const array of [lifting.levels, lifting.queue, lifting.nodeOfRank]) array.resize(nodeCount);
  yield* assignInSlices(lifting.tieOrder, nodeCount, () => tieOrder);
  yield* fillInSlices(lifting.starts, keyCount + 1, 0);
  yield* inSlices(nodeCount, (first, end) => kernel.findLevels(lifting, first, end));
  yield* inSlices(nodeCount, (first, end) => kernel.spreadLevels(lifting, first, end));
  yield* inSlices(edgeCount, (first, end) => kernel.liftEnds(lifting, first, end), EDGE_SLICE);
  yield* inSlices(nodeCount, (first, end) => kernel.countLevels(lifting, first, end));
  yield* inSlices(keyCount, (first, end) => kernel.accumulate(lifting.starts, first, end));
  yield* inSlices(nodeCount, (first, end) => kernel.rankByLevel(lifting, first, end));
  return yield* copyInSlices(lifting.nodeOfRank, nodeCount);
}
