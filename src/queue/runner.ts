// Runs a queue's searches on this thread, and keeps those that are paused.
import { WayfareError } from "../base/errors.js";
import type { MapCore } from "../search/core.js";
import type { PathQuery } from "../search/query.js";
import { Searcher } from "../search/searcher.js";
import type { Budget } from "./budget.js";
import { type Answer, isLive, type Job } from "./request.js";

/** Each paused search holds a state array. With more priorities in play than this, the lowest loses its progress. */
const MAX_PAUSED = 3;

interface Slot {
  searcher: Searcher;
  job: Job | undefined;
  /** The map's revision when the job's search started. */
  revision: number;
}

const isBusy = ({ job }: Slot): boolean => job !== undefined && isLive(job);

export class Runner {
  readonly #core: MapCore;
  readonly #slots: Slot[] = [];

  constructor(core: MapCore) {
    this.#core = core;
  }

  #freeSlot(): Slot {
    const slots = this.#slots;
    let slot = slots.find((candidate) => !isBusy(candidate));
    if (!slot && slots.length < MAX_PAUSED) {
      slots.push((slot = { searcher: new Searcher(this.#core), job: undefined, revision: 0 }));
      slot.searcher.arena.disposeAfter(this);
    }
    slot ??= slots.reduce((a, b) => (b.job!.priority < a.job!.priority ? b : a));
    slot.job = undefined;
    return slot;
  }

  /** The jobs whose paused searches an edit has overtaken. */
  interrupted(): Job[] {
    const slots = this.#slots.filter((slot) => isBusy(slot) && slot.revision !== this.#core.revision);
    return slots.map(({ job }) => job!).sort((a, b) => b.priority - a.priority);
  }

  /** An algorithm that could serve when it was asked for may be unable to after an edit. */
  #start(searcher: Searcher, query: PathQuery): void {
    try {
      searcher.start(query, "path");
    } catch (error) {
      if (!(error instanceof WayfareError) || error.code !== "unsupported") throw error;
      searcher.start({ ...query, options: { ...query.options, algorithm: "auto" } }, "path");
    }
  }

  #advance(job: Job, budget: Budget, toTheEnd: boolean): Answer | undefined {
    const { revision } = this.#core;
    const slot = this.#slots.find((candidate) => candidate.job === job) ?? this.#freeSlot();
    const { searcher } = slot;
    if (slot.job === job) {
      toTheEnd ||= slot.revision !== revision;
    } else if (budget.isTimed && !toTheEnd) {
      // Clearing up after a long search can take longer than a frame has to spare.
      while (!searcher.clearSome()) {
        budget.spend(0);
        if (!budget.remains) return undefined;
      }
    }
    if (slot.job !== job || slot.revision !== revision) this.#start(searcher, job.request.query);
    slot.job = job;
    slot.revision = revision;

    searcher.space.search.pausesToExtract = budget.isTimed && !toTheEnd;
    do {
      const before = searcher.expanded;
      const done = searcher.run(toTheEnd ? Infinity : budget.slice);
      budget.spend(done && searcher.expanded === 0 ? 1 : searcher.expanded - before);
      if (done) return { route: searcher.route() };
      // Extracting and indexing a long path cannot pause, so they wait for a frame that has most of its time left.
      if (searcher.hasEnded) budget.endIfHalfSpent();
    } while (budget.remains);
    return undefined;
  }

  /**
   * Works on a job while the budget lasts, and returns its answer if it gets that far. A search that an edit has
   * interrupted starts again and runs to its end, so that edits in every frame starve nobody.
   */
  advance(job: Job, budget: Budget, toTheEnd = false): Answer | undefined {
    try {
      return this.#advance(job, budget, toTheEnd);
    } catch (error) {
      if (error instanceof WayfareError) return { error };
      throw error;
    }
  }
}
