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

  /** Sets every byte of the first `count` values. */
  @inline fillBytes(byte: u8, count: i32): void {
    memory.fill(changetype<usize>(this), byte, (<usize>count) << alignof<T>());
  }

  /** Reverses the values from `first` up to, but without, `end`. */
  reverse(first: i32, end: i32): void {
    for (let last = end - 1; first < last; first++, last--) {
      const value = this[first];
      this[first] = this[last];
      this[last] = value;
    }
  }
}

/** `min` without the care for NaN and -0 that makes the float instruction slow. */
@inline export function lesser<T>(a: T, b: T): T {
  return select<T>(a, b, a < b);
}

@inline export function greater<T>(a: T, b: T): T {
  return select<T>(a, b, a > b);
}

/** The first address that the facade may allocate. */
export function heapBase(): usize {
  return __heap_base;
}
