import type { ByteReader } from "../records/bytes.js";
import type { ShortestPathTree } from "../search/tree.js";
import type { Task } from "./protocol.js";

/** A task, and the caller who waits for it. */
export interface Job {
  task: Task;
  /** How many workers have died with it. */
  deaths: number;
  /** Reads all that the worker wrote for the task. A field's job removes its own tree, the first of `trees`. */
  accept(reader: ByteReader, trees: ShortestPathTree[]): void;
  reject(error: unknown): void;
}

/** The jobs that no worker has, oldest first. */
export class Backlog {
  #jobs: Job[] = [];
  #first = 0;

  get length(): number {
    return this.#jobs.length - this.#first;
  }

  add(job: Job): void {
    this.#jobs.push(job);
  }

  putBack(jobs: Job[]): void {
    this.#jobs = jobs.concat(this.take(Infinity));
  }

  take(count: number): Job[] {
    const taken = this.#jobs.slice(this.#first, this.#first + count);
    this.#first += taken.length;
    if (this.#first >= this.length) {
      this.#jobs = this.#jobs.slice(this.#first);
      this.#first = 0;
    }
    return taken;
  }
}
