// Whether edits have made a field obsolete.
import type { MapCore } from "../search/core.js";
import { type Block, Effect } from "../search/edit.js";
import { TreeField } from "../search/field.js";
import type { IndexedTree } from "../search/indexed-tree.js";
import { hasPoints, type Location, type Options, type PathQuery } from "../search/query.js";
import type { EditHistory } from "./history.js";
import type { Request } from "./request.js";

/** With more of its nodes near edits than this, a field is taken to be obsolete without a look at their steps. */
const MAX_CHECKED_NODES = 512;
/** A field's costs are float32. */
const ROUNDING = 1 + 2 ** -22;

/** Whether a block lies where the field ends: near it is a node that it lacks, and one that it has or starts at. */
function isOnRim(
  { elements }: MapCore,
  tree: IndexedTree,
  block: Block,
  ends: Set<Location>,
  unitSize: number,
): boolean {
  let [hasOwn, hasOthers] = [false, false];
  const visit = (node: number): boolean => {
    const isReached = tree.reaches(node);
    hasOwn ||= isReached || ends.has(node);
    hasOthers ||= !isReached;
    return hasOwn && hasOthers;
  };
  elements.visitNodes(block, unitSize, visit);
  return hasOwn && hasOthers;
}

function mayReachFurther(core: MapCore, tree: IndexedTree, opened: Block[], query: PathQuery): boolean {
  if (opened.length === 0) return false;
  // A point may now snap to an edge.
  if (tree.entryNodes.length === 0 && hasPoints(query)) return true;
  const ends = new Set([...query.from, ...query.to].map(({ at }) => at));
  for (const { node } of tree.tree.roots) ends.add(node);
  return opened.some((block) => isOnRim(core, tree, block, ends, query.options.unitSize));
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

function touches({ elements }: MapCore, tree: IndexedTree, blocks: Block[]): boolean {
  let isTouched = false;
  for (const block of blocks) elements.visitNodes(block, 1, (node) => (isTouched ||= tree.reaches(node)));
  return isTouched;
}

/**
 * It is if one of its steps is illegal or has risen by more than a `share`, if it may now reach further, or if an end
 * lies on an edited edge. Under turn rules a field has nearly every way through its nodes, so any edit there spoils it.
 */
export function isFieldSpoiled(
  core: MapCore,
  { field, query }: Request,
  history: EditHistory,
  position: number,
  share: number,
): boolean {
  if (position === history.position) return false;
  const tree = TreeField.indexedTreeOf(field)!;
  const opened = history.blocksSince(position, Effect.Opens);
  const spoiling = history.blocksSince(position, share < Infinity ? Effect.Closes | Effect.Raises : Effect.Closes);
  if (!opened || !spoiling) return true;
  if ((core.elements.haveTurns || tree.tree.layout) && touches(core, tree, [...opened, ...spoiling])) return true;
  return (
    tree.tree.roots.some(({ part }) => part && spoiling.some(({ first }) => first === part.at.edge)) ||
    mayReachFurther(core, tree, opened, query) ||
    hasSpoiledStep(core, tree, spoiling, query.options, share)
  );
}
