import { TextList } from "./text-list.js";

/** A slot holds an index plus 1 in these bits, and the rest of the text's hash above them. 0 is an empty slot. */
const INDEX_BITS = 2 ** 26 - 1;
const MOST_LOAD = 0.75;

/** FNV-1a, with a last mix, since the low bits choose the slot. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

/** Numbers up to 2^25 different strings, in a quarter of the memory of a `Map`. It is a hash table with linear probing. */
export class TextIndex {
  readonly #texts = new TextList();
  #slots = new Int32Array(8);
  /** The index of "", or -1. It has no slot, since a gap is stored as "" too. */
  #empty = -1;

  get length(): number {
    return this.#texts.length;
  }

  /** `undefined` for a gap, and past the end. */
  at(index: number): string | undefined {
    const text = index >= 0 && index < this.length ? this.#texts.at(index) : undefined;
    return text === "" && index !== this.#empty ? undefined : text;
  }

  /** -1 if the text is not listed. */
  indexOf(text: string): number {
    if (text === "") return this.#empty;
    const slots = this.#slots;
    const hash = hashOf(text);
    for (let slot = hash & (slots.length - 1); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const index = (slots[slot] & INDEX_BITS) - 1;
      if (((slots[slot] ^ hash) & ~INDEX_BITS) === 0 && this.#texts.at(index) === text) return index;
    }
    return -1;
  }

  /** Appends a text that is not listed, or a gap. */
  push(text: string | undefined): void {
    const index = this.length;
    if (index >= MOST_LOAD * this.#slots.length) {
      this.#slots = new Int32Array(2 * this.#slots.length);
      for (let earlier = 0; earlier < index; earlier++) this.#place(this.#texts.at(earlier), earlier);
    }
    if (text === "") this.#empty = index;
    this.#texts.push(text ?? "");
    this.#place(text ?? "", index);
  }

  #place(text: string, index: number): void {
    if (text === "") return;
    const slots = this.#slots;
    const hash = hashOf(text);
    let slot = hash & (slots.length - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = (hash & ~INDEX_BITS) | (index + 1);
  }
}
