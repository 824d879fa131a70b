// Tells a map file's format from its contents.
import { checkObject } from "../../base/checks.js";
import { show, WayfareError } from "../../base/errors.js";
import { isFileInput, type ReaderOptions, TextFile } from "../../base/text/file.js";
import { type JsonInput, readJson } from "../../base/text/json.js";
import { kindOf } from "../envelope.js";
import { isGlb, isPbf, notAMap, refuseForeign, rootOf } from "./foreign.js";
import { type Format, FORMATS } from "./formats.js";
import { parseJsonOrSequence, startsWithSeparator } from "./sequence.js";

/** A file whose format is known. */
export interface MapFile {
  format: Format;
  /** Text, unpacked bytes, or parsed JSON. */
  contents: JsonInput;
}

const NAME = "the map";
const GEOJSON_TYPE = /^(Feature|(Feature|Geometry)Collection|(Multi)?(Point|LineString|Polygon))$/;
const JSON_START = /^(\/\/.*\s+|\/\*[^]*?\*\/\s*){0,8}(\{|\[\s*[[\]{"\d-])/;

/** The characters of `legend` count as cells of a text grid. What is nothing else is left to the reader of tables. */
export function identify(input: JsonInput, options: ReaderOptions & { legend?: object } = {}): MapFile {
  if (!isFileInput(input)) return identifyJson(readJson(input, NAME));
  const file = new TextFile(input, NAME, options);
  const contents = file.source;
  const binary = binaryFormatOf(contents);
  if (binary) return { format: binary, contents };

  const head = file.head.trimStart();
  if (head === "") throw new WayfareError("parse", "the file is empty");
  if (isTextGrid(head, Object.keys(checkObject(options.legend ?? {}, "legend")))) return { format: "text", contents };
  refuseForeign(file);
  if (JSON_START.test(head) || startsWithSeparator(head)) return identifyJson(parseJsonOrSequence(file.text(), NAME));
  const format = markedFormatOf(head);
  if (format) return { format, contents };
  const root = rootOf(head);
  if (root !== undefined)
    throw new WayfareError(
      "parse",
      `the file is XML, but neither Tiled's nor OpenStreetMap's: it starts with <${root}>`,
    );
  if (/^[01\r\n]+$/.test(head)) throw notAMap("a matrix of 0 and 1", "to read it as a grid, pass a legend", "legend");
  // A grid with a character that the legend lacks, which its reader will name.
  const isGrid = /[.#]{2}/.test(head) && !/[,;|]|\S[ \t]+\S/.test(head);
  return { format: isGrid ? "text" : "edge-table", contents };
}

/** Runs the reader of one format. If that cannot parse a file which shows another kind, the error says what it is. */
export function expecting<T>(format: Format, input: unknown, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof WayfareError && cause.code === "parse" && isFileInput(input))) throw cause;
    const file = new TextFile(input, FORMATS[format].noun);
    const head = file.head.trimStart();
    const found = binaryFormatOf(file.contents) ?? markedFormatOf(head);
    if (found === format) throw cause;
    refuseForeign(file);
    const isStrayJson = !["geojson", "tiled", "osm"].includes(format) && JSON_START.test(head);
    if (!found && !isStrayJson) throw cause;
    const noun = found ? FORMATS[found].noun : "JSON";
    throw new WayfareError("parse", `the file seems to be ${noun}, not ${FORMATS[format].noun}`, { cause });
  }
}

function binaryFormatOf(contents: string | Uint8Array): Format | undefined {
  if (isSave(contents)) return "saved";
  if (isGlb(contents)) return "gltf";
  return isPbf(contents) ? "osm" : undefined;
}

/** A table may start with the same four letters, but not with the zero byte of a version after them. */
function isSave(contents: string | Uint8Array): boolean {
  return typeof contents !== "string" && kindOf(contents) !== undefined && (contents.length < 8 || contents[7] === 0);
}

function identifyJson(json: unknown): MapFile {
  const contents = json as Record<string, unknown>;
  const { type, layers, nodes, elements, asset } = contents;
  if (typeof type === "string" && GEOJSON_TYPE.test(type)) return { format: "geojson", contents };
  if (type === "map" || (Array.isArray(layers) && "tilewidth" in contents)) return { format: "tiled", contents };
  if (Array.isArray(elements)) return { format: "osm", contents };
  if (typeof asset === "object" && asset !== null && "version" in asset) return { format: "gltf", contents };
  if (type === "tileset") throw notAMap("a Tiled tileset", "open the map that uses it");
  if (Array.isArray(nodes)) throw notAMap("a list of nodes and links in JSON", "export its edges as CSV");
  throw notAMap(
    `JSON${type === undefined ? "" : ` of type ${show(type)}`} that is neither GeoJSON, Tiled's nor OpenStreetMap's`,
  );
}

/** Whether every character is a cell's. A title such as "#####" above a table does not make it a grid. */
function isTextGrid(head: string, legend: string[]): boolean {
  const cells = new Set([...".#123456789 \t\r\n", ...legend]);
  const hasGaps = /\S[ \t]+\S/.test(head) && !legend.includes(" ");
  return !hasGaps && [...head].every((character) => cells.has(character));
}

/** The formats whose first lines say what they are. */
function markedFormatOf(head: string): Format | undefined {
  if (rootOf(head) === "map") return "tiled";
  if (rootOf(head) === "osm") return "osm";
  if (/^(type|height|width)\s/i.test(head) && /^(type[ \t]+octile|(height|width)[ \t]+\d+)\s*$/im.test(head)) {
    return "moving-ai";
  }
  if (/^mesh[ \t]*[\r\n]\s*\d+[ \t]*([\r\n]|$)/i.test(head)) return "polyanya";
  if (isDimacs(head)) return "dimacs";
  return isObj(head) ? "obj" : undefined;
}

/** A table's rows may start with "v" too, so this asks for three vertices, and a statement before all but comments. */
function isObj(head: string): boolean {
  const lines = head.split(/[\r\n]+/).map((line) => line.trim());
  const first = lines.find((line) => line !== "" && !line.startsWith("#")) ?? "";
  const vertices = lines.filter((line) => /^v(\s+[-+.\d]\S*){3}/i.test(line));
  return /^(v[tn]?|[ogs]|mtllib|usemtl)(\s|$)/i.test(first) && vertices.length >= 3;
}

/** A table's header may start with "c", "p" or "a" too, so this looks for a whole record, or for comments alone. */
function isDimacs(head: string): boolean {
  const lines = head
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== "");
  const record = lines.find((line) => !/^c/i.test(line));
  if (record === undefined) return lines.length > 100 && lines.every((line) => /^c(\s|$)/i.test(line));
  return /^(p\s+(sp|aux|max|min|edge)(\s|$)|a\s+\d+\s+\S+\s+\S+$)/i.test(record);
}
