// Numbers the vertices of lines through a spatial hash. With a tolerance it works on positions in space, where neither
// the poles nor longitude 180 are special.
import { EARTH_RADIUS, unitVectorOf } from "../../base/globe.js";
import { checkLimit, MAX_NODES } from "../../base/limits.js";
import type { Position } from "./lines.js";

/** The side of a cell of the hash: in degrees without a tolerance, and the least in Earth radii with one. */
const [EXACT_CELL, SMALLEST_CELL] = [1e-9, 1e-11];

export class Vertices {
  readonly x: number[] = [];
  readonly y: number[] = [];
  /** The straight line through the Earth that the tolerance spans, in Earth radii. */
  readonly #reach: number;
  readonly #cell: number;
  /** Three numbers a vertex. */
  readonly #positions: number[] = [];
  readonly #lastInBucket: Int32Array;
  readonly #previousInBucket: number[] = [];

  constructor(vertexCount: number, tolerance: number) {
    this.#reach = 2 * Math.sin(Math.min(tolerance / EARTH_RADIUS, Math.PI) / 2);
    this.#cell = this.#reach > 0 ? Math.max(4 * this.#reach, SMALLEST_CELL) : EXACT_CELL;
    this.#lastInBucket = new Int32Array(2 ** Math.ceil(Math.log2(Math.min(vertexCount, MAX_NODES) + 2))).fill(-1);
  }

  #keyOf(position: Position): [number, number, number] {
    const [x, y] = [position[0], position[1]];
    const wrapped = Math.abs(y) === 90 ? 0 : x >= 180 ? x - 360 : x < -180 ? x + 360 : x;
    return this.#reach > 0 ? unitVectorOf(wrapped, y) : [wrapped, y, 0];
  }

  /** The earliest vertex within the tolerance, so that equal positions always get the same one; -1 if there is none. */
  find(position: Position, [a, b, c] = this.#keyOf(position)): number {
    const [reach, cell, positions] = [this.#reach, this.#cell, this.#positions];
    let found = this.x.length;
    for (let i = Math.floor((a - reach) / cell); i <= (a + reach) / cell; i++) {
      for (let j = Math.floor((b - reach) / cell); j <= (b + reach) / cell; j++) {
        for (let k = Math.floor((c - reach) / cell); k <= (c + reach) / cell; k++) {
          for (let at = this.#lastInBucket[this.#bucketOf(i, j, k)]; at >= 0; at = this.#previousInBucket[at]) {
            const square =
              (positions[3 * at] - a) ** 2 + (positions[3 * at + 1] - b) ** 2 + (positions[3 * at + 2] - c) ** 2;
            if (square <= reach * reach && at < found) found = at;
          }
        }
      }
    }
    return found < this.x.length ? found : -1;
  }

  /** The same, or else a new vertex. */
  add(position: Position): number {
    const key = this.#keyOf(position);
    const found = this.find(position, key);
    if (found >= 0) return found;
    const [[a, b, c], cell] = [key, this.#cell];
    const bucket = this.#bucketOf(Math.floor(a / cell), Math.floor(b / cell), Math.floor(c / cell));
    this.#previousInBucket.push(this.#lastInBucket[bucket]);
    this.#lastInBucket[bucket] = this.x.length;
    this.#positions.push(a, b, c);
    return this.#push(position[0], position[1]);
  }

  /** A new vertex in the same place, which `find` never gives. Nothing may be added after it. */
  copy(vertex: number): number {
    return this.#push(this.x[vertex], this.y[vertex]);
  }

  #push(x: number, y: number): number {
    checkLimit(this.x.length + 1, MAX_NODES, "nodes");
    this.y.push(y);
    return this.x.push(x) - 1;
  }

  #bucketOf(i: number, j: number, k: number): number {
    let bits = Math.imul(i, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15) ^ j, 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13) ^ k, 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) & (this.#lastInBucket.length - 1);
  }
}
