// The requests of a saved queue.
import { checkWhole } from "../../base/checks.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import type { MapEntity } from "../../records/fields.js";
import { PathFlags } from "../../records/flags.js";
import { readNumber, writeNumber } from "../../records/varint.js";
import type { MapCore } from "../../search/core.js";
import { TreeField } from "../../search/field.js";
import { checkLocations, checkQuery, DEFAULT_OPTIONS, type PathQuery } from "../../search/query.js";
import { readLocation, readQuery, writeLocation, writeQuery } from "../../search/saved-query.js";
import { readTree, writeTree } from "../../search/saved-tree.js";
import { checkFieldServes } from "../../search/tree.js";
import type { HeldRoute } from "../held-route.js";
import { jobOf } from "../job.js";
import { type Job, type FieldKind, Request, type RequestOwner } from "../request.js";
import type { QueueState } from "../state.js";
import { createRouteReader, createRouteWriter, edgeCountOf } from "./routes.js";

export const STATES: readonly number[] = /* @__PURE__ */ (() => [
  PathFlags.Pending,
  PathFlags.Complete,
  PathFlags.Failed,
  PathFlags.Obsolete,
])();

/** A request's flags, above the index of its state. */
const enum Flag {
  State = 3,
  HasAnswer = 4,
  /** A failure, for which a path may now exist. */
  IsOvertaken = 8,
  IsToRecheck = 16,
  IsUnreported = 32,
  IsField = 64,
}

/** The queue that a save is read into. */
export interface Loading {
  state: QueueState;
  owner: RequestOwner;
  resume: boolean;
}

export interface SavedRequest {
  id: number;
  priority: number;
  state: number;
  query: PathQuery;
  fieldKind?: FieldKind;
  held: HeldRoute | TreeField | undefined;
  isOvertaken: boolean;
  /** For a field, the position in the history up to which it has been checked. */
  position?: number;
}

export function checkLoadedQuery({ places }: MapCore, { from, to, options }: PathQuery): PathQuery {
  return checkQuery(places, from, to, options === DEFAULT_OPTIONS ? undefined : options);
}

/** Adds a request to a queue. One that is to go on is returned still `Pending`, without a job. */
export function restore({ state: queue, owner, resume }: Loading, saved: SavedRequest, lastId: number): Request {
  const { id, priority, state, query, fieldKind, held } = saved;
  if (!(Number.isInteger(id) && id > lastId && id < queue.nextId))
    throw corrupt("the requests' ids are not whole numbers in order");
  const request = new Request(owner, id, query, priority, fieldKind);
  request.hold(held);
  const isAnswered = state === PathFlags.Complete || state === PathFlags.Failed;
  if (Number.isNaN(priority) || (isAnswered && state !== request.state))
    throw corrupt(`the parts of request ${id} do not agree`);
  queue.requests.set(id, request);
  if (isAnswered) queue.tracker.watch(request, saved.position ?? queue.routes.history.position, saved.isOvertaken);
  else queue.tracker.makeObsolete(request);
  if (state !== PathFlags.Pending) return request;
  request.restart(query, priority);
  if (resume) return request;
  request.show(PathFlags.Obsolete);
  queue.unreported.add(request);
  return request;
}

function flagsOf(request: Request, { tracker, unreported }: QueueState): number {
  return (
    STATES.indexOf(request.state) |
    (request.held ? Flag.HasAnswer : 0) |
    (request.state === PathFlags.Failed && tracker.isFailureOvertaken(request) ? Flag.IsOvertaken : 0) |
    (tracker.toRecheck.has(request) ? Flag.IsToRecheck : 0) |
    (unreported.has(request) ? Flag.IsUnreported : 0) |
    (request.fieldKind ? Flag.IsField : 0)
  );
}

export function writeRequests(writer: ByteWriter, state: QueueState, mapEntity: MapEntity | undefined): void {
  const writeHeldRoute = createRouteWriter(writer, state.routes);
  let lastId = 0;
  writer.list([...state.requests.values()], (request) => {
    const { id, fieldKind, route, field, job } = request;
    writeNumber(writer, id - lastId);
    lastId = id;
    writer.u8(flagsOf(request, state));
    writeNumber(writer, request.priority);
    writeQuery(writer, request.query, mapEntity);
    if (fieldKind) {
      writer.u8(fieldKind.reversed);
      writer.optional(fieldKind.until, (until) => writer.list(until, (at) => writeLocation(writer, at)));
      writeNumber(writer, state.tracker.fields.get(request) ?? 0);
    }
    if (route) writeHeldRoute(route);
    if (field) writeTree(writer, TreeField.treeOf(field)!);
    if (job) writeNumber(writer, job.sequence);
  });
}

function readFieldKind(reader: ByteReader, core: MapCore, { options }: PathQuery): FieldKind {
  const { places } = core.withNodes("fields");
  const reversed = reader.flag();
  checkFieldServes(options, reversed);
  const until = reader.optional(() => reader.list(() => readLocation(reader)));
  return { reversed, until: until && checkLocations(places, until, "until") };
}

/** Returns a job for each request that was pending, whether or not it is to go on. */
export function readRequests(reader: ByteReader, loading: Loading): Job[] {
  const { core, routes, tracker, unreported, nextSequence } = loading.state;
  const readHeldRoute = createRouteReader(reader, core, routes);
  const readField = (query: PathQuery): TreeField =>
    new TreeField(core.withNodes("fields"), query, readTree(reader, core.places.nodeCount, edgeCountOf(core)));
  const jobs: Job[] = [];
  let lastId = 0;
  reader.list(() => {
    const [id, flags, priority] = [lastId + readNumber(reader), reader.u8(), readNumber(reader)];
    const query = checkLoadedQuery(core, readQuery(reader));
    const fieldKind = flags & Flag.IsField ? readFieldKind(reader, core, query) : undefined;
    const position = fieldKind && routes.history.readPosition(reader);
    const held = !(flags & Flag.HasAnswer) ? undefined : fieldKind ? readField(query) : readHeldRoute(query.options);
    const [state, isOvertaken] = [STATES[flags & Flag.State], (flags & Flag.IsOvertaken) !== 0];
    const request = restore(loading, { id, priority, state, query, fieldKind, held, isOvertaken, position }, lastId);
    lastId = id;
    if (flags & Flag.IsToRecheck) tracker.toRecheck.add(request);
    if (flags & Flag.IsUnreported) unreported.add(request);
    if (state === PathFlags.Pending)
      jobs.push(jobOf(request, checkWhole(readNumber(reader), 0, nextSequence - 1, "A request's turn")));
  });
  return jobs;
}
