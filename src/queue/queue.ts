import { checkFields, checkFunction } from "../base/checks.js";
import { invalid, unsupported, WayfareError } from "../base/errors.js";
import type { Graph } from "../graph/graph.js";
import type { Grid } from "../grid/grid.js";
import { checkMapEntity } from "../records/fields.js";
import { PathFlags } from "../records/flags.js";
import { frame, unframe } from "../records/envelope.js";
import type { MapCore } from "../search/core.js";
import type { Watcher } from "../search/edit.js";
import { coreOf } from "../search/path-map.js";
import { informationOf, RoutePath } from "../search/path.js";
import { checkBound, checkEnds, checkOptions, OPTION_NAMES, type PathQuery } from "../search/query.js";
import type { Ends } from "../search/types.js";
import { Backlog } from "./backlog.js";
import { Budget } from "./budget.js";
import { InvalidationTracker } from "./invalidation.js";
import { PoolDispatcher } from "./pool-dispatcher.js";
import { type Answer, type RequestOwner, isLive, type Job, Request } from "./request.js";
import { Runner } from "./runner.js";
import { readQueue, type SavedRequest, writeQueue } from "./save.js";
import type { PathQueueOptions, PathRequest, QueueSaveOptions, RequestQuery, UpdateBudget } from "./types.js";

const QUEUE_OPTIONS = ["pool", "tolerance", "onChange"];

/** Answers many requests within a budget for each frame, and tells when an edit has made an answer obsolete. */
export class PathQueue implements Iterable<PathRequest> {
  readonly #core: MapCore;
  readonly #onChange: PathQueueOptions["onChange"];
  readonly #requestOptions = [...OPTION_NAMES, "priority"];
  readonly #requests = new Map<number, Request>();
  readonly #backlog = new Backlog();
  readonly #budget = new Budget();
  readonly #runner: Runner;
  readonly #dispatcher: PoolDispatcher | undefined;
  readonly #tracker: InvalidationTracker;
  #nextId = 1;
  #nextSequence = 0;
  #pending = 0;
  /** During an update: what `onChange` has thrown, and, once searching has begun, the jobs that it has made. */
  #update: { errors: unknown[]; late?: Job[] } | undefined;

  readonly #owner: RequestOwner = {
    requeue: (request, ends) => {
      const core = this.#core.checkLive();
      const { from, to } = checkFields(ends, ["from", "to"], "requeue");
      if (!this.#requests.has(request.id))
        throw new WayfareError("invalid-input", `Request ${request.id} has been released`);
      const query = { ...request.query };
      if (from !== undefined) query.from = checkEnds(core.places, from, "from");
      if (to !== undefined) query.to = checkEnds(core.places, to, "to");
      this.#withdraw(request);
      request.restart(query);
      this.#enter(request);
    },
    release: (request) => {
      if (this.#requests.delete(request.id)) this.#withdraw(request);
    },
  };

  /** No `done` may wait for an update that can never come. */
  readonly #watcher: Watcher = {
    noticeDisposal: () => this.#requests.forEach((request) => request.job && this.#owner.release(request)),
  };

