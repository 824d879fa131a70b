/// <reference lib="esnext.disposable" />
interface RecordWriter {
  writeEntity(id: number): void;
  writeFloat32(value: number): void;
  writeUint16(value: number): void;
}
interface RecordReader {
  readonly context: {
    readonly version: number;
  };
  readEntity(): number;
  readFloat32(): number;
  readUint16(): number;
}
declare const FIELDS: readonly ["origin", "destination", "distance", "duration", "totalCost", "methods", "state"];
type PathInformationFields = {
  [Name in (typeof FIELDS)[number]]?: number;
};
declare class PathInformation {
  origin: number;
  destination: number;
  distance: number;
  duration: number;
  totalCost: number;
  methods: number;
  state: number;
  constructor(fields?: PathInformationFields);
  serialize(writer: RecordWriter): void;
  static deserialize(reader: RecordReader): PathInformation;
}
declare class SearchState {
  static readonly NO_PARENT = -1;
  static readonly STATUS_UNVISITED = 0;
  static readonly STATUS_OPEN = 1;
  static readonly STATUS_CLOSED = 2;
  gCost: number;
  parentId: number;
  status: number;
  constructor(gCost: number, parentId: number, status: number);
  static createDefault(): SearchState;
  isUnvisited(): boolean;
  isOpen(): boolean;
  isClosed(): boolean;
  equals(other: unknown): boolean;
  hashCode(): number;
  toString(): string;
}
interface Point {
  x: number;
  y: number;
}
type Place = number | string | Point;
type Ends =
  | Place
  | readonly (
      | Place
      | {
          at: Place;
          cost: number;
        }
    )[];
