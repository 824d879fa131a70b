import { Tally } from "../base/tally.js";
import type { GridStruct } from "../kernel/generated/bindings.js";
import { HALF_TURN, hasDirection } from "./directions.js";

/** One-way steps are counted for each run of so many cells. */
const RUN = 8;

/** Keeps a grid's barred steps, and knows where a step is barred in one direction only. */
export class BarredSteps {
  readonly #grid: GridStruct;
  readonly #oneWayRuns = new Tally();

  constructor(grid: GridStruct) {
    this.#grid = grid;
  }

  get count(): number {
    return this.#grid.barredCount;
  }

  get hasOneWay(): boolean {
    return this.#oneWayRuns.size > 0;
  }

  has(cell: number, direction: number): boolean {
    const { barred } = this.#grid;
    return barred.exists && hasDirection(barred.view[cell], direction);
  }

  #isOneWay(cell: number, direction: number): boolean {
    return this.has(cell, direction) !== this.has(cell + this.#grid.offsets.view[direction], direction ^ HALF_TURN);
  }

  toggle(cell: number, direction: number): void {
    const { barred, offsets, width, height } = this.#grid;
    barred.reserve(width * height, 0).view[cell] ^= 1 << direction;
    this.#grid.barredCount += this.has(cell, direction) ? 1 : -1;
    const lower = direction < HALF_TURN ? cell : cell + offsets.view[direction];
    this.#oneWayRuns.add(Math.floor(lower / RUN), this.#isOneWay(cell, direction) ? 1 : -1);
  }

  /** Each pair of neighbours that has a one-way step, as the first cell and the direction to the other. */
  *oneWaySteps(): Generator<[cell: number, direction: number]> {
    for (const run of this.#oneWayRuns.keys()) {
      for (let cell = run * RUN; cell < (run + 1) * RUN; cell++) {
        for (let direction = 0; direction < HALF_TURN; direction++) {
          if (this.#isOneWay(cell, direction)) yield [cell, direction];
        }
      }
    }
  }
}
