// Runs a queue's searches on this thread, and keeps those that are paused.
//
// The kernel is always one expansion ahead of what has been paid for, so a search is over once its whole count is paid.
// That holds too for a query that cannot pause, and for one whose answer a save has worked out ahead.
import { WayfareError } from "../base/errors.js";
import { MAX_RESTARTS } from "../base/work.js";
import type { MapCore } from "../search/core.js";
import type { PathQuery } from "../search/query.js";
import { type PathSearcher, type Searcher, Without } from "../search/searcher.js";
import { TreeGrower } from "../search/tree.js";
import type { Budget } from "./budget.js";
import type { EditHistory } from "./history.js";
import { queryOf } from "./job.js";
import type { Answer } from "./reply.js";
import type { Job } from "./request.js";
import { STEPS_AT_ONCE } from "./packing.js";
import type { Upkeep } from "./upkeep.js";

/** Each paused search holds a state array. With more priorities in play than this, the lowest loses its progress. */
export const MAX_PAUSED = 3;

/** A search that has begun. */
export interface PausedSearch {
  job: Job;
  /** The map's position in the history when it began. */
  position: number;
  without: Without;
  paid: number;
  /** Once the kernel has ended: all that is to be paid, and the answer unless the search must start again. */
  outcome?: { price: number; answer: Answer | undefined };
}

interface RunningSearch extends PausedSearch {
  searcher?: PathSearcher;
  grower?: TreeGrower;
  isFrozen?: boolean;
}

/** Returns what `work` does, or the error that it refuses with. */
function refusalOr<Result>(work: () => Result): Result | WayfareError {
  try {
    return work();
  } catch (error) {
    if (error instanceof WayfareError) return error;
    throw error;
  }
}

export class Runner {
  readonly #core: MapCore;
  readonly #history: EditHistory;
  readonly #upkeep: Upkeep;
  readonly #toFreeze: Set<{ freeze(): void }>;
  readonly #searchers: PathSearcher[] = [];
  #tasks: RunningSearch[] = [];

  constructor(core: MapCore, history: EditHistory, upkeep: Upkeep, toFreeze: Set<{ freeze(): void }>) {
    this.#core = core;
    this.#history = history;
    this.#upkeep = upkeep;
    this.#toFreeze = toFreeze;
  }

  /** Ends a job's search, if it has one. */
  drop(job: Job): void {
    const index = this.#tasks.findIndex((task) => task.job === job);
    if (index >= 0) this.#tasks.splice(index, 1);
  }

