// Finds ids in a list, with time and memory in step with the list, however large the ids can be.

/** A list with fewer than one in so many of the possible ids gets a hash table. Any other gets a slot for each id. */
const SPARSE_BELOW = 32;
/** 2^32 over the golden ratio, for Fibonacci hashing. */
const HASH_FACTOR = 0x9e3779b9;
const SLOTS_PER_SLICE = 2 ** 15;
const IDS_PER_SLICE = 2 ** 11;

/** Built in slices by `buildSome`, or else at its first use. */
export class IdLookup {
  readonly #ids: Int32Array;
  /** 1 more than an index in the list, or 0 if free. */
  readonly #slots: Int32Array;
  /** Takes a hash to a slot; 0 if each id is its own slot. */
  readonly #shift: number;
  #slotsTouched = 0;
  /** Ids are added from the last to the first, so that the first of equal ones stays. */
  #idsLeft: number;

  constructor(ids: Int32Array, idCount: number) {
    this.#ids = ids;
    this.#idsLeft = ids.length;
    this.#shift = ids.length * SPARSE_BELOW < idCount ? Math.clz32(2 * ids.length + 1) : 0;
    this.#slots = new Int32Array(this.#shift ? 2 ** (32 - this.#shift) : idCount);
  }

  /** The slot that holds an id, or would. */
  #slotOf(id: number): number {
    if (this.#shift === 0) return id;
    const slots = this.#slots;
    let slot = Math.imul(id, HASH_FACTOR) >>> this.#shift;
    while (slots[slot] > 0 && this.#ids[slots[slot] - 1] !== id) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  #add(count: number): void {
    const [ids, slots] = [this.#ids, this.#slots];
    const first = Math.max(this.#idsLeft - count, 0);
    for (let i = this.#idsLeft - 1; i >= first; i--) slots[this.#slotOf(ids[i])] = i + 1;
    this.#idsLeft = first;
  }

  /** Does a slice of the work. Returns true, having done nothing, once none is left. */
  buildSome(): boolean {
    if (this.#idsLeft === 0) return true;
    // The first touch of a page is slow, and a slice of scattered ids could be the first to touch thousands.
    if (this.#slotsTouched < this.#slots.length)
      this.#slots.fill(0, this.#slotsTouched, (this.#slotsTouched += SLOTS_PER_SLICE));
    else this.#add(IDS_PER_SLICE);
    return false;
  }

  /** The index at which an id first stands in the list; -1 if it does not. */
  indexOf(id: number): number {
    if (this.#idsLeft > 0) this.#add(this.#idsLeft);
    const slot = this.#slotOf(id);
    return slot < this.#slots.length ? this.#slots[slot] - 1 : -1;
  }
}
