// One bit for each cell, set if it is open, laid out four times: once along each straight direction, so that every scan
// runs toward higher bits. Lines start on a byte, with at least one clear bit between them and a clear line at both
// ends, so that neighbours and whole words can be read without bounds checks.
import { Values } from "../search/values";
import { EAST, isVertical, NORTH, SOUTH, WEST } from "./directions";

/** Where the cells lie in the layout for one direction. */
@unmanaged
@final
export class Frame {
  origin: i32;
  perX: i32;
  perY: i32;
  /** Bytes from one line to the next. */
  stride: i32;

  @inline indexOf(x: i32, y: i32): i32 {
    return this.origin + x * this.perX + y * this.perY;
  }
}

/** i32 slots in `Bitmap.frames`. */
@shared export const FRAME_SLOTS = 16;

@shared
@unmanaged
@final
export class Bitmap {
  bytes: Values<u8>;
  frames: Values<i32>;

  @inline frame(straight: i32): Frame {
    return changetype<Frame>(this.frames.addressOf(straight << 1));
  }

  @inline flip(x: i32, y: i32): void {
    for (let straight = 0; straight < 8; straight += 2) {
      const index = this.frame(straight).indexOf(x, y);
      const bit = <u8>(index & 7);
      this.bytes[index >> 3] = this.bytes[index >> 3] ^ (1 << bit);
    }
  }
}

/** The bit at `index` as bit 0, and at least 56 after it; or those of the line that lies `offset` bytes away. */
@inline export function bitsFrom(bytes: Values<u8>, index: i32, offset: i32): u64 {
  return load<u64>(bytes.addressOf((index >> 3) + offset)) >>> (<u64>(index & 7));
}

/** Writes the frames for a grid of this size, and returns the bytes needed. */
export function layOutBitmap(bitmap: Bitmap, width: i32, height: i32): i32 {
  let bits = 8;
  for (let straight = 0; straight < 8; straight += 2) {
    const frame = bitmap.frame(straight);
    const vertical = isVertical(straight);
    const length = vertical ? height : width;
    const pitch = (length + 8) & ~7;
    const along = straight == EAST || straight == SOUTH ? 1 : -1;
    frame.origin = bits + pitch + (straight == WEST || straight == NORTH ? length - 1 : 0);
    frame.perX = vertical ? pitch : along;
    frame.perY = vertical ? along : pitch;
    frame.stride = pitch >> 3;
    bits += pitch * ((vertical ? width : height) + 2);
  }
  return (bits >> 3) + 16;
}
