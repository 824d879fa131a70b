// The free blocks of the kernel's memory, in a list for each size class, so that both taking and adding one take
// constant time. Blocks that touch are merged.

/** Each power of two is split into this many size classes. */
const CLASSES_PER_OCTAVE = 8;
/** How many blocks of a request's own class are looked at, which may all be a little too small. */
const TRIES = 8;

/** Addresses and sizes are in any one unit, and below 2^31. */
interface Gap {
  start: number;
  size: number;
  previous: Gap | undefined;
  next: Gap | undefined;
}

function classOf(size: number): number {
  const shift = Math.max(Math.clz32(CLASSES_PER_OCTAVE) - Math.clz32(size), 0);
  return shift * CLASSES_PER_OCTAVE + (size >> shift);
}

export class FreeList {
  readonly #firstOfClass: (Gap | undefined)[] = [];
  readonly #gapStartingAt = new Map<number, Gap>();
  readonly #gapEndingAt = new Map<number, Gap>();
  /** All from here on is free, and in no list. */
  top: number;

  constructor(top: number) {
    this.top = top;
  }

  #link(start: number, size: number): void {
    const sizeClass = classOf(size);
    const gap: Gap = { start, size, previous: undefined, next: this.#firstOfClass[sizeClass] };
    if (gap.next) gap.next.previous = gap;
    this.#firstOfClass[sizeClass] = gap;
    this.#gapStartingAt.set(start, gap);
    this.#gapEndingAt.set(start + size, gap);
  }

  #unlink({ start, size, previous, next }: Gap): void {
    if (previous) previous.next = next;
    else this.#firstOfClass[classOf(size)] = next;
    if (next) next.previous = previous;
    this.#gapStartingAt.delete(start);
    this.#gapEndingAt.delete(start + size);
  }

  /** Takes a block below `top` and returns its start. With `tries` Infinity, it fails only if no gap is large enough. */
  take(size: number, tries = TRIES): number | undefined {
    const firsts = this.#firstOfClass;
    let sizeClass = classOf(size);
    let gap = firsts[sizeClass];
    while (gap && gap.size < size) gap = --tries > 0 ? gap.next : undefined;
    while (!gap && ++sizeClass < firsts.length) gap = firsts[sizeClass];
    if (!gap) return undefined;
    this.#unlink(gap);
    if (gap.size > size) this.#link(gap.start + size, gap.size - size);
    return gap.start;
  }

  add(start: number, size: number): void {
    let end = start + size;
    const [before, after] = [this.#gapEndingAt.get(start), this.#gapStartingAt.get(end)];
    if (before) {
      this.#unlink(before);
      start = before.start;
    }
    if (after) {
      this.#unlink(after);
      end += after.size;
    }
    if (end === this.top) this.top = start;
    else this.#link(start, end - start);
  }
}
