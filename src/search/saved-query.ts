import { isList } from "../base/checks.js";
import { type MapEntity, renumber } from "../records/fields.js";
import {
  ALGORITHMS,
  DEFAULT_OPTIONS,
  type End,
  OPTION_NAMES,
  type Options,
  type PathQuery,
  type Location,
  SNAP_RULES,
  type Spot,
} from "./query.js";
import type { Point, Profile, Snap } from "./types.js";
import { type ByteReader, type ByteWriter, corrupt } from "../records/bytes.js";
import { unzigzag, zigzag } from "../records/varint.js";

export function writePoint(writer: ByteWriter, { x, y }: Point): void {
  writer.f64(x);
  writer.f64(y);
}

export function readPoint(reader: ByteReader): Point {
  return { x: reader.f64(), y: reader.f64() };
}

export function writeSnap(writer: ByteWriter, { edge, fraction, point, distance }: Snap): void {
  writer.u32(edge);
  writer.f64(fraction);
  writePoint(writer, point);
  writer.f64(distance);
}

export function readSnap(reader: ByteReader): Snap {
  const snap = { edge: reader.u32(), fraction: reader.f64(), point: readPoint(reader), distance: reader.f64() };
  const { fraction, point, distance } = snap;
  if (fraction >= 0 && fraction <= 1 && distance >= 0 && Number.isFinite(point.x + point.y)) return snap;
  throw corrupt("a point has snapped to no place");
}

/** What stands in place of a node's id. */
const enum Kind {
  Point = -1,
  OnEdge = -2,
  InSpace = -3,
  Arrival = -4,
}

export function writeLocation(writer: ByteWriter, location: Location): void {
  if (typeof location === "number") return writer.i32(location);
  const { onEdge, z } = location;
  writer.i32(onEdge?.hasArrived ? Kind.Arrival : onEdge ? Kind.OnEdge : z === undefined ? Kind.Point : Kind.InSpace);
  writePoint(writer, location);
  if (z !== undefined) writer.f64(z);
  if (!onEdge) return;
  writer.u32(onEdge.edge);
  writer.f64(onEdge.fraction);
  writer.u32(onEdge.epoch);
}

export function readLocation(reader: ByteReader): Location {
  const node = reader.i32();
  if (node === Kind.OnEdge || node === Kind.Arrival) {
    const spot: Spot = {
      ...readPoint(reader),
      onEdge: { edge: reader.u32(), fraction: reader.f64(), epoch: reader.u32() },
    };
    if (node === Kind.Arrival) spot.onEdge!.hasArrived = true;
    return spot;
  }
  if (node === Kind.InSpace) return { ...readPoint(reader), z: reader.f64() };
  return node === Kind.Point ? readPoint(reader) : node;
}

function writeRecord(writer: ByteWriter, record: Readonly<Record<string, number>>): void {
  writer.list(Object.entries(record), ([name, value]) => {
    writer.text(name);
    writer.f64(value);
  });
}

function readRecord(reader: ByteReader): Record<string, number> {
  return Object.fromEntries(reader.list(() => [reader.text(), reader.f64()]));
}

export function writeProfile(writer: ByteWriter, profile: Profile | undefined): void {
  writer.optional(profile, ({ weights, maxSpeed, modes, terrain }) => {
    writer.optional(weights, (record) => writeRecord(writer, record));
    writer.optional(maxSpeed, (speed) => writer.f64(speed));
    writer.optional(modes, (mask) => writer.u32(mask));
    writer.optional(terrain, (record) => writeRecord(writer, record));
  });
}

/** What it returns has yet to be checked. */
export function readProfile(reader: ByteReader): Profile | undefined {
  return reader.optional(() => ({
    weights: reader.optional(() => readRecord(reader)),
    maxSpeed: reader.optional(() => reader.f64()),
    modes: reader.optional(() => reader.u32()),
    terrain: reader.optional(() => readRecord(reader)),
  }));
}

export function writeEnds(writer: ByteWriter, ends: readonly End[]): void {
  writer.list(ends, ({ at, cost }) => {
    writeLocation(writer, at);
    writer.f64(cost);
  });
}

export const readEnds = (reader: ByteReader): End[] =>
  reader.list(() => ({ at: readLocation(reader), cost: reader.f64() }));

