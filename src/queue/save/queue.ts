// A queue's body in a save. docs/saved-formats.md has the layout.
import { checkWhole } from "../../base/checks.js";
import { type ByteReader, ByteWriter, corrupt } from "../../records/bytes.js";
import { crc32 } from "../../records/crc.js";
import { asLoaded, checkFullyRead, MAP_KINDS } from "../../records/envelope.js";
import { type MapEntity, renumber } from "../../records/fields.js";
import type { MapCore } from "../../search/core.js";
import { Effect } from "../../search/edit.js";
import type { QueueState } from "../state.js";
import type { Job, Request } from "../request.js";
import { readPlainRequests } from "./plain.js";
import { readProgress, readSearches, writeProgress, writeSearches } from "./progress.js";
import { type Loading, readRequests, writeRequests } from "./requests.js";

/** The first format that packs routes, and that holds all that `resume` needs. */
const PACKED_FORMAT = 3;

function contentsOf(core: MapCore): number {
  const writer = new ByteWriter();
  core.saved.write(writer, "checksum");
  return crc32(writer.written);
}

export function writeQueue(writer: ByteWriter, state: QueueState, mapEntity?: MapEntity): void {
  const { core } = state;
  writer.u8(MAP_KINDS.indexOf(core.saved.kind));
  writer.u32(core.places.nodeCount);
  writer.u32(core.elements.count);
  writer.u32(core.saved.fingerprint(core.elements.count));
  writer.u32(contentsOf(core));
  writer.f64(state.nextId);
  writeProgress(writer, state);
  writeRequests(writer, state, mapEntity);
  writeSearches(writer, state);
}

function checkFit(reader: ByteReader, core: MapCore, what: string): void {
  const kind = reader.choice(MAP_KINDS, "the kind of map");
  const [nodeCount, elementCount, fingerprint] = [reader.u32(), reader.u32(), reader.u32()];
  if (kind !== core.saved.kind)
    throw corrupt(`the queue was saved for a ${kind}, and this map is a ${core.saved.kind}`);
  if (
    nodeCount > core.places.nodeCount ||
    elementCount > core.elements.count ||
    fingerprint !== core.saved.fingerprint(elementCount)
  ) {
    const differs = core.saved.fingerprinted;
    throw corrupt(
      `the ${what} was saved for another map, of ${nodeCount} nodes, and does not fit this one's ${differs}`,
    );
  }
}

function readBody(reader: ByteReader, loading: Loading, what: string): Job[] {
  const { state } = loading;
  checkFit(reader, state.core, what);
  const contents = reader.u32();
  const isEdited = (): boolean => contents !== contentsOf(state.core);
  state.nextId = checkWhole(reader.f64(), 1, 2 ** 52, "The next id");
  if (reader.version < PACKED_FORMAT) {
    const jobs = readPlainRequests(reader, loading, isEdited);
    state.routes.history.add({ effect: Effect.Closes });
    return jobs;
  }
  readProgress(reader, state);
  const jobs = readRequests(reader, loading);
  const tasks = readSearches(reader, state, jobs);
  const isSameMap = !isEdited();
  if (!isSameMap) state.routes.history.add({ effect: Effect.Any });
  if (loading.resume && isSameMap) for (const task of tasks) state.runner.resume(task);
  return jobs;
}

function renumberEnds(request: Request, mapEntity: MapEntity): void {
  const { query, info } = request;
  for (const name of ["origin", "destination"] as const) {
    const id = query.options[name];
    if (id !== undefined) query.options = { ...query.options, [name]: (info[name] = renumber(id, mapEntity)) };
  }
  request.query = query;
}

/** Fills a new queue, and returns the jobs that are to go on. `what` is what errors call the save. */
export function readQueue(
  reader: ByteReader,
  loading: Loading,
  mapEntity: MapEntity | undefined,
  what = "queue",
): Job[] {
  const jobs = asLoaded(() => readBody(reader, loading, what));
  checkFullyRead(reader);
  if (mapEntity) for (const request of loading.state.requests.values()) renumberEnds(request, mapEntity);
  return loading.resume ? jobs : [];
}
