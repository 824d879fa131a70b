import { checkBoolean, checkChoice, checkFields, checkFunction, checkWhole } from "../base/checks.js";
import { invalid, WayfareError } from "../base/errors.js";
import { frame, unframe } from "../records/envelope.js";
import { checkMapEntity } from "../records/fields.js";
import type { MapCore } from "../search/core.js";
import { checkFieldQuery, checkUntil, FIELD_OPTION_NAMES } from "../search/field-query.js";
import { type AnyMap, coreOf } from "../search/base-map.js";
import { checkBound, checkEnds, checkOptions, OPTION_NAMES, type PathQuery } from "../search/query.js";
import { checkFieldServes } from "../search/tree.js";
import type { Ends } from "../search/types.js";
import type { Subscriber } from "./edit-feed.js";
import { jobOf } from "./job.js";
import { PoolDispatcher } from "./pool-dispatcher.js";
import { type FieldKind, Request, type RequestOwner } from "./request.js";
import { readQueue, writeQueue } from "./save/queue.js";
import { QueueState } from "./state.js";
import { UpdateLoop } from "./update-loop.js";
import type { FieldRequest, FieldRequestQuery, PathQueueOptions, PathRequest, QueueLoadOptions } from "./types.js";
import type { QueueSaveOptions, RequestQuery, RequeueChanges, UpdateBudget } from "./types.js";

const QUEUE_OPTIONS = ["pool", "tolerance", "onChange"];
const REQUEST_OPTIONS = /* @__PURE__ */ OPTION_NAMES.concat("priority");
const FIELD_REQUEST_OPTIONS = /* @__PURE__ */ FIELD_OPTION_NAMES.concat("priority");

function checkPriority(priority: unknown): number {
  if (typeof priority !== "number" || Number.isNaN(priority)) throw invalid("priority", "a number", priority);
  return priority + 0;
}

/** Answers many requests within a budget for each frame, and tells when an edit has made an answer obsolete. */
export class PathQueue implements Iterable<PathRequest>, Disposable {
  readonly #state: QueueState;
  readonly #loop: UpdateLoop;

