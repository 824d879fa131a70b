// The JSON of glTF 2, alone or in its binary container GLB, and checked access to its fields.
import { isWhole } from "../../../base/checks.js";
import { show, unsupported, WayfareError } from "../../../base/errors.js";
import { decoder } from "../../../base/text/codecs.js";
import { type JsonInput, parseJson } from "../../../base/text/json.js";
import { isRecord } from "../../is-record.js";

export type Fields = Record<string, unknown>;

export interface Gltf {
  json: Fields;
  /** The binary chunk of a GLB, which is its first buffer. */
  binary?: Uint8Array;
}

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

export function fault(problem: string): WayfareError {
  return new WayfareError("parse", `In the glTF file, ${problem}`);
}

export function malformed(where: string, wanted: string, value: unknown): WayfareError {
  return fault(`${where} must be ${wanted}, not ${show(value)}`);
}

export function fieldsOf(value: unknown, where: string): Fields {
  if (!isRecord(value)) throw malformed(where, "an object", value);
  return value;
}

/** It is empty if absent. */
export function listOf(value: unknown, where: string): unknown[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw malformed(where, "a list", value);
  return value;
}

export function wholeOf(value: unknown, where: string, least = 0, most = 2 ** 32): number {
  if (!isWhole(value, least, most)) throw malformed(where, `a whole number from ${least} to ${most}`, value);
  return value;
}

/** The item of a top-level list that `where` refers to, and its name for messages. */
export function itemOf({ json }: Gltf, list: string, index: unknown, where: string): [Fields, string] {
  const items = listOf(json[list], list);
  if (!isWhole(index, 0, items.length - 1))
    throw malformed(where, `the index of one of the ${items.length} ${list}`, index);
  const name = `${list}[${index}]`;
  return [fieldsOf(items[index], name), name];
}

/** Takes the bytes of a GLB, or parsed JSON. */
export function openGltf(contents: JsonInput): Gltf {
  if (typeof contents === "string")
    throw new WayfareError("invalid-input", "A GLB file must be given as bytes, not as text");
  const gltf = ArrayBuffer.isView(contents) ? openGlb(contents as Uint8Array) : { json: contents as Fields };
  const { version } = fieldsOf(gltf.json.asset, "asset");
  if (!/^2(\.|$)/.test(typeof version === "object" ? "" : String(version)))
    throw unsupported(`Only glTF 2 can be read, not version ${show(version)}`);
  const required = listOf(gltf.json.extensionsRequired, "extensionsRequired").slice(0, 10).map(show);
  if (required.length > 0) {
    const advice = "export the mesh without compression, materials or lights";
    throw new WayfareError("unsupported", `The glTF file requires ${required.join(", ")}, but no extension is read`, {
      advice,
    });
  }
  return gltf;
}

function openGlb(bytes: Uint8Array): Gltf {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const cutShort = (): WayfareError => new WayfareError("parse", `The GLB file is cut short, at ${bytes.length} bytes`);
  if (bytes.length < HEADER_BYTES) throw cutShort();
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== 2) throw unsupported(`Only GLB 2 can be read, not version ${version}`);
  if (length > bytes.length) throw cutShort();

  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && chunks.size < 2;) {
    const [size, type] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
    at += CHUNK_HEADER_BYTES + size;
    if (at > length) throw cutShort();
    if (type === JSON_CHUNK || type === BINARY_CHUNK) chunks.set(type, bytes.subarray(at - size, at));
  }
  if (!chunks.has(JSON_CHUNK)) throw new WayfareError("parse", "The GLB file has no chunk of JSON");
  const name = "the JSON of the GLB file";
  // Some exporters pad it with zeros, and not with spaces.
  const text = decoder().decode(chunks.get(JSON_CHUNK)).replaceAll("\0", " ");
  return { json: fieldsOf(parseJson(text, name), name), binary: chunks.get(BINARY_CHUNK) };
}
