// Takes a queue's jobs to a pool, and keeps the replies until the next update.
import { checkFunction, checkObject } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { TreeField } from "../search/field.js";
import { RoutePath } from "../search/path.js";
import { DEFAULT_OPTIONS, hasPoints, type PathQuery } from "../search/query.js";
import { isLive } from "./job.js";
import type { Answer } from "./reply.js";
import type { Job } from "./request.js";
import type { QueuePool } from "./types.js";

/** Enough to keep a worker busy for a frame, and few enough that an urgent request does not wait long. */
const JOBS_PER_WORKER = 1024;
/** So many jobs go to a pool even if replies have taken all the time, so that its workers do not fall idle. */
export const FEW_SENT = 64;
/** A reply takes at least a frame, so after edits have overtaken so many, the queue searches by itself. */
const MAX_POOLED_ROUNDS = 2;

export class PoolDispatcher {
  readonly #pool: QueuePool;
  /** The jobs that have come back, oldest first. */
  readonly #returned = new Set<Job>();
  #sentCount = 0;

  constructor(pool: QueuePool, map: unknown) {
    checkFunction(checkObject(pool, "pool").findPath, "pool.findPath");
    if (pool.map !== map) throw new WayfareError("invalid-input", "The pool serves another map");
    this.#pool = pool;
  }

  get hasRoom(): boolean {
    return this.#sentCount < JOBS_PER_WORKER * this.#pool.size;
  }

  /** A pool cannot snap a point to an edge that it is to avoid. */
  serves({ request, trial, restarts }: Job): boolean {
    if (request.fieldKind) return this.#pool.fieldFrom !== undefined && this.#pool.fieldTo !== undefined;
    if (!trial) return restarts === 0;
    return (
      restarts === 0 && trial.rounds < MAX_POOLED_ROUNDS && !(trial.avoided.length > 0 && hasPoints(request.query))
    );
  }

  async #ask({ request: { fieldKind } }: Job, { from, to, options }: PathQuery): Promise<Answer> {
    const pool = this.#pool;
    if (!fieldKind) {
      return {
        route: RoutePath.routeOf(await pool.findPath(from, to, options === DEFAULT_OPTIONS ? undefined : options)),
      };
    }
    const query = { ...options, until: fieldKind.until };
    return {
      tree: TreeField.treeOf(await (fieldKind.reversed ? pool.fieldTo!(to, query) : pool.fieldFrom!(from, query))),
    };
  }

  send(job: Job, query: PathQuery, position: number): void {
    const receive = (answer: Answer): void => {
      // An algorithm that could serve when it was asked for may be unable to after an edit.
      if ((answer.error as WayfareError | undefined)?.code === "unsupported") job.restarts++;
      else job.reply = { answer, position };
      this.#returned.add(job);
    };
    this.#sentCount++;
    this.#ask(job, query).then(receive, (error: Error) => receive({ error }));
  }

  /** The oldest job that has come back and is still wanted. It stays first until it is `done`. */
  peek(): Job | undefined {
    for (const job of this.#returned) {
      if (isLive(job)) return job;
      this.done(job);
    }
    return undefined;
  }

  done(job: Job): void {
    if (this.#returned.delete(job)) this.#sentCount--;
  }
}
