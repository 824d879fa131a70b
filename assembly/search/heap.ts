// A 4-ary min-heap of u64 keys: the top 36 bits of a non-negative float64 priority, above a 28-bit id.
//
// Priorities are truncated, not rounded to nearest, so two that are 1 apart never tie below 2^25. A node is pushed again
// instead of moved. Unused slots hold all ones, so the least of four children is picked without a branch. The root is
// in slot 3, which puts each family of four in one half of a cache line.
import { Values } from "./values";

@shared export const ROOT = 3;
const ID_MASK: u64 = (1 << 28) - 1;
const UNUSED: u64 = u64.MAX_VALUE;

@inline export function keyOf(priority: f64, id: i32): u64 {
  return (reinterpret<u64>(priority) & ~ID_MASK) | (<u64>(<u32>id));
}

/** NaN for an unused slot. */
@inline export function priorityOf(key: u64): f64 {
  return reinterpret<f64>(key & ~ID_MASK);
}

@inline export function idOf(key: u64): i32 {
  return <i32>(key & ID_MASK);
}

/** The least key whose priority is above that of `key`. */
@inline export function keyAbove(key: u64): u64 {
  return (key | ID_MASK) + 1;
}

/** Puts `key` in the hole at `slot`, or above it. */
@inline export function siftUp(heap: Values<u64>, slot: i32, key: u64): void {
  // The slot above the root holds 0, which ends the loop.
  let parent = (slot >> 2) + 2;
  while (heap[parent] > key) {
    heap[slot] = heap[parent];
    slot = parent;
    parent = (slot >> 2) + 2;
  }
  heap[slot] = key;
}

/** Removes the root of a heap whose last key is in slot `last`. */
@inline export function removeRoot(heap: Values<u64>, last: i32): void {
  const key = heap[last];
  heap[last] = UNUSED;
  if (last == ROOT) return;
  // The last key nearly always belongs near the bottom, so the hole sinks all the way without looking at it.
  let slot = ROOT;
  for (let child = 4; child < last; child = (slot << 2) - 8) {
    const family = heap.addressOf(child);
    const a = load<u64>(family);
    const b = load<u64>(family, 8);
    const c = load<u64>(family, 16);
    const d = load<u64>(family, 24);
    const left = select<u64>(b, a, b < a);
    const right = select<u64>(d, c, d < c);
    heap[slot] = select<u64>(right, left, right < left);
    slot = child + select<i32>(2 + <i32>(d < c), <i32>(b < a), right < left);
  }
  siftUp(heap, slot, key);
}
