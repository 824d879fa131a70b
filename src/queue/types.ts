import type { MapEntity } from "../records/fields.js";
import type { PathInformation } from "../records/path-information.js";
import type { Ends, Field, FieldQuery, Path, Query } from "../search/types.js";

/** A query, and its turn in the queue. */
export interface RequestQuery extends Query {
  /** Higher goes first, then first come. 0 unless set. */
  priority?: number;
}

/** The query of a field, and its turn in the queue. */
export interface FieldRequestQuery extends FieldQuery {
  /** Higher goes first, then first come. 0 unless set. */
  priority?: number;
}

/** What `requeue` may change. A request for a field has only one of the two ends. */
export interface RequeueChanges {
  from?: Ends;
  to?: Ends;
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
  /** The same for a request that `requestField` made, which has no `path`. */
  readonly field: Field | undefined;
  /** What the search threw, if that is why the request failed. */
  readonly error: Error | undefined;
  /** The path, or `undefined` if the request was released or requeued first. It rejects with `error`. */
  readonly done: Promise<Path | undefined>;
  /** Makes it `Pending` again, with a new `done` and, if given, new ends or a new priority. */
  requeue(changes?: RequeueChanges): void;
  /** Says that the agent has come to `path.nodes[index]`. Edits behind that node no longer make the path obsolete. */
  advance(index: number): void;
  /** Takes it out of the queue for good. */
  release(): void;
}

/** A request for a field. */
export interface FieldRequest extends Omit<PathRequest, "done"> {
  /** The field, or `undefined` if the request was released or requeued first. It rejects with `error`. */
  readonly done: Promise<Field | undefined>;
}

/** What a queue needs of a pool from `wayfare/workers`. */
export interface QueuePool {
  readonly map: unknown;
  readonly size: number;
  /** Answers a query on another thread. */
  findPath(from: Ends, to: Ends, query?: Query): Promise<Path>;
  /** Without these two, the queue works out fields on its own thread. */
  fieldFrom?(sources: Ends, query?: FieldQuery): Promise<Field>;
  /** The counterpart of `fieldFrom`, for the costs to the targets. */
  fieldTo?(targets: Ends, query?: FieldQuery): Promise<Field>;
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

/** For loading a queue. */
export interface QueueLoadOptions {
  /** Pending requests stay pending, and everything goes on as if the queue had never been saved. */
  resume?: boolean;
}

/** How much one `update` may search. Without either limit it answers every request. */
export interface UpdateBudget {
  ms?: number;
  /** A hard limit, and repeatable, for lockstep games. Each request counts for at least 1. */
  expansions?: number;
}
