import { checkFields, checkWhole } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { checkBytes, checkMapEntity, renumber, type MapEntity } from "./fields.js";
import { Version } from "./flags.js";

export interface BinaryReaderOptions {
  /** The `Version` that the bytes were written under; `Version.current` unless given. */
  version?: number;
  /** Renumbers every entity id but -1 as it is read. */
  mapEntity?: MapEntity;
}

/** Reads the fields that a `BinaryWriter` wrote, in the same order. Reading past the end throws `"corrupt"`. */
export class BinaryReader {
  readonly context: { readonly version: number };
  readonly #mapEntity: MapEntity | undefined;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #offset = 0;

  constructor(bytes: ArrayBufferView | ArrayBuffer, options: BinaryReaderOptions = {}) {
    const { version = Version.current, mapEntity } = checkFields(options, ["version", "mapEntity"], "BinaryReader");
    this.context = { version: checkWhole(version, Version.initial, Infinity, "version") };
    this.#mapEntity = checkMapEntity(mapEntity);
    this.#bytes = checkBytes(bytes, "what a BinaryReader reads").slice();
    this.#view = new DataView(this.#bytes.buffer);
  }

  /** The number of bytes read so far. */
  get offset(): number {
    return this.#offset;
  }

  /** The number of bytes not yet read. */
  get remaining(): number {
    return this.#bytes.length - this.#offset;
  }

  /** Reads an i32 as an entity id, and passes it through `mapEntity`. */
  readEntity(): number {
    return renumber(this.readInt32(), this.#mapEntity);
  }

  /** Reads 1 byte. */
  readUint8(): number {
    return this.#view.getUint8(this.#take(1));
  }

  /** Reads 2 bytes. */
  readUint16(): number {
    return this.#view.getUint16(this.#take(2), true);
  }

  /** Reads 4 bytes. */
  readInt32(): number {
    return this.#view.getInt32(this.#take(4), true);
  }

  /** Reads 4 bytes. */
  readUint32(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  /** Reads 4 bytes. */
  readFloat32(): number {
    return this.#view.getFloat32(this.#take(4), true);
  }

  /** Reads 8 bytes. */
  readFloat64(): number {
    return this.#view.getFloat64(this.#take(8), true);
  }

  /** A copy of the next `count` bytes. */
  readBytes(count: number): Uint8Array {
    const offset = this.#take(checkWhole(count, 0, Infinity, "the count of bytes"));
    return this.#bytes.slice(offset, offset + count);
  }

  /** Moves past `size` bytes and returns their offset. */
  #take(size: number): number {
    const offset = this.#offset;
    if (size > this.remaining) {
      throw new WayfareError(
        "corrupt",
        `the data is cut short: it ends at byte ${this.#bytes.length}, in a field of ${size} that starts at byte ${offset}`,
      );
    }
    this.#offset += size;
    return offset;
  }
}
