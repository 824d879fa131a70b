// Runs a search that has no targets, and copies out all that it reaches.
import { unsupported } from "../base/errors.js";
import { checkTotal } from "../base/limits.js";
import { harvest, HARVEST_BATCH, type HarvestStruct, Space } from "../kernel/generated/bindings.js";
import type { Anchor } from "./core.js";
import type { Options, Question } from "./question.js";
import { type Searcher, statusOf } from "./searcher.js";
import type { Status } from "./types.js";

/** One entry for each closed state, cheapest first. The kernel's `Harvest` says what the arrays hold. */
export interface Entries {
  states: Int32Array;
  costs: Float32Array;
  parents: Int32Array;
  stepCosts: Float32Array;
  stepDistances?: Float32Array;
  stepDurations?: Float32Array;
  ways?: Int32Array;
}

export interface Flood extends Entries {
  /** Whether it ran from targets, against the direction of travel. */
  reversed: boolean;
  roots: readonly Anchor[];
  /** A state's id is its node shifted left by this. */
  stateShift: number;
  /** What holds for all that was not reached. */
  status: Status;
}

function checkServes({ algorithm, closest, within, heuristicWeight, heading }: Options, reversed: boolean): void {
  const needsTarget =
    (algorithm !== "auto" && algorithm !== "dijkstra" && `"${algorithm}"`) ||
    (closest && "closest") ||
    (within !== undefined && "within") ||
    (heuristicWeight > 1 && "heuristicWeight");
  if (needsTarget) throw unsupported(`${needsTarget} needs a single pair of ends, and a field reaches every node`);
  if (reversed && heading) throw unsupported("heading belongs to one start, and fieldTo serves every start");
}

function namesFor(space: Space): (keyof Entries)[] {
  const names: (keyof Entries)[] = ["states", "costs", "parents", "stepCosts"];
  if (space !== Space.PlainGrid) names.push("stepDistances", "stepDurations");
  if (space <= Space.RuledGraph) names.push("ways");
  return names;
}

/** Appends the first `count` values of each of the harvest's arrays to the `total` that `entries` holds. */
function append(
  entries: Partial<Entries>,
  names: (keyof Entries)[],
  batch: HarvestStruct,
  total: number,
  count: number,
  room: number,
): void {
  for (const name of names) {
    const values = batch[name].view.subarray(0, count);
    let all = entries[name];
    if (!all || all.length < total + count) {
      const wider = new (values.constructor as Int32ArrayConstructor)(room);
      if (all) wider.set(all);
      all = (entries as Record<string, Int32Array>)[name] = wider;
    }
    all.set(values, total);
  }
}

export function flood(searcher: Searcher, question: Question, purpose: "field-from" | "field-to"): Flood {
  const reversed = purpose === "field-to";
  checkServes(question.options, reversed);
  searcher.start(question, purpose);
  const { search } = searcher;
  const names = namesFor(search.space);
  for (const name of names) search.harvest[name].reserve(HARVEST_BATCH);

  const entries: Partial<Entries> = {};
  let total = 0;
  for (let done = false; !done; total = searcher.expanded) {
    done = searcher.run(HARVEST_BATCH);
    const { expanded } = searcher;
    harvest(search, expanded - total);
    append(
      entries,
      names,
      search.harvest,
      total,
      expanded - total,
      done ? expanded : Math.min(16 * expanded, search.main.stateCount),
    );
  }
  for (const name of names) {
    const all = entries[name]!;
    if (all.length === total) continue;
    (entries as Record<string, unknown>)[name] = total < all.length / 2 ? all.slice(0, total) : all.subarray(0, total);
  }
  checkTotal(entries.costs!.at(-1) ?? 0);
  const { stateShift } = search;
  return { ...(entries as Entries), reversed, roots: searcher.roots, stateShift, status: statusOf(search.outcome) };
}
