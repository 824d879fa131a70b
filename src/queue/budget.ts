import { checkFields } from "../base/checks.js";
import { checkBound, checkBudget } from "../search/query.js";
import type { UpdateBudget } from "./types.js";

/** Expansions between two looks at the clock. */
const TIMED_SLICE = 128;

/**
 * What is left of the current update's budget. A queue keeps one, since V8 drops its optimized code for a class
 * whenever the last instance is collected.
 */
export class Budget {
  #ms = Infinity;
  #deadline = Infinity;
  #expansions = Infinity;
  /** However little time is left, some work is done, unless there was none to begin with. */
  #remains = false;

  start(budget: UpdateBudget): void {
    const { ms = Infinity, expansions = Infinity } = checkFields(budget, ["ms", "expansions"], "The budget");
    this.#ms = checkBound(ms, "ms");
    this.#deadline = ms < Infinity ? performance.now() + ms : Infinity;
    this.#expansions = checkBudget(expansions, "expansions");
    this.#remains = ms > 0 && expansions > 0;
  }

  get remains(): boolean {
    return this.#remains;
  }

  get isTimed(): boolean {
    return this.#deadline < Infinity;
  }

  /** How many expansions may run before `spend` is next called. */
  get slice(): number {
    return this.isTimed ? Math.min(this.#expansions, TIMED_SLICE) : this.#expansions;
  }

  endIfHalfSpent(): void {
    this.#remains &&= !this.isTimed || performance.now() < this.#deadline - this.#ms / 2;
  }

  spend(expansions: number): void {
    this.#expansions -= expansions;
    this.#remains &&= this.#expansions > 0 && (!this.isTimed || performance.now() < this.#deadline);
  }
}
