import { PathFlags } from "../records/flags.js";
import type { PathInformation } from "../records/path-information.js";
import { informationOf, RoutePath } from "../search/path.js";
import type { PathQuery } from "../search/query.js";
import type { Route } from "../search/route.js";
import type { Ends, Path } from "../search/types.js";
import type { IndexedPath } from "./path-index.js";
import type { PathRequest } from "./types.js";

/** One turn of a request in the queue. It is void once it is no longer its request's `job`. */
export interface Job {
  request: Request;
  /** The request's own, at hand for the heap. */
  priority: number;
  /** Counts up, so that the first come is served first. */
  sequence: number;
  /** How often an edit has spoiled a pool's reply. */
  retries: number;
}

export const isLive = (job: Job): boolean => job.request.job === job;

/** What a search came to. */
export type Answer = { route: Route; error?: undefined } | { route?: undefined; error: Error };

/** The calls that a request passes on to its queue. */
export interface RequestOwner {
  requeue(request: Request, ends: { from?: Ends; to?: Ends }): void;
  release(request: Request): void;
}

export class Request implements PathRequest {
  readonly id: number;
  readonly priority: number;
  readonly info: PathInformation;
  query: PathQuery;
  state: number = PathFlags.Pending;
  path: Path | undefined;
  error: Error | undefined;
  /** Set while it is pending. */
  job: Job | undefined;
  /** Set while edits are checked against its path. */
  indexed: IndexedPath<Request> | undefined;

  readonly #owner: RequestOwner;
  /** Most callers never read `done`, so it is made on demand. */
  #done: Promise<Path | undefined> | undefined;
  #settle: ((outcome: Promise<Path | undefined>) => void) | undefined;
  /** Whether `path` or `error` is the outcome of the latest turn. */
  answered = false;

  constructor(owner: RequestOwner, id: number, query: PathQuery, priority: number) {
    this.#owner = owner;
    this.id = id;
    this.query = query;
    this.priority = priority;
    this.info = informationOf(query);
  }

  get route(): Route | undefined {
    return RoutePath.routeOf(this.path);
  }

  #outcome(): Promise<Path | undefined> {
    if (!this.answered) return Promise.resolve(undefined);
    return this.error ? Promise.reject(this.error) : Promise.resolve(this.path);
  }

  get done(): Promise<Path | undefined> {
    return (this.#done ??= this.job ? new Promise((resolve) => (this.#settle = resolve)) : this.#outcome());
  }

  /** Ends the turn under way, if any, with what the request holds. */
  endTurn(): void {
    this.job = undefined;
    this.#settle?.(this.#outcome());
    this.#settle = undefined;
  }

  /** Starts another turn, once the last has ended. */
  restart(query: PathQuery): void {
    this.#done = this.error = undefined;
    this.answered = false;
    this.query = query;
    this.show(PathFlags.Pending, informationOf(query));
  }

  /** Sets the state, and takes the rest of the record from `info`. */
  show(state: number, info = this.info): void {
    const own = this.info;
    own.origin = info.origin;
    own.destination = info.destination;
    own.distance = info.distance;
    own.duration = info.duration;
    own.totalCost = info.totalCost;
    own.methods = info.methods;
    own.state = this.state = state;
  }

  requeue(ends: { from?: Ends; to?: Ends } = {}): void {
    this.#owner.requeue(this, ends);
  }

  release(): void {
    this.#owner.release(this);
  }
}