  readonly #owner: RequestOwner = {
    requeue: (request, changes) => this.#requeue(request, changes),
    advance: (request, index) => this.#advance(request, index),
    release: (request) => this.#release(request),
  };

  /** No `done` may wait for an update that can never come. */
  readonly #subscriber: Subscriber = {
    noticeDisposal: () => this.#state.requests.forEach((request) => request.job && this.#release(request)),
  };

  constructor(map: AnyMap, options: PathQueueOptions = {}) {
    const core = coreOf(map);
    const { pool, tolerance = Infinity, onChange } = checkFields(options, QUEUE_OPTIONS, "PathQueue");
    if (onChange !== undefined) checkFunction(onChange, "onChange");
    const dispatcher = pool === undefined ? undefined : new PoolDispatcher(pool, map);
    this.#state = new QueueState(core, checkBound(tolerance, "tolerance"), this.#subscriber);
    this.#loop = new UpdateLoop(this.#state, dispatcher, onChange as ((request: Request) => void) | undefined);
  }

  /**
   * Loads what `toBytes` saved, for the same map or a copy of it. Requests that were pending are `Obsolete`, ready to
   * requeue, unless `resume` is set. If the map has been edited since, `update` finds the answers that no longer hold.
   */
  static fromBytes(
    map: AnyMap,
    bytes: Uint8Array | ArrayBuffer,
    options: PathQueueOptions & QueueSaveOptions & QueueLoadOptions = {},
  ): PathQueue {
    const names = [...QUEUE_OPTIONS, "mapEntity", "resume"];
    const { mapEntity, resume = false, ...own } = checkFields(options, names, "PathQueue.fromBytes");
    checkMapEntity(mapEntity);
    checkBoolean(resume, "resume");
    const reader = unframe("queue", bytes);
    const queue = new PathQueue(map, own);
    try {
      const loading = { state: queue.#state, owner: queue.#owner, resume };
      for (const job of readQueue(reader, loading, mapEntity)) queue.#loop.enter(job);
      return queue;
    } catch (error) {
      queue.dispose();
      throw error;
    }
  }

  #checkLive(): MapCore {
    const core = this.#state.core.checkLive();
    if (this.#loop.isOver) throw new WayfareError("disposed", "This queue has been disposed");
    return core;
  }

  /** How many requests are `Pending`. */
  get pending(): number {
    return this.#loop.pending;
  }

  /** The request with this id; `undefined` if there is none, or it has been released. */
  get(id: number): PathRequest | undefined {
    if (typeof id !== "number") throw invalid("id", "a number", id);
    return this.#state.requests.get(id) as PathRequest | undefined;
  }

  /** All requests that have not been released, in order of id. */
  [Symbol.iterator](): Iterator<PathRequest> {
    return this.#state.requests.values() as Iterator<PathRequest>;
  }

  #add(query: PathQuery, priority: number, fieldKind?: FieldKind): Request {
    const state = this.#state;
    const request = new Request(this.#owner, state.nextId++, query, priority, fieldKind);
    state.requests.set(request.id, request);
    this.#loop.enter(jobOf(request, state.nextSequence++));
    return request;
  }

  /** Checks a query now, and answers it in a later `update`. The queue holds the request until it is released. */
  request(from: Ends, to: Ends, query?: RequestQuery): PathRequest {
    const { places, engine } = this.#checkLive();
    const options = checkOptions(places, query, REQUEST_OPTIONS);
    const checked: PathQuery = { from: checkEnds(places, from, "from"), to: checkEnds(places, to, "to"), options };
    const { priority = 0 } = query ?? {};
    checkPriority(priority);
    if (options.algorithm !== "auto") engine.plan(checked, false);
    return this.#add(checked, priority) as PathRequest;
  }

  /** As `request`, for the map's `fieldFrom` or `fieldTo`. The answer is the request's `field`. */
  requestField(direction: "from" | "to", ends: Ends, query?: FieldRequestQuery): FieldRequest {
    const { places } = this.#checkLive().withNodes("fields");
    const reversed = checkChoice(direction, ["from", "to"], "The direction") === "to";
    const checked = checkFieldQuery(places, ends, query, reversed, FIELD_REQUEST_OPTIONS);
    checkFieldServes(checked.options, reversed);
    const { priority = 0 } = query ?? {};
    return this.#add(checked, checkPriority(priority), { reversed, until: checkUntil(places, query) }) as FieldRequest;
  }

  #checkHeld({ id }: Request): MapCore {
    const core = this.#checkLive();
    if (!this.#state.requests.has(id)) throw new WayfareError("invalid-input", `Request ${id} has been released`);
    return core;
  }

  #withdraw(request: Request): void {
    this.#loop.leave(request);
    this.#state.tracker.drop(request);
    this.#state.unreported.delete(request);
  }

  #requeue(request: Request, changes: RequeueChanges): void {
    const { places } = this.#checkHeld(request);
    const { fieldKind } = request;
    const ends = !fieldKind ? ["from", "to"] : [fieldKind.reversed ? "to" : "from"];
    const { from, to, priority = request.priority } = checkFields(changes, [...ends, "priority"], "requeue");
    const { query } = request;
    if (from !== undefined) query.from = checkEnds(places, from, "from");
    if (to !== undefined) query.to = checkEnds(places, to, "to");
    checkPriority(priority);
    this.#withdraw(request);
    request.restart(query, priority);
    this.#loop.enter(jobOf(request, this.#state.nextSequence++));
  }

  #advance(request: Request, index: number): void {
    this.#checkHeld(request);
    const { route, id } = request;
    if (!route || route.stepCount < 0)
      throw new WayfareError("invalid-input", `Request ${id} has no path to advance on`);
    checkWhole(index, 0, Math.max(route.nodeCount - 1, 0), "The index of a node of the path");
    const stepsBehind = route.start && route.nodeCount > 0 ? index + 1 : index;
    if (stepsBehind < route.stepsBehind && route.watchedFor) this.#state.tracker.toRecheck.add(request);
    route.stepsBehind = stepsBehind;
  }

  #release(request: Request): void {
    if (!this.#state.requests.delete(request.id)) return;
    this.#withdraw(request);
    if (request.route) this.#state.routes.release(request.route, true);
  }

  /**
   * Finds every path that edits have made illegal, then does all other work while the budget lasts. Call it once a
   * frame. If `onChange` throws, the update finishes all the same, and then throws the first error.
   */
  update(budget: UpdateBudget = {}): void {
    this.#checkLive();
    this.#loop.update(budget);
  }

  /** The requests, their answers and the searches under way in one buffer. The map is saved apart. */
  toBytes(options: QueueSaveOptions = {}): Uint8Array {
    this.#checkLive();
    const { mapEntity } = checkFields(options, ["mapEntity"], "toBytes");
    checkMapEntity(mapEntity);
    this.#state.readFeed();
    return frame("queue", (writer) => writeQueue(writer, this.#state, mapEntity));
  }

  /** Releases every request, frees the searches' memory and stops following the map. Paths stay readable. */
  dispose(): void {
    if (this.#loop.isDisposed) return;
    this.#loop.dispose();
    for (const request of this.#state.requests.values()) this.#loop.leave(request);
    this.#state.dispose();
  }

  /** `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
