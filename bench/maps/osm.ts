// Writes OpenStreetMap's PBF, and makes extracts of any size.
import { deflateSync } from "node:zlib";
import { PbfWriter } from "pbf";
import { generateTown } from "./network.js";

/** As in the JSON of Overpass. */
export interface Element {
  type: "node" | "way" | "relation";
  id: number;
  lon?: number;
  lat?: number;
  nodes?: number[];
  members?: { type: Element["type"]; ref: number; role: string }[];
  tags?: Record<string, string>;
}

export interface PbfStyle {
  /** Nodes one by one, as a few writers have them. */
  isSparse?: boolean;
  isRaw?: boolean;
  /** In nanodegrees. */
  granularity?: number;
  offset?: number;
  features?: string[];
}

const BLOCK_LENGTH = 8000;
const TYPES = ["node", "way", "relation"];

const deltasOf = (values: number[]): number[] => values.map((value, i) => value - (values[i - 1] ?? 0));

function message(write: (writer: PbfWriter) => void): Uint8Array {
  const writer = new PbfWriter();
  write(writer);
  return writer.finish();
}

function framed(type: string, block: Uint8Array, { isRaw }: PbfStyle): Buffer {
  const blob = message((writer) => {
    writer.writeVarintField(2, block.length);
    writer.writeBytesField(isRaw ? 1 : 3, isRaw ? block : deflateSync(block));
  });
  const header = message((writer) => {
    writer.writeStringField(1, type);
    writer.writeVarintField(3, blob.length);
  });
  return Buffer.concat([Uint8Array.of(0, 0, 0, header.length), header, blob]);
}

/** For elements of one type. */
function blockOf(elements: Element[], { isSparse, granularity = 100, offset = 0 }: PbfStyle): Uint8Array {
  const strings = new Map([["", 0]]);
  const indexOf = (text: string): number => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const scaled = (degrees?: number): number => Math.round((degrees! * 1e9 - offset) / granularity);
  const writeDense = (writer: PbfWriter): void => {
    writer.writePackedSVarint(1, deltasOf(elements.map(({ id }) => id)));
    writer.writePackedSVarint(8, deltasOf(elements.map(({ lat }) => scaled(lat))));
    writer.writePackedSVarint(9, deltasOf(elements.map(({ lon }) => scaled(lon))));
    writer.writePackedVarint(
      10,
      elements.flatMap(({ tags = {} }) => [...Object.entries(tags).flat().map(indexOf), 0]),
    );
  };
  const writeOne = (writer: PbfWriter, { type, id, lon, lat, nodes = [], members = [], tags = {} }: Element): void => {
    if (type === "node") writer.writeSVarintField(1, id);
    else writer.writeVarintField(1, id);
    writer.writePackedVarint(2, Object.keys(tags).map(indexOf));
    writer.writePackedVarint(3, Object.values(tags).map(indexOf));
    if (type === "node") return [lat, lon].forEach((degrees, i) => writer.writeSVarintField(8 + i, scaled(degrees)));
    if (type === "way") return writer.writePackedSVarint(8, deltasOf(nodes));
    writer.writePackedVarint(
      8,
      members.map(({ role }) => indexOf(role)),
    );
    writer.writePackedSVarint(9, deltasOf(members.map(({ ref }) => ref)));
    writer.writePackedVarint(
      10,
      members.map((member) => TYPES.indexOf(member.type)),
    );
  };
  const group = message((writer) => {
    const field = { node: 1, way: 3, relation: 4 }[elements[0].type];
    if (field === 1 && !isSparse) writer.writeBytesField(2, message(writeDense));
    else
      for (const element of elements)
        writer.writeBytesField(
          field,
          message((inner) => writeOne(inner, element)),
        );
  });
  return message((writer) => {
    writer.writeBytesField(
      1,
      message((table) => strings.forEach((_, text) => table.writeStringField(1, text))),
    );
    writer.writeBytesField(2, group);
    for (const [field, value] of [
      [17, granularity],
      [19, offset],
      [20, offset],
    ])
      writer.writeVarintField(field, value);
  });
}

export function toPbf(elements: Element[], style: PbfStyle = {}): Buffer {
  const { features = ["OsmSchema-V0.6", "DenseNodes"] } = style;
  const header = message((writer) => features.forEach((feature) => writer.writeStringField(4, feature)));
  const blocks = [framed("OSMHeader", header, style)];
  for (const type of TYPES) {
    const own = elements.filter((element) => element.type === type);
    for (let first = 0; first < own.length; first += BLOCK_LENGTH)
      blocks.push(framed("OSMData", blockOf(own.slice(first, first + BLOCK_LENGTH), style), style));
  }
  return Buffer.concat(blocks);
}

/** Copies side by side, a degree apart, with ids of their own. */
export function tiled(elements: Element[], count: number): Element[] {
  return Array.from({ length: count }, (_, copy) => {
    const idOf = (id: number): number => id + copy * 2e10;
    return elements.map(({ type, id, lon, lat, nodes, members, tags }) => ({
      type,
      id: idOf(id),
      lon: lon === undefined ? lon : lon + copy,
      lat,
      nodes: nodes?.map(idOf),
      members: members?.map((member) => ({ ...member, ref: idOf(member.ref) })),
      tags,
    }));
  }).flat();
}

export function generateExtract(side: number): Element[] {
  const { from, to, x, y } = generateTown(side);
  const nodes = Array.from(x!, (lon, i): Element => ({ type: "node", id: i + 1, lon: lon / 1e6, lat: y![i] / 1e6 }));
  const tags = { highway: "residential" };
  const ways = Array.from(from, (tail, i): Element => ({ type: "way", id: i + 1, nodes: [tail + 1, to[i] + 1], tags }));
  return [...nodes, ...ways.filter(({ nodes }) => nodes![0] < nodes![1])];
}
