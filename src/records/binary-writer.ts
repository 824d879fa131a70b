import { checkFields, checkWhole } from "../base/checks.js";
import {
  checkBytes,
  checkMapEntity,
  checkInt32,
  checkNumber,
  checkUint16,
  renumber,
  type MapEntity,
} from "./fields.js";

export interface BinaryWriterOptions {
  /** Renumbers every entity id but -1 as it is written. */
  mapEntity?: MapEntity;
}

/** Appends little-endian fields, with no padding, to a buffer that grows. A value that does not fit is refused. */
export class BinaryWriter {
  readonly #mapEntity: MapEntity | undefined;
  #bytes = new Uint8Array(64);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  constructor(options: BinaryWriterOptions = {}) {
    const { mapEntity } = checkFields(options, ["mapEntity"], "BinaryWriter");
    this.#mapEntity = checkMapEntity(mapEntity);
  }

  /** The number of bytes written so far. */
  get length(): number {
    return this.#length;
  }

  /** Writes an entity id as an i32, after `mapEntity`. */
  writeEntity(id: number): void {
    this.writeInt32(renumber(checkInt32(id, "an entity id"), this.#mapEntity));
  }

  /** Takes a whole number from 0 to 255. */
  writeUint8(value: number): void {
    checkWhole(value, 0, 0xff, "a uint8");
    const offset = this.#claim(1);
    this.#view.setUint8(offset, value);
  }

  /** Takes a whole number from 0 to 65,535. */
  writeUint16(value: number): void {
    checkUint16(value, "a uint16");
    const offset = this.#claim(2);
    this.#view.setUint16(offset, value, true);
  }

  /** Takes a whole number from -2^31 to 2^31 - 1. */
  writeInt32(value: number): void {
    checkInt32(value, "an int32");
    const offset = this.#claim(4);
    this.#view.setInt32(offset, value, true);
  }

  /** Takes a whole number from 0 to 2^32 - 1. */
  writeUint32(value: number): void {
    checkWhole(value, 0, 0xffff_ffff, "a uint32");
    const offset = this.#claim(4);
    this.#view.setUint32(offset, value, true);
  }

  /** Writes the float32 nearest to the value. */
  writeFloat32(value: number): void {
    checkNumber(value, "a float32");
    const offset = this.#claim(4);
    this.#view.setFloat32(offset, value, true);
  }

  /** Writes the value exactly. */
  writeFloat64(value: number): void {
    checkNumber(value, "a float64");
    const offset = this.#claim(8);
    this.#view.setFloat64(offset, value, true);
  }

  /** Writes the bytes as they are, without their count. */
  writeBytes(bytes: ArrayBufferView | ArrayBuffer): void {
    const source = checkBytes(bytes, "what writeBytes writes");
    const offset = this.#claim(source.length);
    this.#bytes.set(source, offset);
  }

  /** A copy of everything written so far. */
  toBytes(): Uint8Array {
    return this.#bytes.slice(0, this.#length);
  }

  /** Makes room for `size` more bytes and returns their offset. It may replace `#bytes` and `#view`. */
  #claim(size: number): number {
    const offset = this.#length;
    if (offset + size > this.#bytes.length) {
      const grown = new Uint8Array(Math.max(offset + size, 2 * this.#bytes.length));
      grown.set(this.#bytes);
      this.#bytes = grown;
      this.#view = new DataView(grown.buffer);
    }
    this.#length += size;
    return offset;
  }
}
