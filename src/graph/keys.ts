import { checkWhole } from "../base/checks.js";
import { invalid, show, WayfareError } from "../base/errors.js";
import { LargeMap } from "../base/large-map.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";

/** The keys of a graph's nodes. A node may have none, and a key once given never changes. */
export class Keys {
  /** The first `#runLength` nodes have the consecutive numbers from `#runStart` as keys, which takes no memory. */
  #runStart = 0;
  #runLength = 0;
  /** The keys of the later nodes. */
  readonly #listed: (string | undefined)[] = [];
  readonly #nodeOfKey = new LargeMap<string, number>();

  static read(reader: ByteReader, nodeCount: number): Keys {
    const keys = new Keys();
    keys.#runStart = reader.u32();
    let node = (keys.#runLength = checkWhole(reader.u32(), 0, nodeCount, "The count of keys"));
    for (const key of reader.list(() => reader.optional(() => reader.text()))) {
      checkWhole(node, 0, nodeCount - 1, "A node that has a key");
      if (key !== undefined) keys.add(key, node);
      node++;
    }
    return keys;
  }

  write(writer: ByteWriter): void {
    writer.u32(this.#runStart);
    writer.u32(this.#runLength);
    writer.list(this.#listed, (key) => writer.optional(key, (text) => writer.text(text)));
  }

  keyOf(node: number): string | undefined {
    return node < this.#runLength ? String(this.#runStart + node) : this.#listed[node - this.#runLength];
  }

  nodeOf(key: string): number | undefined {
    const node = Number(key) - this.#runStart;
    if (node >= 0 && node < this.#runLength && this.keyOf(node | 0) === key) return node | 0;
    return this.#nodeOfKey.get(key);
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
    if (node === 0 && typeof key === "string" && /^\d{1,9}$/.test(key)) this.#runStart = Number(key);
    if (node === this.#runLength && key === String(this.#runStart + node)) {
      this.#runLength++;
      return;
    }
    const checked = this.checkNew(key, node);
    this.#nodeOfKey.set(checked, node);
    this.#listed[node - this.#runLength] = checked;
  }
}
