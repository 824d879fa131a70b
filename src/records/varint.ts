// Numbers in as few bytes as they need. A varint is a u32 in groups of 7 bits, lowest first, and the top bit of a byte
// says that another follows.

export interface VarintSink {
  varint(value: number): void;
}

export interface VarintSource {
  varint(): number;
}

export const MAX_VARINT_BYTES = 5;

/** Turns an i32 near 0 into a small u32: 0, -1, 1, -2 and so on become 0, 1, 2, 3. */
export const zigzag = (value: number): number => ((value << 1) ^ (value >> 31)) >>> 0;
export const unzigzag = (code: number): number => (code >>> 1) ^ -(code & 1);

/** No amount has this code, since it would be a float32 NaN. */
const FLOAT64_FOLLOWS = 0xffff_ffff;

let scratch: DataView | undefined;
const scratchView = (): DataView => (scratch ??= new DataView(new ArrayBuffer(8)));

/** Twice a small whole number, twice the bits of a positive float32 plus 1, or a mark and a float64 in halves. */
export function writeNumber(sink: VarintSink, value: number): void {
  if (value >= 0 && (value | 0) === value) return sink.varint(2 * value);
  const view = scratchView();
  if (value > 0 && Math.fround(value) === value) {
    view.setFloat32(0, value);
    return sink.varint(2 * view.getUint32(0) + 1);
  }
  view.setFloat64(0, value);
  for (const word of [FLOAT64_FOLLOWS, view.getUint32(0), view.getUint32(4)]) sink.varint(word);
}

export function readNumber(source: VarintSource): number {
  const code = source.varint();
  if ((code & 1) === 0) return code >>> 1;
  const view = scratchView();
  view.setUint32(0, code === FLOAT64_FOLLOWS ? source.varint() : code >>> 1);
  if (code !== FLOAT64_FOLLOWS) return view.getFloat32(0);
  view.setUint32(4, source.varint());
  return view.getFloat64(0);
}

/** Strings are padded with zeros to a multiple of this, which takes no memory. */
const STRING_ALIGNMENT = 8;
/** Up to this length, the list that a string is made from is kept for the next string as long. */
const MAX_KEPT_LIST = 1024;
const listOfLength: (number[] | undefined)[] = [];

/** Writes varints into a string, a byte to a character. A typed array would add 200 bytes, and a string adds 16. */
export class StringWriter implements VarintSink {
  readonly #bytes: Uint8Array;
  #length = 0;

  /** `capacity` is the most bytes that a string can have. */
  constructor(capacity: number) {
    this.#bytes = new Uint8Array(capacity);
  }

  varint(value: number): void {
    for (; value > 127; value >>>= 7) this.#bytes[this.#length++] = (value & 127) | 128;
    this.#bytes[this.#length++] = value;
  }

  /** All that was written since the last call. */
  take(): string {
    const size = Math.ceil(this.#length / STRING_ALIGNMENT);
    const list = listOfLength[size] ?? Array.from({ length: size * STRING_ALIGNMENT }, () => 0);
    if (list.length <= MAX_KEPT_LIST) listOfLength[size] = list;
    for (let i = 0; i < list.length; i++) list[i] = i < this.#length ? this.#bytes[i] : 0;
    this.#length = 0;
    return String.fromCharCode.apply(null, list);
  }
}

export class StringReader implements VarintSource {
  readonly #text: string;
  #offset = 0;

  constructor(text: string) {
    this.#text = text;
  }

  varint(): number {
    const text = this.#text;
    let offset = this.#offset;
    let byte = text.charCodeAt(offset++);
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) value |= ((byte = text.charCodeAt(offset++)) & 127) << shift;
    this.#offset = offset;
    return value >>> 0;
  }
}
