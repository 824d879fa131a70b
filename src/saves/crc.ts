// CRC-32 as in zlib, eight bytes a step (Kounavis and Berry, 2005). The libraries build their tables on import.

let tables: Int32Array | undefined;

/** Table `k` is what a byte adds when `k` more follow it. */
function buildTables(): Int32Array {
  const built = new Int32Array(8 * 256);
  for (let i = 0; i < built.length; i++) {
    let crc = i < 256 ? i : built[i - 256];
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    built[i] = crc;
  }
  return built;
}

/** Goes on from the checksum of what came `before`. */
export function crc32({ buffer, byteOffset, byteLength }: ArrayBufferView, before = 0): number {
  const table = (tables ??= buildTables());
  const view = new DataView(buffer, byteOffset, byteLength);
  let crc = ~before;
  let at = 0;
  for (; at + 8 <= byteLength; at += 8) {
    const a = crc ^ view.getInt32(at, true);
    const b = view.getInt32(at + 4, true);
    const late =
      table[768 + (b & 255)] ^ table[512 + ((b >>> 8) & 255)] ^ table[256 + ((b >>> 16) & 255)] ^ table[b >>> 24];
    crc = late ^ table[1792 + (a & 255)] ^ table[1536 + ((a >>> 8) & 255)];
    crc ^= table[1280 + ((a >>> 16) & 255)] ^ table[1024 + (a >>> 24)];
  }
  for (; at < byteLength; at++) crc = (crc >>> 8) ^ table[(crc ^ view.getUint8(at)) & 255];
  return ~crc >>> 0;
}
