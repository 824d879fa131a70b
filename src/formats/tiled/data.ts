// Decodes the tiles of a layer or chunk: a list of global ids, or their little-endian bytes in base64, perhaps packed.
import { Decompress } from "fzstd";
import { Inflate } from "pako";
import { isWhole } from "../../base/checks.js";
import { show, unsupported, WayfareError } from "../../base/errors.js";
import { type Fields, malformed } from "./document.js";

/** The four bits above these say how a tile is flipped and turned. */
const ID_BITS = 0x0fffffff;
/** What zstd's own encoder may ask for when it is not told the size. */
const USUAL_WINDOW = 2 ** 23;

/** Exactly `count` global ids, 0 for an empty cell. */
export function readIds(data: unknown, { encoding, compression }: Fields, count: number, where: string): Uint32Array {
  if (Array.isArray(data)) {
    if (data.length !== count) throw malformed(`the data of ${where}`, `${count} tiles`, data);
    const ids = new Uint32Array(count);
    for (let i = 0; i < count; i++) {
      if (!isWhole(data[i], 0, 2 ** 32 - 1)) throw malformed(`tile ${i} of ${where}`, "a tile's id", data[i]);
      ids[i] = data[i] & ID_BITS;
    }
    return ids;
  }
  if (typeof data !== "string") throw malformed(`the data of ${where}`, "a list or base64 text", data);
  if (encoding !== "base64") throw malformed(`the encoding of ${where}`, '"base64"', encoding);
  if (!["", "gzip", "zlib", "zstd"].includes((compression ?? "") as string)) {
    throw unsupported(`In the Tiled map, ${where} has the unknown compression ${show(compression)}`);
  }
  try {
    const view = new DataView(unpack(fromBase64(data), compression, 4 * count).buffer);
    return new Uint32Array(count).map((_, i) => view.getUint32(4 * i, true) & ID_BITS);
  } catch (cause) {
    throw new WayfareError("parse", `In the Tiled map, the data of ${where} is damaged (${(cause as Error).message})`, {
      cause,
    });
  }
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Stops as soon as the data outgrows `size`. */
function unpack(packed: Uint8Array, compression: unknown, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const append = (chunk: Uint8Array): void => {
    if (filled + chunk.length > size) throw new Error(`it holds more than its ${size / 4} tiles`);
    bytes.set(chunk, filled);
    filled += chunk.length;
  };
  if (!compression) append(packed);
  else if (compression === "zstd") {
    checkZstdFrame(packed, size);
    new Decompress(append).push(packed, true);
  } else {
    const inflater = new Inflate();
    inflater.onData = append;
    if (!inflater.push(packed, true)) throw new Error(inflater.msg || "it is cut short");
  }
  if (filled < size) throw new Error(`it holds ${Math.floor(filled / 4)} of its ${size / 4} tiles`);
  return bytes;
}

/** The decoder allocates whatever window a frame asks for (RFC 8878, 3.1.1), so there must be one frame, and a modest one. */
function checkZstdFrame(packed: Uint8Array, size: number): void {
  const read = (at: number, length: number): number =>
    packed.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (read(0, 4) !== 0xfd2fb528) throw new Error("it is not zstd");
  const flags = packed[4];
  const isOneSegment = (flags >> 5) & 1;
  const sizeAt = 6 - isOneSegment + [0, 1, 2, 4][flags & 3];
  const sizeLength = [isOneSegment, 2, 4, 8][flags >> 6];
  const window = isOneSegment ? read(sizeAt, sizeLength) : 2 ** (10 + (packed[5] >> 3));
  if (window > Math.max(2 * size, USUAL_WINDOW)) throw new Error(`it asks for a window of ${window} bytes`);

  let end = sizeAt + sizeLength;
  for (let isLast = false; !isLast && end < packed.length;) {
    const block = read(end, 3);
    const isRun = ((block >> 1) & 3) === 1;
    isLast = (block & 1) === 1;
    end += 3 + (isRun ? 1 : block >> 3);
  }
  if (end + (flags & 4) !== packed.length) throw new Error("it is not one whole zstd frame");
}
