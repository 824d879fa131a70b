import { checkWhole } from "../base/checks.js";
import { invalid, show, WayfareError } from "../base/errors.js";
import { TextIndex } from "../base/text-index.js";
import type { ByteReader, ByteWriter } from "./bytes.js";

/** The keys of a graph's nodes. A node may have none, and a key once given never changes. */
export class Keys {
  /** The first `#runLength` nodes have the consecutive numbers from `#runStart` as keys, which takes no memory. */
  #runStart = 0;
  #runLength = 0;
  /** The keys of the later nodes, from the first of them that has one. */
  readonly #listed = new TextIndex();
  #firstListed = 0;

  static read(reader: ByteReader, nodeCount: number): Keys {
    const keys = new Keys();
    keys.#runStart = reader.u32();
    let node = (keys.#runLength = checkWhole(reader.u32(), 0, nodeCount, "The count of keys"));
    for (let count = reader.u32(); count > 0; count--, node++) {
      const key = reader.optional(() => (reader.version < 2 ? reader.text() : reader.shortText()));
      checkWhole(node, 0, nodeCount - 1, "A node that has a key");
      if (key !== undefined) keys.add(key, node);
    }
    return keys;
  }

  /** The id after that of the last node that has a key. */
  get end(): number {
    return Math.max(this.#runLength, this.#firstListed + this.#listed.length);
  }

  write(writer: ByteWriter): void {
    writer.u32(this.#runStart);
    writer.u32(this.#runLength);
    writer.u32(this.end - this.#runLength);
    for (let node = this.#runLength; node < this.end; node++)
      writer.optional(this.keyOf(node), (key) => writer.shortText(key));
  }

  keyOf(node: number): string | undefined {
    return node < this.#runLength ? String(this.#runStart + node) : this.#listed.at(node - this.#firstListed);
  }

  nodeOf(key: string): number | undefined {
    const node = this.#runLength > 0 ? Number(key) - this.#runStart : -1;
    if (node >= 0 && node < this.#runLength && this.keyOf(node | 0) === key) return node | 0;
    const index = this.#listed.indexOf(key);
    return index < 0 ? undefined : this.#firstListed + index;
  }

  /** Throws unless `key` can be given to a new node. */
  checkNew(key: unknown, node: number): string {
    if (typeof key !== "string") throw invalid(`The key of node ${node}`, "a string", key);
    const twin = this.nodeOf(key);
    if (twin !== undefined)
      throw new WayfareError("invalid-input", `Nodes ${twin} and ${node} have the same key, ${show(key)}`);
    return key;
  }

  /** Checks a key and gives it to a node that comes after all that have one. */
  add(key: unknown, node: number): void {
    this.addNew(this.checkNew(key, node), node);
  }

  /** The same, for a key that is known to be new. */
  addNew(key: string, node: number): void {
    const listed = this.#listed;
    if (node === 0 && /^\d{1,9}$/.test(key)) this.#runStart = Number(key);
    if (node === this.#runLength && key === String(this.#runStart + node)) {
      this.#runLength++;
      return;
    }
    if (listed.length === 0) this.#firstListed = node;
    while (this.#firstListed + listed.length < node) listed.push(undefined);
    listed.push(key);
  }
}
