import { SELF, type WithSelf } from "../base/self.js";
import { PathFlags, PathMethod } from "../records/flags.js";
import type { PathInformation } from "../records/path-information.js";
import { TreeField } from "../search/field.js";
import { informationOf, RoutePath } from "../search/path.js";
import type { End, Location, Options, PathQuery } from "../search/query.js";
import type { Field, Path } from "../search/types.js";
import { HeldRoute } from "./held-route.js";
import type { Reply } from "./reply.js";
import type { Trial } from "./trial.js";
import type { RequeueChanges } from "./types.js";

/** One turn of a request in the queue. It is void once it is no longer its request's `job`. */
export interface Job {
  request: Request;
  /** The request's own, at hand for the heap. */
  priority: number;
  /** Counts up, so that the first come is served first. */
  sequence: number;
  /** How often an edit or a `prepare` has made its search start again. */
  restarts: number;
  reply: Reply | undefined;
  /** Set once edits have overtaken an answer. */
  trial: Trial | undefined;
}

/** What a request for a field has beyond its query. */
export interface FieldKind {
  reversed: boolean;
  until: Location[] | undefined;
}

/** The calls that a request passes on to its queue. */
export interface RequestOwner {
  requeue(request: Request, changes: RequeueChanges): void;
  advance(request: Request, index: number): void;
  release(request: Request): void;
}

/** A lone node is held as its id. Every object that a request keeps lengthens the pauses of the garbage collector. */
type HeldEnds = number | readonly End[];

const heldEndsOf = (ends: readonly End[]): HeldEnds =>
  ends.length === 1 && typeof ends[0].at === "number" && ends[0].cost === 0 ? ends[0].at : ends;

const endsOf = (held: HeldEnds): readonly End[] => (typeof held === "number" ? [{ at: held, cost: 0 }] : held);

type Outcome = Path | Field | undefined;

/** A promise, and while it is open the way to settle it. */
interface Done {
  promise: Promise<Outcome>;
  settle?: (outcome: Promise<Outcome>) => void;
}

export class Request {
  readonly id: number;
  readonly info: PathInformation;
  readonly fieldKind: FieldKind | undefined;
  priority: number;
  state: number = PathFlags.Pending;
  error: Error | undefined;
  /** Made when it is first read. */
  declare readonly path: Path | undefined;
  /** Whether that, or `error`, is the outcome of the latest turn. */
  answered = false;

  readonly #owner: RequestOwner;
  #from!: HeldEnds;
  #to!: HeldEnds;
  #options!: Options;
  // These are private so that they stay out of a user's JSON and clones.
  #held: HeldRoute | TreeField | undefined;
  #job: Job | undefined;
  // Many callers never read these, so they are made on demand.
  #path: Path | undefined;
  #done: Done | undefined;
  static #pathAccessor: PropertyDescriptor | undefined;

  constructor(owner: RequestOwner, id: number, query: PathQuery, priority: number, fieldKind?: FieldKind) {
    this.#owner = owner;
    this.id = id;
    this.query = query;
    this.priority = priority;
    this.fieldKind = fieldKind;
    this.info = informationOf(query);
    Object.defineProperty(this, SELF, { value: this });
    Object.defineProperty(this, "path", (Request.#pathAccessor ??= { enumerable: true, get: Request.#readPath }));
  }

  static #readPath(this: WithSelf<Request>): Path | undefined {
    const request = this[SELF];
    return (request.#path ??= request.route && new RoutePath(request.route, request.query));
  }

  /** A new copy on each read. */
  get query(): PathQuery {
    return { from: endsOf(this.#from), to: endsOf(this.#to), options: this.#options };
  }

  set query({ from, to, options }: PathQuery) {
    this.#from = heldEndsOf(from);
    this.#to = heldEndsOf(to);
    this.#options = options;
  }

  /** The last answer. */
  get held(): HeldRoute | TreeField | undefined {
    return this.#held;
  }

  /** Set while it is pending. */
  get job(): Job | undefined {
    return this.#job;
  }

  set job(job: Job | undefined) {
    this.#job = job;
  }

  get route(): HeldRoute | undefined {
    return this.held instanceof HeldRoute ? this.held : undefined;
  }

  get field(): TreeField | undefined {
    return this.held instanceof TreeField ? this.held : undefined;
  }

  #outcome(): Promise<Outcome> {
    if (!this.answered) return Promise.resolve(undefined);
    return this.error ? Promise.reject(this.error) : Promise.resolve(this.field ?? this.path);
  }

  get done(): Promise<Outcome> {
    if (!this.#done) {
      let settle: Done["settle"];
      const promise = this.job ? new Promise<Outcome>((resolve) => (settle = resolve)) : this.#outcome();
      this.#done = { promise, settle };
    }
    return this.#done.promise;
  }

  /** Whether a user may have the path. */
  get hasShownPath(): boolean {
    return this.#path !== undefined;
  }

  /** Takes the answer of the latest turn. */
  hold(answer: HeldRoute | TreeField | undefined, error?: Error): void {
    this.#path = undefined;
    this.#held = answer;
    this.error = error;
    this.answered = true;
    const info = informationOf(this.query, this.route);
    if (this.field) info.methods = PathMethod.Dijkstra;
    this.show(this.route ? info.state : this.field ? PathFlags.Complete : PathFlags.Failed, info);
  }

  /** Ends the turn under way, if any, with what the request holds. */
  endTurn(): void {
    this.job = undefined;
    if (!this.#done?.settle) return;
    this.#done.settle(this.#outcome());
    this.#done.settle = undefined;
  }

  /** Starts another turn, once the last has ended. */
  restart(query: PathQuery, priority: number): void {
    // A path without nodes takes its `origin` and `destination` from the query that it answers.
    if (this.route?.nodeCount === 0) void this.path;
    this.#done = this.error = undefined;
    this.answered = false;
    this.query = query;
    this.priority = priority;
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

  requeue(changes: RequeueChanges = {}): void {
    this.#owner.requeue(this, changes);
  }

  advance(index: number): void {
    this.#owner.advance(this, index);
  }

  release(): void {
    this.#owner.release(this);
  }
}
