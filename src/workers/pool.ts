import { checkFields, checkFunction, checkList, checkWhole } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { readRoute } from "../search/saved-route.js";
import type { MapCore } from "../search/core.js";
import { TreeField } from "../search/field.js";
import { checkFieldQuery, checkUntil, FIELD_OPTION_NAMES } from "../search/field-query.js";
import { checkMatrixQuery, checkMatrixSize, matrixOf } from "../search/matrix.js";
import { RoutePath } from "../search/path.js";
import { type AnyMap, coreOf } from "../search/base-map.js";
import { checkEnds, checkOptions, checkQuery, checkLocations, type PathQuery } from "../search/query.js";
import { checkFieldServes } from "../search/tree.js";
import type { MatrixQuery } from "../search/trip-types.js";
import type { Ends, Field, FieldQuery, Path, Place, Query } from "../search/types.js";
import type { Job } from "./backlog.js";
import { Scheduler } from "./scheduler.js";
import { pathTask } from "./protocol.js";
import type { Pool, PoolOptions, PoolWorker } from "./types.js";

const MAX_SIZE = 256;
const MAX_DEFAULT_SIZE = 8;
const BLOCKS_PER_WORKER = 2;
const OWN_WORKER_REMEDY = '`createWorker` must return a new Worker that runs this version\'s "wayfare/worker".';

/** What differs between Node and the web. */
export interface Host {
  cores: number;
  createWorker(): PoolWorker;
  /** What to do if those workers cannot start. */
  remedy: string;
}

function allocateMatrix(rows: number, columns: number): Float32Array {
  checkMatrixSize(rows, columns);
  return new Float32Array(rows * columns);
}

class WorkerPool<Map extends AnyMap> implements Pool<Map> {
  readonly map: Map;
  readonly size: number;
  readonly #core: MapCore;
  readonly #scheduler: Scheduler;

  constructor(map: Map, size: number, scheduler: Scheduler) {
    this.map = map;
    this.size = size;
    this.#core = coreOf(map);
    this.#scheduler = scheduler;
  }

  /** Throws if the algorithm cannot serve the query. */
  #pathJob(query: PathQuery, resolve: (path: Path) => void, reject: Job["reject"]): Job {
    const { engine, geometry } = this.#core;
    // "auto" serves every query, and its plan may build a layer that this thread has no use for.
    if (query.options.algorithm !== "auto") engine.plan(query, false);
    const accept: Job["accept"] = (reader) => resolve(new RoutePath(readRoute(reader, geometry), query));
    return { task: pathTask(query), deaths: 0, accept, reject };
  }

  findPath(from: Ends, to: Ends, query?: Query): Promise<Path> {
    return new Promise((resolve, reject) => {
      this.#scheduler.checkOpen();
      this.#scheduler.add(this.#pathJob(checkQuery(this.#core.places, from, to, query), resolve, reject));
    });
  }

  findPaths(pairs: readonly (readonly [from: Ends, to: Ends])[], query?: Query): Promise<Path[]> {
    return new Promise((resolve, reject) => {
      this.#scheduler.checkOpen();
      const { places } = this.#core;
      const options = checkOptions(places, query);
      const paths = new Array<Path>(checkList(pairs, "pairs").length);
      let missing = paths.length;
      const jobs = Array.from(pairs, (pair, i) => {
        const where = `pairs[${i}]`;
        checkList(pair, where, 2);
        const [from, to] = [checkEnds(places, pair[0], `${where}[0]`), checkEnds(places, pair[1], `${where}[1]`)];
        const keep = (path: Path): void => {
          paths[i] = path;
          if (--missing === 0) resolve(paths);
        };
        return this.#pathJob({ from, to, options }, keep, reject);
      });
      for (const job of jobs) this.#scheduler.add(job);
      if (jobs.length === 0) resolve(paths);
    });
  }

  matrix(
    sources: readonly Place[] | ArrayLike<number>,
    targets: readonly Place[] | ArrayLike<number>,
    query?: MatrixQuery,
  ): Promise<Float32Array> {
    return new Promise((resolve, reject) => {
      this.#scheduler.checkOpen();
      const core = this.#core.withNodes("matrices");
      const { places } = core;
      const [rows, columns] = [checkLocations(places, sources, "sources"), checkLocations(places, targets, "targets")];
      const [checked, measure] = checkMatrixQuery(places, query);
      const options = { ...checked, measure };
      const costs = allocateMatrix(rows.length, columns.length);
      if (costs.length === 0) return resolve(matrixOf(core, rows, columns, checked, measure));
      const height = Math.ceil(rows.length / (BLOCKS_PER_WORKER * this.size));
      let missing = rows.length;
      for (let first = 0; first < rows.length; first += height) {
        const block = rows.slice(first, first + height);
        const accept: Job["accept"] = (reader) => {
          costs.set(reader.array(Float32Array, block.length * columns.length), first * columns.length);
          missing -= block.length;
          if (missing === 0) resolve(costs);
        };
        this.#scheduler.add({ task: ["matrix", block, columns, options], deaths: 0, accept, reject });
      }
    });
  }

  #field(ends: Ends, query: FieldQuery | undefined, reversed: boolean): Promise<Field> {
    return new Promise((resolve, reject) => {
      this.#scheduler.checkOpen();
      const core = this.#core.withNodes("fields");
      const checked = checkFieldQuery(core.places, ends, query, reversed, FIELD_OPTION_NAMES);
      const until = checkUntil(core.places, query);
      checkFieldServes(checked.options, reversed);
      const accept: Job["accept"] = (_, trees) => resolve(new TreeField(core, checked, trees.shift()!));
      this.#scheduler.add({ task: ["field", checked, reversed, until], deaths: 0, accept, reject });
    });
  }

  fieldFrom(sources: Ends, query?: FieldQuery): Promise<Field> {
    return this.#field(sources, query, false);
  }

  fieldTo(targets: Ends, query?: FieldQuery): Promise<Field> {
    return this.#field(targets, query, true);
  }

  close(): Promise<void> {
    return this.#scheduler.close(new WayfareError("disposed", "This pool has been closed"));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

export async function openPool<Map extends AnyMap>(
  host: Host,
  map: Map,
  options: PoolOptions = {},
): Promise<Pool<Map>> {
  const core = coreOf(map);
  const defaultSize = Math.max(1, Math.min(host.cores - 1, MAX_DEFAULT_SIZE));
  const { size = defaultSize, createWorker } = checkFields(options, ["size", "createWorker"], "The options");
  const scheduler = new Scheduler(core, {
    size: checkWhole(size, 1, MAX_SIZE, "size"),
    createWorker: createWorker === undefined ? host.createWorker : checkFunction(createWorker, "createWorker"),
    remedy: createWorker === undefined ? host.remedy : OWN_WORKER_REMEDY,
  });
  await scheduler.open();
  return new WorkerPool(map, size, scheduler);
}
