import type { Shape } from "./shape.js";

/** Going over the whole grid costs about as much as following one edit for every so many cells. */
const CELLS_PER_ENTRY = 32;
/** Areas with so many cells together are replayed on any grid. */
const SMALL_WORK = 256;
const FIELDS = 5;

export type AreaVisitor = (x: number, y: number, width: number, height: number) => void;

/**
 * The areas of a grid's latest edits. An edit only adds to it, and all that is derived from the grid catches up later.
 */
export class EditLog {
  readonly #shape: Shape;
  readonly #capacity: number;
  /** A ring of x, y, width, height, and the cells in all earlier areas. */
  readonly #areas: number[] = [];
  /** How many areas have been added in all, and how many cells those have. */
  count = 0;
  cellCount = 0;

  constructor(shape: Shape) {
    this.#shape = shape;
    this.#capacity = 16 + Math.floor((shape.width * shape.height) / CELLS_PER_ENTRY);
  }

  add(first: number, width = 1, height = 1): void {
    const areas = this.#areas;
    const at = FIELDS * (this.count++ % this.#capacity);
    areas[at] = first % this.#shape.width;
    areas[at + 1] = (first / this.#shape.width) | 0;
    areas[at + 2] = width;
    areas[at + 3] = height;
    areas[at + 4] = this.cellCount;
    this.cellCount += width * height;
  }

  /** About how many of a unit's positions the areas since `count` was `since` touch; Infinity if it lacks some. */
  cellsSince(since: number, unitSize: number): number {
    const count = this.count - since;
    if (count === 0 || count > this.#capacity) return count === 0 ? 0 : Infinity;
    return this.cellCount - this.#areas[FIELDS * (since % this.#capacity) + 4] + count * (2 * unitSize) ** 2;
  }

  /** Whether that is quicker than going over the whole grid. */
  isWorthReplaying(since: number, unitSize = 1): boolean {
    return this.cellsSince(since, unitSize) <= SMALL_WORK + this.#shape.width * this.#shape.height;
  }

  /** Visits those areas, or else the whole grid. */
  replay(since: number, visit: AreaVisitor, unitSize = 1): void {
    if (!this.isWorthReplaying(since, unitSize)) return visit(0, 0, this.#shape.width, this.#shape.height);
    for (; since < this.count; since++) this.visit(since, visit);
  }

  /** Visits the area that was added when `count` was `index`. It must still be held. */
  visit(index: number, visit: AreaVisitor): void {
    const areas = this.#areas;
    const at = FIELDS * (index % this.#capacity);
    visit(areas[at], areas[at + 1], areas[at + 2], areas[at + 3]);
  }
}
