import type { End, Location } from "../search/query.js";
import { SharedValues } from "./shared-values.js";

export const NO_GOAL = -1;

/**
 * Where agents are sent. A goal is a number: the id of its ends, or below `NO_GOAL` a node. A million agents may each
 * have their own, so a lone place is held without its list.
 */
export class Goals {
  readonly #ends = new SharedValues<Location | readonly End[]>();
  readonly #areMatched: boolean;

  /** If they `areMatched`, each has an id, and equal ends have the same. */
  constructor(areMatched: boolean) {
    this.#areMatched = areMatched;
  }

  /** Holds a goal once. */
  obtain(ends: readonly End[]): number {
    const held = ends.length === 1 && ends[0].cost === 0 ? ends[0].at : ends;
    if (this.#areMatched) return this.#ends.obtain(held, JSON.stringify(held));
    return typeof held === "number" ? NO_GOAL - 1 - held : this.#ends.obtain(held);
  }

  hold(goal: number): number {
    return goal < 0 ? goal : this.#ends.hold(goal);
  }

  release(goal: number): void {
    if (goal >= 0) this.#ends.release(goal);
  }

  endsOf(goal: number): readonly End[] {
    if (goal === NO_GOAL) return [];
    const held = goal < 0 ? NO_GOAL - 1 - goal : this.#ends.at(goal);
    return Array.isArray(held) ? held : [{ at: held as Location, cost: 0 }];
  }
}
