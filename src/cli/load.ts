// The readers' options, and the files beside a map that they name.
import { dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { readMap, type ReaderWarning, type ReadMapOptions, type WarningCode } from "../formats/index.js";
import { type Graph, type Grid, type Point, WayfareError } from "../index.js";
import type { NavMesh } from "../navmesh/index.js";
import { type Format, FORMATS, takesOption } from "../records/identify/formats.js";
import { identify } from "../records/identify/identify.js";
import { advised, flagOf } from "./advice.js";
import { blame, isFile, readFile } from "./files.js";
import { listOf, parseAmount, parseNameOrNumber, parsePairs } from "./values.js";

type Column = string | number;

export interface MapFlags
  extends
    Pick<
      ReadMapOptions,
      | "travel"
      | "tolerance"
      | "simplify"
      | "geographic"
      | "moves"
      | "corners"
      | "legend"
      | "decimal"
      | "encoding"
      | "up"
      | "maxStep"
    >,
    Partial<Record<`${"from" | "to" | "cost" | "length" | "speed" | "key" | "x" | "y"}Column`, Column>> {
  coordinates?: string;
  nodes?: string;
  layer?: string[];
  wallLayer?: string[];
  tilesets?: boolean;
  directed?: boolean;
  undirected?: boolean;
  header?: boolean;
  nodesHeader?: boolean;
  skipIncomplete?: boolean;
}

/** It names the file or the flag, and its advice is in terms of flags. */
export interface Warning {
  code: WarningCode | "far-point" | "swapped-point";
  message: string;
}

export interface LoadedMap<Map = Graph | Grid> {
  map: Map;
  format: Format;
  /** Tiled: its own name for the cell 0,0. */
  origin?: Point;
  /** The rows of a table that `--skip-incomplete` left out. */
  skipped: string[];
  /** The value of `--encoding`, which holds for files of places too. */
  encoding?: string;
  /** The reader's, and then those about the places of the query. */
  warnings: Warning[];
}

const EDGE_COLUMNS = ["from", "to", "cost", "length", "speed"];
const NODE_COLUMNS = ["key", "x", "y"];

export function addMapOptions(command: Command): void {
  const choice = (flags: string, help: string, choices: string[]): Option => new Option(flags, help).choices(choices);
  const wallLayer = new Option(
    "--wall-layer <name>",
    "Tiled: its tiles or objects are the only walls; repeat for more",
  );
  command
    .argument(
      "<map>",
      "OpenStreetMap, GeoJSON, an edge table, DIMACS, Tiled, Moving AI, a text grid, a navigation mesh (OBJ, glTF, GLB, .mesh) or a saved map; gzip too",
    )
    .optionsGroup("Reading any map:")
    .option("--encoding <name>", "such as windows-1251 (default: UTF-8, UTF-16 or else windows-1252)")
    .optionsGroup("Reading graphs:")
    .addOption(
      choice("--travel <by>", "OpenStreetMap, GeoJSON: follow the tags, and cost seconds", ["car", "bike", "foot"]),
    )
    .option("--tolerance <metres>", "GeoJSON, OBJ, glTF: join vertices that are this near", parseAmount)
    .option("--simplify", "GeoJSON: make nodes only where lines meet or end")
    .option("--coordinates <file>", "DIMACS: the .co file")
    .option("--geographic", "--coordinates or --nodes holds longitudes and latitudes")
    .optionsGroup("Reading edge tables (a column is a name, or an index from 0):");
  for (const name of EDGE_COLUMNS)
    command.option(`--${name}-column <column>`, `the edges' "${name}"`, parseNameOrNumber);
  command
    .option("--header", "the first row names the columns")
    .option("--no-header", "the first row is an edge")
    .addOption(choice("--decimal <mark>", "the decimal mark, if the numbers leave it open", [".", ","]))
    .option("--skip-incomplete", "leave out rows that lack a key or name an unlisted node, and say so")
    .option("--undirected", "each edge serves both directions")
    .addOption(new Option("--directed", "each edge is one-way, unless its row says otherwise").conflicts("undirected"))
    .option("--nodes <file>", "a table of nodes, with their coordinates");
  for (const name of NODE_COLUMNS)
    command.option(`--${name}-column <column>`, `the nodes' "${name}"`, parseNameOrNumber);
  command
    .option("--no-nodes-header", "the first row of --nodes is a node")
    .optionsGroup("Reading grids:")
    .option("--moves <moves>", "4, 8, hex-odd-r, hex-even-r, hex-odd-q or hex-even-q", parseNameOrNumber)
    .addOption(choice("--corners <rule>", "when a diagonal may pass a wall", ["never", "one-wall", "always"]))
    .option("--layer <name>", "Tiled: read this layer alone; repeat for more", listOf(String))
    .addOption(wallLayer.argParser(listOf(String)).conflicts("layer"))
    .option("--no-tilesets", "Tiled: do without external tilesets, whose tiles then cost 1")
    .option("--legend <character=cost,…>", "text grids: more characters; inf is a wall", parsePairs);
  addMeshOptions(command);
}

export function addMeshOptions(command: Command): void {
  command
    .optionsGroup("Reading navigation meshes from OBJ or glTF:")
    .addOption(new Option("--up <axis>", "the axis that points up (default: y)").choices(["y", "z"]))
    .option("--max-step <height>", "join edges that lie above each other by no more than this", parseAmount);
}

export function loadMap(path: string, flags: MapFlags): LoadedMap<Graph | Grid | NavMesh> {
  const bytes = readFile(path);
  const options = optionsOf(flags);
  const warnings: ReaderWarning[] = [];
  const reading = { encoding: flags.encoding, onWarning: (warning: ReaderWarning) => void warnings.push(warning) };
  const { format, contents } = blame(path, () => identify(bytes, { legend: options.legend, ...reading }), advised);
  const notes: Pick<LoadedMap, "origin" | "skipped"> = { skipped: [] };
  if (flags.skipIncomplete)
    options.onSkip = ({ table, line, reason }) => void notes.skipped.push(`line ${line} of the ${table}: ${reason}`);
  blame(path, () => checkFit(format, options, flags));
  if (format === "tiled") {
    if (flags.wallLayer) Object.assign(options, { layers: flags.wallLayer, cost: () => Infinity });
    options.tilesets = (source) => (flags.tilesets === false ? {} : fileBeside(path, source));
    options.onOrigin = (origin) => (notes.origin = origin);
  }
  if (format === "gltf") options.buffers = (source) => fileBeside(path, source);
  const second = flags.coordinates ?? flags.nodes;
  const where = second === undefined ? path : `${path} with ${second}`;
  const map = blame(
    where,
    () => readMap<NavMesh>(contents, { ...options, ...reading }),
    (error) => advised(error, format),
  );
  const shown = warnings.map((warning) => ({ code: warning.code, message: `${where}: ${advised(warning, format)}` }));
  return { map, format, encoding: flags.encoding, warnings: shown, ...notes };
}

/** Refuses a flag of another format. */
function checkFit(format: Format, options: ReadMapOptions, flags: MapFlags): void {
  if (format !== "tiled" && (flags.wallLayer || flags.tilesets === false)) {
    throw misuse(`${flags.wallLayer ? "--wall-layer" : "--no-tilesets"} applies only to a Tiled map`);
  }
  for (const [option, value] of Object.entries(options)) {
    // A Tiled map's cost is a function, and no column.
    const fits = takesOption(format, option) && !(format === "tiled" && option === "cost");
    if (value !== undefined && !fits)
      throw misuse(`${flagOf(option, value)} does not apply to ${FORMATS[format].noun}`);
  }
}

function misuse(message: string): WayfareError {
  return new WayfareError("invalid-input", message);
}

function optionsOf(flags: MapFlags): ReadMapOptions {
  const { travel, tolerance, simplify, geographic, moves, corners, legend, decimal, up, maxStep } = flags;
  if (geographic && flags.coordinates === undefined && flags.nodes === undefined) {
    throw misuse("--geographic needs --coordinates or --nodes");
  }
  // Commander sets a "--no-" option to true when it is not given.
  const ifOff = (on: boolean | undefined): false | undefined => (on === false ? false : undefined);
  const nodeColumns = { key: flags.keyColumn, x: flags.xColumn, y: flags.yColumn, header: ifOff(flags.nodesHeader) };
  const stray = Object.entries(nodeColumns).find(([, value]) => value !== undefined)?.[0];
  if (stray !== undefined && flags.nodes === undefined) {
    throw misuse(`${stray === "header" ? "--no-nodes-header" : `--${stray}-column`} needs --nodes`);
  }
  return {
    travel,
    tolerance,
    simplify,
    coordinates: flags.coordinates === undefined ? undefined : readFile(flags.coordinates),
    from: flags.fromColumn,
    to: flags.toColumn,
    cost: flags.costColumn,
    length: flags.lengthColumn,
    speed: flags.speedColumn,
    header: flags.header,
    directed: flags.undirected ? false : flags.directed,
    nodes: flags.nodes === undefined ? undefined : { table: readFile(flags.nodes), ...nodeColumns },
    geographic,
    decimal,
    moves,
    corners,
    layers: flags.layer,
    legend,
    up,
    maxStep,
  };
}

/** An external tileset or buffer, by its path from the map. */
function fileBeside(path: string, source: string): Uint8Array | undefined {
  const place = join(dirname(path), source.replaceAll("\\", "/"));
  return isFile(place) ? readFile(place) : undefined;
}
