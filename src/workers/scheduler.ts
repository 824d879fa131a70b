// Shares jobs among workers, keeps their copies of the map in step, and replaces those that die.
import { lackOfMemory, WayfareError } from "../base/errors.js";
import type { MapCore } from "../search/core.js";
import type { Edit, Watcher } from "../search/edit.js";
import { Backlog, type Job } from "./backlog.js";
import { WorkerHandle, type WorkerListener } from "./handle.js";
import type { Change } from "./protocol.js";
import type { PoolWorker } from "./types.js";

const MAX_BATCH = 256;
/** Batches shrink with the backlog, so that all workers finish together. */
const SHARES_PER_WORKER = 4;
/** A worker has its next batch at hand while the last one's answers travel. */
const BATCHES_IN_FLIGHT = 2;
/** For a job, and for starting a worker. */
const MAX_TRIES = 3;

export interface SchedulerOptions {
  size: number;
  createWorker(): PoolWorker;
  /** What to do if workers cannot start. */
  remedy: string;
}

export class Scheduler implements Watcher, WorkerListener {
  readonly #core: MapCore;
  readonly #options: SchedulerOptions;
  readonly #backlog = new Backlog();
  #workers: WorkerHandle[] = [];
  /** Not yet sent. All are older than every job in the backlog. */
  #changes: Change[] = [];
  #scheduled = false;
  #failedStarts = 0;
  #startFailure: WayfareError | undefined;
  #opening: { resolve(): void; reject(error: unknown): void } | undefined;
  #closed: { reason: unknown; ended: Promise<unknown> } | undefined;

  constructor(core: MapCore, options: SchedulerOptions) {
    this.#core = core;
    this.#options = options;
  }

  /** Resolves once every worker has the map. */
  open(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#opening = { resolve, reject };
      this.#core.watch(this);
      this.#spawn();
    });
  }

  checkOpen(): void {
    if (this.#isClosed()) throw this.#closed!.reason;
  }

  add(job: Job): void {
    this.checkOpen();
    this.#backlog.add(job);
    this.#spawn();
    this.#schedule();
  }

  async close(reason: unknown): Promise<void> {
    if (!this.#closed) {
      const workers = this.#workers.splice(0);
      this.#closed = { reason, ended: Promise.all(workers.map((worker) => worker.end())) };
      this.#core.unwatch(this);
      this.#changes = [];
      this.#opening?.reject(reason);
      this.#backlog.putBack(workers.flatMap((worker) => worker.batches.flat()));
      this.#rejectBacklog(reason);
    }
    await this.#closed.ended;
  }

  notice({ call, args }: Edit): void {
    // The jobs that came before the edit must reach the workers before it.
    if (this.#backlog.length > 0) this.#dispatch(true);
    if (call === "reload") this.#changes = [[call, [this.#core.toBytes("worker")]]];
    else this.#changes.push([call, args]);
    this.#schedule();
  }

  started(): void {
    this.#failedStarts = 0;
    this.#dispatch();
    if (!this.#workers.every((worker) => worker.ready)) return;
    this.#opening?.resolve();
    this.#opening = undefined;
  }

  freed(): void {
    this.#dispatch();
  }

  died(worker: WorkerHandle, cause: unknown): void {
    this.#workers = this.#workers.filter((other) => other !== worker);
    const jobs = worker.batches.flat();
    if (worker.ready) for (const job of jobs) job.deaths++;
    const message = `${MAX_TRIES} workers died with this request; the last said: ${String(cause)}`;
    const error = new WayfareError("limit", message, { cause });
    for (const job of jobs) if (job.deaths >= MAX_TRIES) job.reject(error);
    this.#backlog.putBack(jobs.filter((job) => job.deaths < MAX_TRIES));
    if (!worker.ready || this.#opening) this.#noteFailedStart(cause);
    else this.#failedStarts = 0;
    // An idle pool waits for its next job, so that workers which die at once are not replaced for ever.
    if (this.#backlog.length > 0) this.#spawn();
    this.#dispatch();
  }

  /** Closes the pool if its map has been disposed. */
  #isClosed(): boolean {
    if (this.#core.arena.disposed) void this.close(new WayfareError("disposed", "This pool's map has been disposed"));
    return this.#closed !== undefined;
  }

  #rejectBacklog(reason: unknown): void {
    for (const job of this.#backlog.take(Infinity)) job.reject(reason);
  }

  #noteFailedStart(cause: unknown): void {
    const message = `A worker could not start (${String(cause)}). ${this.#options.remedy}`;
    this.#startFailure = lackOfMemory("A worker", cause) ?? new WayfareError("unsupported", message, { cause });
    this.#failedStarts++;
    if (this.#opening) void this.close(this.#startFailure);
  }

  /** Fills the empty places with workers that get the map as it is now. With no worker to be had, the backlog fails. */
  #spawn(): void {
    const { size, createWorker } = this.#options;
    let bytes: Uint8Array | undefined;
    while (this.#workers.length < size && this.#failedStarts < MAX_TRIES && !this.#isClosed()) {
      this.#sendChanges();
      try {
        bytes ??= this.#core.toBytes("worker");
        this.#workers.push(new WorkerHandle(createWorker(), bytes, this));
      } catch (cause) {
        this.#noteFailedStart(cause);
      }
    }
    if (this.#workers.length > 0) return;
    this.#failedStarts = 0;
    this.#rejectBacklog(this.#startFailure);
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      this.#dispatch();
    });
  }

  #sendChanges(): void {
    if (this.#changes.length === 0) return;
    const changes = this.#changes.splice(0);
    for (const worker of this.#workers) worker.send({ type: "edit", changes });
  }

  /** Hands out batches to the workers that have room; or, with `all`, until none is left. */
  #dispatch(all = false): void {
    if (this.#isClosed()) return;
    this.#sendChanges();
    const takers = all ? this.#workers : this.#workers.filter((worker) => worker.ready);
    while (this.#backlog.length > 0 && takers.length > 0) {
      const worker = takers.reduce((best, other) => (other.batches.length < best.batches.length ? other : best));
      if (!all && worker.batches.length >= BATCHES_IN_FLIGHT) return;
      const share = Math.ceil(this.#backlog.length / (SHARES_PER_WORKER * this.#options.size));
      worker.assign(this.#backlog.take(Math.min(share, MAX_BATCH)));
    }
  }
}
