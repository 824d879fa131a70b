// Hands a map file to the reader of its format.
import { checkFields } from "../base/checks.js";
import { show, WayfareError } from "../base/errors.js";
import { decodeText } from "../base/text/input.js";
import type { JsonInput } from "../base/text/json.js";
import { type FromTextOptions, Graph, Grid } from "../index.js";
import { type Format, identify, NOUN_OF_FORMAT } from "../records/identify.js";
import { kindOf } from "../records/envelope.js";
import { type DimacsOptions, readDimacs } from "./dimacs.js";
import { type GeoJsonOptions, readGeoJson } from "./geojson/read.js";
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
  takes: readonly (keyof ReadMapOptions)[];
  read: (contents: never, options: never) => Graph | Grid;
}

const READERS: Record<Format, Reader> = {
  saved: { takes: [], read: readSave },
  "moving-ai": { takes: ["moves", "corners"], read: readMovingAiMap },
  dimacs: { takes: ["coordinates", "geographic"], read: readDimacs },
  geojson: { takes: ["travel", "edge", "tolerance"], read: readGeoJson },
  tiled: {
    takes: ["layers", "cost", "terrain", "tilesets", "onOrigin", "moves", "corners"],
    read: readTiledMap,
  },
  "edge-table": {
    takes: ["from", "to", "cost", "length", "speed", "header", "nodes", "directed", "geographic", "decimal", "onSkip"],
    read: readEdgeTable,
  },
  text: { takes: ["legend", "moves", "corners"], read: readText },
};

/** A text grid is decoded into one string. Its 2^25 cells take less than this. */
const MAX_TEXT_BYTES = 2 ** 28;

/**
 * Reads a map in any format: saved by `toBytes`, Moving AI, DIMACS, GeoJSON, Tiled, an edge table or the text of
 * `Grid.fromText`, gzipped or not. It takes the options of that format's reader, and refuses the others.
 */
export function readMap(input: JsonInput, options: ReadMapOptions = {}): Graph | Grid {
  checkFields(options, [...new Set(Object.values(READERS).flatMap(({ takes }) => takes))], "readMap");
  const { format, contents } = identify(input, options.legend);
  const { takes, read } = READERS[format];
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const misfit = given.find(([name]) => !takes.includes(name as keyof ReadMapOptions));
  if (misfit) throw new WayfareError("invalid-input", `${show(misfit[0])} does not apply to ${NOUN_OF_FORMAT[format]}`);
  return read(contents as never, Object.fromEntries(given) as never);
}

function readSave(bytes: Uint8Array): Graph | Grid {
  return kindOf(bytes) === "grid" ? Grid.fromBytes(bytes) : Graph.fromBytes(bytes);
}

function readText(bytes: Uint8Array, options: FromTextOptions): Grid {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new WayfareError("limit", `a text grid may have ${MAX_TEXT_BYTES} bytes, not ${bytes.length}`);
  }
  return Grid.fromText(decodeText(bytes, "the map"), options);
}
