// Changes to a graph's edges. Each checks its input and makes room before it writes anything.
import { checkBoolean, checkFields, checkList, checkWhole } from "../base/checks.js";
import { invalid, WayfareError } from "../base/errors.js";
import { EdgeFlag, refreshAllEdges, refreshEdge, removeArcs } from "../kernel/generated/bindings.js";
import { blockOf, Effect } from "../search/edit.js";
import { adjacenciesOf } from "./arcs.js";
import { namedValues, snapFlagOf } from "./build.js";
import { checkColumn, checkExtraName, OWN_COLUMNS } from "./columns.js";
import type { GraphCore } from "./core.js";
import { effectOfChange, effectOfColumns } from "./effects.js";
import type { GraphStore } from "./store.js";
import type { EdgeChange } from "./types.js";

const CHANGE_FIELDS = ["cost", "length", "speed", "modes", "columns", "closed", "snappable"];

/** Checks an edge's fields and makes room for them. The function that it returns writes them, and cannot fail. */
export function stage({ graph, columns, edgeCount }: GraphStore, edge: number, fields: EdgeChange): () => void {
  const given = namedValues(fields).map(([name, value]) => checkColumn(name, [value], edge, 1));
  const kept = fields.snappable === undefined ? ~0 : ~EdgeFlag.Unsnappable;
  const snapFlag = snapFlagOf(fields.snappable, edge);
  columns.reserve(Math.max(edgeCount, edge + 1), given);
  return () => {
    for (const column of given) columns.write(column);
    graph.flags.view[edge] = (graph.flags.view[edge] & kept) | snapFlag;
  };
}

export function copyOf({ cost, length, speed, modes, columns, snappable }: EdgeChange): EdgeChange {
  return { cost, length, speed, modes, columns: columns && { ...columns }, snappable };
}

export function checkNotRemoved({ columns }: GraphStore, edge: number): void {
  if (columns.isRemoved(edge)) throw new WayfareError("invalid-input", `Edge ${edge} has been removed for good`);
}

/** Runs `write`, which changes an edge's columns, and brings all that follows from them up to date. */
function change(
  core: GraphCore,
  edge: number,
  call: string,
  args: () => unknown[],
  write: (flags: Uint8Array) => void,
): void {
  const before = core.isWatched ? core.store.columns.edgeAt(edge) : undefined;
  const { flags } = core.store.graph;
  const ownCost = flags.view[edge] & EdgeFlag.OwnCost;
  core.scales.countEdge(edge, -1);
  write(flags.view);
  refreshEdge(core.store.graph, edge);
  core.scales.countEdge(edge, 1);
  core.preparation.noteChange(edge);
  core.store.noteEdit(edge);
  core.edited(() => {
    // A cost that stops following the duration no longer follows `maxSpeed` either.
    const uncoupled = ownCost === (flags.view[edge] & EdgeFlag.OwnCost) ? Effect.None : Effect.Lowers;
    return {
      call,
      args: args(),
      effect: uncoupled | effectOfChange(before!, core.store.columns.edgeAt(edge)),
      block: blockOf(edge),
    };
  });
}

export function setEdge(core: GraphCore, edge: number, fields: EdgeChange): void {
  checkWhole(edge, 0, core.store.edgeCount - 1, "edge");
  const { closed } = checkFields(fields, CHANGE_FIELDS, `The change to edge ${edge}`);
  if (closed !== undefined) checkBoolean(closed, "closed");
  checkNotRemoved(core.store, edge);
  const writeColumns = stage(core.store, edge, fields);
  const args = (): unknown[] => [edge, { ...copyOf(fields), closed }];
  change(core, edge, "setEdge", args, (flags) => {
    writeColumns();
    if (closed !== undefined) flags[edge] = closed ? flags[edge] | EdgeFlag.Closed : flags[edge] & ~EdgeFlag.Closed;
  });
}

export function removeEdge(core: GraphCore, edge: number): void {
  const { graph, columns, nodeCount, edgeCount } = core.store;
  checkWhole(edge, 0, edgeCount - 1, "edge");
  if (columns.isRemoved(edge)) return core.edited(() => ({ call: "removeEdge", args: [edge], effect: Effect.None }));
  for (const { removedCounts } of adjacenciesOf(graph)) removedCounts.reserve(nodeCount, 0);
  core.snapper.noteRemoval();
  core.preparation.noteRemoval();
  core.store.layoutCount++;
  change(
    core,
    edge,
    "removeEdge",
    () => [edge],
    (flags) => (flags[edge] |= EdgeFlag.Removed),
  );
  removeArcs(graph, edge);
}

export function setColumn(core: GraphCore, name: string, values: ArrayLike<number>): void {
  const { columns, edgeCount } = core.store;
  if (!OWN_COLUMNS.includes(name)) checkExtraName(name);
  const hole = Array.isArray(checkList(values, name, edgeCount))
    ? (values as number[]).findIndex((value) => value === undefined)
    : -1;
  if (hole >= 0) throw invalid(`The ${name} of edge ${hole}`, "a number", undefined);
  const column = checkColumn(name, values, 0, edgeCount);
  columns.reserve(edgeCount, [column]);
  // A new cost may also change lengths that follow it, and stop following `maxSpeed`.
  const uncouples = name === "cost" && core.isWatched && columns.ownCostCount < edgeCount;
  const before = core.isWatched ? columns.copyOf(name) : undefined;
  columns.write(column);
  refreshAllEdges(core.store.graph);
  core.scales.forget(name);
  const upkeep = core.preparation.noteChange();
  core.store.noteEdit();
  core.edited(() => {
    const after = columns.copyOf(name);
    const { effect, also } = effectOfColumns(name, before!, after);
    const uncoupled = uncouples ? Effect.Raises | Effect.Lowers : Effect.None;
    return { call: "setColumn", args: [name, after], effect: effect | uncoupled, also, upkeep };
  });
}
