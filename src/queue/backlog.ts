import { isLive } from "./job.js";
import type { Job } from "./request.js";

function precedes(a: Job, b: Job): boolean {
  return a.priority === b.priority ? a.sequence < b.sequence : a.priority > b.priority;
}

/** The jobs that wait, in a binary heap. Void ones are dropped when they come up, or when they are most of it. */
export class Backlog {
  #heap: Job[] = [];

  /** `liveCount` is at least the number of jobs in here that are not void. */
  push(job: Job, liveCount: number): void {
    // A sorted list is a heap.
    if (this.#heap.length > 2 * liveCount + 64)
      this.#heap = this.#heap.filter(isLive).sort((a, b) => (precedes(a, b) ? -1 : 1));
    const heap = this.#heap;
    let slot = heap.length;
    for (; slot > 0 && precedes(job, heap[(slot - 1) >> 1]); slot = (slot - 1) >> 1) heap[slot] = heap[(slot - 1) >> 1];
    heap[slot] = job;
  }

  /** The job that goes first. */
  peek(): Job | undefined {
    while (this.#heap.length > 0 && !isLive(this.#heap[0])) this.pop();
    return this.#heap[0];
  }

  clear(): void {
    this.#heap = [];
  }

  pop(): void {
    const heap = this.#heap;
    const last = heap.pop()!;
    if (heap.length === 0) return;
    let slot = 0;
    for (let child = 1; child < heap.length; slot = child, child = 2 * slot + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
      if (precedes(last, heap[child])) break;
      heap[slot] = heap[child];
    }
    heap[slot] = last;
  }
}
