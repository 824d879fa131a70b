import { type Box, boxOf, extentOf } from "../plane.js";

/** A key is a coordinate, cut to so many steps, above the number of a point. Keys sort natively, and exactly. */
const STEPS = 2 ** 28;
const NUMBERS = 2 ** 24;

/** The index of the first key from `first` up to `end` that is not below another. */
function lowerBound(keys: Float64Array, first: number, end: number, key: number): number {
  while (first < end) {
    const middle = (first + end) >> 1;
    if (keys[middle] < key) first = middle + 1;
    else end = middle;
  }
  return first;
}

/** Points in level strips of equal count, each sorted by x. For one small box a point, it is far quicker than a tree. */
export class Strips {
  readonly #box: Box;
  readonly #scale: number;
  readonly #size: number;
  /** The key by y of the last point of each strip. */
  readonly #tops: Float64Array;
  readonly #keys: Float64Array;

  /** Takes x and y of each point. */
  constructor(values: readonly number[]) {
    const count = values.length / 2;
    const box = (this.#box = boxOf(values));
    const size = (this.#size = Math.ceil(2 * Math.sqrt(count)));
    const keys = (this.#keys = new Float64Array(count));
    this.#scale = STEPS / extentOf(box);
    this.#tops = new Float64Array(Math.ceil(count / size));
    for (let point = 0; point < count; point++) keys[point] = this.#keyOf(values[2 * point + 1] - box.minY) + point;
    keys.sort();
    for (let first = 0; first < count; first += size) {
      const strip = keys.subarray(first, first + size);
      this.#tops[first / size] = strip[strip.length - 1];
      for (let i = 0; i < strip.length; i++) {
        const point = strip[i] & (NUMBERS - 1);
        strip[i] = this.#keyOf(values[2 * point] - box.minX) + point;
      }
      strip.sort();
    }
  }

  #keyOf(offset: number): number {
    return Math.floor(offset * this.#scale) * NUMBERS;
  }

  /** Visits all points in a box, and some above and below it. */
  forEachIn(minX: number, minY: number, maxX: number, maxY: number, visit: (point: number) => void): void {
    const keys = this.#keys;
    const tops = this.#tops;
    const left = this.#keyOf(minX - this.#box.minX);
    const right = this.#keyOf(maxX - this.#box.minX) + NUMBERS;
    const top = this.#keyOf(maxY - this.#box.minY) + NUMBERS;
    for (
      let strip = lowerBound(tops, 0, tops.length, this.#keyOf(minY - this.#box.minY));
      strip < tops.length;
      strip++
    ) {
      const end = Math.min((strip + 1) * this.#size, keys.length);
      for (let i = lowerBound(keys, strip * this.#size, end, left); i < end && keys[i] < right; i++)
        visit(keys[i] & (NUMBERS - 1));
      if (tops[strip] >= top) return;
    }
  }
}
