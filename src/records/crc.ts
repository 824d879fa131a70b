// CRC-32 as in zlib, sixteen bytes a step (Kounavis and Berry, 2005). The libraries build their tables on import.

let tables: Int32Array | undefined;

/** Table `k` is what a byte adds when `k` more follow it. */
function buildTables(): Int32Array {
  const built = new Int32Array(16 * 256);
  for (let i = 0; i < built.length; i++) {
    let crc = i < 256 ? i : built[i - 256];
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    built[i] = crc;
  }
  return built;
}

/** What four bytes add, by the four tables from `first` on. */
function fold(table: Int32Array, word: number, first: number): number {
  const early = table[first + 768 + (word & 255)] ^ table[first + 512 + ((word >>> 8) & 255)];
  return early ^ table[first + 256 + ((word >>> 16) & 255)] ^ table[first + (word >>> 24)];
}

function crcOfBlocks(table: Int32Array, view: DataView, first: number, end: number, crc: number): number {
  for (let at = first; at < end; at += 16) {
    const late = fold(table, view.getInt32(at + 8, true), 1024) ^ fold(table, view.getInt32(at + 12, true), 0);
    crc = late ^ fold(table, view.getInt32(at + 4, true), 2048) ^ fold(table, crc ^ view.getInt32(at, true), 3072);
  }
  return crc;
}

/** Goes on from the checksum of what came `before`. */
export function crc32({ buffer, byteOffset, byteLength }: ArrayBufferView, before = 0): number {
  const table = (tables ??= buildTables());
  const view = new DataView(buffer, byteOffset, byteLength);
  const tail = byteLength - (byteLength % 16);
  let crc = ~before;
  // Many short calls get optimised sooner, and better, than one long loop.
  for (let at = 0; at < tail; at += 4096) crc = crcOfBlocks(table, view, at, Math.min(at + 4096, tail), crc);
  for (let at = tail; at < byteLength; at++) crc = (crc >>> 8) ^ table[(crc ^ view.getUint8(at)) & 255];
  return ~crc >>> 0;
}
