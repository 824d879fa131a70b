// Decodes the PrimitiveBlocks of the PBF format. The numbers of fields are those of osmformat.proto.
import { PbfReader } from "pbf";
import { Batch, type Interest, type OsmTags, UNITS_PER_DEGREE } from "./elements.js";
import { decodeBlocks } from "./pbf-blocks.js";

const NANODEGREES_PER_UNIT = 1e9 / UNITS_PER_DEGREE;
const MEMBER_TYPES = ["node", "way", "relation"];

/** What is known of a string as a key. */
const enum Key {
  Untested,
  Wanted,
  Unwanted,
}

/** A block's table of strings. Most are never needed, so they are decoded on demand. */
class Strings {
  readonly #reader: PbfReader;
  readonly #offsets: number[] = [];
  readonly #decoded: (string | undefined)[] = [];

  constructor(table: Uint8Array) {
    const reader = (this.#reader = new PbfReader(table));
    for (let field; (field = reader.nextField());) {
      if (field !== 1) continue;
      this.#offsets.push(reader.pos);
      this.#decoded.push(undefined);
    }
    if (reader.pos > table.length) throw new Error("a string runs past its table");
  }

  at(index: number): string {
    const known = this.#decoded[index];
    if (known !== undefined) return known;
    if (!(index < this.#offsets.length)) throw new Error(`it lacks string ${index}`);
    this.#reader.pos = this.#offsets[index];
    return (this.#decoded[index] = this.#reader.readString());
  }

  /** Tells by its index whether a key is of interest. */
  testerOf(pattern: RegExp): (key: number) => boolean {
    const verdicts = new Uint8Array(this.#offsets.length);
    return (key) => (verdicts[key] ||= pattern.test(this.at(key)) ? Key.Wanted : Key.Unwanted) === Key.Wanted;
  }
}

/** Appends a packed list in which each value is the difference from the one before. */
function readDeltas(reader: PbfReader, into: number[] = []): number[] {
  for (let end = reader.readPackedEnd(), value = 0; reader.pos < end;) into.push((value += reader.readSVarint()));
  return into;
}

class Block {
  readonly batch = new Batch();
  readonly #reader: PbfReader;
  readonly #strings: Strings;
  readonly #wants: Record<keyof Interest, (key: number) => boolean>;
  /** In nanodegrees. */
  #granularity = 100;
  #latitudeOffset = 0;
  #longitudeOffset = 0;

  constructor(bytes: Uint8Array, interest: Interest) {
    const reader = (this.#reader = new PbfReader(bytes));
    const groups: number[] = [];
    let table = bytes.subarray(0, 0);
    for (let field; (field = reader.nextField());) {
      if (field === 1) table = reader.readBytes();
      else if (field === 2) groups.push(reader.pos);
      else if (field === 17) this.#granularity = reader.readVarint();
      else if (field === 19) this.#latitudeOffset = reader.readVarint(true);
      else if (field === 20) this.#longitudeOffset = reader.readVarint(true);
    }
    if (reader.pos > bytes.length) throw new Error("a field runs past its end");
    const strings = (this.#strings = new Strings(table));
    const [node, way, relation] = [interest.node, interest.way, interest.relation].map((keys) =>
      strings.testerOf(keys),
    );
    this.#wants = { node, way, relation };
    for (reader.pos of groups) this.#readGroup(this.#endOfMessage(bytes.length));
  }

  /** Reads the length of a message within another that ends at `limit`. */
  #endOfMessage(limit: number): number {
    const end = this.#reader.readVarint() + this.#reader.pos;
    if (end > limit) throw new Error("a message runs past its end");
    return end;
  }

  #readGroup(groupEnd: number): void {
    const reader = this.#reader;
    for (let field; (field = reader.nextField(groupEnd));) {
      if (field > 4) continue;
      const end = this.#endOfMessage(groupEnd);
      if (field === 1) this.#readNode(end);
      else if (field === 2) this.#readDenseNodes(end);
      else if (field === 3) this.#readWay(end);
      else this.#readRelation(end);
      if (reader.pos !== end) throw new Error("an element has the wrong length");
    }
  }

  #tagsOf(keys: number[], values: number[], wants: (key: number) => boolean): OsmTags | undefined {
    if (!keys.some(wants)) return undefined;
    const tags: OsmTags = {};
    for (let i = 0; i < keys.length; i++) tags[this.#strings.at(keys[i])] = this.#strings.at(values[i]);
    return tags;
  }

  #place(ids: number[], longitudes: number[], latitudes: number[]): void {
    if (longitudes.length !== ids.length || latitudes.length !== ids.length) throw new Error("nodes lack positions");
    const [{ batch }, granularity] = [this, this.#granularity];
    for (let i = 0; i < ids.length; i++) {
      batch.nodeIds.push(ids[i]);
      batch.longitudes.push(Math.round((this.#longitudeOffset + granularity * longitudes[i]) / NANODEGREES_PER_UNIT));
      batch.latitudes.push(Math.round((this.#latitudeOffset + granularity * latitudes[i]) / NANODEGREES_PER_UNIT));
    }
  }

  #tagNode(id: number, keys: number[], values: number[]): void {
    const tags = this.#tagsOf(keys, values, this.#wants.node);
    if (tags) this.batch.taggedNodes.push({ id, tags });
  }

  #readNode(end: number): void {
    const reader = this.#reader;
    const [keys, values]: number[][] = [[], []];
    let [id, latitude, longitude] = [0, NaN, NaN];
    for (let field; (field = reader.nextField(end));) {
      if (field === 1) id = reader.readSVarint();
      else if (field === 2) reader.readPackedVarint(keys);
      else if (field === 3) reader.readPackedVarint(values);
      else if (field === 8) latitude = reader.readSVarint();
      else if (field === 9) longitude = reader.readSVarint();
    }
    this.#place([id], [longitude], [latitude]);
    this.#tagNode(id, keys, values);
  }

  #readDenseNodes(end: number): void {
    const reader = this.#reader;
    const [ids, latitudes, longitudes, pairs]: number[][] = [[], [], [], []];
    for (let field; (field = reader.nextField(end));) {
      if (field === 1) readDeltas(reader, ids);
      else if (field === 8) readDeltas(reader, latitudes);
      else if (field === 9) readDeltas(reader, longitudes);
      else if (field === 10) reader.readPackedVarint(pairs);
    }
    this.#place(ids, longitudes, latitudes);
    // Each node's keys and values come in turn, and a 0 ends them.
    for (let node = 0, at = 0; node < ids.length && at < pairs.length; node++, at++) {
      if (pairs[at] === 0) continue;
      const [keys, values]: number[][] = [[], []];
      for (; pairs[at] > 0; at += 2) {
        keys.push(pairs[at]);
        values.push(pairs[at + 1]);
      }
      this.#tagNode(ids[node], keys, values);
    }
  }

  #readWay(end: number): void {
    const reader = this.#reader;
    const keys: number[] = [];
    const values: number[] = [];
    const nodes: number[] = [];
    let id = 0;
    let latitudes: number[] | undefined;
    let longitudes: number[] | undefined;
    for (let field; (field = reader.nextField(end));) {
      if (field === 1) id = reader.readVarint(true);
      else if (field === 2) reader.readPackedVarint(keys);
      else if (field === 3) reader.readPackedVarint(values);
      // Most ways are not wanted, and writers put the keys first.
      else if (field === 8 && (keys.length === 0 || keys.some(this.#wants.way))) readDeltas(reader, nodes);
      else if (field === 9) latitudes = readDeltas(reader);
      else if (field === 10) longitudes = readDeltas(reader);
    }
    const tags = this.#tagsOf(keys, values, this.#wants.way);
    if (tags && latitudes) this.#placeOnWay(nodes, longitudes ?? [], latitudes);
    this.batch.ways.push({ id, nodes, tags });
  }

  /** A way may bring the positions of its nodes. One that the writer lacked has a latitude beyond the pole. */
  #placeOnWay(...lists: [ids: number[], longitudes: number[], latitudes: number[]]): void {
    const isKnown = (_: number, i: number): boolean => !(Math.abs(lists[2][i] * this.#granularity) > 180e9);
    this.#place(...(lists.map((list) => list.filter(isKnown)) as typeof lists));
  }

  #readRelation(end: number): void {
    const reader = this.#reader;
    const [keys, values, roles, refs, types]: number[][] = [[], [], [], [], []];
    let id = 0;
    for (let field; (field = reader.nextField(end));) {
      if (field === 1) id = reader.readVarint(true);
      else if (field === 2) reader.readPackedVarint(keys);
      else if (field === 3) reader.readPackedVarint(values);
      else if (field === 8) reader.readPackedVarint(roles);
      else if (field === 9) readDeltas(reader, refs);
      else if (field === 10) reader.readPackedVarint(types);
    }
    const tags = this.#tagsOf(keys, values, this.#wants.relation);
    if (!tags) return;
    const members = refs.map((ref, i) => ({ type: MEMBER_TYPES[types[i]], ref, role: this.#strings.at(roles[i]) }));
    this.batch.relations.push({ id, members, tags });
  }
}

export function decodePbf(bytes: Uint8Array, interest: Interest): Iterable<Batch> {
  return decodeBlocks(bytes, (block) => new Block(block, interest).batch);
}
