import type { AreaVisitor, EditLog } from "./edit-log.js";
import type { Shape } from "./shape.js";
import { StarvationGuard } from "./starvation.js";
import type { GridStore } from "./store.js";

/** The areas of a grid where some derived data is out of date: at first all of it, then those that are edited. */
export class StaleAreas {
  readonly #edits: EditLog;
  readonly #shape: Shape;
  readonly #side: number;
  readonly #unitSize: number;
  /** Counts in cells. */
  readonly #guard: StarvationGuard;
  /** The first entry of the edit log that it has not begun. */
  #next = -Infinity;
  /** The area that it has begun, without its right and bottom sides, and the corner of its next piece. */
  #left = 0;
  #right = 0;
  #bottom = 0;
  #x = 0;
  #y = 0;

  /** A slice is about as much work as a square with this `side`. */
  constructor(store: GridStore, side: number, unitSize = 1) {
    const { edits, shape } = store;
    this.#edits = edits;
    this.#shape = shape;
    this.#side = side = Math.max(side, 2 * unitSize);
    this.#unitSize = unitSize;
    const pieceCount = Math.ceil(shape.width / side) * Math.ceil(shape.height / side);
    this.#guard = new StarvationGuard(store, pieceCount * this.#workOf(side, side));
  }

  get isEmpty(): boolean {
    return this.#next === this.#edits.count && this.#y >= this.#bottom;
  }

  /** Whether all of the grid is still to come. */
  get isWhole(): boolean {
    return !this.#edits.isWorthReplaying(this.#next, this.#unitSize);
  }

  addAll(): void {
    this.#next = -Infinity;
    this.#bottom = 0;
  }

  clear(): void {
    this.#next = this.#edits.count;
    this.#bottom = this.#guard.spent = 0;
  }

  /** Visits all that is left. */
  finish(visit: AreaVisitor): true {
    if (this.#y < this.#bottom && !this.isWhole) {
      const below = Math.min(this.#y + this.#side, this.#bottom);
      visit(this.#x, this.#y, this.#right - this.#x, below - this.#y);
      if (below < this.#bottom) visit(this.#left, below, this.#right - this.#left, this.#bottom - below);
    }
    this.#edits.replay(this.#next, visit, this.#unitSize);
    this.clear();
    return true;
  }

  readonly #begin: AreaVisitor = (x, y, width, height) => {
    this.#left = this.#x = x;
    this.#y = y;
    this.#right = x + width;
    this.#bottom = y + height;
  };

  #beginNext(): void {
    if (!this.isWhole) return this.#edits.visit(this.#next++, this.#begin);
    this.#begin(0, 0, this.#shape.width, this.#shape.height);
    this.#next = this.#edits.count;
  }

  #workOf(width: number, height: number): number {
    const margin = 2 * this.#unitSize + 2;
    return (width + margin) * (height + margin);
  }

  /** Visits a few pieces. Returns true once none is left. */
  slice(visit: AreaVisitor): boolean {
    const side = this.#side;
    const guard = this.#guard;
    if (!guard.allowsSlice()) return this.finish(visit);
    for (const end = guard.spent + (side * side) / 2; !this.isEmpty;) {
      if (guard.spent >= end) return false;
      if (this.#y >= this.#bottom) this.#beginNext();
      const width = Math.min(side, this.#right - this.#x);
      const height = Math.min(side, this.#bottom - this.#y);
      visit(this.#x, this.#y, width, height);
      guard.spent += this.#workOf(width, height);
      if ((this.#x += width) < this.#right) continue;
      this.#x = this.#left;
      this.#y += height;
    }
    guard.spent = 0;
    return true;
  }
}
