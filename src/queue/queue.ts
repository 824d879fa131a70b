import { checkFields, checkFunction } from "../base/checks.js";
import { invalid, unsupported, WayfareError } from "../base/errors.js";
import type { Graph } from "../graph/graph.js";
import type { Grid } from "../grid/grid.js";
import { checkMapEntity } from "../records/fields.js";
import { PathFlags } from "../records/flags.js";
import { seal, unseal } from "../saves/envelope.js";
import type { MapCore } from "../search/core.js";
import type { Watcher } from "../search/edit.js";
import { coreOf } from "../search/path-map.js";
import { informationOf, RoutePath } from "../search/path.js";
import { checkBound, checkEnds, checkQuery, OPTION_NAMES, type Question } from "../search/question.js";
import type { Ends } from "../search/types.js";
import { Backlog } from "./backlog.js";
import { Budget } from "./budget.js";
import { Courier } from "./courier.js";
import { Ledger } from "./ledger.js";
import { type Answer, type Desk, isLive, type Job, Request } from "./request.js";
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
  readonly #runner: Runner;
  readonly #courier: Courier | undefined;
  readonly #ledger: Ledger;
  #nextId = 1;
  #nextSequence = 0;
  #pending = 0;
  /** During an update: what `onChange` has thrown, and, once searching has begun, the jobs that it has made. */
  #frame: { errors: unknown[]; late?: Job[] } | undefined;

  readonly #desk: Desk = {
    requeue: (request, ends) => {
      const core = this.#core.checkLive();
      const { from, to } = checkFields(ends, ["from", "to"], "requeue");
      if (!this.#requests.has(request.id))
        throw new WayfareError("invalid-input", `Request ${request.id} has been released`);
      const question = { ...request.question };
      if (from !== undefined) question.from = checkEnds(core, from, "from");
      if (to !== undefined) question.to = checkEnds(core, to, "to");
      this.#withdraw(request);
      request.restart(question);
      this.#enter(request);
    },
    release: (request) => {
      if (this.#requests.delete(request.id)) this.#withdraw(request);
    },
  };

  /** No `done` may wait for an update that can never come. */
  readonly #watcher: Watcher = {
    noticeDisposal: () => this.#requests.forEach((request) => request.job && this.#desk.release(request)),
  };

  constructor(map: Graph | Grid, options: PathQueueOptions = {}) {
    const core = (this.#core = coreOf(map));
    const { pool, tolerance = Infinity, onChange } = checkFields(options, QUEUE_OPTIONS, "PathQueue");
    this.#onChange = onChange === undefined ? undefined : checkFunction(onChange, "onChange");
    this.#courier = pool === undefined ? undefined : new Courier(pool, map);
    this.#runner = new Runner(core);
    this.#ledger = new Ledger(core, checkBound(tolerance, "tolerance"));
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
    const { nextId, requests } = readQueue(unseal("queue", bytes), coreOf(map), mapEntity);
    const queue = new PathQueue(map, own);
    queue.#nextId = nextId;
    for (const saved of requests) queue.#restore(saved);
    queue.#ledger.doubtAll();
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

  /** Checks a question now, and answers it in a later `update`. The queue holds the request until it is released. */
  request(from: Ends, to: Ends, query?: RequestQuery): PathRequest {
    const core = this.#core.checkLive();
    const options = checkQuery(core, query, this.#requestOptions);
    const question: Question = { from: checkEnds(core, from, "from"), to: checkEnds(core, to, "to"), options };
    const priority = query?.priority === undefined ? 0 : query.priority;
    if (typeof priority !== "number" || Number.isNaN(priority)) throw invalid("priority", "a number", priority);
    if (options.algorithm !== "auto") core.choose(question, false);
    const request = new Request(this.#desk, this.#nextId++, question, priority);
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
    const left = new Budget(budget);
    if (this.#courier && budget.expansions !== undefined)
      throw unsupported("A queue with a pool cannot count expansions; give it { ms }");
    if (this.#frame) throw new WayfareError("invalid-input", "update cannot be called from onChange");
    const frame: { errors: unknown[]; late?: Job[] } = (this.#frame = { errors: [] });
    try {
      const obsolete = this.#ledger.sweep();
      for (const request of obsolete) request.show(PathFlags.Obsolete);
      for (const request of obsolete)
        if (request.state === PathFlags.Obsolete && this.#requests.has(request.id)) this.#tell(request);
      frame.late = [];
      if (this.#courier) this.#exchange(this.#courier, left);
      else this.#search(left);
    } finally {
      this.#frame = undefined;
      for (const job of frame.late ?? []) this.#backlog.push(job, this.#pending);
    }
    if (frame.errors.length > 0) throw frame.errors[0];
  }

  /** The requests, their queries and their finished paths in one buffer. The map is saved apart. */
  toBytes(options: QueueSaveOptions = {}): Uint8Array {
    const core = this.#core.checkLive();
    const { mapEntity } = checkFields(options, ["mapEntity"], "toBytes");
    checkMapEntity(mapEntity);
    const requests = Array.from(this.#requests.values(), (request): SavedRequest => {
      const { id, priority, state, question, path } = request;
      const overtaken = state === PathFlags.Failed && this.#ledger.isFailureOvertaken(request);
      return { id, priority, state, overtaken, question, route: RoutePath.partsOf(path)?.route };
    });
    return seal("queue", (writer) => writeQueue(writer, core, { nextId: this.#nextId, requests }, mapEntity));
  }

  #restore({ id, priority, state, overtaken, question, route }: SavedRequest): void {
    const request = new Request(this.#desk, id, question, priority);
    this.#requests.set(id, request);
    request.path = route && new RoutePath(route, question, this.#core.atlas);
    request.answered = state !== PathFlags.Pending;
    if (request.answered) request.show(state, informationOf(question, route));
    else request.show(PathFlags.Obsolete);
    if (state === PathFlags.Complete || state === PathFlags.Failed) this.#ledger.hold(request, route, overtaken);
  }

  #enter(request: Request): void {
    const job = (request.job = { request, sequence: this.#nextSequence++, retries: 0 });
    this.#pending++;
    // A request that answers an answer waits for the next update, or this one might never end.
    if (this.#frame?.late) this.#frame.late.push(job);
    else this.#backlog.push(job, this.#pending);
  }

  #withdraw(request: Request): void {
    if (request.job) this.#pending--;
    request.endTurn();
    this.#ledger.drop(request);
  }

  #tell(request: Request): void {
    try {
      this.#onChange?.(request);
    } catch (error) {
      this.#frame!.errors.push(error);
    }
  }

  #settle({ request }: Job, answer: Answer | undefined): void {
    if (!answer) return;
    const { route, error } = answer;
    const path = route && new RoutePath(route, request.question, this.#core.atlas);
    request.path = path;
    request.error = error;
    request.answered = true;
    request.show(path?.info.state ?? PathFlags.Failed, path?.info);
    request.endTurn();
    this.#pending--;
    this.#ledger.hold(request, route);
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

  #exchange(courier: Courier, budget: Budget): void {
    const core = this.#core;
    const hasTime = this.#mayGoOn(budget);
    for (const { job, revision, answer } of hasTime ? courier.replies() : []) {
      if (!isLive(job)) continue;
      const { route, error } = answer;
      const stale = route
        ? this.#ledger.isOvertaken(job.request.question, route, revision)
        : (error as WayfareError).code === "unsupported";
      if (!stale) this.#settle(job, answer);
      else if (route && job.retries++ === 0) courier.send(job, core.revision);
      else this.#settle(job, this.#runner.advance(job, budget, true));
      budget.spend(0);
      if (!this.#mayGoOn(budget)) break;
    }
    // Sending is quick, and the workers must not fall idle because replies took the time.
    for (
      let job;
      hasTime && !core.arena.disposed && courier.hasRoom && (job = this.#backlog.peek());
      this.#backlog.pop()
    ) {
      courier.send(job, core.revision);
    }
  }
}
