// The agents of a saved crowd. Kinds and goals are numbered in the order of their first agents, and written there.
import { checkWhole } from "../base/checks.js";
import { Phase } from "../kernel/generated/bindings.js";
import { checkLoadedQuery } from "../queue/save/requests.js";
import { type ByteReader, type ByteWriter, corrupt } from "../records/bytes.js";
import type { MapCore } from "../search/core.js";
import { checkEnds } from "../search/query.js";
import { readEnds, readQuery, writeEnds, writeQuery } from "../search/saved-query.js";
import { NO_GOAL } from "./goals.js";
import type { Motion } from "./motion.js";
import type { Roster } from "./roster.js";

/** The least that a route's block has after its size. */
const LEAST_ROUTE_BYTES = 4;

/** How a goal is written. Those from `Earlier` on are earlier ones. */
const enum GoalCode {
  None,
  Node,
  New,
  Earlier,
}

export function writeRoster(writer: ByteWriter, roster: Roster): void {
  const { agents, count, goals } = roster;
  writer.u32(count);
  for (const { array, width } of roster.savedColumns) writer.array(array.view.subarray(0, width * count));
  writer.list(roster.freeIds, (id) => writer.varint(id));
  const [numberOfKind, numberOfGoal] = [new Map<number, number>(), new Map<number, number>()];
  for (let id = 0; id < count; id++) {
    if (!roster.has(id)) continue;
    const [kind, goal, route] = [agents.kinds.view[id], agents.goals.view[id], agents.routes.view[id]];
    writer.varint(numberOfKind.get(kind) ?? numberOfKind.size);
    if (!numberOfKind.has(kind)) {
      numberOfKind.set(kind, numberOfKind.size);
      writeQuery(writer, { from: [], to: [], options: roster.kinds.at(kind) });
    }
    if (goal === NO_GOAL) writer.varint(GoalCode.None);
    else if (numberOfGoal.has(goal)) writer.varint(GoalCode.Earlier + numberOfGoal.get(goal)!);
    else writer.varint(goal < 0 ? GoalCode.Node : GoalCode.New);
    if (goal < NO_GOAL) writer.varint(goals.endsOf(goal)[0].at as number);
    if (goal >= 0 && !numberOfGoal.has(goal)) {
      numberOfGoal.set(goal, numberOfGoal.size);
      writeEnds(writer, goals.endsOf(goal));
    }
    const contents = route ? roster.routes.contentsOf(route) : undefined;
    writer.varint(contents?.length ?? 0);
    if (contents) writer.array(contents);
  }
}

function readColumns(reader: ByteReader, roster: Roster): void {
  const count = reader.u32();
  const bytesOfAgent = roster.savedColumns.reduce(
    (sum, { array, width }) => sum + width * array.view.BYTES_PER_ELEMENT,
    0,
  );
  roster.reserve(checkWhole(count, 0, Math.floor(reader.remaining / bytesOfAgent), "The count of agents"));
  roster.agents.count = roster.count = count;
  for (const { array, width } of roster.savedColumns) {
    const { buffer, byteOffset, byteLength } = array.view.subarray(0, width * count);
    new Uint8Array(buffer, byteOffset).set(reader.borrow(Uint8Array, byteLength));
  }
  const phases = roster.agents.phases.view.subarray(0, count);
  roster.freeIds = reader.list(() => reader.varint());
  const isFree = (phase: number): boolean => phase === Phase.Free;
  const freeCount = phases.filter(isFree).length;
  const areListed = new Set(roster.freeIds).size === freeCount && roster.size === count - freeCount;
  if (!areListed || !roster.freeIds.every((id) => isFree(phases[id])) || phases.some((phase) => phase > Phase.Moving))
    throw corrupt("the agents' ids do not agree");
  for (const id of roster.freeIds) roster.blank(id);
}

export function readRoster(reader: ByteReader, core: MapCore, motion: Motion): void {
  const { roster } = motion;
  const { agents, goals } = roster;
  const [kindOfNumber, goalOfNumber] = [[] as number[], [] as number[]];

  function readKind(): number {
    const number = checkWhole(reader.varint(), 0, kindOfNumber.length, "An agent's kind");
    if (number < kindOfNumber.length) return roster.kinds.hold(kindOfNumber[number]);
    const { from, to, options } = checkLoadedQuery(core, readQuery(reader));
    if (from.length + to.length > 0) throw corrupt("a kind of agent has ends");
    motion.reserveKind((kindOfNumber[number] = roster.obtainKind(options)));
    return kindOfNumber[number];
  }

  function readGoal(): number {
    const code = checkWhole(reader.varint(), 0, GoalCode.Earlier + goalOfNumber.length - 1, "An agent's goal");
    if (code === GoalCode.None) return NO_GOAL;
    if (code >= GoalCode.Earlier) return goals.hold(goalOfNumber[code - GoalCode.Earlier]);
    const goal = goals.obtain(
      checkEnds(core.places, code === GoalCode.Node ? reader.varint() : readEnds(reader), "A goal"),
    );
    if (code === GoalCode.New) goalOfNumber.push(goal);
    return goal;
  }

  readColumns(reader, roster);
  for (let id = 0; id < roster.count; id++) {
    if (!roster.has(id)) continue;
    const [kind, goal, contents] = [readKind(), readGoal(), reader.borrow(Uint8Array, reader.varint())];
    const phase = agents.phases.view[id];
    agents.kinds.view[id] = kind;
    agents.goals.view[id] = goal;
    const hasRoute = phase === Phase.Moving || phase === Phase.Settled;
    if (
      (hasRoute ? contents.length < LEAST_ROUTE_BYTES : contents.length > 0) ||
      (goal === NO_GOAL && phase !== Phase.Idle)
    )
      throw corrupt(`the parts of agent ${id} do not agree`);
    if (hasRoute) roster.routes.contentsOf(roster.takeRoute(id, 4 + contents.length)).set(contents);
  }
}
