// Hands out the kernel's memory. The books are kept here, not in the kernel, so that running out is an error and no
// trap.
import { WayfareError } from "../base/errors.js";
import { growMemory, kernel, PAGE_BYTES, start, views } from "./instance.js";

/** Half a cache line: the size of a family in the heap. The kernel may read, and ignore, this far outside a block. */
const ALIGNMENT = 32;

/** The gaps below `top`, in order of address. No two touch. */
const gapPtrs: number[] = [];
const gapSizes: number[] = [];
/** All from here on is free; 0 until the first allocation. */
let top = 0;

const aligned = (bytes: number): number => Math.max(Math.ceil(bytes / ALIGNMENT), 1) * ALIGNMENT;

function extendTo(end: number): boolean {
  const size = views.buffer.byteLength;
  if (end <= size) return true;
  // Growing is slow, so it takes an eighth more than it needs where it can.
  const pages = Math.ceil((end - size) / PAGE_BYTES);
  return end < 2 ** 32 && (growMemory(pages + Math.ceil(size / PAGE_BYTES / 8)) || growMemory(pages));
}

function removeGap(index: number): void {
  gapPtrs.splice(index, 1);
  gapSizes.splice(index, 1);
}

/** The address of a block with any contents. */
export function allocate(bytes: number): number {
  if (top === 0) {
    start();
    top = aligned(kernel.heapBase());
  }
  const size = aligned(bytes);
  const gap = gapSizes.findIndex((gapSize) => gapSize >= size);
  if (gap >= 0) {
    const ptr = gapPtrs[gap];
    gapPtrs[gap] += size;
    gapSizes[gap] -= size;
    if (gapSizes[gap] === 0) removeGap(gap);
    return ptr;
  }
  if (!extendTo(top + size + ALIGNMENT)) {
    const state = `${size} more bytes do not fit beside the ${top} in use`;
    throw new WayfareError("limit", `Out of memory: ${state}. Dispose of maps and searches that are no longer needed`);
  }
  top += size;
  return top - size;
}

export function free(ptr: number, bytes: number): void {
  let size = aligned(bytes);
  let index = 0;
  for (let end = gapPtrs.length; index < end;) {
    const middle = (index + end) >>> 1;
    if (gapPtrs[middle] < ptr) index = middle + 1;
    else end = middle;
  }
  if (gapPtrs[index] === ptr + size) {
    size += gapSizes[index];
    removeGap(index);
  }
  if (index > 0 && gapPtrs[index - 1] + gapSizes[index - 1] === ptr) {
    ptr = gapPtrs[--index];
    size += gapSizes[index];
    removeGap(index);
  }
  if (ptr + size === top) {
    top = ptr;
  } else {
    gapPtrs.splice(index, 0, ptr);
    gapSizes.splice(index, 0, size);
  }
}
