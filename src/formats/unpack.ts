import { Decompress } from "fzstd";
import { Inflate } from "pako";

/** What zstd's own encoder may ask for when it is not told the size. */
const USUAL_WINDOW = 2 ** 23;

/**
 * Unpacks zstd, or else zlib or gzip, that is known to hold `size` bytes, and stops as soon as the data outgrows that.
 * With no `compression` it copies. It throws a plain `Error`, for the caller to say where.
 */
export function unpack(
  packed: Uint8Array,
  compression: unknown,
  size: number,
  noun = "bytes",
  bytesEach = 1,
): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const append = (chunk: Uint8Array): void => {
    if (filled + chunk.length > size) throw new Error(`it holds more than its ${size / bytesEach} ${noun}`);
    bytes.set(chunk, filled);
    filled += chunk.length;
  };
  if (!compression) append(packed);
  else if (compression === "zstd") {
    const stream = new Decompress((chunk) => {
      // The decoder has no limit on the window that a frame asks for, but fills it only after this call.
      const window = (stream as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0;
      if (window > Math.max(2 * size, USUAL_WINDOW)) throw new Error(`it asks for a window of ${window} bytes`);
      append(chunk);
    });
    stream.push(packed, true);
  } else {
    const inflater = new Inflate();
    inflater.onData = append;
    if (!inflater.push(packed, true)) throw new Error(inflater.msg || "it is cut short");
  }
  if (filled < size) throw new Error(`it holds ${Math.floor(filled / bytesEach)} of its ${size / bytesEach} ${noun}`);
  return bytes;
}

/** It throws what `atob` throws. */
export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}