  constructor(map: Graph | Grid, options: PathQueueOptions = {}) {
    const core = (this.#core = coreOf(map));
    const { pool, tolerance = Infinity, onChange } = checkFields(options, QUEUE_OPTIONS, "PathQueue");
    this.#onChange = onChange === undefined ? undefined : checkFunction(onChange, "onChange");
    this.#dispatcher = pool === undefined ? undefined : new PoolDispatcher(pool, map);
    this.#runner = new Runner(core);
    this.#tracker = new InvalidationTracker(core, checkBound(tolerance, "tolerance"));
    core.watch(this.#watcher);
  }

  /**
   * Loads what `toBytes` saved, for the same map or a copy of it. Requests that were pending are `Obsolete`, ready to
   * requeue. If the map has been edited since, the first `update` finds the answers that no longer hold.
   */
  static fromBytes(
    map: Graph | Grid,
    bytes: Uint8Array | ArrayBuffer,
    options: PathQueueOptions & QueueSaveOptions = {},
  ): PathQueue {
    const { mapEntity, ...own } = checkFields(options, [...QUEUE_OPTIONS, "mapEntity"], "PathQueue.fromBytes");
    checkMapEntity(mapEntity);
    const { nextId, requests } = readQueue(unframe("queue", bytes), coreOf(map), mapEntity);
    const queue = new PathQueue(map, own);
    queue.#nextId = nextId;
    for (const saved of requests) queue.#restore(saved);
    queue.#tracker.recheckAll();
    return queue;
  }

  /** How many requests are `Pending`. */
  get pending(): number {
    return this.#pending;
  }

  /** The request with this id; `undefined` if there is none, or it has been released. */
  get(id: number): PathRequest | undefined {
    if (typeof id !== "number") throw invalid("id", "a number", id);
    return this.#requests.get(id);
  }

  /** All requests that have not been released, in order of id. */
  [Symbol.iterator](): Iterator<PathRequest> {
    return this.#requests.values();
  }

  /** Checks a query now, and answers it in a later `update`. The queue holds the request until it is released. */
  request(from: Ends, to: Ends, query?: RequestQuery): PathRequest {
    const core = this.#core.checkLive();
    const options = checkOptions(core.places, query, this.#requestOptions);
    const checked: PathQuery = {
      from: checkEnds(core.places, from, "from"),
      to: checkEnds(core.places, to, "to"),
      options,
    };
    const priority = query?.priority === undefined ? 0 : query.priority;
    if (typeof priority !== "number" || Number.isNaN(priority)) throw invalid("priority", "a number", priority);
    if (options.algorithm !== "auto") core.engine.plan(checked, false);
    const request = new Request(this.#owner, this.#nextId++, checked, priority);
    this.#requests.set(request.id, request);
    this.#enter(request);
    return request;
  }

  /**
   * Finds every answer that edits have made obsolete, then searches while the budget lasts. Call it once a frame.
   * If `onChange` throws, the update finishes all the same, and then throws the first error.
   */
  update(budget: UpdateBudget = {}): void {
    this.#core.checkLive();
    if (this.#update) throw new WayfareError("invalid-input", "update cannot be called from onChange");
    this.#budget.start(budget);
    if (this.#dispatcher && budget.expansions !== undefined)
      throw unsupported("A queue with a pool cannot count expansions; give it { ms }");
    const update: { errors: unknown[]; late?: Job[] } = (this.#update = { errors: [] });
    try {
      const obsolete = this.#tracker.collectObsolete();
      for (const request of obsolete) request.show(PathFlags.Obsolete);
      for (const request of obsolete)
        if (request.state === PathFlags.Obsolete && this.#requests.has(request.id)) this.#tell(request);
      update.late = [];
      if (this.#dispatcher) this.#exchange(this.#dispatcher, this.#budget);
      else this.#search(this.#budget);
    } finally {
      this.#update = undefined;
      for (const job of update.late ?? []) this.#backlog.push(job, this.#pending);
    }
    if (update.errors.length > 0) throw update.errors[0];
  }

  /** The requests, their queries and their finished paths in one buffer. The map is saved apart. */
  toBytes(options: QueueSaveOptions = {}): Uint8Array {
    const core = this.#core.checkLive();
    const { mapEntity } = checkFields(options, ["mapEntity"], "toBytes");
    checkMapEntity(mapEntity);
    const requests = Array.from(this.#requests.values(), (request): SavedRequest => {
      const { id, priority, state, query, route } = request;
      const overtaken = state === PathFlags.Failed && this.#tracker.isFailureOvertaken(request);
      return { id, priority, state, overtaken, query, route };
    });
    return frame("queue", (writer) => writeQueue(writer, core, { nextId: this.#nextId, requests }, mapEntity));
  }

  #restore({ id, priority, state, overtaken, query, route }: SavedRequest): void {
    const request = new Request(this.#owner, id, query, priority);
    this.#requests.set(id, request);
    request.path = route && new RoutePath(route, query);
    request.answered = state !== PathFlags.Pending;
    if (request.answered) request.show(state, informationOf(query, route));
    else request.show(PathFlags.Obsolete);
    if (state === PathFlags.Complete || state === PathFlags.Failed) this.#tracker.hold(request, route, overtaken);
  }

  #enter(request: Request): void {
    const job = (request.job = { request, priority: request.priority, sequence: this.#nextSequence++, retries: 0 });
    this.#pending++;
    // A request made from `onChange` waits for the next update, or this one might never end.
    if (this.#update?.late) this.#update.late.push(job);
    else this.#backlog.push(job, this.#pending);
  }

  #withdraw(request: Request): void {
    if (request.job) this.#pending--;
    request.endTurn();
    this.#tracker.drop(request);
  }

  #tell(request: Request): void {
    try {
      this.#onChange?.(request);
    } catch (error) {
      this.#update!.errors.push(error);
    }
  }

  #settle({ request }: Job, answer: Answer | undefined): void {
    if (!answer) return;
    const { route, error } = answer;
    const path = route && new RoutePath(route, request.query);
    request.path = path;
    request.error = error;
    request.answered = true;
    request.show(path?.info.state ?? PathFlags.Failed, path?.info);
    request.endTurn();
    this.#pending--;
    this.#tracker.hold(request, route);
    this.#tell(request);
  }

  /** `onChange` may even dispose of the map. */
  #mayGoOn(budget: Budget): boolean {
    return budget.remains && !this.#core.arena.disposed;
  }

  #search(budget: Budget): void {
    const runner = this.#runner;
    for (const job of runner.interrupted()) {
      if (isLive(job) && !this.#core.arena.disposed) this.#settle(job, runner.advance(job, budget));
    }
    for (let job; this.#mayGoOn(budget) && (job = this.#backlog.peek());)
      this.#settle(job, runner.advance(job, budget));
  }

  #exchange(dispatcher: PoolDispatcher, budget: Budget): void {
    const core = this.#core;
    const hasTime = this.#mayGoOn(budget);
    for (const { job, revision, answer } of hasTime ? dispatcher.replies() : []) {
      if (!isLive(job)) continue;
      const { route, error } = answer;
      const stale = route
        ? this.#tracker.isOvertaken(job.request.query, route, revision)
        : (error as WayfareError).code === "unsupported";
      if (!stale) this.#settle(job, answer);
      else if (route && job.retries++ === 0) dispatcher.send(job, core.revision);
      else this.#settle(job, this.#runner.advance(job, budget, true));
      budget.spend(0);
      if (!this.#mayGoOn(budget)) break;
    }
    // Sending is quick, and the workers must not fall idle because replies took the time.
    for (
      let job;
      hasTime && !core.arena.disposed && dispatcher.hasRoom && (job = this.#backlog.peek());
      this.#backlog.pop()
    ) {
      dispatcher.send(job, core.revision);
    }
  }
}
