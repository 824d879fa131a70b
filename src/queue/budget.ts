import { checkFields } from "../base/checks.js";
import { checkBound, checkBudget } from "../search/query.js";
import type { UpdateBudget } from "./types.js";

/** Expansions between two looks at the clock. */
const TIMED_SLICE = 128;
const LIMITS = ["ms", "expansions"];

/**
 * What is left of the current update's budget. A queue keeps one, since V8 drops its optimized code for a class
 * whenever the last instance is collected.
 */
export class Budget {
  expansions = Infinity;
  #deadline = Infinity;
  /** However little time is left, some work is done, unless there was none to begin with. */
  #remains = false;

  start(budget: UpdateBudget): void {
    const { ms = Infinity, expansions = Infinity } = checkFields(budget, LIMITS, "The budget");
    const now = checkBound(ms, "ms") < Infinity ? performance.now() : 0;
    this.expansions = checkBudget(expansions, "expansions");
    this.#deadline = now + ms;
    this.#remains = ms > 0 && expansions > 0;
  }

  get remains(): boolean {
    return this.#remains;
  }

  get isTimed(): boolean {
    return this.#deadline < Infinity;
  }

  /** The time at which half of what is left now will have passed. */
  get halfTime(): number {
    return (performance.now() + this.#deadline) / 2;
  }

  /** How many expansions may run before `spend` is next called. */
  get slice(): number {
    return this.isTimed ? Math.min(this.expansions, TIMED_SLICE) : this.expansions;
  }

  spend(expansions: number): void {
    this.expansions -= expansions;
    this.#remains &&= this.expansions > 0;
    this.hasTime();
  }

  /** Looks at the clock. Unlike `remains`, this leaves the expansions aside. */
  hasTime(): boolean {
    const hasTime = !this.isTimed || performance.now() < this.#deadline;
    this.#remains &&= hasTime;
    return hasTime;
  }

  /** Does slices of some work until one returns true. Returns false if the time runs out first. */
  repeat(doSlice: () => boolean): boolean {
    while (!doSlice()) if (!this.hasTime()) return false;
    return true;
  }
}
