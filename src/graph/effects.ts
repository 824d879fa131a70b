// What a change to an edge's columns may do to paths, under any profile.
import { blockOf, type Edit, Effect, effectOf } from "../search/edit.js";
import type { Edge } from "./types.js";

/** A column that closes or opens more edges than this counts as closing or opening all. */
const MAX_LISTED = 4096;

/** The effect of a column's value turning into another. */
function effectOfColumn(name: string, before: number, after: number): Effect {
  if (name === "modes") return (before & ~after ? Effect.Closes : 0) | (after & ~before ? Effect.Opens : 0);
  return name === "speed" ? effectOf(1 / before, 1 / after) : effectOf(before, after);
}

export function effectOfChange(before: Edge, after: Edge): Effect {
  let effect = effectOf(before.closed ? Infinity : 0, after.closed ? Infinity : 0);
  // A point that had no path may now snap elsewhere.
  if (before.snappable !== after.snappable) effect |= Effect.Opens;
  for (const name of ["cost", "length", "speed", "modes"] as const)
    effect |= effectOfColumn(name, before[name], after[name]);
  for (const [name, value] of Object.entries(after.columns)) {
    effect |= effectOf(Object.hasOwn(before.columns, name) ? before.columns[name] : 0, value);
  }
  return effect;
}

/** The edges that a new column closes or opens are listed, since a queue must act on those at once. */
export function effectOfColumns(
  name: string,
  before: ArrayLike<number>,
  after: ArrayLike<number>,
): Pick<Edit, "effect" | "also"> {
  const also: NonNullable<Edit["also"]> = [];
  let all = Effect.None;
  for (let edge = 0; edge < before.length; edge++) {
    const effect = effectOfColumn(name, before[edge], after[edge]);
    all |= effect;
    if (effect & (Effect.Closes | Effect.Opens) && also.length <= MAX_LISTED)
      also.push({ effect, block: blockOf(edge) });
  }
  return also.length > MAX_LISTED ? { effect: all } : { effect: all & (Effect.Raises | Effect.Lowers), also };
}
