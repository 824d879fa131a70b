/** Fills unused slots, so that a node's four children can be compared without asking whether they exist. */
const EMPTY = 0x7fffffff;

/**
 * A 4-ary min-heap of (key, node) pairs, side by side in one array. Keys are non-negative 32-bit integers. A node is
 * pushed again rather than moved up, and a new pair rises above its equals, which sends A* toward the goal on ties.
 */
export class Heap {
  size = 0;
  private readonly slots: Int32Array;

  /** `capacity` is the most pairs ever held at once. */
  constructor(capacity: number) {
    this.slots = new Int32Array(2 * (capacity + 4)).fill(EMPTY);
  }

  clear(): void {
    this.slots.fill(EMPTY, 0, 2 * this.size);
    this.size = 0;
  }

  push(key: number, node: number): void {
    const slots = this.slots;
    let hole = this.size++ << 1;
    while (hole > 0) {
      const parent = ((hole - 2) >> 3) << 1;
      const parentKey = slots[parent];
      if (parentKey < key) break;
      slots[hole] = parentKey;
      slots[hole + 1] = slots[parent + 1];
      hole = parent;
    }
    slots[hole] = key;
    slots[hole + 1] = node;
  }

  /** Removes the pair with the least key and returns its node. */
  pop(): number {
    const slots = this.slots;
    const top = slots[1];
    const end = --this.size << 1;
    const key = slots[end];
    const node = slots[end + 1];
    slots[end] = EMPTY;
    if (end === 0) return top;

    let hole = 0;
    for (let first = 2; first < end; first = (hole << 2) + 2) {
      // V8 compiles a conditional to a branch, which mispredicts here. The sign of a difference selects without one.
      const a = slots[first];
      const c = slots[first + 4];
      const leftGap = (slots[first + 2] - a) | 0;
      const rightGap = (slots[first + 6] - c) | 0;
      const leftKey = (a + (leftGap & (leftGap >> 31))) | 0;
      const rightKey = (c + (rightGap & (rightGap >> 31))) | 0;
      const gap = (rightKey - leftKey) | 0;
      const least = (leftKey + (gap & (gap >> 31))) | 0;
      if (least >= key) break;
      const left = (leftGap >> 31) & 2;
      const right = ((rightGap >> 31) & 2) | 4;
      const child = (first + (left ^ ((left ^ right) & (gap >> 31)))) | 0;
      slots[hole] = least;
      slots[hole + 1] = slots[child + 1];
      hole = child;
    }
    slots[hole] = key;
    slots[hole + 1] = node;
    return top;
  }
}
