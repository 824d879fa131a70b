// A Tiled map or tileset in its JSON form, to which TMX and TSX are converted, and checked access to its fields.
import { isWhole } from "../../base/checks.js";
import { show, WayfareError } from "../../base/errors.js";
import { type FileInput, isFileInput, type ReaderOptions, TextFile } from "../../base/text/file.js";
import { parseJson, readJson } from "../../base/text/json.js";
import { isRecord } from "../is-record.js";
import { readTmx } from "./tmx.js";

export type Fields = Record<string, unknown>;

export function malformed(where: string, wanted: string, value: unknown): WayfareError {
  return new WayfareError("parse", `In the Tiled map, ${where} must be ${wanted}, not ${show(value)}`);
}

export function readDocument(input: FileInput | object, name: string, options: ReaderOptions): Fields {
  if (!isFileInput(input)) return fieldsOf(readJson(input, name), name);
  const text = new TextFile(input, name, options).text();
  return fieldsOf(/^\s*</.test(text) ? readTmx(text.trimStart(), name) : parseJson(text, name), name);
}

export function fieldsOf(value: unknown, where: string): Fields {
  if (!isRecord(value)) throw malformed(where, "an object", value);
  return value;
}

/** A list of objects, which is empty if absent. */
export function listOf(value: unknown, where: string): Fields[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw malformed(where, "a list", value);
  return value.map((item) => fieldsOf(item, `each of ${where}`));
}

export function wholeOf(value: unknown, least: number, where: string, most = 2 ** 31): number {
  if (!isWhole(value, least, most)) throw malformed(where, `a whole number from ${least} to ${most}`, value);
  return value;
}

export function numberOf(value: unknown, where: string): number {
  if (!Number.isFinite(value)) throw malformed(where, "a number", value);
  return value as number;
}

/** Of a tile or an object. Only Tiled 1.9 writes it as `class`. */
export function classOf(fields: Fields): string {
  return [fields.class, fields.type].find((name) => typeof name === "string") ?? "";
}

/** Custom properties by name. Before version 1.2, Tiled wrote them that way itself. */
export function propertiesOf(properties: unknown, owner: string): Fields {
  const where = `the properties of ${owner}`;
  if (properties !== undefined && !Array.isArray(properties)) return fieldsOf(properties, where);
  return Object.fromEntries(
    listOf(properties, where).map(({ name, value }) => {
      if (typeof name !== "string") throw malformed(`each name among ${where}`, "text", name);
      return [name, value];
    }),
  );
}