type Algorithm = "auto" | "dijkstra" | "astar" | "bidirectional" | "jps" | "hierarchy";
interface Profile {
  weights?: Readonly<Record<string, number>>;
  maxSpeed?: number;
  modes?: number;
  terrain?: Readonly<Record<number, number>>;
}
interface Query {
  algorithm?: Algorithm;
  profile?: Profile;
  avoid?: readonly Place[] | ArrayLike<number>;
  avoidEdges?: ArrayLike<number>;
  maxCost?: number;
  maxExpanded?: number;
  closest?: boolean;
  within?: number;
  heuristicWeight?: number;
  maxSnapDistance?: number;
  origin?: number;
  destination?: number;
  unitSize?: number;
  turnCost?: number;
  heading?: Point;
}
interface PrepareOptions {
  profile?: Profile;
  onProgress?: (progress: number) => void;
}
interface PrepareAsyncOptions extends PrepareOptions {
  signal?: AbortSignal;
}
type Status = "found" | "unreachable" | "over-cost" | "over-budget";
interface Step {
  edge: number;
  forward: boolean;
  cost: number;
  distance: number;
  duration: number;
}
interface Path {
  readonly status: Status;
  readonly partial: boolean;
  readonly nodes: Int32Array;
  readonly edges: Int32Array;
  readonly keys: string[];
  readonly points: Point[];
  readonly steps: Step[];
  readonly cost: number;
  readonly distance: number;
  readonly duration: number;
  readonly expanded: number;
  readonly info: PathInformation;
}
interface FieldLine {
  edge: number;
  from: Point;
  to: Point;
  fromCost: number;
  toCost: number;
}
interface Field {
  readonly nodes: Int32Array;
  readonly costs: Float32Array;
  costAt(place: Place): number;
  next(place: Place): number;
  path(place: Place): Path;
  readonly lines: FieldLine[];
}
interface Search extends Disposable {
  step(expansions?: number): boolean;
  readonly path: Path | undefined;
  readonly expanded: number;
  readonly states: {
    readonly length: number;
    get(node: number): SearchState;
    readonly bytes: Uint8Array;
  };
  dispose(): void;
}
declare abstract class PathMap implements Disposable {
  #private;
  get nodeCount(): number;
  get revision(): number;
  pointOf(node: number): Point | undefined;
  neighbors(place: Place): number[];
  findPath(from: Ends, to: Ends, query?: Query): Path;
  findCost(from: Ends, to: Ends, query?: Query): number;
  matrix(
    sources: readonly Place[] | ArrayLike<number>,
    targets: readonly Place[] | ArrayLike<number>,
    query?: Query,
  ): Float32Array;
  fieldFrom(sources: Ends, query?: Query): Field;
  fieldTo(targets: Ends, query?: Query): Field;
  costOf(path: Path): number;
  createSearch(from: Ends, to: Ends, query?: Query): Search;
  componentOf(place: Place): number;
  prepare(options?: PrepareOptions): void;
  prepareAsync(options?: PrepareAsyncOptions): Promise<void>;
  isPrepared(profile?: Profile): boolean;
  toBytes(): Uint8Array;
  dispose(): void;
  [Symbol.dispose](): void;
}
interface EdgeFields {
  cost?: number;
  length?: number;
  speed?: number;
  modes?: number;
  columns?: Readonly<Record<string, number>>;
}
interface EdgeInput extends EdgeFields {
  from: number | string;
  to: number | string;
  properties?: Record<string, unknown>;
}
interface EdgeChange extends EdgeFields {
  closed?: boolean;
}
interface Edge {
  from: number;
  to: number;
  cost: number;
  length: number;
  speed: number;
  modes: number;
  columns: Record<string, number>;
  closed: boolean;
  properties?: Record<string, unknown>;
}
interface NodeInput {
  key?: string;
  x?: number;
  y?: number;
}
interface GraphOptions {
  geographic?: boolean;
  directed?: boolean;
}
interface GraphFields extends GraphOptions {
  nodeCount: number;
  from: ArrayLike<number>;
  to: ArrayLike<number>;
  cost?: ArrayLike<number | undefined>;
  length?: ArrayLike<number | undefined>;
  speed?: ArrayLike<number | undefined>;
  modes?: ArrayLike<number | undefined>;
  columns?: Readonly<Record<string, ArrayLike<number | undefined>>>;
  properties?: ArrayLike<Record<string, unknown> | undefined>;
  x?: ArrayLike<number>;
  y?: ArrayLike<number>;
  keys?: ArrayLike<string>;
}
interface FromEdgesOptions extends GraphOptions {
  nodes?: readonly NodeInput[];
}
declare class Graph extends PathMap {
  #private;
  constructor(fields: GraphFields);
  static fromEdges(edges: readonly EdgeInput[], options?: FromEdgesOptions): Graph;
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Graph;
  get edgeCount(): number;
  get directed(): boolean;
  get geographic(): boolean;
  nodeOf(key: string): number | undefined;
  keyOf(node: number): string | undefined;
  edgesOf(place: Place): number[];
  getEdge(edge: number): Edge;
  setEdge(edge: number, change: EdgeChange): void;
  getColumn(name: "modes"): Uint32Array;
  getColumn(name: string): Float32Array;
  setColumn(name: string, values: ArrayLike<number>): void;
  addNode(node?: NodeInput): number;
  addEdge(edge: EdgeInput): number;
  removeEdge(edge: number): void;
}
type Moves = 4 | 8 | "hex-odd-r" | "hex-even-r" | "hex-odd-q" | "hex-even-q";
type Corners = "never" | "one-wall" | "always";
interface GridOptions {
  moves?: Moves;
  corners?: Corners;
}
interface GridFields extends GridOptions {
  width: number;
  height: number;
  costs?: ArrayLike<number>;
  terrain?: ArrayLike<number>;
}
interface FromMatrixOptions<Value> extends GridOptions {
  cost?: (value: Value) => number;
}
interface FromTextOptions extends GridOptions {
  legend?: Readonly<Record<string, number>>;
}
interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}
declare class Grid extends PathMap {
  #private;
  constructor(fields: GridFields);
  static fromMatrix<Value>(rows: ArrayLike<ArrayLike<Value>>, options?: FromMatrixOptions<Value>): Grid;
  static fromText(text: string, options?: FromTextOptions): Grid;
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Grid;
  get width(): number;
  get height(): number;
  get moves(): Moves;
  get corners(): Corners;
  pointOf(node: number): Point;
  getCost(x: number, y: number): number;
  setCost(x: number, y: number, cost: number): void;
  setCosts(area: Rectangle, costOrCosts: number | ArrayLike<number>): void;
  getTerrain(x: number, y: number): number;
  setTerrain(x: number, y: number, id: number): void;
  addLink(from: Place, to: Place, cost: number): number;
  removeLink(link: number): void;
  allowStep(from: Place, to: Place, allowed: boolean): void;
  lineOfSight(a: Place, b: Place, query?: Query): boolean;
  smooth(path: Path): Point[];
}
export { Graph, Grid, PathInformation, SearchState };
export type {
  Algorithm,
  Corners,
  Edge,
  EdgeChange,
  EdgeFields,
  EdgeInput,
  Ends,
  Field,
  FieldLine,
  FromEdgesOptions,
  FromMatrixOptions,
  FromTextOptions,
  GraphFields,
  GraphOptions,
  GridFields,
  GridOptions,
  Moves,
  NodeInput,
  Path,
  Place,
  Point,
  PrepareAsyncOptions,
  PrepareOptions,
  Profile,
  Query,
  Rectangle,
  Search,
  Status,
  Step,
};
