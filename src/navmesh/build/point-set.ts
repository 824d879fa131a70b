import { checkLimit, MAX_MESH_POINTS } from "../../base/limits.js";
import { lengthOf } from "../plane.js";

/** Numbers points through a spatial hash. One within the tolerance of an earlier one is that one. */
export class PointSet {
  /** x and y of each. */
  readonly values: number[] = [];
  readonly tolerance: number;
  readonly #cell: number;
  #lastInBucket: number[];
  readonly #previousInBucket: number[] = [];

  constructor(tolerance: number, expectedCount: number) {
    this.tolerance = tolerance;
    this.#cell = 16 * tolerance;
    this.#lastInBucket = new Array<number>(2 ** Math.ceil(Math.log2(expectedCount + 2))).fill(-1);
  }

  get count(): number {
    return this.#previousInBucket.length;
  }

  add(x: number, y: number): number {
    const { values, tolerance } = this;
    const cell = this.#cell;
    for (let i = Math.floor((x - tolerance) / cell); i <= (x + tolerance) / cell; i++) {
      for (let j = Math.floor((y - tolerance) / cell); j <= (y + tolerance) / cell; j++) {
        for (let id = this.#lastInBucket[this.#bucketOf(i, j)]; id >= 0; id = this.#previousInBucket[id])
          if (lengthOf(values[2 * id] - x, values[2 * id + 1] - y) <= tolerance) return id;
      }
    }
    const id = this.count;
    checkLimit(id + 1, MAX_MESH_POINTS, "points");
    values.push(x, y);
    if (id < 2 * this.#lastInBucket.length) this.#enter(id);
    else this.#grow();
    return id;
  }

  /** The share of the segment from `a` to `b` at which a third point lies on it; NaN if it does not, or is an end. */
  shareOn(a: number, b: number, point: number): number {
    if (point === a || point === b) return NaN;
    const { values } = this;
    const dx = values[2 * b] - values[2 * a];
    const dy = values[2 * b + 1] - values[2 * a + 1];
    const x = values[2 * point] - values[2 * a];
    const y = values[2 * point + 1] - values[2 * a + 1];
    const square = dx * dx + dy * dy;
    const share = (x * dx + y * dy) / square;
    return share > 0 && share < 1 && (dx * y - dy * x) ** 2 <= this.tolerance ** 2 * square ? share : NaN;
  }

  #enter(id: number): void {
    const bucket = this.#bucketOf(
      Math.floor(this.values[2 * id] / this.#cell),
      Math.floor(this.values[2 * id + 1] / this.#cell),
    );
    this.#previousInBucket[id] = this.#lastInBucket[bucket];
    this.#lastInBucket[bucket] = id;
  }

  #grow(): void {
    this.#lastInBucket = new Array<number>(4 * this.#lastInBucket.length).fill(-1);
    for (let id = 0; id < this.values.length / 2; id++) this.#enter(id);
  }

  #bucketOf(i: number, j: number): number {
    let bits = Math.imul(i, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15) ^ j, 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) & (this.#lastInBucket.length - 1);
  }
}
