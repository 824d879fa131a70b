import type { GridStore } from "./store.js";

/** Work in slices may have to start over so many times. After that it is finished at once. */
export const MAX_RESTARTS = 2;

/** Tells when edits have kept some work in slices from ending for too long. */
export class Patience {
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
