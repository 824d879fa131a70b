// An array of unknown final length that can grow without ever copying much at once.
import type { NumbersType } from "../records/bytes.js";

export type Column = Int32Array | Float32Array;

export class GrowingColumn {
  readonly #type: NumbersType<Column>;
  #values: Column | undefined;
  #length = 0;
  /** The array that takes over when `#values` is full. It has the first `#copied` values already. */
  #wider: Column | undefined;
  #copied = 0;

  constructor(like: Column) {
    this.#type = like.constructor as NumbersType<Column>;
  }

  #copyUpTo(end: number, capacity: number): Column {
    const wider = (this.#wider ??= new this.#type(capacity));
    if (this.#values) wider.set(this.#values.subarray(this.#copied, end), this.#copied);
    this.#copied = end;
    return wider;
  }

  /** Grows to `capacity` if the values do not fit, unless `copyAhead` has chosen the next array. */
  append(values: Column, capacity: number): void {
    if (!this.#values || this.#values.length < this.#length + values.length) {
      this.#values = this.#copyUpTo(this.#length, capacity);
      this.#wider = undefined;
      this.#copied = 0;
    }
    this.#values.set(values, this.#length);
    this.#length += values.length;
  }

  /**
   * Once the array is half full, copies two values to the next one for each that was appended. So little is left to
   * copy when it is full. The next one is `growth` times as long, up to `most`.
   */
  copyAhead(growth: number, most: number): void {
    const capacity = this.#values?.length ?? most;
    const due = 2 * this.#length - capacity;
    if (due > 0 && capacity < most) this.#copyUpTo(due, Math.min(growth * capacity, most));
  }

  /** The values. They move out of an array that is less than half full, if there are at most `maxCopy` of them. */
  finish(maxCopy: number): Column {
    const [values, length] = [this.#values ?? new this.#type(0), this.#length];
    if (values.length === length) return values;
    return length < values.length / 2 && length <= maxCopy ? values.slice(0, length) : values.subarray(0, length);
  }
}
