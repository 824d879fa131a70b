// "wayfare/workers" in Node.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Graph } from "../graph/graph.js";
import type { Grid } from "../grid/grid.js";
import type { AnyMap } from "../search/base-map.js";
import { script } from "./generated/node.js";
import { openPool } from "./pool.js";
import type { Pool, PoolOptions } from "./types.js";

export type * from "./types.js";

/** The process's own flags, such as --input-type or a loader, could break the script. */
function createWorker(): Worker {
  return new Worker(script, { eval: true, execArgv: [] });
}

/** Starts workers that each hold a copy of the map and follow its edits. */
export function createPool<Map extends AnyMap = Graph | Grid>(map: Map, options?: PoolOptions): Promise<Pool<Map>> {
  const remedy =
    'Allow worker threads (--allow-worker, under the permission model), or start "wayfare/worker" in the `createWorker` option.';
  return openPool({ cores: availableParallelism(), createWorker, remedy }, map, options);
}
