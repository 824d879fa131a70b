// One bit for each cell, set if it is open, laid out four times: once along each straight direction, so that every scan
// runs toward higher bits. Lines start on a byte, with at least one clear bit between them and a clear line at both
// ends, so that neighbours and whole words can be read without bounds checks.
import { Values } from "../search/values";
import { EAST, isVertical, NORTH, SOUTH, WEST } from "./directions";

/** Where the cells lie in the bits for one direction. */
@unmanaged
@final
export class BitLayout {
  origin: i32;
  perX: i32;
  perY: i32;
  /** Bytes from one line to the next. */
  stride: i32;

  @inline indexOf(x: i32, y: i32): i32 {
    return this.origin + this.stepOf(x, y);
  }

  /** The bits from a cell to another. */
  @inline stepOf(dx: i32, dy: i32): i32 {
    return dx * this.perX + dy * this.perY;
  }
}

/** i32 slots in `Bitmap.layouts`. */
@shared export const BIT_LAYOUT_SLOTS = 16;

@shared
@unmanaged
@final
export class Bitmap {
  bytes: Values<u8>;
  layouts: Values<i32>;

  @inline layout(straight: i32): BitLayout {
    return this.layouts.record<BitLayout>(straight >> 1);
  }

  @inline flip(x: i32, y: i32): void {
    for (let straight = 0; straight < 8; straight += 2) {
      const index = this.layout(straight).indexOf(x, y);
      const bit = <u8>(index & 7);
      this.bytes[index >> 3] = this.bytes[index >> 3] ^ (1 << bit);
    }
  }
}

/** The bit at `index` as bit 0, and at least 56 after it; or those of the line that lies `offset` bytes away. */
@inline export function bitsFrom(bytes: Values<u8>, index: i32, offset: i32): u64 {
  return load<u64>(bytes.addressOf((index >> 3) + offset)) >>> (<u64>(index & 7));
}

/** Writes the layouts for a grid of this size, and returns the bytes needed. */
export function layOutBitmap(bitmap: Bitmap, width: i32, height: i32): i32 {
  let bits = 8;
  for (let straight = 0; straight < 8; straight += 2) {
    const layout = bitmap.layout(straight);
    const vertical = isVertical(straight);
    const length = vertical ? height : width;
    const pitch = (length + 8) & ~7;
    const along = straight == EAST || straight == SOUTH ? 1 : -1;
    layout.origin = bits + pitch + (straight == WEST || straight == NORTH ? length - 1 : 0);
    layout.perX = vertical ? pitch : along;
    layout.perY = vertical ? along : pitch;
    layout.stride = pitch >> 3;
    bits += pitch * ((vertical ? width : height) + 2);
  }
  return (bits >> 3) + 16;
}
