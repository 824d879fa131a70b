// One bit for each cell, set if it is open. Lines are `stride` bits apart, with at least one clear bit between them and
// a clear line and word at both ends, so that neighbours and whole words can be read without bounds checks.
import { Values } from "../values";

@shared @unmanaged @final
export class Bitmap {
  bytes: Values<u8>;
  stride: i32;

  @inline indexOf(along: i32, line: i32): i32 {
    return (line + 1) * this.stride + along + 64;
  }

  /** The bit at `index` as bit 0, and at least 56 after it. */
  @inline from(index: i32): u64 {
    return load<u64>(this.bytes.addressOf(index >> 3)) >>> <u64>(index & 7);
  }

  /** The bit at `index` as bit 63, and at least 56 before it. */
  @inline upTo(index: i32): u64 {
    return load<u64>(this.bytes.addressOf((index >> 3) - 7)) << <u64>(~index & 7);
  }

  @inline flip(along: i32, line: i32): void {
    const index = this.indexOf(along, line);
    this.bytes[index >> 3] = this.bytes[index >> 3] ^ (1 << <u8>(index & 7));
  }
}

/** Sets the stride for `lineCount` lines of `lineLength` cells, and returns the bytes needed. */
export function layOutBitmap(bitmap: Bitmap, lineLength: i32, lineCount: i32): i32 {
  bitmap.stride = (lineLength + 8) & ~7;
  return (bitmap.indexOf(0, lineCount + 1) >> 3) + 16;
}
