// Hands a map file to the reader of its format.
import { checkFields } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { type FileInput, READER_OPTIONS, type ReaderOptions, TextFile } from "../base/text/file.js";
import type { JsonInput } from "../base/text/json.js";
import { type FromTextOptions, Graph, Grid } from "../index.js";
import { NavMesh } from "../navmesh/index.js";
import { kindOf } from "../records/envelope.js";
import { checkOptionsFit, type Format, particularOptions } from "../records/identify/formats.js";
import { identify } from "../records/identify/identify.js";
import { type DimacsOptions, readDimacs } from "./dimacs.js";
import { type GeoJsonOptions, readGeoJson } from "./geojson/read.js";
import { readMovingAiMap } from "./moving-ai-map.js";
import { readNavMesh } from "./navmesh/read.js";
import type { NavMeshOptions } from "./navmesh/types.js";
import { readOsm } from "./osm/read.js";
import { readEdgeTable } from "./table/edges.js";
import type { EdgeTableOptions } from "./table/options.js";
import { readTiledMap } from "./tiled/map.js";
import type { TiledMapOptions } from "./tiled/types.js";

/** The options of every reader. `cost` is a column of an edge table, or a function of a Tiled map's tiles. */
export type ReadMapOptions = DimacsOptions &
  GeoJsonOptions &
  FromTextOptions &
  NavMeshOptions &
  Omit<EdgeTableOptions, "cost"> &
  Omit<TiledMapOptions, "cost"> & { cost?: EdgeTableOptions["cost"] | TiledMapOptions["cost"] };

const READERS: Record<Format, (contents: never, options: never) => Graph | Grid | NavMesh> = {
  saved: readSave,
  "moving-ai": readMovingAiMap,
  dimacs: readDimacs,
  geojson: readGeoJson,
  osm: readOsm,
  tiled: readTiledMap,
  "edge-table": readEdgeTable,
  text: readText,
  polyanya: readNavMesh,
  obj: readNavMesh,
  gltf: readNavMesh,
};

/** A text grid is decoded into one string. Its 2^25 cells take less than this. */
const MAX_TEXT_BYTES = 2 ** 28;

/**
 * Reads a map in any format: saved by `toBytes`, Moving AI, DIMACS, OpenStreetMap, GeoJSON, Tiled, an edge table,
 * the text of `Grid.fromText`, OBJ, glTF or a Polyanya mesh, gzipped or not. It takes the options of that format's
 * reader, and refuses the others.
 *
 * The file of a navigation mesh gives a `NavMesh`. Call `readMap<NavMesh>(…)` to have that in the result's type.
 */
export function readMap<Mesh = never>(
  input: JsonInput,
  options?: ReadMapOptions,
): Graph | Grid | (Mesh extends NavMesh ? NavMesh : never);
export function readMap(input: JsonInput, options: ReadMapOptions = {}): Graph | Grid | NavMesh {
  checkFields(options, [...particularOptions(), ...READER_OPTIONS], "readMap");
  const { format, contents } = identify(input, options);
  checkOptionsFit(format, options);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return READERS[format](contents as never, Object.fromEntries(given) as never);
}

function readSave(bytes: Uint8Array): Graph | Grid | NavMesh {
  const kind = kindOf(bytes);
  if (kind === "queue" || kind === "crowd") {
    const advice = `load it with ${kind === "queue" ? "PathQueue" : "Crowd"}.fromBytes(map, bytes)`;
    throw new WayfareError("corrupt", `the file is a saved ${kind}, which does not hold its map`, { advice });
  }
  if (kind === "mesh") return NavMesh.fromBytes(bytes);
  return kind === "grid" ? Grid.fromBytes(bytes) : Graph.fromBytes(bytes);
}

function readText(input: FileInput, { legend, moves, corners, ...reading }: FromTextOptions & ReaderOptions): Grid {
  const file = new TextFile(input, "the map", reading);
  const { length } = file.contents;
  if (length > MAX_TEXT_BYTES) {
    throw new WayfareError("limit", `a text grid may have ${MAX_TEXT_BYTES} bytes, not ${length}`);
  }
  return Grid.fromText(file.text(), { legend, moves, corners });
}
