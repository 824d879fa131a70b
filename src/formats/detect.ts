// Tells a map's format from its contents, and hands it to that format's reader.
import { checkFields, checkObject } from "../base/checks.js";
import { show, WayfareError } from "../base/errors.js";
import { type FromTextOptions, type Graph, Grid } from "../index.js";
import { mapFromBytes } from "../saves/any-map.js";
import { kindOf } from "../saves/envelope.js";
import { decoder } from "./codecs.js";
import { type DimacsOptions, readDimacs } from "./dimacs.js";
import { type GeoJsonOptions, readGeoJson } from "./geojson/read.js";
import { decodeText, type FileInput, toUtf8, isFileInput } from "./input.js";
import { type JsonInput, readJson } from "./json.js";
import { LineScanner } from "./line-scanner.js";
import { readMovingAiMap } from "./moving-ai-map.js";
import { type EdgeTableOptions, readEdgeTable } from "./table/edges.js";
import { readTiledMap, type TiledMapOptions } from "./tiled/map.js";

/** The options of every reader. `cost` is a column of an edge table, or a function of a Tiled map's tiles. */
export type ReadMapOptions = DimacsOptions &
  GeoJsonOptions &
  FromTextOptions &
  Omit<EdgeTableOptions, "cost"> &
  Omit<TiledMapOptions, "cost"> & { cost?: EdgeTableOptions["cost"] | TiledMapOptions["cost"] };

interface Reader {
  /** For messages. */
  noun: string;
  takes: readonly (keyof ReadMapOptions)[];
  read: (contents: never, options: never) => Graph | Grid;
}

const READERS = {
  saved: { noun: "a saved map", takes: [], read: mapFromBytes },
  "moving-ai": { noun: "a Moving AI map", takes: ["moves", "corners"], read: readMovingAiMap },
  dimacs: { noun: "a DIMACS graph", takes: ["coordinates", "geographic"], read: readDimacs },
  geojson: { noun: "GeoJSON", takes: ["travel", "edge", "tolerance"], read: readGeoJson },
  tiled: {
    noun: "a Tiled map",
    takes: ["layers", "cost", "terrain", "tilesets", "onOrigin", "moves", "corners"],
    read: readTiledMap,
  },
  "edge-table": {
    noun: "an edge table",
    takes: ["from", "to", "cost", "length", "speed", "header", "nodes", "directed", "geographic", "decimal", "onSkip"],
    read: readEdgeTable,
  },
  text: { noun: "a text grid", takes: ["legend", "moves", "corners"], read: readText },
} satisfies Record<string, Reader>;

export type Format = keyof typeof READERS;

/** A file whose format is known. */
export interface MapFile {
  format: Format;
  /** Unpacked bytes, or parsed JSON. */
  contents: Uint8Array | object;
}

const NAME = "the map";
/** Text formats are told apart by this many bytes. */
const HEAD_BYTES = 65536;
/** A text grid is decoded into one string. Its 2^25 cells take less than this. */
const MAX_TEXT_BYTES = 2 ** 28;
const GEOJSON_TYPE = /^(Feature|(Feature|Geometry)Collection|(Multi)?(Point|LineString|Polygon))$/;
const DELIMITER = /[,;\t|]/;

/**
 * Reads a map in any format: saved by `toBytes`, Moving AI, DIMACS, GeoJSON, Tiled, an edge table or the text of
 * `Grid.fromText`, gzipped or not. It takes the options of that format's reader, and refuses the others.
 */
export function readMap(input: JsonInput, options: ReadMapOptions = {}): Graph | Grid {
  checkFields(options, [...new Set(Object.values<Reader>(READERS).flatMap(({ takes }) => takes))], "readMap");
  return readAs(identify(input, options), options);
}

/** `nameOf` gives an option's name for the message that refuses it. */
export function readAs(
  file: MapFile,
  options: ReadMapOptions,
  nameOf: (option: string) => string = show,
): Graph | Grid {
  const { noun, takes, read }: Reader = READERS[file.format];
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const misfit = given.find(([name]) => !takes.includes(name as keyof ReadMapOptions));
  if (misfit) throw new WayfareError("invalid-input", `${nameOf(misfit[0])} does not apply to ${noun}`);
  return read(file.contents as never, Object.fromEntries(given) as never);
}

export function identify(input: JsonInput, { legend = {} }: ReadMapOptions = {}): MapFile {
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

function readText(bytes: Uint8Array, options: FromTextOptions): Grid {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new WayfareError("limit", `a text grid may have ${MAX_TEXT_BYTES} bytes, not ${bytes.length}`);
  }
  return Grid.fromText(decodeText(bytes, NAME), options);
}

function notAMap(what: string): WayfareError {
  return new WayfareError("parse", `the file is ${what}`);
}

function unknown(): WayfareError {
  const nouns = Object.values(READERS).map(({ noun }) => noun);
  return notAMap(`none of these: ${nouns.join(", ")}`);
}
