// Copies of a route's arrays. An ArrayBuffer of its own costs about as much as a short query. So the arrays that users
// never see share slabs, each of which is freed with the last array in it.
import type { NumbersType } from "../records/bytes.js";

const SLAB_BYTES = 8192;
/** V8 keeps an array of up to this many bytes on its own heap, which is cheaper still. */
const ON_HEAP_BYTES = 64;

/** For so many values a loop is faster than making a view to copy from. */
const FEW = 64;

let slab: ArrayBuffer | undefined;
let used = 0;

type Numbers = Int32Array | Float64Array;

function copyFew<T extends Numbers>(into: T, values: T): T {
  for (let i = 0; i < into.length; i++) into[i] = values[i];
  return into;
}

/** `count` zeros, for a route to keep. */
export function privateArray<T extends Numbers>(type: NumbersType<T>, count: number): T {
  const bytes = (count * type.BYTES_PER_ELEMENT + 7) & ~7;
  if (bytes <= ON_HEAP_BYTES || bytes > SLAB_BYTES / 2) return new type(count);
  if (!slab || used + bytes > SLAB_BYTES) [slab, used] = [new ArrayBuffer(SLAB_BYTES), 0];
  used += bytes;
  return new type(slab, used - bytes, count);
}

/** The first `count` values, for a route to keep. */
export function privateCopy<T extends Numbers>(type: NumbersType<T>, values: T, count: number): T {
  if (count * type.BYTES_PER_ELEMENT > SLAB_BYTES / 2) return values.slice(0, count) as T;
  const copy = privateArray(type, count);
  if (count <= FEW) return copyFew(copy, values);
  copy.set(values.subarray(0, count));
  return copy;
}

/** A copy with a buffer of its own, which a user may transfer. */
export function publicCopy(ids: Int32Array): Int32Array {
  return ids.byteLength <= ON_HEAP_BYTES ? copyFew<Int32Array>(new Int32Array(ids.length), ids) : ids.slice();
}

/** As `privateCopy`, but a view. */
export function borrow<T extends Numbers>(_type: NumbersType<T>, values: T, count: number): T {
  return values.subarray(0, count) as T;
}
