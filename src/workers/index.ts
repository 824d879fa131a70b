/** @module wayfare/workers */
// "wayfare/workers" on the web.
import type { Graph } from "../graph/graph.js";
import type { Grid } from "../grid/grid.js";
import type { AnyMap } from "../search/base-map.js";
import { script } from "./generated/web.js";
import { openPool } from "./pool.js";
import type { Pool, PoolOptions } from "./types.js";

export type * from "./types.js";

/** Never revoked, since a worker may have to be replaced at any time. */
let scriptUrl: string | undefined;

function createWorker(): Worker {
  scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Worker(scriptUrl, { name: "wayfare" });
}

/** Starts workers that each hold a copy of the map and follow its edits. */
export function createPool<Map extends AnyMap = Graph | Grid>(map: Map, options?: PoolOptions): Promise<Pool<Map>> {
  const remedy =
    'The host must have Web Workers. On a page with a content security policy, add blob: to worker-src, or serve "wayfare/worker" and start it in the `createWorker` option.';
  return openPool({ cores: globalThis.navigator?.hardwareConcurrency ?? 2, createWorker, remedy }, map, options);
}
