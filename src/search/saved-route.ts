// A route in a save, or on its way from a worker. docs/saved-formats.md has the layout.
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { type ByteReader, type ByteWriter, corrupt } from "../records/bytes.js";
import { readNumber, writeNumber } from "../records/varint.js";
import { privateCopy } from "./copies.js";
import {
  emptyRoute,
  type EndOnEdge,
  type Geometry,
  NO_IDS,
  type Route,
  type RouteSummary,
  stepCountOf,
  Waypoint,
} from "./route.js";
import { readPoint, readSnap, writePoint, writeSnap } from "./saved-query.js";
import type { Reason, Snap, Status } from "./types.js";

const STATUSES: readonly Status[] = ["found", "unreachable", "over-cost", "over-budget"];
const REASONS: readonly (Reason | undefined)[] = [
  undefined,
  "start-blocked",
  "goal-blocked",
  "start-off-map",
  "goal-off-map",
  "disconnected",
];

/** The first byte of a summary. */
const enum Bits {
  Status = 3,
  Partial = 4,
  HasStart = 8,
  HasEnd = 16,
  ReasonShift = 5,
}

/** The bits below a summary's `methods`. */
const enum MoreBits {
  HasStartSnap = 1,
  HasEndSnap = 2,
  HasEpoch = 4,
  MethodsShift = 3,
}

/** The graphs of queues before format 3 have no shapes, so their routes need no `fraction`. */
function readEnd(reader: ByteReader): EndOnEdge {
  return { point: readPoint(reader), share: reader.f64(), fraction: reader.version >= 3 ? reader.f64() : 0 };
}

function writeEnd(writer: ByteWriter, { point, share, fraction }: EndOnEdge): void {
  writePoint(writer, point);
  writer.f64(share);
  writer.f64(fraction);
}

export function writeSummary(writer: ByteWriter, route: RouteSummary): void {
  const { start, end, snaps } = route;
  const flags = (route.partial ? Bits.Partial : 0) | (start ? Bits.HasStart : 0) | (end ? Bits.HasEnd : 0);
  writer.u8(STATUSES.indexOf(route.status) | flags | (REASONS.indexOf(route.reason) << Bits.ReasonShift));
  writer.varint(route.expanded);
  const more = (snaps?.start ? MoreBits.HasStartSnap : 0) | (snaps?.end ? MoreBits.HasEndSnap : 0);
  writer.varint((route.methods << MoreBits.MethodsShift) | more | (route.epoch > 0 ? MoreBits.HasEpoch : 0));
  if (route.epoch > 0) writer.varint(route.epoch);
  for (const value of [route.cost, route.distance, route.duration]) writer.f64(value);
  writeNumber(writer, route.endCost);
  if (start) writeEnd(writer, start);
  if (end) writeEnd(writer, end);
  for (const snap of [snaps?.start, snaps?.end]) if (snap) writeSnap(writer, snap);
}

export function readSummary(reader: ByteReader): RouteSummary {
  const [bits, expanded, more] = [reader.u8(), reader.varint(), reader.varint()];
  const snapIf = (bit: MoreBits): Snap | undefined => (more & bit ? readSnap(reader) : undefined);
  return {
    status: STATUSES[bits & Bits.Status],
    reason: REASONS[bits >> Bits.ReasonShift],
    partial: (bits & Bits.Partial) !== 0,
    expanded,
    methods: more >>> MoreBits.MethodsShift,
    epoch: more & MoreBits.HasEpoch ? reader.varint() : 0,
    cost: reader.f64(),
    distance: reader.f64(),
    duration: reader.f64(),
    endCost: readNumber(reader),
    start: bits & Bits.HasStart ? readEnd(reader) : undefined,
    end: bits & Bits.HasEnd ? readEnd(reader) : undefined,
    snaps:
      more & (MoreBits.HasStartSnap | MoreBits.HasEndSnap)
        ? { start: snapIf(MoreBits.HasStartSnap), end: snapIf(MoreBits.HasEndSnap) }
        : undefined,
  };
}

export function writeRoute(writer: ByteWriter, route: Route): void {
  writeSummary(writer, route);
  writer.f64(route.uniformCost);
  for (const ids of [route.nodes, route.edges]) {
    writer.u32(ids.length);
    writer.array(ids);
  }
  writer.optional(route.stepCosts, (stepCosts) => {
    writer.u32(stepCosts.length / STEP_SLOTS);
    writer.array(stepCosts);
  });
  writer.optional(route.costRuns, (runs) => {
    writer.u32(runs.length / 2);
    writer.array(runs);
  });
  const { waypoints } = route;
  if (waypoints) writer.array(waypoints);
}

