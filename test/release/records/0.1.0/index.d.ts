/// <reference lib="esnext.disposable" />
import { PathInformation, Path, Ends, Query, Graph, Grid } from "./chunks/grid.js";
export {
  Algorithm,
  Corners,
  Edge,
  EdgeChange,
  EdgeFields,
  EdgeInput,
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
  Place,
  Point,
  PrepareAsyncOptions,
  PrepareOptions,
  Profile,
  Rectangle,
  Search,
  SearchState,
  Status,
  Step,
} from "./chunks/grid.js";
type ErrorCode = "invalid-input" | "unsupported" | "limit" | "parse" | "corrupt" | "disposed";
declare class WayfareError extends Error {
  readonly name: string;
  readonly code: ErrorCode;
  constructor(
    code: ErrorCode,
    message: string,
    options?: {
      cause?: unknown;
    },
  );
}
declare function init(source?: WebAssembly.Module): Promise<void>;
type MapEntity = (id: number) => number;
interface RequestQuery extends Query {
  priority?: number;
}
interface PathRequest {
  readonly id: number;
  readonly info: PathInformation;
  readonly path: Path | undefined;
  readonly error: Error | undefined;
  readonly done: Promise<Path | undefined>;
  requeue(ends?: { from?: Ends; to?: Ends }): void;
  release(): void;
}
interface QueuePool {
  readonly map: unknown;
  readonly size: number;
  findPath(from: Ends, to: Ends, query?: Query): Promise<Path>;
}
interface PathQueueOptions {
  pool?: QueuePool;
  tolerance?: number;
  onChange?: (request: PathRequest) => void;
}
interface QueueSaveOptions {
  mapEntity?: MapEntity;
}
interface UpdateBudget {
  ms?: number;
  expansions?: number;
}
declare class PathQueue implements Iterable<PathRequest> {
  #private;
  constructor(map: Graph | Grid, options?: PathQueueOptions);
  static fromBytes(
    map: Graph | Grid,
    bytes: Uint8Array | ArrayBuffer,
    options?: PathQueueOptions & QueueSaveOptions,
  ): PathQueue;
  get pending(): number;
  get(id: number): PathRequest | undefined;
  [Symbol.iterator](): Iterator<PathRequest>;
  request(from: Ends, to: Ends, query?: RequestQuery): PathRequest;
  update(budget?: UpdateBudget): void;
  toBytes(options?: QueueSaveOptions): Uint8Array;
}
interface BinaryReaderOptions {
  version?: number;
  mapEntity?: MapEntity;
}
declare class BinaryReader {
  #private;
  readonly context: {
    readonly version: number;
  };
  constructor(bytes: ArrayBufferView | ArrayBuffer, options?: BinaryReaderOptions);
  get offset(): number;
  get remaining(): number;
  readEntity(): number;
  readUint8(): number;
  readUint16(): number;
  readInt32(): number;
  readUint32(): number;
  readFloat32(): number;
  readFloat64(): number;
  readBytes(count: number): Uint8Array;
}
interface BinaryWriterOptions {
  mapEntity?: MapEntity;
}
declare class BinaryWriter {
  #private;
  constructor(options?: BinaryWriterOptions);
  get length(): number;
  writeEntity(id: number): void;
  writeUint8(value: number): void;
  writeUint16(value: number): void;
  writeInt32(value: number): void;
  writeUint32(value: number): void;
  writeFloat32(value: number): void;
  writeFloat64(value: number): void;
  writeBytes(bytes: ArrayBufferView | ArrayBuffer): void;
  toBytes(): Uint8Array;
}
declare const PathFlags: {
  readonly None: 0;
  readonly Pending: 1;
  readonly Failed: 2;
  readonly Obsolete: 4;
  readonly Complete: 32768;
};
declare const PathMethod: {
  readonly None: 0;
  readonly Dijkstra: 1;
  readonly AStar: 2;
  readonly Bidirectional: 4;
  readonly JumpPoint: 8;
  readonly Landmarks: 16;
  readonly Hierarchy: 32;
};
declare const Version: {
  readonly initial: 1;
  readonly totalPathfindCost: 2;
  readonly usedPathfindMethods: 3;
  readonly pathfindState: 4;
  readonly current: 4;
};
export {
  BinaryReader,
  BinaryWriter,
  Ends,
  Graph,
  Grid,
  Path,
  PathFlags,
  PathInformation,
  PathMethod,
  PathQueue,
  Query,
  Version,
  WayfareError,
  init,
};
export type { ErrorCode, PathQueueOptions, PathRequest, QueuePool, QueueSaveOptions, RequestQuery, UpdateBudget };
