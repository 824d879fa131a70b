// Tells a map file's format from its contents.
import { checkObject } from "../base/checks.js";
import { show, WayfareError } from "../base/errors.js";
import { decoder } from "../base/text/codecs.js";
import { type FileInput, isFileInput, toUtf8 } from "../base/text/input.js";
import { type JsonInput, readJson } from "../base/text/json.js";
import { LineScanner } from "../base/text/line-scanner.js";
import { kindOf } from "./envelope.js";

/** What messages call each format. */
export const NOUN_OF_FORMAT = {
  saved: "a saved map",
  "moving-ai": "a Moving AI map",
  dimacs: "a DIMACS graph",
  geojson: "GeoJSON",
  tiled: "a Tiled map",
  "edge-table": "an edge table",
  text: "a text grid",
};

export type Format = keyof typeof NOUN_OF_FORMAT;

/** A file whose format is known. */
export interface MapFile {
  format: Format;
  /** Unpacked bytes, or parsed JSON. */
  contents: Uint8Array | object;
}

const NAME = "the map";
/** Text formats are told apart by this many bytes. */
const HEAD_BYTES = 65536;
const GEOJSON_TYPE = /^(Feature|(Feature|Geometry)Collection|(Multi)?(Point|LineString|Polygon))$/;
const DELIMITER = /[,;\t|]/;

/** The characters of `legend` count as cells of a text grid. */
export function identify(input: JsonInput, legend: object = {}): MapFile {
  if (!isFileInput(input)) return identifyJson(input);
  const bytes = toUtf8(input as FileInput, NAME);
  if (isSave(bytes)) return { format: "saved", contents: bytes };

  const head = decoder().decode(bytes.subarray(0, HEAD_BYTES)).trimStart();
  if (isTextGrid(head, Object.keys(checkObject(legend, "legend")))) return { format: "text", contents: bytes };
  if (/^(\{|\[\s*[[\]{"\d-])/.test(head)) return identifyJson(bytes);
  return { format: formatOfText(bytes, head), contents: bytes };
}

/** A table may start with the same four letters, but not with the zero byte of a version after them. */
function isSave(bytes: Uint8Array): boolean {
  return kindOf(bytes) !== undefined && (bytes.length < 8 || bytes[7] === 0);
}

function identifyJson(input: JsonInput): MapFile {
  const contents = readJson(input, NAME) as { type?: unknown; layers?: unknown };
  const { type, layers } = contents;
  if (typeof type === "string" && GEOJSON_TYPE.test(type)) return { format: "geojson", contents };
  if (type === "map" || (Array.isArray(layers) && "tilewidth" in contents)) return { format: "tiled", contents };
  throw notAMap(`JSON${type === undefined ? "" : ` of type ${show(type)}`}, neither GeoJSON nor a Tiled map`);
}

/** Whether every character is a cell's. A title such as "#####" above a table does not make it a grid. */
function isTextGrid(head: string, legend: string[]): boolean {
  const cells = new Set([...".#123456789 \t\r\n\uFFFD", ...legend]);
  const hasGaps = /\S[ \t]+\S/.test(head) && !legend.includes(" ");
  return head !== "" && !hasGaps && [...head].every((character) => cells.has(character));
}

function formatOfText(bytes: Uint8Array, head: string): Format {
  const [first] = head.split(/[\r\n]/, 1);
  if (head === "") throw notAMap("empty");
  if (head.includes("\0")) throw unknown();
  if (/^<[?!a-z]/i.test(first)) {
    if (/<map[\s>]/.test(head)) return "tiled";
    throw notAMap("XML, but not a Tiled map");
  }
  if (/^(type[ \t]+octile|(height|width)[ \t]+\d+)\s*$/im.test(head) && /^(type|height|width)\s/i.test(first)) {
    return "moving-ai";
  }
  if (/^version\s+[\d.]+\s*$/i.test(first)) throw notAMap("a list of Moving AI scenarios, not a map");
  if (isDimacs(bytes)) return "dimacs";
  if (DELIMITER.test(head)) return "edge-table";
  // A grid with a character that the legend lacks, which its reader will name.
  if (/[.#]{2}/.test(head) && !/\S +\S/.test(head)) return "text";
  throw unknown();
}

/** A table's header may start with "c", "p" or "a" too, so this looks for a whole record. */
function isDimacs(bytes: Uint8Array): boolean {
  const lines = new LineScanner(bytes, NAME);
  while (lines.nextLine()) {
    if (lines.startsWith("c")) continue;
    if (lines.accept("p")) return ["sp", "aux", "max", "min", "edge"].some((word) => lines.accept(word));
    return lines.accept("a") && lines.countFields() === 3 && /^\d+$/.test(lines.word("a node"));
  }
  return false;
}

function notAMap(what: string): WayfareError {
  return new WayfareError("parse", `the file is ${what}`);
}

function unknown(): WayfareError {
  return notAMap(`none of these: ${Object.values(NOUN_OF_FORMAT).join(", ")}`);
}
