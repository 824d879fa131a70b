import { MAX_RESTARTS } from "../base/work.js";
import type { GridStore } from "./store.js";

/** Tells when edits have set sliced work back by as much as `MAX_RESTARTS` restarts, so that it must end at once. */
export class StarvationGuard {
  readonly #store: GridStore;
  readonly #workOfGrid: number;
  /** The count of edited cells at the first slice. */
  #editedBefore = 0;
  /** The work of all slices so far. */
  spent = 0;

  /** `workOfGrid` is what the whole grid takes, in the unit of `spent`. */
  constructor(store: GridStore, workOfGrid: number) {
    this.#store = store;
    this.#workOfGrid = workOfGrid;
  }

  allowsSlice(): boolean {
    const { edits, nodeCount } = this.#store;
    if (this.spent === 0) this.#editedBefore = edits.cellCount;
    return (
      this.spent < (1 + MAX_RESTARTS) * this.#workOfGrid &&
      edits.cellCount - this.#editedBefore < MAX_RESTARTS * nodeCount
    );
  }
}
