// Whether edits have made a field obsolete.
import type { MapCore } from "../search/core.js";
import { type Block, Effect } from "../search/edit.js";
import { TreeField } from "../search/field.js";
import type { IndexedTree } from "../search/indexed-tree.js";
import type { Options } from "../search/query.js";
import type { EditHistory } from "./history.js";
import type { Request } from "./request.js";

/** With more of its nodes near edits than this, a field is taken to be obsolete without a look at their steps. */
const MAX_CHECKED_NODES = 512;
/** A field's costs are float32. */
const ROUNDING = 1 + 2 ** -22;

/** Whether a block lies where the field ends: some of the nodes near it were reached, and some were not. */
function isOnRim({ elements }: MapCore, tree: IndexedTree, block: Block, unitSize: number): boolean {
  let [hasReached, hasOthers] = [false, false];
  elements.visitNodes(block, unitSize, (node) => {
    if (tree.reaches(node)) hasReached = true;
    else hasOthers = true;
    return hasReached && hasOthers;
  });
  return hasReached && hasOthers;
}

function hasSpoiledStep(core: MapCore, tree: IndexedTree, blocks: Block[], options: Options, share: number): boolean {
  const nodes = new Set<number>();
  const add = (node: number): boolean => (tree.reaches(node) ? nodes.add(node) : nodes).size > MAX_CHECKED_NODES;
  for (const block of blocks) core.elements.visitNodes(block, options.unitSize, add);
  if (nodes.size > MAX_CHECKED_NODES) return true;
  const straight = { ...options, turnCost: 0 };
  return [...nodes].some((node) =>
    tree.stepsInto(node).some((step) => {
      const cost = core.costOf(step, straight);
      return cost === Infinity || cost > step.cost * (1 + share) * ROUNDING;
    }),
  );
}

/** It is if one of its steps is illegal or has risen by more than a `share`, if it may now reach further, or if an end lies on an edited edge. */
export function isFieldSpoiled(
  core: MapCore,
  { field, query: { options } }: Request,
  history: EditHistory,
  position: number,
  share: number,
): boolean {
  if (position === history.position) return false;
  const tree = TreeField.indexedTreeOf(field)!;
  const opened = history.blocksSince(position, Effect.Opens);
  const spoiling = history.blocksSince(position, share < Infinity ? Effect.Closes | Effect.Raises : Effect.Closes);
  if (!opened || !spoiling) return true;
  return (
    tree.tree.roots.some(({ part }) => part && spoiling.some(({ first }) => first === part.at.edge)) ||
    opened.some((block) => isOnRim(core, tree, block, options.unitSize)) ||
    hasSpoiledStep(core, tree, spoiling, options, share)
  );
}