function writeOptions(writer: ByteWriter, options: Options): void {
  writer.u8(ALGORITHMS.indexOf(options.algorithm));
  writeProfile(writer, options.profile);
  writer.list(Array.from(options.avoid), (node) => writer.i32(node));
  writer.list(options.avoidEdges, (edge) => writer.u32(edge));
  const { maxCost, maxExpanded, heuristicWeight, maxSnapDistance, turnCost } = options;
  for (const value of [maxCost, maxExpanded, heuristicWeight, maxSnapDistance, turnCost]) writer.f64(value);
  writer.u32(options.unitSize);
  writer.u8(options.closest);
  writer.optional(options.within, (within) => writer.f64(within));
  writer.optional(options.heading, (heading) => writePoint(writer, heading));
  writer.u8(options.footprint);
  writer.u8(options.allowBlockedStart);
  writer.optional(options.snap, (rule) => writer.u8(SNAP_RULES.indexOf(rule)));
}

/** From format 3 on, `origin` and `destination` stand apart. */
function readOptions(reader: ByteReader): Options {
  const readEntity = (): number | undefined => (reader.version < 3 ? reader.optional(() => reader.i32()) : undefined);
  return {
    algorithm: reader.choice(ALGORITHMS, "an algorithm"),
    profile: readProfile(reader),
    avoid: reader.list(() => reader.i32()),
    avoidEdges: reader.list(() => reader.u32()),
    maxCost: reader.f64(),
    maxExpanded: reader.f64(),
    heuristicWeight: reader.f64(),
    maxSnapDistance: reader.f64(),
    turnCost: reader.f64(),
    unitSize: reader.u32(),
    closest: reader.flag(),
    within: reader.optional(() => reader.f64()),
    heading: reader.optional(() => readPoint(reader)),
    origin: readEntity(),
    destination: readEntity(),
    footprint: reader.version >= 2 && reader.flag(),
    allowBlockedStart: reader.version >= 2 && reader.flag(),
    snap: reader.version >= 3 ? reader.optional(() => reader.choice(SNAP_RULES, "a rule for snapping")) : undefined,
  };
}

/** A query in a queue of format 1 or 2. It has yet to be checked. */
export function readPlainQuery(reader: ByteReader): PathQuery {
  return { from: readEnds(reader), to: readEnds(reader), options: readOptions(reader) };
}

/** What a query has beyond its ends. */
const enum Has {
  Origin = 1,
  Destination = 2,
  OtherOptions = 4,
}

const hasOtherOptions = (options: Options): boolean =>
  options !== DEFAULT_OPTIONS &&
  (OPTION_NAMES as (keyof Options)[]).some(
    (name) =>
      options[name] !== DEFAULT_OPTIONS[name] && name !== "origin" && name !== "destination" && !isEmpty(options[name]),
  );

const isEmpty = (value: unknown): boolean => isList(value) && value.length === 0;

export function writeQuery(writer: ByteWriter, { from, to, options }: PathQuery, mapEntity?: MapEntity): void {
  for (const ends of [from, to]) {
    const node = ends.length === 1 && ends[0].cost === 0 && typeof ends[0].at === "number" ? ends[0].at : -1;
    writer.varint(node + 1);
    if (node < 0) writeEnds(writer, ends);
  }
  const { origin, destination } = options;
  const hasOthers = hasOtherOptions(options);
  const has = (origin === undefined ? 0 : Has.Origin) | (destination === undefined ? 0 : Has.Destination);
  writer.u8(has | (hasOthers ? Has.OtherOptions : 0));
  if (hasOthers) writeOptions(writer, options);
  for (const id of [origin, destination]) if (id !== undefined) writer.varint(zigzag(renumber(id, mapEntity)));
}

/** What it returns has yet to be checked. */
export function readQuery(reader: ByteReader): PathQuery {
  const [from, to] = [0, 1].map(() => {
    const node = reader.varint() - 1;
    return node < 0 ? readEnds(reader) : [{ at: node, cost: 0 }];
  });
  const has = reader.u8();
  if (has === 0) return { from, to, options: DEFAULT_OPTIONS };
  const options = has & Has.OtherOptions ? readOptions(reader) : { ...DEFAULT_OPTIONS };
  if (has & Has.Origin) options.origin = unzigzag(reader.varint());
  if (has & Has.Destination) options.destination = unzigzag(reader.varint());
  return { from, to, options };
}
