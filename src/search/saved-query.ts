import { type MapEntity, renumber } from "../records/fields.js";
import { ALGORITHMS, type End, type Options, type PathQuery, type Location } from "./query.js";
import type { Point, Profile } from "./types.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";

export function writePoint(writer: ByteWriter, { x, y }: Point): void {
  writer.f64(x);
  writer.f64(y);
}

export function readPoint(reader: ByteReader): Point {
  return { x: reader.f64(), y: reader.f64() };
}

function writeLocation(writer: ByteWriter, location: Location): void {
  writer.i32(typeof location === "number" ? location : -1);
  if (typeof location !== "number") writePoint(writer, location);
}

function readLocation(reader: ByteReader): Location {
  const node = reader.i32();
  return node === -1 ? readPoint(reader) : node;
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

export function writeQuery(writer: ByteWriter, { from, to, options }: PathQuery, mapEntity?: MapEntity): void {
  for (const ends of [from, to]) {
    writer.list(ends, ({ at, cost }) => {
      writeLocation(writer, at);
      writer.f64(cost);
    });
  }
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
  for (const id of [options.origin, options.destination])
    writer.optional(id, (own) => writer.i32(renumber(own, mapEntity)));
  writer.u8(options.footprint);
  writer.u8(options.allowBlockedStart);
}

/** What it returns has yet to be checked. */
export function readQuery(reader: ByteReader): PathQuery {
  const readEnds = (): End[] => reader.list(() => ({ at: readLocation(reader), cost: reader.f64() }));
  const [from, to] = [readEnds(), readEnds()];
  const options: Options = {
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
    origin: reader.optional(() => reader.i32()),
    destination: reader.optional(() => reader.i32()),
    footprint: reader.version >= 2 && reader.flag(),
    allowBlockedStart: reader.version >= 2 && reader.flag(),
  };
  return { from, to, options };
}
