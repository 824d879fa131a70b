import type { Graph } from "../graph/graph.js";
import type { Grid } from "../grid/grid.js";
import type { AnyMap } from "../search/base-map.js";
import type { MatrixQuery } from "../search/trip-types.js";
import type { Ends, Field, FieldQuery, Path, Place, Query } from "../search/types.js";

/** A Web Worker, or a `Worker` of `node:worker_threads`. */
export interface PoolWorker {
  /** Sends the worker a message. */
  postMessage(message: unknown): void;
  /** Ends the worker. */
  terminate(): unknown;
}

/** The options of `createPool`. */
export interface PoolOptions {
  /** How many workers, each with its own copy of the map. By default one less than the cores, from 1 to 8. */
  size?: number;
  /** Starts a new worker that runs `wayfare/worker`, for hosts that forbid the built-in one. */
  createWorker?: () => PoolWorker;
}

/**
 * Answers queries about one map on other threads. Each call sees the map as it was at the call; one that is repeated
 * because its worker died sees the later edits too.
 */
export interface Pool<Map extends AnyMap = Graph | Grid> extends AsyncDisposable {
  readonly map: Map;
  readonly size: number;
  /** The map's own `findPath`, in a worker. */
  findPath(from: Ends, to: Ends, query?: Query): Promise<Path>;
  /** The paths in the order of the pairs. It rejects if any of them does. */
  findPaths(pairs: readonly (readonly [from: Ends, to: Ends])[], query?: Query): Promise<Path[]>;
  /** The map's own `matrix`, with its rows shared among the workers. */
  matrix(
    sources: readonly Place[] | ArrayLike<number>,
    targets: readonly Place[] | ArrayLike<number>,
    query?: MatrixQuery,
  ): Promise<Float32Array>;
  /** The map's own `fieldFrom`, in a worker. */
  fieldFrom(sources: Ends, query?: FieldQuery): Promise<Field>;
  /** The map's own `fieldTo`, in a worker. */
  fieldTo(targets: Ends, query?: FieldQuery): Promise<Field>;
  /** Ends the workers, which nothing else frees. Calls that are not yet answered reject with `"disposed"`. */
  close(): Promise<void>;
}
