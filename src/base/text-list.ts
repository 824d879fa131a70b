const PAGE_BITS = 6;
const PAGE_LENGTH = 2 ** PAGE_BITS;

/**
 * A growing list of strings that takes 4 bytes for each, beside its characters. Strings are joined into pages, since
 * millions of small ones would take several times that, and each may keep alive the text that it was cut from.
 */
export class TextList {
  readonly #pages: string[] = [];
  /** The strings that do not yet fill a page. */
  #open: string[] = [];
  /** Where each string of a page ends in it. */
  #ends = new Uint32Array(PAGE_LENGTH);

  get length(): number {
    return this.#pages.length * PAGE_LENGTH + this.#open.length;
  }

  push(text: string): void {
    if (this.#open.push(text) < PAGE_LENGTH) return;
    const first = this.#pages.length * PAGE_LENGTH;
    if (first === this.#ends.length) {
      const longer = new Uint32Array(2 * first);
      longer.set(this.#ends);
      this.#ends = longer;
    }
    for (let i = 0, end = 0; i < PAGE_LENGTH; i++) this.#ends[first + i] = end += this.#open[i].length;
    this.#pages.push(this.#open.join(""));
    this.#open = [];
  }

  /** `index` must be below `length`. */
  at(index: number): string {
    const page = index >>> PAGE_BITS;
    const place = index % PAGE_LENGTH;
    if (page === this.#pages.length) return this.#open[place];
    return this.#pages[page].slice(place === 0 ? 0 : this.#ends[index - 1], this.#ends[index]);
  }
}