function readIds(reader: ByteReader): Int32Array {
  const count = reader.u32();
  return count === 0 ? NO_IDS : privateCopy(Int32Array, reader.borrow(Int32Array, count), count);
}

function readSteps(reader: ByteReader, into: Route): Route {
  into.uniformCost = reader.f64();
  into.nodes = readIds(reader);
  into.edges = readIds(reader);
  into.stepCosts = reader.optional(() => reader.array(Float64Array, reader.u32() * STEP_SLOTS));
  if (reader.version >= 2) into.costRuns = reader.optional(() => reader.array(Float64Array, 2 * reader.u32()));
  if (into.geometry.hasWaypoints) into.waypoints = reader.array(Float64Array, into.nodes.length * Waypoint.Slots);
  return into;
}

export function readRoute(reader: ByteReader, geometry: Geometry): Route {
  return readSteps(reader, Object.assign(emptyRoute("found", 0, 0, geometry), readSummary(reader)));
}

/** A route in a queue of format 1 or 2. */
export function readPlainRoute(reader: ByteReader, geometry: Geometry): Route {
  const route = emptyRoute(reader.choice(STATUSES, "a path's status"), 0, 0, geometry);
  if (reader.version >= 2) route.reason = reader.choice(REASONS, "a path's reason");
  [route.partial, route.expanded, route.methods] = [reader.flag(), reader.u32(), reader.u32()];
  [route.cost, route.distance, route.duration, route.endCost] = [0, 1, 2, 3].map(() => reader.f64());
  readSteps(reader, route);
  [route.start, route.end] = [0, 1].map(() => reader.optional(() => readEnd(reader)));
  return route;
}

export const isShare = (value: number): boolean => value >= 0 && value <= 1;

const disagreement = (): Error => corrupt("the parts of a path do not agree");

function checkAmounts(amounts: readonly number[] | Float64Array | undefined): void {
  if (amounts?.some((amount) => !(amount >= 0))) throw corrupt("a path has a cost that is negative or NaN");
}

/** Refuses the summary of a route from a save if no search could have found it, with a path of so many nodes. */
export function checkSummary(route: RouteSummary, nodeCount: number, hasEdges: boolean): void {
  const { status, partial } = route;
  checkAmounts([route.cost, route.distance, route.duration, route.endCost]);
  const snapped = [route.start, route.end].filter((end) => end !== undefined);
  const exists = status === "found" || partial;
  const agrees =
    nodeCount >= 0 &&
    exists === (nodeCount > 0 || snapped.length === 2) &&
    snapped.every(
      ({ point, share, fraction }) =>
        exists && hasEdges && isShare(share) && isShare(fraction) && Number.isFinite(point.x + point.y),
    ) &&
    exists === route.cost < Infinity &&
    !(status === "found" && partial) &&
    (status === "unreachable") === (route.reason !== undefined) &&
    route.methods <= 0xffff;
  if (!agrees) throw disagreement();
}

/** The same for a whole route, on a map of this size. A map without edges has no `edgeCount`. */
export function checkRoute(route: Route, nodeCount: number, edgeCount: number | undefined): void {
  const { nodes, edges, stepCosts, costRuns } = route;
  if (nodes.some((node) => node < 0 || node >= nodeCount)) throw corrupt("a path has a node that the map lacks");
  if (edges.some((edge) => edge < 0 || edge >= (edgeCount ?? 0)))
    throw corrupt("a path has an edge that the map lacks");
  for (const amounts of [[route.uniformCost], stepCosts, costRuns]) checkAmounts(amounts);
  checkSummary(route, nodes.length, Boolean(edgeCount));
  const stepCount = Math.max(stepCountOf(route), 0);
  const agrees =
    (!route.waypoints || (route.waypoints.every(Number.isFinite) && (stepCosts ?? nodes.length === 0))) &&
    !costRuns?.some(
      (step, i) =>
        i % 2 === 0 && !(Number.isInteger(step) && step < stepCount && (i ? step > costRuns[i - 2] : step === 0)),
    ) &&
    (edgeCount === undefined || edges.length === stepCount) &&
    (stepCosts ? stepCosts.length === stepCount * STEP_SLOTS : edges.length === 0);
  if (!agrees) throw disagreement();
}