  #restartIf(must: (task: RunningSearch) => boolean): void {
    const tasks = this.#tasks;
    for (let i = tasks.length - 1; i >= 0; i--) if (must(tasks[i])) tasks.splice(i, 1)[0].job.restarts++;
  }

  /** Returns false if the search must start again. Without memory for its snapshot, it fails in the end. */
  #freeze(task: RunningSearch): boolean {
    const frozen = refusalOr(() => task.searcher!.freeze());
    if (!(frozen instanceof Error)) return (task.isFrozen = frozen);
    if (task.job.restarts >= MAX_RESTARTS) task.outcome = { price: task.paid + 1, answer: { error: frozen } };
    return task.outcome !== undefined;
  }

  /** Comes before an edit. A search goes on over the map as it is, if it can. */
  freeze(): void {
    this.#restartIf((task) => !task.outcome && !task.isFrozen && !this.#freeze(task));
  }

  /**
   * Comes after `prepare`, which may have freed what a search reads. An outcome goes too, which a save may have made.
   */
  dropPrepared(): void {
    this.#restartIf(({ without, job }) => !job.request.fieldKind && !(without & Without.Speedups));
  }

  #idleSearcher(): PathSearcher {
    const tasks = this.#tasks;
    if (tasks.length === MAX_PAUSED) this.drop(tasks.reduce((a, b) => (b.job.priority < a.job.priority ? b : a)).job);
    let searcher = this.#searchers.find((each) => tasks.every((task) => task.searcher !== each));
    if (!searcher) {
      this.#searchers.push((searcher = this.#core.createSearcher()));
      searcher.arena.disposeAfter(this);
    }
    return searcher;
  }

  /** An algorithm that could serve when it was asked for may be unable to after an edit. */
  #startPath({ searcher, without }: RunningSearch, query: PathQuery, mayPause: boolean): boolean {
    const started = refusalOr(() => searcher!.start(query, "path", without, mayPause));
    if (typeof started === "boolean") return started;
    if (started.code !== "unsupported") throw started;
    return searcher!.start({ ...query, options: { ...query.options, algorithm: "auto" } }, "path", without, mayPause);
  }

  /** Sets a task's search up, in slices if there is a time limit. Returns false if the time runs out first. */
  #start(task: RunningSearch, budget?: Budget): boolean {
    const { engine } = this.#core;
    const { fieldKind: field } = task.job.request;
    const query = queryOf(task.job, this.#core);
    const searcher = (task.searcher = this.#idleSearcher());
    if (!budget?.isTimed && !(task.without & Without.Connectivity) && !field) engine.connectivity.refresh?.(true);
    if (field)
      task.grower = new TreeGrower(
        searcher as Searcher,
        query,
        field.reversed,
        field.until,
        this.#core.withNodes("fields").places,
      );
    else if (!budget?.isTimed) this.#startPath(task, query, false);
    else if (!budget.repeat(() => this.#startPath(task, query, true))) return false;
    return !budget?.isTimed || budget.repeat(() => searcher.clearSome());
  }

  #keep(task: RunningSearch): RunningSearch {
    this.#tasks.push(task);
    this.#toFreeze.add(this);
    return task;
  }

  /** `undefined` if the time runs out first. */
  #begin(job: Job, budget: Budget): RunningSearch | undefined {
    const { query, fieldKind: field } = job.request;
    // The places of `until` snap as ends do.
    const placed = field?.until
      ? { ...query, to: [...query.to, ...field.until.map((at) => ({ at, cost: 0 }))] }
      : query;
    if (budget.isTimed && !budget.repeat(() => this.#core.engine.catchUp(placed))) return undefined;
    let without = field ? Without.Nothing : this.#upkeep.allow(query.options, budget);
    if (without === undefined) return undefined;
    // Such a search can always be frozen.
    if (job.restarts >= MAX_RESTARTS) without |= Without.Speedups;
    const task: RunningSearch = { job, position: this.#history.position, without, paid: 0 };
    if (!this.#start(task, budget)) return undefined;
    return this.#keep(task);
  }

  /** Lets the kernel go on until it has expanded `stopAt` in all. Returns that count. */
  #run(task: RunningSearch, stopAt: number, budget?: Budget): number {
    if (task.outcome) return task.outcome.price;
    const { searcher, grower } = task;
    const search = grower ?? searcher!;
    searcher!.pausesToExtract = budget?.isTimed ?? false;
    const answer = refusalOr((): Answer | undefined | false => {
      if (!search.run(Math.max(stopAt - search.expanded, 0))) return false;
      if (grower) return { tree: grower.tree() };
      // A route that is paid for, and that no edit puts in doubt, is packed before anything else happens.
      const isGivenNow =
        budget && search.expanded - task.paid <= budget.expansions && !task.isFrozen && !task.job.trial;
      return searcher!.isAbandoned ? undefined : { route: searcher!.route(isGivenNow ? STEPS_AT_ONCE : 0) };
    });
    if (answer === false) return search.expanded;
    task.outcome = {
      price: Math.max(search.expanded, 1),
      answer: answer instanceof Error ? { error: answer } : answer,
    };
    return task.outcome.price;
  }

  /** Works on a job while the budget lasts. Once its search is over, the job has a reply, or must start again. */
  work(job: Job, budget: Budget): void {
    const task = this.#tasks.find((each) => each.job === job) ?? refusalOr(() => this.#begin(job, budget));
    if (!task) return;
    if (task instanceof Error) {
      job.reply = { answer: { error: task }, position: this.#history.position };
      return budget.spend(1);
    }
    do {
      const due = this.#run(task, task.paid + budget.slice + 1, budget) - task.paid;
      const paid = Math.max(Math.min(due, budget.expansions), 0);
      task.paid += paid;
      budget.spend(paid);
      if (!task.outcome || paid < due) continue;
      const { answer, price } = task.outcome;
      if (answer) job.reply = { answer, position: task.position };
      else job.restarts++;
      if (answer?.route && answer.route.status !== "found") this.#upkeep.failedExpansions += price;
      return this.drop(job);
    } while (budget.remains);
  }

  /** The map that a frozen search sees is in no save, so such a search is first run to its end. */
  tasksToSave(): readonly PausedSearch[] {
    for (const task of this.#tasks) if (task.isFrozen) this.#run(task, Infinity);
    return this.#tasks;
  }

  /** A search without an outcome is run again up to where it was. */
  resume(task: RunningSearch): void {
    if (!task.outcome && refusalOr(() => this.#start(task)) !== true) return;
    this.#run(task, task.paid + 1);
    this.#keep(task);
  }

  dispose(): void {
    this.#toFreeze.delete(this);
    this.#tasks = [];
    for (const searcher of this.#searchers.splice(0)) searcher.arena.dispose();
  }
}
