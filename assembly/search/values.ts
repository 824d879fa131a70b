// The kernel never allocates. The facade owns all memory and hands it over in `@shared` structs, whose
// TypeScript twins are generated from these sources.

/** A bare array in linear memory: no header, no length and no bounds checks. */
@unmanaged
@final
export class Values<T> {
  [key: number]: T;

  @inline addressOf(index: i32): usize {
    return changetype<usize>(this) + ((<usize>index) << alignof<T>());
  }

  @inline @operator("[]") get(index: i32): T {
    return load<T>(this.addressOf(index));
  }

  @inline @operator("[]=") set(index: i32, value: T): void {
    store<T>(this.addressOf(index), value);
  }

  /** Whether the facade has allocated this array. */
  @inline get exists(): bool {
    return changetype<usize>(this) != 0;
  }

  /** The same memory, from `index` on. */
  @inline from(index: i32): Values<T> {
    return changetype<Values<T>>(this.addressOf(index));
  }

  /** The same memory as an array of records, which are unmanaged classes. */
  @inline record<R>(index: i32): R {
    return changetype<R>(changetype<usize>(this) + <usize>index * offsetof<R>());
  }

  /** The 16 bytes from `index` on. */
  @inline vector(index: i32): v128 {
    return v128.load(this.addressOf(index));
  }

  @inline setVector(index: i32, vector: v128): void {
    v128.store(this.addressOf(index), vector);
  }

  /** A 32-bit value, four times. */
  @inline splat(index: i32): v128 {
    return v128.load32_splat(this.addressOf(index));
  }

  /** Sets every byte of the first `count` values. */
  @inline fillBytes(byte: u8, count: i32): void {
    memory.fill(changetype<usize>(this), byte, (<usize>count) << alignof<T>());
  }

  @inline swap(a: i32, b: i32): void {
    const value = this[a];
    this[a] = this[b];
    this[b] = value;
  }

  /** Reverses the values from `first` up to, but without, `end`. */
  reverse(first: i32, end: i32): void {
    for (let last = end - 1; first < last; first++, last--) this.swap(first, last);
  }
}

/** `min` without the care for NaN and -0 that makes the float instruction slow. */
@inline export function lesser<T>(a: T, b: T): T {
  return select<T>(a, b, a < b);
}

@inline export function greater<T>(a: T, b: T): T {
  return select<T>(a, b, a > b);
}

/** `max` of two floats that are not negative. They order as their bits do, and integers compare without a branch. */
@inline export function greaterAmount(a: f64, b: f64): f64 {
  return reinterpret<f64>(max(reinterpret<i64>(a), reinterpret<i64>(b)));
}

/** The index of the first value in a sorted list that is not below `value`. */
export function lowerBound<T>(sorted: Values<T>, count: i32, value: T): i32 {
  let first = 0;
  while (first < count) {
    const middle = (first + count) >>> 1;
    if (sorted[middle] < value) first = middle + 1;
    else count = middle;
  }
  return first;
}

export function includes(sorted: Values<i32>, count: i32, value: i32): bool {
  const index = lowerBound(sorted, count, value);
  return index < count && sorted[index] == value;
}

/** The address after this module's static data. */
export function heapBase(): usize {
  return __heap_base;
}
