/// <reference lib="esnext.disposable" />
import { Graph, GridOptions, Grid, GraphOptions, Point, EdgeFields, Path, Field, FromTextOptions } from "./index.js";
type FileInput = string | ArrayBufferView | ArrayBuffer;
interface DimacsOptions {
  coordinates?: FileInput;
  geographic?: boolean;
}
declare function readDimacs(input: FileInput, options?: DimacsOptions): Graph;
type MovingAiMapOptions = GridOptions;
declare function readMovingAiMap(input: FileInput, options?: MovingAiMapOptions): Grid;
interface MovingAiScenario {
  from: {
    x: number;
    y: number;
  };
  to: {
    x: number;
    y: number;
  };
  optimal: number;
  bucket: number;
  map: string;
}
declare function readMovingAiScenarios(input: FileInput): MovingAiScenario[];
type TableColumn = string | number;
interface SkippedRow {
  table: "edges" | "nodes";
  line: number;
  reason: string;
}
interface NodeTable {
  table: FileInput;
  key?: TableColumn;
  x?: TableColumn;
  y?: TableColumn;
  header?: boolean;
}
interface EdgeTableOptions {
  from?: TableColumn;
  to?: TableColumn;
  cost?: TableColumn;
  length?: TableColumn;
  speed?: TableColumn;
  header?: boolean;
  nodes?: FileInput | NodeTable;
  directed?: boolean;
  geographic?: boolean;
  decimal?: "." | ",";
  onSkip?: (row: SkippedRow) => void;
}
declare function readEdgeTable(input: FileInput, options?: EdgeTableOptions): Graph;
type TiledTilesets =
  Readonly<Record<string, FileInput | object>> | ((source: string) => FileInput | object | undefined);
interface TiledTile {
  id: number;
  layer: string;
  readonly properties: Readonly<Record<string, unknown>>;
}
interface TiledMapOptions extends GridOptions {
  layers?: readonly string[];
  cost?: (tile: TiledTile) => number;
  terrain?: (tile: TiledTile) => number | undefined;
  tilesets?: TiledTilesets;
  onOrigin?: (origin: { x: number; y: number }) => void;
}
declare function readTiledMap(input: FileInput | object, options?: TiledMapOptions): Grid;
interface AdapterOptions<NodeData, EdgeData> extends GraphOptions {
  node?: (data: NodeData, key: string) => Point;
  edge?: (data: EdgeData, from: string, to: string) => EdgeFields | null;
}
interface GraphologyLike<NodeData, EdgeData> {
  type: string;
  nodeEntries(): Iterable<{
    node: string;
    attributes: NodeData;
  }>;
  edgeEntries(): Iterable<{
    source: string;
    target: string;
    attributes: EdgeData;
    undirected: boolean;
  }>;
}
declare function fromGraphology<NodeData, EdgeData>(
  graph: GraphologyLike<NodeData, EdgeData>,
  options?: AdapterOptions<NodeData, EdgeData>,
): Graph;
interface NgraphLike<NodeData, LinkData> {
  forEachNode(visit: (node: { id: string | number; data: NodeData }) => void): unknown;
  forEachLink(visit: (link: { fromId: string | number; toId: string | number; data: LinkData }) => void): unknown;
}
declare function fromNgraph<NodeData, LinkData>(
  graph: NgraphLike<NodeData, LinkData>,
  options?: AdapterOptions<NodeData, LinkData>,
): Graph;
type JsonInput = FileInput | object;
type Properties = Record<string, unknown>;
type Travel = "car" | "bike" | "foot";
interface GeoJsonEdge extends EdgeFields {
  oneway?: boolean | number | string | null;
}
interface GeoJsonOptions<Tags = Properties> {
  travel?: Travel;
  edge?: (properties: Tags) => GeoJsonEdge | null | undefined;
  tolerance?: number;
}
declare function readGeoJson<Tags = Record<string, any>>(input: JsonInput, options?: GeoJsonOptions<Tags>): Graph;
interface GeoJsonLine {
  type: "LineString";
  coordinates: [number, number][];
}
interface GeoJsonPath {
  type: "Feature";
  geometry: GeoJsonLine | null;
  properties: Pick<Path, "status" | "partial"> & Record<"cost" | "distance" | "duration", number | null>;
}
interface GeoJsonField {
  type: "FeatureCollection";
  features: {
    type: "Feature";
    geometry: GeoJsonLine;
    properties: Record<"edge" | "fromCost" | "toCost", number>;
  }[];
}
declare function toGeoJson(path: Path): GeoJsonPath;
declare function toGeoJson(field: Field): GeoJsonField;
declare function toGeoJson(pathOrField: Path | Field): GeoJsonPath | GeoJsonField;
interface SvgOptions {
  paths?: readonly Path[];
  field?: Field;
  size?: number;
  title?: string;
}
declare function toSvg(map: Graph | Grid, options?: SvgOptions): string;
type ReadMapOptions = DimacsOptions &
  GeoJsonOptions &
  FromTextOptions &
  Omit<EdgeTableOptions, "cost"> &
  Omit<TiledMapOptions, "cost"> & {
    cost?: EdgeTableOptions["cost"] | TiledMapOptions["cost"];
  };
declare function readMap(input: JsonInput, options?: ReadMapOptions): Graph | Grid;
export {
  fromGraphology,
  fromNgraph,
  readDimacs,
  readEdgeTable,
  readGeoJson,
  readMap,
  readMovingAiMap,
  readMovingAiScenarios,
  readTiledMap,
  toGeoJson,
  toSvg,
};
export type {
  AdapterOptions,
  DimacsOptions,
  EdgeTableOptions,
  FileInput,
  GeoJsonEdge,
  GeoJsonField,
  GeoJsonOptions,
  GeoJsonPath,
  MovingAiMapOptions,
  MovingAiScenario,
  ReadMapOptions,
  SvgOptions,
  TiledMapOptions,
  TiledTile,
};
