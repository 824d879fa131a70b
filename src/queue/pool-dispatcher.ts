// Takes a queue's jobs to a pool, and keeps the replies until the next update.
import { checkFunction, checkObject } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { RoutePath } from "../search/path.js";
import { DEFAULT_OPTIONS } from "../search/query.js";
import type { Answer, Job } from "./request.js";
import type { QueuePool } from "./types.js";

/** Enough to keep a worker busy for a frame, and few enough that an urgent request does not wait long. */
const JOBS_PER_WORKER = 1024;

export interface Reply {
  job: Job;
  /** The map's revision when the job was sent. */
  revision: number;
  answer: Answer;
}

export class PoolDispatcher {
  readonly #pool: QueuePool;
  readonly #replies = new Set<Reply>();
  #sentCount = 0;

  constructor(pool: QueuePool, map: unknown) {
    checkFunction(checkObject(pool, "pool").findPath, "pool.findPath");
    if (pool.map !== map) throw new WayfareError("invalid-input", "The pool serves another map than the queue");
    this.#pool = pool;
  }

  get hasRoom(): boolean {
    return this.#sentCount < JOBS_PER_WORKER * this.#pool.size;
  }

  send(job: Job, revision: number): void {
    const { from, to, options } = job.request.query;
    const receive = (answer: Answer): void => void this.#replies.add({ job, revision, answer });
    this.#sentCount++;
    this.#pool.findPath(from, to, options === DEFAULT_OPTIONS ? undefined : options).then(
      (path) => receive({ route: RoutePath.routeOf(path)! }),
      (error: Error) => receive({ error }),
    );
  }

  /** The replies that have come, oldest first. Each is handed out once. */
  *replies(): Generator<Reply> {
    for (const reply of this.#replies) {
      this.#replies.delete(reply);
      this.#sentCount--;
      yield reply;
    }
  }
}
