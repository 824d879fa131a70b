// One worker as its pool sees it: whether it has started, and the batches that it owes.
import { stamp } from "../kernel/generated/stamp.js";
import { ByteReader } from "../saves/bytes.js";
import type { Job } from "./backlog.js";
import { type Link, link } from "./link.js";
import { type Order, readRefusal, type Reply } from "./protocol.js";
import type { PoolWorker } from "./types.js";

const START_SECONDS = 30;

export interface Overseer {
  started(): void;
  /** The member has room for another batch. */
  freed(): void;
  /** Called at most once, and never from within a call to the member. */
  died(member: Member, cause: unknown): void;
}

export class Member {
  ready = false;
  /** Sent and not yet answered, oldest first. */
  readonly batches: Job[][] = [];
  readonly #worker: PoolWorker;
  readonly #link: Link;
  readonly #overseer: Overseer;
  readonly #startTimer: ReturnType<typeof setTimeout>;
  /** Set once nothing more may be sent or believed. */
  #cutOff = false;
  #ended = false;

  constructor(worker: PoolWorker, bytes: Uint8Array, overseer: Overseer) {
    this.#worker = worker;
    this.#overseer = overseer;
    this.#link = link(worker, { reply: (reply) => this.#receive(reply), died: (cause) => this.#die(cause) });
    const silence = `The worker did not answer within ${START_SECONDS} seconds`;
    this.#startTimer = setTimeout(() => this.#die(new Error(silence)), START_SECONDS * 1000);
    this.send({ type: "start", stamp, bytes });
  }

  send(order: Order): void {
    if (this.#cutOff) return;
    try {
      this.#worker.postMessage(order);
    } catch (cause) {
      this.#cutOff = true;
      queueMicrotask(() => this.#die(cause));
    }
  }

  assign(batch: Job[]): void {
    if (this.batches.push(batch) === 1) this.#link.hold(true);
    this.send({ type: "batch", tasks: batch.map((job) => job.task) });
  }

  async end(): Promise<void> {
    this.#ended = this.#cutOff = true;
    clearTimeout(this.#startTimer);
    await this.#link.end();
  }

  #receive(reply: Reply | undefined): void {
    if (this.#cutOff) return;
    if (reply?.type === "ready") {
      this.ready = true;
      clearTimeout(this.#startTimer);
      this.#overseer.started();
    } else if (reply?.type === "answers") {
      // The worker gets more to do before this thread spends time on what it did.
      const batch = this.batches.shift() ?? [];
      this.#overseer.freed();
      const reader = new ByteReader(reply.bytes);
      for (const job of batch) {
        const refusal = readRefusal(reader);
        if (refusal) job.reject(refusal);
        else job.accept(reader);
      }
    }
    if (this.ready && !this.#ended && this.batches.length === 0) this.#link.hold(false);
  }

  #die(cause: unknown): void {
    if (this.#ended) return;
    void this.end();
    this.#overseer.died(this, cause);
  }
}
