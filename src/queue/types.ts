import type { MapEntity } from "../records/fields.js";
import type { PathInformation } from "../records/path-information.js";
import type { Ends, Path, Query } from "../search/types.js";

/** A query, and its turn in the queue. */
export interface RequestQuery extends Query {
  /** Higher goes first, then first come. 0 unless set. */
  priority?: number;
}

/** A query in a `PathQueue`. Its state is `Pending`, then `Complete` or `Failed`, then perhaps `Obsolete`. */
export interface PathRequest {
  /** Unique in its queue, and kept by a save. */
  readonly id: number;
  /** One live record, whose `state` is the request's. */
  readonly info: PathInformation;
  /** The last answer. It stays readable until a new one replaces it. */
  readonly path: Path | undefined;
  /** What the search threw, if that is why the request failed. */
  readonly error: Error | undefined;
  /** The path, or `undefined` if the request was released or requeued first. It rejects with `error`. */
  readonly done: Promise<Path | undefined>;
  /** Makes it `Pending` again, with a new `done` and, if given, new ends. */
  requeue(ends?: { from?: Ends; to?: Ends }): void;
  /** Takes it out of the queue for good. */
  release(): void;
}

/** What a queue needs of a pool from `wayfare/workers`. */
export interface QueuePool {
  readonly map: unknown;
  readonly size: number;
  /** Answers a query on another thread. */
  findPath(from: Ends, to: Ends, query?: Query): Promise<Path>;
}

/** The options of `new PathQueue`. A save does not keep them. */
export interface PathQueueOptions {
  /** Searches run in this pool's workers. It must serve the same map. */
  pool?: QueuePool;
  /** A path also turns `Obsolete` once it is more expensive by more than this share: 0.2 for a fifth. */
  tolerance?: number;
  /** Called inside `update` for each request whose state has changed. */
  onChange?: (request: PathRequest) => void;
}

/** For saving and loading a queue. */
export interface QueueSaveOptions {
  /** Renumbers the `origin` and `destination` ids that requests were given. */
  mapEntity?: MapEntity;
}

/** How much one `update` may search. Without either limit it answers every request. */
export interface UpdateBudget {
  ms?: number;
  /** Repeatable, for lockstep games. Each request counts for at least 1. */
  expansions?: number;
}
