// One worker as its pool sees it: whether it has started, and the batches that it owes.
import { stamp } from "../kernel/generated/stamp.js";
import { ByteReader } from "../records/bytes.js";
import { readRefusal } from "../search/saved-refusal.js";
import type { Job } from "./backlog.js";
import { type Channel, openChannel } from "./channel.js";
import type { Command, Reply } from "./protocol.js";
import type { PoolWorker } from "./types.js";

const START_SECONDS = 30;

export interface WorkerListener {
  started(): void;
  /** The worker has room for another batch. */
  freed(): void;
  /** Called at most once, and never from within a call to the handle. */
  died(handle: WorkerHandle, cause: unknown): void;
}

export class WorkerHandle {
  ready = false;
  /** Sent and not yet answered, oldest first. */
  readonly batches: Job[][] = [];
  readonly #worker: PoolWorker;
  readonly #channel: Channel;
  readonly #listener: WorkerListener;
  #startTimer: ReturnType<typeof setTimeout> | undefined;
  /** Set once nothing more may be sent or believed. */
  #cutOff = false;
  #ended = false;

  constructor(worker: PoolWorker, bytes: Uint8Array, listener: WorkerListener) {
    this.#worker = worker;
    this.#listener = listener;
    this.#channel = openChannel(worker, { reply: (reply) => this.#receive(reply), died: (cause) => this.#die(cause) });
    this.#awaitStart(START_SECONDS);
    this.send({ type: "start", stamp, bytes });
  }

  /** Counts a second at a time, so that time for which this thread was blocked is not held against the worker. */
  #awaitStart(seconds: number): void {
    if (seconds === 0) this.#die(new Error(`The worker did not answer within ${START_SECONDS} seconds`));
    else this.#startTimer = setTimeout(() => this.#awaitStart(seconds - 1), 1000);
  }

  send(command: Command): void {
    if (this.#cutOff) return;
    try {
      this.#worker.postMessage(command);
    } catch (cause) {
      this.#cutOff = true;
      queueMicrotask(() => this.#die(cause));
    }
  }

  assign(batch: Job[]): void {
    if (this.batches.push(batch) === 1) this.#channel.hold(true);
    this.send({ type: "batch", tasks: batch.map((job) => job.task) });
  }

  async end(): Promise<void> {
    this.#ended = this.#cutOff = true;
    clearTimeout(this.#startTimer);
    await this.#channel.end();
  }

  #receive(reply: Reply | undefined): void {
    if (this.#cutOff) return;
    if (reply?.type === "loading") {
      clearTimeout(this.#startTimer);
    } else if (reply?.type === "ready") {
      this.ready = true;
      clearTimeout(this.#startTimer);
      this.#listener.started();
    } else if (reply?.type === "answers") {
      // The worker gets more to do before this thread spends time on what it did.
      const batch = this.batches.shift() ?? [];
      this.#listener.freed();
      const reader = new ByteReader(reply.bytes);
      for (const job of batch) {
        const refusal = readRefusal(reader);
        if (refusal) job.reject(refusal);
        else job.accept(reader, reply.trees);
      }
    }
    if (this.ready && !this.#ended && this.batches.length === 0) this.#channel.hold(false);
  }

  #die(cause: unknown): void {
    if (this.#ended) return;
    void this.end();
    this.#listener.died(this, cause);
  }
}
