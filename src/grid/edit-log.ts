import type { Shape } from "./shape.js";

/** Going over the whole grid costs about as much as following one edit for every so many cells. */
const CELLS_PER_ENTRY = 32;

export type AreaVisitor = (x: number, y: number, width: number, height: number) => void;

/** The areas of a grid's latest edits. An edit only adds to it, and all that is derived from the grid catches up later. */
export class EditLog {
  readonly #shape: Shape;
  readonly #capacity: number;
  /** A ring of x, y, width and height. */
  readonly #areas: number[] = [];
  /** How many areas have been added in all. */
  count = 0;

  constructor(shape: Shape) {
    this.#shape = shape;
    this.#capacity = 16 + Math.floor((shape.width * shape.height) / CELLS_PER_ENTRY);
  }

  add(first: number, width = 1, height = 1): void {
    const areas = this.#areas;
    const at = 4 * (this.count++ % this.#capacity);
    areas[at] = first % this.#shape.width;
    areas[at + 1] = (first / this.#shape.width) | 0;
    areas[at + 2] = width;
    areas[at + 3] = height;
  }

  /** Whether it still holds all areas since `count` was `since`. */
  reachesBackTo(since: number): boolean {
    return this.count - since <= this.#capacity;
  }

  /** Visits those areas, or else the whole grid. */
  replay(since: number, visit: AreaVisitor): void {
    if (!this.reachesBackTo(since)) return visit(0, 0, this.#shape.width, this.#shape.height);
    for (const areas = this.#areas; since < this.count; since++) {
      const at = 4 * (since % this.#capacity);
      visit(areas[at], areas[at + 1], areas[at + 2], areas[at + 3]);
    }
  }
}
