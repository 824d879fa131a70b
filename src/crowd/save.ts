// A crowd's body in a save. docs/saved-crowds.md has the layout.
import { checkWhole } from "../base/checks.js";
import { Phase } from "../kernel/generated/bindings.js";
import type { Job } from "../queue/request.js";
import { readAnswer, writeAnswer } from "../queue/save/progress.js";
import { readQueue, writeQueue } from "../queue/save/queue.js";
import type { QueueState } from "../queue/state.js";
import { ByteReader, type ByteWriter, corrupt } from "../records/bytes.js";
import { checkFullyRead, frame, MAP_KINDS, unframe } from "../records/envelope.js";
import { readNumber, writeNumber } from "../records/varint.js";
import type { MapCore } from "../search/core.js";
import { checkEnds } from "../search/query.js";
import { readEnds, writeEnds } from "../search/saved-query.js";
import type { Motion } from "./motion.js";
import type { Planner } from "./planner.js";
import { readRoster, writeRoster } from "./saved-roster.js";
import { NO_OWNER, type Trip } from "./trips.js";

export interface CrowdParts {
  state: QueueState;
  motion: Motion;
  planner: Planner;
}

/** Where each of a trip's agents has got to. */
const enum Standing {
  Gone,
  Waits,
  Unserved,
}

function writeTrip(writer: ByteWriter, trip: Trip, { trips }: Planner): void {
  const unserved = new Set(trip.unserved);
  writer.u32(trip.servedCount);
  writer.list([...trip.members.entries()], ([i, id]) => {
    writer.varint(id);
    writer.u8(trips.of(id) !== trip ? Standing.Gone : unserved.has(id) ? Standing.Unserved : Standing.Waits);
    writeEnds(writer, trip.starts[i]);
  });
  writer.optional(trip.job.reply, ({ answer, position }) => {
    writeNumber(writer, position);
    writeAnswer(writer, answer);
  });
}

function readTrip(reader: ByteReader, job: Job, { state, motion, planner }: CrowdParts): void {
  const { roster, sharing } = motion;
  const trip: Trip = {
    job,
    members: [],
    starts: [],
    servedCount: reader.u32(),
    unserved: [],
    memberCount: 0,
    isLoaded: true,
  };
  const onIt = new Set<number>();
  reader.list(() => {
    const [id, standing] = [reader.varint(), checkWhole(reader.u8(), 0, Standing.Unserved, "An agent's standing")];
    const isDue = trip.members.length >= trip.servedCount === (standing === Standing.Waits);
    const starts = checkEnds(state.core.places, readEnds(reader), "A start");
    const mayBeOn = isDue && roster.agents.phases.view[id] === Phase.Waiting && !planner.trips.of(id) && !onIt.has(id);
    if (starts.length === 0 || (standing !== Standing.Gone && !mayBeOn))
      throw corrupt(`agent ${id} waits for no search`);
    if (standing !== Standing.Gone) onIt.add(id);
    if (standing === Standing.Unserved) trip.unserved.push(id);
    trip.members.push(id);
    trip.starts.push(starts);
  });
  job.reply = reader.optional(() => {
    const position = checkWhole(readNumber(reader), 0, state.routes.history.position, "A count of edits");
    return { position, answer: readAnswer(reader, state.core, job) };
  });
  const isShared = trip.members.length > 1 || job.request.fieldKind;
  if (onIt.size === 0 || trip.servedCount >= trip.members.length || (isShared && !sharing))
    throw corrupt("a search is for no agent");
  planner.searchHere(planner.trips.adopt(trip, [...onIt]).job);
}

export function writeCrowd(writer: ByteWriter, { state, motion, planner }: CrowdParts, avoids: boolean): void {
  writer.u8(MAP_KINDS.indexOf(state.core.saved.kind));
  writer.u8(avoids);
  const queue = frame("queue", (inner) => writeQueue(inner, state));
  writer.u32(queue.length);
  writer.array(queue);
  motion.write(writer, () => writeRoster(writer, motion.roster));
  for (const trip of planner.trips.all.values()) writeTrip(writer, trip, planner);
  for (const ids of [planner.line, planner.arrived.view, planner.failed.view])
    writer.list([...ids], (id) => writer.varint(id));
  writer.u32(planner.line.sortedCount);
  writer.list(planner.line.grouped, (id) => writer.varint(id));
}

function fill(body: ByteReader, parts: CrowdParts): void {
  const { state, motion, planner } = parts;
  const { roster } = motion;
  const queue = unframe("queue", body.borrow(Uint8Array, body.u32()));
  // Queries and answers are laid out as in that queue's format.
  const reader = new ByteReader(body.borrow(Uint8Array, body.remaining), queue.version);
  const jobs = readQueue(queue, { state, owner: NO_OWNER, resume: true }, undefined, "crowd");
  if (jobs.length < state.requests.size) throw corrupt("a search is for no agent");
  readRoster(reader, state.core, motion);
  motion.read(reader);
  for (const job of jobs) readTrip(reader, job, parts);
  for (const ids of [planner.line, planner.arrived, planner.failed])
    reader.list(() => ids.push(checkWhole(reader.varint(), 0, roster.count - 1, "An agent's id")));
  planner.line.sortedCount = checkWhole(reader.u32(), 0, planner.line.length, "The count of sorted agents");
  const isInLine = (id: number): boolean => roster.agents.phases.view[id] === Phase.Waiting && !planner.trips.of(id);
  for (const id of reader.list(() => reader.varint())) {
    if (!isInLine(id)) throw corrupt(`agent ${id} waits for no search`);
    planner.line.joinGroup(id);
  }
  for (let id = 0; id < roster.count; id++)
    if (isInLine(id) && !planner.line.has(id)) throw corrupt(`agent ${id} waits for no search`);
  checkFullyRead(reader);
}

/** `make` makes an empty crowd, and has its second argument fill that. */
export function readCrowd<Crowd>(
  reader: ByteReader,
  core: MapCore,
  make: (avoids: boolean, fill: (parts: CrowdParts) => void) => Crowd,
): Crowd {
  const kind = reader.choice(MAP_KINDS, "the kind of map");
  if (kind !== core.saved.kind)
    throw corrupt(`the crowd was saved for a ${kind}, and this map is a ${core.saved.kind}`);
  const avoids = reader.flag();
  if (avoids && kind === "graph") throw corrupt("a crowd on a graph has avoidance");
  return make(avoids, (parts) => fill(reader, parts));
}
