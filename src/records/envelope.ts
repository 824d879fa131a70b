// What every save has around its body: magic, format version and total length before it, and a checksum after.
import { WayfareError } from "../base/errors.js";
import { checkBytes } from "./fields.js";
import { ByteReader, ByteWriter, corrupt } from "./bytes.js";
import { crc32 } from "./crc.js";

/** A saved queue names its map's kind by its index here. */
export const MAP_KINDS = ["graph", "grid", "mesh"] as const;
export type MapKind = (typeof MAP_KINDS)[number];
export type Kind = MapKind | "queue" | "crowd";

const VERSION: Record<Kind, number> = { graph: 2, grid: 2, mesh: 1, queue: 3, crowd: 1 };
const MAGIC: Record<Kind, string> = { graph: "WFGR", grid: "WFGD", mesh: "WFNM", queue: "WFQU", crowd: "WFCR" };
const HEADER_BYTES = 12;
const CHECKSUM_BYTES = 4;

export function kindOf(bytes: Uint8Array): Kind | undefined {
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  return (Object.keys(MAGIC) as Kind[]).find((kind) => MAGIC[kind] === magic);
}

export function frame(kind: Kind, writeBody: (writer: ByteWriter) => void): Uint8Array {
  const writer = new ByteWriter();
  for (const letter of MAGIC[kind]) writer.u8(letter.charCodeAt(0));
  writer.u32(VERSION[kind]);
  writer.u32(0);
  writeBody(writer);
  writer.u32(writer.length + CHECKSUM_BYTES, 8);
  writer.u32(crc32(writer.written));
  return writer.finish();
}

/** A reader of the body of a save that is whole and of the right kind. */
export function unframe(kind: Kind, input: unknown): ByteReader {
  const bytes = checkBytes(input, "What fromBytes takes");
  const found = kindOf(bytes);
  if (bytes.length < HEADER_BYTES + CHECKSUM_BYTES) throw corrupt(`they are cut short, at ${bytes.length} bytes`);
  if (found !== kind) {
    throw corrupt(found ? `they hold a ${found}, not a ${kind}` : `they lack the magic "${MAGIC[kind]}" of a ${kind}`);
  }
  const header = new ByteReader(bytes.subarray(4));
  const [version, length] = [header.u32(), header.u32()];
  if (version > VERSION[kind])
    throw corrupt(`they have the later format version ${version}; upgrade wayfare to load them`);
  if (version < 1) throw corrupt("there is no format version 0");
  if (bytes.length < length) throw corrupt(`they are cut short, at ${bytes.length} bytes of ${length}`);
  if (bytes.length > length) throw corrupt(`their length is ${bytes.length}, but their header says ${length}`);
  const end = length - CHECKSUM_BYTES;
  if (new ByteReader(bytes.subarray(end)).u32() !== crc32(bytes.subarray(0, end))) {
    throw corrupt("their checksum does not match, so they have been altered");
  }
  return new ByteReader(bytes.subarray(HEADER_BYTES, end), version);
}

export function checkFullyRead(reader: ByteReader): void {
  if (reader.remaining > 0) throw corrupt(`${reader.remaining} bytes follow the last field`);
}

/** Runs the checks that a user's input gets on what was loaded, and reports what they refuse as corrupt. */
export function asLoaded<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    const refused = error instanceof WayfareError && (error.code === "invalid-input" || error.code === "unsupported");
    throw refused ? corrupt(error.message) : error;
  }
}

/** Finishes a map that has been loaded, and frees it if that fails. */
export function restoring<Map extends { dispose(): void }>(map: Map, restore: () => void): Map {
  try {
    asLoaded(restore);
    return map;
  } catch (error) {
    map.dispose();
    throw error;
  }
}
