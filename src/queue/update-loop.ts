// What an update does, and the jobs that wait for one.
import { unsupported, WayfareError } from "../base/errors.js";
import { PathFlags } from "../records/flags.js";
import { Backlog } from "./backlog.js";
import { Budget } from "./budget.js";
import { deliver, deliverEarlier, type Delivery, discardPacked } from "./delivery.js";
import { isLive, queryOf } from "./job.js";
import { FEW_SENT, type PoolDispatcher } from "./pool-dispatcher.js";
import type { Job, Request } from "./request.js";
import type { QueueState } from "./state.js";
import type { UpdateBudget } from "./types.js";

export class UpdateLoop {
  pending = 0;
  isDisposed = false;
  readonly #state: QueueState;
  readonly #dispatcher: PoolDispatcher | undefined;
  readonly #onChange: ((request: Request) => void) | undefined;
  readonly #budget = new Budget();
  /** The jobs for this thread, and for the pool. */
  readonly #own = new Backlog();
  readonly #pooled = new Backlog();
  /** During an update: what `onChange` has thrown, and, once searching has begun, the jobs that it has made. */
  #update: { errors: unknown[]; late?: Job[] } | undefined;

  constructor(state: QueueState, dispatcher?: PoolDispatcher, onChange?: (request: Request) => void) {
    this.#state = state;
    this.#dispatcher = dispatcher;
    this.#onChange = onChange;
  }

  /** `onChange` may dispose of the queue or of the map. */
  get isOver(): boolean {
    return this.isDisposed || this.#state.core.arena.disposed;
  }

  dispose(): void {
    this.isDisposed = true;
    for (const backlog of [this.#own, this.#pooled]) backlog.clear();
  }

  #enqueue(job: Job): void {
    (this.#dispatcher?.serves(job) ? this.#pooled : this.#own).push(job, this.pending);
  }

  enter(job: Job): void {
    job.request.job = job;
    this.pending++;
    // A request made from `onChange` waits for the next update, or this one might never end.
    if (this.#update?.late) this.#update.late.push(job);
    else this.#enqueue(job);
  }

  /** Ends a request's turn, if it has one. */
  leave(request: Request): void {
    const { job } = request;
    if (!job) return;
    this.pending--;
    this.#state.runner.drop(job);
    discardPacked(job);
    request.endTurn();
  }

  #notify(request: Request): void {
    try {
      this.#onChange?.(request);
    } catch (error) {
      this.#update!.errors.push(error);
    }
    // It may have edited the map.
    this.#state.readFeed();
  }

  readonly #notifyRisen = (request: Request): boolean => {
    this.#state.tracker.makeObsolete(request);
    this.#notify(request);
    return !this.isOver;
  };

  #notifyObsolete(): void {
    const { tracker, requests, unreported } = this.#state;
    const obsolete = [...unreported, ...tracker.collectObsolete()];
    unreported.clear();
    for (const request of obsolete)
      if (request.state === PathFlags.Obsolete && requests.has(request.id) && !this.isOver) this.#notify(request);
  }

  #settle(request: Request, { held, error, position }: Delivery): void {
    if (request.route) this.#state.routes.release(request.route, request.hasShownPath);
    request.hold(held, error);
    this.leave(request);
    this.#state.tracker.watch(request, position);
    this.#notify(request);
  }

  #deliver(job: Job): void {
    const { core, routes } = this.#state;
    const delivery = deliver(job, core, routes, this.#budget);
    if (delivery) this.#settle(job.request, delivery);
    this.#budget.hasTime();
  }

  #search(): void {
    const budget = this.#budget;
    for (let job; budget.remains && !this.isOver && (job = this.#own.peek());) {
      const earlier = !job.reply && deliverEarlier(job, budget);
      if (earlier) {
        this.#settle(job.request, earlier);
        budget.spend(1);
        continue;
      }
      if (!job.reply) this.#state.runner.work(job, budget);
      if (job.reply) this.#deliver(job);
    }
  }

  #exchange(dispatcher: PoolDispatcher): void {
    const { core, routes } = this.#state;
    const budget = this.#budget;
    if (!budget.remains) return;
    for (let job; budget.remains && !this.isOver && (job = dispatcher.peek());) {
      if (job.reply) this.#deliver(job);
      if (isLive(job) && job.reply) break;
      dispatcher.done(job);
      if (isLive(job)) this.#enqueue(job);
    }
    for (let job, count = 0; !this.isOver && dispatcher.hasRoom && (job = this.#pooled.peek()); count++) {
      if (count >= FEW_SENT && !budget.hasTime()) break;
      this.#pooled.pop();
      dispatcher.send(job, queryOf(job, core), routes.history.position);
    }
  }

  #run(late: Job[]): void {
    const { tracker, upkeep } = this.#state;
    const budget = this.#budget;
    this.#state.readFeed();
    this.#notifyObsolete();
    if (!this.isOver) tracker.tolerance.runFirst(budget, upkeep.isAwaited && this.pending > 0, this.#notifyRisen);
    this.#update!.late = late;
    if (this.#dispatcher) this.#exchange(this.#dispatcher);
    else if (!this.isOver) upkeep.pay(budget);
    this.#search();
    if (!this.isOver) tracker.tolerance.runLast(budget, this.#notifyRisen);
    if (!this.isOver) upkeep.finish(budget, !this.#dispatcher);
  }

  update(budget: UpdateBudget): void {
    if (this.#update) throw new WayfareError("invalid-input", "update cannot be called from onChange");
    this.#budget.start(budget);
    if (this.#dispatcher && budget.expansions !== undefined)
      throw unsupported("A queue with a pool cannot count expansions; give it { ms }");
    const errors: unknown[] = [];
    const late: Job[] = [];
    this.#update = { errors };
    try {
      this.#run(late);
    } finally {
      this.#update = undefined;
      for (const job of late) this.#enqueue(job);
    }
    if (errors.length > 0) throw errors[0];
  }
}
