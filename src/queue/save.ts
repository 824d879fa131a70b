// A queue's body in a save. docs/saved-formats.md has the layout.
import { type MapEntity, renumber } from "../records/fields.js";
import { PathFlags } from "../records/flags.js";
import { type ByteReader, ByteWriter, corrupt } from "../records/bytes.js";
import { crc32 } from "../records/crc.js";
import { asLoaded, checkFullyRead, MAP_KINDS } from "../records/envelope.js";
import { reasonOf } from "../search/reason.js";
import { readQuery, writeQuery } from "../search/saved-query.js";
import { checkRoute, readRoute, writeRoute } from "../search/saved-route.js";
import type { MapCore } from "../search/core.js";
import type { Route } from "../search/route.js";
import { checkQuery, type PathQuery } from "../search/query.js";

export interface SavedRequest {
  id: number;
  priority: number;
  state: number;
  /** For a failure: whether a path may now exist. */
  overtaken: boolean;
  query: PathQuery;
  route: Route | undefined;
}

export interface SavedQueue {
  nextId: number;
  requests: SavedRequest[];
}

const STATES = [PathFlags.Pending, PathFlags.Complete, PathFlags.Failed, PathFlags.Obsolete] as readonly number[];

/** Only a failure depends on all of the map, so only then is this worked out. */
function contentsOf(core: MapCore, requests: readonly SavedRequest[]): number {
  if (!requests.some(({ state }) => state === PathFlags.Failed)) return 0;
  const writer = new ByteWriter();
  core.saved.write(writer, "checksum");
  return crc32(writer.written);
}

export function writeQueue(
  writer: ByteWriter,
  core: MapCore,
  { nextId, requests }: SavedQueue,
  mapEntity?: MapEntity,
): void {
  writer.u8(MAP_KINDS.indexOf(core.saved.kind));
  writer.u32(core.places.nodeCount);
  writer.u32(core.elements.count);
  writer.u32(core.saved.fingerprint(core.elements.count));
  writer.u32(contentsOf(core, requests));
  writer.f64(nextId);
  writer.list(requests, ({ id, priority, state, overtaken, query, route }) => {
    writer.f64(id);
    writer.f64(priority);
    writer.u8(STATES.indexOf(state));
    writer.u8(overtaken);
    writeQuery(writer, query, mapEntity);
    writer.optional(route, (found) => writeRoute(writer, found));
  });
}

function checkFit(reader: ByteReader, core: MapCore): void {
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
    throw corrupt(`the queue was saved for another map, of ${nodeCount} nodes, and does not fit this one's ${differs}`);
  }
}

function readRequest(reader: ByteReader, core: MapCore): SavedRequest {
  const [id, priority, state, overtaken] = [
    reader.f64(),
    reader.f64(),
    reader.choice(STATES, "a state"),
    reader.flag(),
  ];
  const { from, to, options } = readQuery(reader);
  const query = asLoaded(() => checkQuery(core.places, from, to, options));
  const route = reader.optional(() => readRoute(reader, core.geometry));
  if (reader.version < 2 && route?.status === "unreachable") {
    // Format 1 holds no reasons.
    core.searcher.start({ ...query, options: { ...query.options, algorithm: "dijkstra" } }, "cost");
    route.reason = reasonOf(core.searcher.attempt, query);
  }
  if (route) checkRoute(route, core.places.nodeCount, core.elements.areEdges ? core.elements.count : undefined);
  const found = route?.status === "found";
  if (Number.isNaN(priority) || (state === PathFlags.Complete && !found) || (state === PathFlags.Failed && found)) {
    throw corrupt(`the parts of request ${id} do not agree`);
  }
  return { id, priority, state, overtaken, query, route };
}

export function readQueue(reader: ByteReader, core: MapCore, mapEntity?: MapEntity): SavedQueue {
  checkFit(reader, core);
  const [contents, nextId] = [reader.u32(), reader.f64()];
  const requests = reader.list(() => readRequest(reader, core));
  checkFullyRead(reader);
  const ids = [0, ...requests.map(({ id }) => id), nextId];
  if (!ids.every((id, i) => i === 0 || (Number.isInteger(id) && id > ids[i - 1] && id < 2 ** 52))) {
    throw corrupt("the requests' ids are not whole numbers in order");
  }
  const edited = contents !== contentsOf(core, requests);
  const own = (id: number | undefined): number | undefined => (id === undefined ? id : renumber(id, mapEntity));
  for (const request of requests) {
    const { options } = request.query;
    request.overtaken ||= edited;
    request.query.options = { ...options, origin: own(options.origin), destination: own(options.destination) };
  }
  return { nextId, requests };
}
