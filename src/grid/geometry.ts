import type { Geometry, Route } from "../search/route.js";
import type { Point } from "../search/types.js";
import type { Shape } from "./shape.js";

export class GridGeometry implements Geometry {
  readonly #width: number;
  readonly #hasDiagonals: boolean;

  constructor({ width, moves }: Shape) {
    this.#width = width;
    this.#hasDiagonals = moves === 8;
  }

  pointOf(cell: number): Point {
    const y = (cell / this.#width) | 0;
    return { x: cell - y * this.#width, y };
  }

  pointsOf({ nodes }: Route): Point[] {
    const points = new Array<Point>(nodes.length);
    for (let i = 0; i < nodes.length; i++) points[i] = this.pointOf(nodes[i]);
    return points;
  }

  keysOf(): string[] {
    return [];
  }

  lengthOfStep(from: number, to: number): number {
    const offset = Math.abs(to - from);
    if (!this.#hasDiagonals || offset === this.#width) return 1;
    // On a grid two cells wide, the next id may lie diagonally below.
    return offset === 1 && (this.#width > 2 || (from & ~1) === (to & ~1)) ? 1 : Math.SQRT2;
  }
}
