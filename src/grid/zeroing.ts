import type { KernelArray } from "../kernel/memory.js";

/** The first touch of new memory is slow, so a slice fills only so many bytes. */
const SLICE_BYTES = 2 ** 17;

/** Arrays that are still to be filled with zeros. */
export class Zeroing {
  /** Each is filled from its end, and has `length` values left. */
  readonly #pending: { array: KernelArray<Uint8Array> | KernelArray<BigUint64Array>; length: number }[] = [];

  add(array: KernelArray<Uint8Array> | KernelArray<BigUint64Array>): void {
    this.#pending.push({ array, length: array.length });
  }

  /** Fills a slice, or else all. Returns true once none is left. */
  advance(isSliced: boolean): boolean {
    const pending = this.#pending;
    for (let budget = isSliced ? SLICE_BYTES : Infinity; pending.length > 0 && budget > 0;) {
      const last = pending[pending.length - 1];
      const { buffer, byteOffset, BYTES_PER_ELEMENT: width } = last.array.view;
      const count = Math.min(last.length, Math.ceil(budget / width));
      last.length -= count;
      new Uint8Array(buffer, byteOffset + last.length * width, count * width).fill(0);
      budget -= count * width;
      if (last.length === 0) pending.pop();
    }
    return pending.length === 0;
  }
}
