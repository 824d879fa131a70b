/** Numbers ids in the order in which they are added. It is a hash table with linear probing, outside the JavaScript heap. */
export class IdIndex {
  length = 0;
  #ids = new Float64Array(512);
  /** An index plus 1, or 0. There are twice as many slots as there is room for ids. */
  #slots = new Int32Array(1024);

  idAt(index: number): number {
    return this.#ids[index];
  }

  /** The slot of an id, or the empty one that it would take. */
  #slotOf(id: number): number {
    const [ids, slots] = [this.#ids, this.#slots];
    // Files list nodes by id, so ids that differ only in their lowest bits stay in one cache line.
    const hash = Math.imul((id >> 3) ^ Math.imul(id / 2 ** 32, 0x85ebca6b), 0x9e3779b1);
    const mask = slots.length - 1;
    let slot = ((hash >>> Math.clz32(mask)) + (id & 7)) & mask;
    while (slots[slot] !== 0 && ids[slots[slot] - 1] !== id) slot = (slot + 1) & mask;
    return slot;
  }

  /** -1 if the id has not been added. */
  indexOf(id: number): number {
    return this.#slots[this.#slotOf(id)] - 1;
  }

  /** The index of an id, which may be new. */
  add(id: number): number {
    if (this.length === this.#ids.length) this.#grow();
    const slot = this.#slotOf(id);
    if (this.#slots[slot] === 0) {
      this.#ids[this.length] = id;
      this.#slots[slot] = ++this.length;
    }
    return this.#slots[slot] - 1;
  }

  #grow(): void {
    const ids = new Float64Array(2 * this.length);
    ids.set(this.#ids);
    this.#ids = ids;
    this.#slots = new Int32Array(2 * ids.length);
    for (let index = 0; index < this.length; index++) this.#slots[this.#slotOf(ids[index])] = index + 1;
  }
}
