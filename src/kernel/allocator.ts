// Hands out the kernel's memory. That is done here, not in the kernel, so that running out is an error and no trap.
import { WayfareError } from "../base/errors.js";
import { FreeList } from "./free-list.js";
import { HEAP_BASE } from "./generated/modules.js";
import { buffer, growMemory, PAGE_BYTES } from "./instance.js";

/** Half a cache line: the size of a family in the heap. The kernel may read, and ignore, this far outside a block. */
const ALIGNMENT = 32;

/** In units of `ALIGNMENT`. Missing until the first allocation. */
let freeList: FreeList | undefined;

const unitsOf = (bytes: number): number => Math.max(Math.ceil(bytes / ALIGNMENT), 1);

function extendTo(end: number): boolean {
  const size = buffer.byteLength;
  if (end <= size) return true;
  // Growing is slow, so it takes an eighth more than it needs where it can.
  const pages = Math.ceil((end - size) / PAGE_BYTES);
  return end < 2 ** 32 && (growMemory(pages + Math.ceil(size / PAGE_BYTES / 8)) || growMemory(pages));
}

function takeFromTop(list: FreeList, units: number): number | undefined {
  if (!extendTo((list.top + units + 1) * ALIGNMENT)) return undefined;
  list.top += units;
  return list.top - units;
}

/** The address of a block with any contents. A module of the kernel must be running. */
export function allocate(bytes: number): number {
  freeList ??= new FreeList(unitsOf(HEAP_BASE));
  const units = unitsOf(bytes);
  const first = freeList.take(units) ?? takeFromTop(freeList, units) ?? freeList.take(units, Infinity);
  if (first !== undefined) return first * ALIGNMENT;
  const state = `${units * ALIGNMENT} more bytes do not fit beside the ${freeList.top * ALIGNMENT} in use`;
  throw new WayfareError("limit", `Out of memory: ${state}. Dispose of maps and searches that are no longer needed`);
}

/** Whether `allocate` has thrown this. */
export const isOutOfMemory = (error: unknown): boolean =>
  error instanceof WayfareError && error.message.startsWith("Out of memory");

export function free(ptr: number, bytes: number): void {
  freeList!.add(ptr / ALIGNMENT, unitsOf(bytes));
}
