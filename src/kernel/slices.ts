// Long loops over kernel arrays, cut into slices of about a tenth of a millisecond.
import type { Work } from "../base/work.js";
import { Arena, type KernelArray, type NumberArray } from "./memory.js";

/** Nodes or edges in a slice. */
export const SLICE = 4096;
/** Values in a slice that only fills or copies. */
export const COPY_SLICE = 8 * SLICE;

/** Works on the indexes from `first` up to, but without, `end`. */
export type RangeWork = (first: number, end: number) => unknown;

/** It reports no progress. */
export function* inSlices(count: number, work: RangeWork, length = SLICE): Work {
  for (let first = 0; first < count; first += length) {
    work(first, Math.min(first + length, count));
    yield 0;
  }
}

/** Gives a missing array a length, and one value throughout. */
export function fillInSlices(array: KernelArray<Int32Array>, length: number, value: number): Work {
  array.resize(length);
  return inSlices(length, (first, end) => array.view.fill(value, first, end), COPY_SLICE);
}

/** Gives a missing array the first `length` values that `source` returns. */
export function assignInSlices(array: KernelArray<NumberArray>, length: number, source: () => NumberArray): Work {
  array.resize(length);
  return inSlices(length, (first, end) => array.view.set(source().subarray(first, end), first), COPY_SLICE / 2);
}

/** A copy outside kernel memory. */
export function* copyInSlices(array: KernelArray<Int32Array>, length: number): Work<Int32Array> {
  const copy = new Int32Array(length);
  yield* inSlices(length, (first, end) => copy.set(array.view.subarray(first, end), first), COPY_SLICE);
  return copy;
}

/** Runs `work` with an arena that lasts just as long. */
export function* withArena<Result>(parent: Arena, work: (arena: Arena) => Work<Result>): Work<Result> {
  const arena = new Arena(parent);
  try {
    return yield* work(arena);
  } finally {
    arena.dispose();
  }
}

/** A length for an array that may grow, so that it need not soon be copied. */
export const withHeadroom = (length: number): number => length + (length >> 4) + 64;
