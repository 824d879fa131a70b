// The properties of edges in a graph's save. Edges often share an object, and objects often share a key and its value.
// docs/saved-formats.md has the layout.
import { WayfareError } from "../../base/errors.js";
import { LargeMap } from "../../base/large-map.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import type { EdgeProperties, Properties } from "../properties.js";

/** JSON is cut into pieces here, which is mostly between two members. */
const JOINT = ',"';
/** Pieces up to this length are numbered as they come, until there are so many. */
const [MAX_SHARED_LENGTH, MAX_SHARED] = [128, 2 ** 22];
const isShared = (piece: string, count: number): boolean => piece.length <= MAX_SHARED_LENGTH && count < MAX_SHARED;

/** What an edge has. From `Earlier` on, the code counts back through the objects so far. */
const enum Code {
  None,
  New,
  Earlier,
}

function toJson(properties: Properties, edge: number): string {
  try {
    const json = JSON.stringify(properties);
    if (!json?.startsWith("{")) throw new TypeError("they do not turn into an object");
    return json;
  } catch (cause) {
    const problem = `The properties of edge ${edge} cannot be saved as JSON: ${String(cause)}`;
    throw new WayfareError("invalid-input", problem, { cause });
  }
}

function fromJson(text: string): Properties {
  try {
    return JSON.parse(text);
  } catch {
    throw corrupt("an edge's properties are not JSON");
  }
}

export function writeProperties(writer: ByteWriter, properties: EdgeProperties, edgeCount: number): void {
  const indexOfObject = new LargeMap<Properties, number>();
  const numberOfPiece = new LargeMap<string, number>();
  for (let edge = 0; edge < edgeCount; edge++) {
    const own = properties.peek(edge);
    const index = own && indexOfObject.get(own);
    writer.varint(!own ? Code.None : index === undefined ? Code.New : Code.Earlier + indexOfObject.size - 1 - index);
    if (!own || index !== undefined) continue;
    indexOfObject.set(own, indexOfObject.size);
    const pieces = toJson(own, edge).slice(1, -1).split(JOINT);
    writer.varint(pieces.length);
    for (const piece of pieces) {
      const number = numberOfPiece.get(piece);
      writer.varint(number ?? 0);
      if (number !== undefined) continue;
      writer.shortText(piece);
      if (isShared(piece, numberOfPiece.size)) numberOfPiece.set(piece, numberOfPiece.size + 1);
    }
  }
}

function readFormat1(reader: ByteReader, edgeCount: number): (Properties | undefined)[] {
  const objects = reader.list(() => fromJson(reader.text()));
  return Array.from(reader.array(Int32Array, edgeCount), (index) => {
    if (index < -1 || index >= objects.length) throw corrupt(`an edge has the unknown properties ${index}`);
    return objects[index];
  });
}

export function readProperties(reader: ByteReader, edgeCount: number): (Properties | undefined)[] {
  if (reader.version < 2) return readFormat1(reader, edgeCount);
  const [objects, shared]: [Properties[], string[]] = [[], []];
  const known = <T>(item: T | undefined): T => {
    if (item === undefined) throw corrupt("an edge has properties that are unknown");
    return item;
  };
  const readPiece = (): string => {
    const number = reader.varint();
    if (number > 0) return known(shared[number - 1]);
    const piece = reader.shortText();
    if (isShared(piece, shared.length)) shared.push(piece);
    return piece;
  };
  return Array.from({ length: edgeCount }, () => {
    const code = reader.varint();
    if (code !== Code.New)
      return code === Code.None ? undefined : known(objects[objects.length - 1 - (code - Code.Earlier)]);
    const pieces: string[] = [];
    for (let count = reader.varint(); count > 0; count--) pieces.push(readPiece());
    return objects[objects.push(fromJson(`{${pieces.join(JOINT)}}`)) - 1];
  });
}
