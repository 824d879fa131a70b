/// <reference lib="esnext.disposable" />
import { Graph, Grid, Ends, Query, Path, Place } from "./index.js";
interface PoolWorker {
  postMessage(message: unknown): void;
  terminate(): unknown;
}
interface PoolOptions {
  size?: number;
  createWorker?: () => PoolWorker;
}
interface Pool extends AsyncDisposable {
  readonly map: Graph | Grid;
  readonly size: number;
  findPath(from: Ends, to: Ends, query?: Query): Promise<Path>;
  findPaths(pairs: readonly (readonly [from: Ends, to: Ends])[], query?: Query): Promise<Path[]>;
  matrix(
    sources: readonly Place[] | ArrayLike<number>,
    targets: readonly Place[] | ArrayLike<number>,
    query?: Query,
  ): Promise<Float32Array>;
  close(): Promise<void>;
}
declare function createPool(map: Graph | Grid, options?: PoolOptions): Promise<Pool>;
export { createPool };
export type { Pool, PoolOptions, PoolWorker };
