import { Grid, type Path } from "wayfare";
import { gridCourse } from "../harness/grids.js";
import { below, type Random } from "../maps/random.js";
import type { Tiles } from "../maps/tiles.js";
import type { Figures } from "./scene.js";

/** The tiles of a grid on which walls are built and dug. Changes reach the grid through `takeEdits`. */
export class Site {
  readonly tiles: Tiles;
  readonly #random: Random;
  /** The walls that have been built, oldest first, and what their cells cost before. */
  readonly #walls: { cell: number; cost: number }[] = [];
  #edits: { x: number; y: number; cost: number }[] = [];

  constructor(tiles: Tiles, random: Random) {
    this.tiles = tiles;
    this.#random = random;
  }

  isOpen(cell: number): boolean {
    return this.tiles.costs[cell] < Infinity;
  }

  /** A random open cell, at most `reach` from `centre` each way. */
  openCell(centre = 0, reach = Infinity): number {
    const { width, height } = this.tiles;
    const near = (middle: number, size: number): number => {
      const first = Math.max(0, middle - reach);
      return first + below(this.#random, Math.min(size, middle + reach + 1) - first);
    };
    for (;;) {
      const cell = near(Math.floor(centre / width), height) * width + near(centre % width, width);
      if (this.isOpen(cell)) return cell;
    }
  }

  setCost(cell: number, cost: number): void {
    const { width, costs } = this.tiles;
    costs[cell] = cost;
    this.#edits.push({ x: cell % width, y: Math.floor(cell / width), cost });
  }

  build(cell: number): void {
    this.#walls.push({ cell, cost: this.tiles.costs[cell] });
    this.setCost(cell, Infinity);
  }

  digOldest(): void {
    const { cell, cost } = this.#walls.shift()!;
    this.setCost(cell, cost);
  }

  /** Whether a wall that has been built is at most `reach` from the cell each way. */
  hasWallNear(cell: number, reach: number): boolean {
    const { width } = this.tiles;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return this.#walls.some(
      (wall) => Math.abs((wall.cell % width) - x) <= reach && Math.abs(Math.floor(wall.cell / width) - y) <= reach,
    );
  }

  /** A grid with all changes so far. */
  toGrid(): Grid {
    this.#edits = [];
    return new Grid(this.tiles);
  }

  /** The changes since the last call, or since `toGrid`. */
  takeEdits(): (grid: Grid) => void {
    const edits = this.#edits;
    this.#edits = [];
    return (grid) => edits.forEach(({ x, y, cost }) => grid.setCost(x, y, cost));
  }

  walk({ nodes }: Path): Figures {
    const { stepCost } = gridCourse("site", this.tiles, []);
    const query = { from: nodes[0], to: nodes[nodes.length - 1], optimal: NaN };
    let [cost, distance] = [0, 0];
    for (let i = 1; i < nodes.length; i++) {
      const step = stepCost(nodes[i - 1], nodes[i], query);
      cost += step;
      distance += step / this.tiles.costs[nodes[i]];
    }
    return { cost, distance };
  }
}
