// Little-endian fields with no padding. Unlike `BinaryWriter`, this trusts its caller and moves whole arrays at once.
import { WayfareError } from "../base/errors.js";

type Numbers = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export interface NumbersType<T> {
  new (length: number): T;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

export function corrupt(cause: string): WayfareError {
  return new WayfareError("corrupt", `The saved bytes cannot be loaded: ${cause}`);
}

export class ByteWriter {
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  length = 0;

  /** Makes room for `size` more bytes. */
  reserve(size: number): void {
    if (this.length + size <= this.#bytes.length) return;
    const bytes = new Uint8Array(Math.max(this.length + size, 2 * this.#bytes.length));
    bytes.set(this.written);
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
  }

  #claim(size: number): number {
    this.reserve(size);
    this.length += size;
    return this.length - size;
  }

  /** Good until the next write. */
  get written(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  u8(value: number | boolean): void {
    const offset = this.#claim(1);
    this.#bytes[offset] = Number(value);
  }

  u32(value: number, offset = this.#claim(4)): void {
    this.#view.setUint32(offset, value, true);
  }

  i32(value: number): void {
    this.u32(value);
  }

  varint(value: number): void {
    for (; value > 127; value >>>= 7) this.u8((value & 127) | 128);
    this.u8(value);
  }

  f32(value: number): void {
    const offset = this.#claim(4);
    this.#view.setFloat32(offset, value, true);
  }

  f64(value: number): void {
    const offset = this.#claim(8);
    this.#view.setFloat64(offset, value, true);
  }

  /** The values alone, without their count. */
  array({ buffer, byteOffset, byteLength }: Numbers): void {
    const offset = this.#claim(byteLength);
    this.#bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
  }

  /** A count and that many UTF-16 units, which keeps every string as it is. */
  text(value: string): void {
    this.u32(value.length);
    const offset = this.#claim(2 * value.length);
    for (let i = 0; i < value.length; i++) this.#view.setUint16(offset + 2 * i, value.charCodeAt(i), true);
  }

  /** As `text`, with a varint for the count and for each unit. */
  shortText(value: string): void {
    this.varint(value.length);
    for (let i = 0; i < value.length; i++) this.varint(value.charCodeAt(i));
  }

  /** A count, and each item. */
  list<T>(items: readonly T[], write: (item: T) => void): void {
    this.u32(items.length);
    for (const item of items) write(item);
  }

  /** A byte that says whether there is a value, and the value if so. */
  optional<T>(value: T | undefined, write: (value: T) => void): void {
    this.u8(value !== undefined);
    if (value !== undefined) write(value);
  }

  finish(): Uint8Array {
    return this.length === this.#bytes.length ? this.#bytes : this.written.slice();
  }
}

/** Reads what a `ByteWriter` wrote. It never reads or allocates beyond what the bytes hold. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #offset = 0;
  /** The format version of the save that the bytes are from; Infinity if this release wrote them. */
  readonly version: number;

  constructor(bytes: Uint8Array, version = Infinity) {
    this.version = version;
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get remaining(): number {
    return this.#bytes.length - this.#offset;
  }

  #take(size: number): number {
    if (size > this.remaining) throw corrupt(`a field of ${size} bytes runs past their end`);
    this.#offset += size;
    return this.#offset - size;
  }

  u8(): number {
    return this.#bytes[this.#take(1)];
  }

  u32(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  i32(): number {
    return this.u32() | 0;
  }

  varint(): number {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) value |= ((byte = this.u8()) & 127) << shift;
    return value >>> 0;
  }

  f32(): number {
    return this.#view.getFloat32(this.#take(4), true);
  }

  f64(): number {
    return this.#view.getFloat64(this.#take(8), true);
  }

  /** One of some values, by its index in a byte. */
  choice<T>(values: readonly T[], what: string): T {
    const index = this.u8();
    if (index >= values.length) throw corrupt(`${what} has the unknown code ${index}`);
    return values[index];
  }

  flag(): boolean {
    return this.choice([false, true], "a flag");
  }

  /** A copy of `length` values. */
  array<T extends Numbers>(type: NumbersType<T>, length: number): T {
    const offset = this.#take(length * type.BYTES_PER_ELEMENT);
    const values = new type(length);
    if (length > 0) new Uint8Array(values.buffer).set(this.#bytes.subarray(offset, this.#offset));
    return values;
  }

  /** As `array`, but where they are aligned the values stay in the bytes, and the caller must not keep them. */
  borrow<T extends Numbers>(type: NumbersType<T>, length: number): T {
    const { buffer, byteOffset } = this.#bytes;
    if ((byteOffset + this.#offset) % type.BYTES_PER_ELEMENT !== 0) return this.array(type, length);
    return new type(buffer as ArrayBuffer, byteOffset + this.#take(length * type.BYTES_PER_ELEMENT), length);
  }

  #textOf(length: number, readUnit: () => number): string {
    let text = "";
    for (let first = 0; first < length; first += 4096) {
      const units = new Array<number>(Math.min(4096, length - first));
      for (let i = 0; i < units.length; i++) units[i] = readUnit();
      text += String.fromCharCode(...units);
    }
    return text;
  }

  text(): string {
    return this.#textOf(this.u32(), () => this.#view.getUint16(this.#take(2), true));
  }

  shortText(): string {
    return this.#textOf(this.varint(), () => this.varint());
  }

  /** `read` must take at least a byte. */
  list<T>(read: () => T): T[] {
    const items: T[] = [];
    for (let count = this.u32(); count > 0; count--) items.push(read());
    return items;
  }

  optional<T>(read: () => T): T | undefined {
    return this.flag() ? read() : undefined;
  }
}
