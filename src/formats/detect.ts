// Hands a map file to the reader of its format.
import { checkFields } from "../base/checks.js";
import { show, WayfareError } from "../base/errors.js";
import { type FileInput, READER_OPTIONS, type ReaderOptions, TextFile } from "../base/text/file.js";
import type { JsonInput } from "../base/text/json.js";
import { type FromTextOptions, Graph, Grid } from "../index.js";
import { kindOf } from "../records/envelope.js";
import { type Format, FORMATS, takesOption } from "../records/identify/formats.js";
import { identify } from "../records/identify/identify.js";
import { type DimacsOptions, readDimacs } from "./dimacs.js";
import { type GeoJsonOptions, readGeoJson } from "./geojson/read.js";
import { readMovingAiMap } from "./moving-ai-map.js";
import { readOsm } from "./osm/read.js";
import { readEdgeTable } from "./table/edges.js";
import type { EdgeTableOptions } from "./table/options.js";
import { readTiledMap } from "./tiled/map.js";
import type { TiledMapOptions } from "./tiled/types.js";

/** The options of every reader. `cost` is a column of an edge table, or a function of a Tiled map's tiles. */
export type ReadMapOptions = DimacsOptions &
  GeoJsonOptions &
  FromTextOptions &
  Omit<EdgeTableOptions, "cost"> &
  Omit<TiledMapOptions, "cost"> & { cost?: EdgeTableOptions["cost"] | TiledMapOptions["cost"] };

const READERS: Record<Format, (contents: never, options: never) => Graph | Grid> = {
  saved: readSave,
  "moving-ai": readMovingAiMap,
  dimacs: readDimacs,
  geojson: readGeoJson,
  osm: readOsm,
  tiled: readTiledMap,
  "edge-table": readEdgeTable,
  text: readText,
};

/** A text grid is decoded into one string. Its 2^25 cells take less than this. */
const MAX_TEXT_BYTES = 2 ** 28;

/**
 * Reads a map in any format: saved by `toBytes`, Moving AI, DIMACS, OpenStreetMap, GeoJSON, Tiled, an edge table or
 * the text of `Grid.fromText`, gzipped or not. It takes the options of that format's reader, and refuses the others.
 */
export function readMap(input: JsonInput, options: ReadMapOptions = {}): Graph | Grid {
  const particular = [...new Set(Object.values(FORMATS).flatMap((format) => format.options))];
  checkFields(options, [...particular, ...READER_OPTIONS], "readMap");
  const { format, contents } = identify(input, options);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const misfit = given.find(([name]) => particular.includes(name) && !takesOption(format, name));
  if (misfit) throw new WayfareError("invalid-input", `${show(misfit[0])} does not apply to ${FORMATS[format].noun}`);
  return READERS[format](contents as never, Object.fromEntries(given) as never);
}

function readSave(bytes: Uint8Array): Graph | Grid {
  return kindOf(bytes) === "grid" ? Grid.fromBytes(bytes) : Graph.fromBytes(bytes);
}

function readText(input: FileInput, { legend, moves, corners, ...reading }: FromTextOptions & ReaderOptions): Grid {
  const file = new TextFile(input, "the map", reading);
  const { length } = file.contents;
  if (length > MAX_TEXT_BYTES) {
    throw new WayfareError("limit", `a text grid may have ${MAX_TEXT_BYTES} bytes, not ${length}`);
  }
  return Grid.fromText(file.text(), { legend, moves, corners });
}
