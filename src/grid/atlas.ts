import type { Atlas, Route } from "../search/path.js";
import type { Point } from "../search/types.js";

export class GridAtlas implements Atlas {
  readonly #width: number;

  constructor(width: number) {
    this.#width = width;
  }

  pointOf(cell: number): Point {
    return { x: cell % this.#width, y: Math.floor(cell / this.#width) };
  }

  keysOf(): string[] {
    return [];
  }

  pointsOf({ nodes }: Route): Point[] {
    const points = new Array<Point>(nodes.length);
    for (let i = 0; i < nodes.length; i++) points[i] = this.pointOf(nodes[i]);
    return points;
  }
}
