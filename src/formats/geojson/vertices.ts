// Gives node ids to vertices through a spatial hash. With a tolerance it works on positions in space, where neither
// the poles nor longitude 180 are special.
import { checkLimit, MAX_NODES } from "../../base/limits.js";
import { EARTH_RADIUS, RADIANS, unitVectorOf } from "../globe.js";
import type { Position } from "./lines.js";

/** The side of a cell of the hash: in degrees without a tolerance, and the least in Earth radii with one. */
const [EXACT_CELL, SMALLEST_CELL] = [1e-9, 1e-11];

export class Vertices {
  readonly x: number[] = [];
  readonly y: number[] = [];
  /** The straight line through the Earth that the tolerance spans, in Earth radii. */
  readonly #reach: number;
  readonly #cell: number;
  /** Three numbers a node. */
  readonly #positions: number[] = [];
  readonly #lastInBucket: Int32Array;
  readonly #previousInBucket: number[] = [];

  constructor(vertexCount: number, tolerance: number) {
    this.#reach = 2 * Math.sin(Math.min(tolerance / EARTH_RADIUS, Math.PI) / 2);
    this.#cell = this.#reach > 0 ? Math.max(4 * this.#reach, SMALLEST_CELL) : EXACT_CELL;
    this.#lastInBucket = new Int32Array(2 ** Math.ceil(Math.log2(Math.min(vertexCount, MAX_NODES) + 2))).fill(-1);
  }

  /** The earliest node within the tolerance, so that equal vertices always get the same one; else a new node. */
  nodeAt(position: Position): number {
    const [x, y] = [position[0], position[1]];
    const wrapped = Math.abs(y) === 90 ? 0 : x >= 180 ? x - 360 : x < -180 ? x + 360 : x;
    const [a, b, c] = this.#reach > 0 ? unitVectorOf(wrapped, y) : [wrapped, y, 0];
    const [reach, cell, positions] = [this.#reach, this.#cell, this.#positions];
    let found = this.x.length;
    for (let i = Math.floor((a - reach) / cell); i <= (a + reach) / cell; i++) {
      for (let j = Math.floor((b - reach) / cell); j <= (b + reach) / cell; j++) {
        for (let k = Math.floor((c - reach) / cell); k <= (c + reach) / cell; k++) {
          for (let node = this.#lastInBucket[this.#bucketOf(i, j, k)]; node >= 0; node = this.#previousInBucket[node]) {
            const square =
              (positions[3 * node] - a) ** 2 + (positions[3 * node + 1] - b) ** 2 + (positions[3 * node + 2] - c) ** 2;
            if (square <= reach * reach && node < found) found = node;
          }
        }
      }
    }
    if (found < this.x.length) return found;

    checkLimit(found + 1, MAX_NODES, "nodes");
    const bucket = this.#bucketOf(Math.floor(a / cell), Math.floor(b / cell), Math.floor(c / cell));
    this.#previousInBucket.push(this.#lastInBucket[bucket]);
    this.#lastInBucket[bucket] = found;
    positions.push(a, b, c);
    this.x.push(x);
    this.y.push(y);
    return found;
  }

  /** The great-circle angle between two nodes, by the haversine formula. */
  angleBetween(from: number, to: number): number {
    const { x, y } = this;
    const haversine = (degrees: number): number => Math.sin((degrees * RADIANS) / 2) ** 2;
    const narrowing = Math.cos(y[from] * RADIANS) * Math.cos(y[to] * RADIANS);
    return 2 * Math.asin(Math.min(Math.sqrt(haversine(y[to] - y[from]) + narrowing * haversine(x[to] - x[from])), 1));
  }

  #bucketOf(i: number, j: number, k: number): number {
    let bits = Math.imul(i, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15) ^ j, 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13) ^ k, 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) & (this.#lastInBucket.length - 1);
  }
}
