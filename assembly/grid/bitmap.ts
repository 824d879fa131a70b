// Three planes with a bit for each cell. Each plane is laid out four times, once along each straight direction, so that
// every scan runs toward higher bits. Lines start on a byte, with at least one clear bit between them and a clear line
// at both ends, so that neighbours and whole words can be read without bounds checks.
import { Values } from "../search/values";
import { Area } from "./area";
import { EAST, isVertical, NORTH, SOUTH, WEST } from "./directions";

export enum Plane {
  /** The agent fits here. */
  Open,
  /** A straight jump in the layout's direction passes on: the cell is open, regular, and no jump point. */
  Passable,
  /** Every jump stops here. */
  Irregular,
}

const PLANE_COUNT = 3;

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
  planeBytes: i32;
  layouts: Values<i32>;

  @inline plane(plane: Plane): Values<u8> {
    return this.bytes.from(plane * this.planeBytes);
  }

  @inline layout(straight: i32): BitLayout {
    return this.layouts.record<BitLayout>(straight >> 1);
  }

  @inline has(plane: Plane, x: i32, y: i32): bool {
    return hasBit(this.plane(plane), this.layout(EAST).indexOf(x, y));
  }

  /** The mask of the eight cells around a cell that have their bit set. */
  @inline around(plane: Plane, x: i32, y: i32): u32 {
    const rows = this.layout(EAST);
    return bitsAround(this.plane(plane), rows.indexOf(x, y), rows.perY);
  }

  /** Sets a cell's bit in all layouts. Returns by how much that changes the number of set cells. */
  set(plane: Plane, x: i32, y: i32, value: bool): i32 {
    const bytes = this.plane(plane);
    const change = <i32>value - <i32>this.has(plane, x, y);
    for (let straight = 0; straight < 8; straight += 2) {
      const index = this.layout(straight).indexOf(x, y);
      bytes[index >> 3] = <u8>((<i32>bytes[index >> 3]) ^ ((change & 1) << (index & 7)));
    }
    return change;
  }

  /** Takes the bytes that hold an area's bits from another bitmap of the same size. */
  copyArea(from: Bitmap, area: Area): void {
    for (let straight = 0; straight < 8; straight += 2) {
      const layout = from.layout(straight);
      const vertical = isVertical(straight);
      const a = layout.indexOf(area.left, area.top) >> 3;
      const b = layout.indexOf(vertical ? area.left : area.right, vertical ? area.bottom : area.top) >> 3;
      for (let plane = 0; plane < PLANE_COUNT; plane++) {
        let first = plane * from.planeBytes + min(a, b);
        for (let lines = vertical ? area.width : area.height; lines > 0; lines--, first += layout.stride)
          memory.copy(this.bytes.addressOf(first), from.bytes.addressOf(first), abs(a - b) + 1);
      }
    }
  }
}

/** The bit at `index` as bit 0, and at least 56 after it. */
@inline export function bitsFrom(bytes: Values<u8>, index: i32): u64 {
  return load<u64>(bytes.addressOf(index >> 3)) >>> (<u64>(index & 7));
}

@inline export function hasBit(bytes: Values<u8>, index: i32): bool {
  return <bool>(((<u32>bytes[index >> 3]) >>> (index & 7)) & 1);
}

/** The direction mask of the bits around the one at `index`, in rows that lie `pitch` bits apart. */
@inline export function bitsAround(bytes: Values<u8>, index: i32, pitch: i32): u32 {
  const above = <u32>bitsFrom(bytes, index - 1 - pitch);
  const beside = <u32>bitsFrom(bytes, index - 1);
  const below = <u32>bitsFrom(bytes, index - 1 + pitch);
  const mirrored = ((below & 1) << 3) | ((below & 2) << 1) | ((below & 4) >>> 1);
  return ((beside >>> 2) & 1) | mirrored | ((beside & 1) << 4) | ((above & 7) << 5);
}

/** Writes the layouts for a grid of this size, and returns the bytes needed. A word's room separates the layouts. */
export function layOutBitmap(bitmap: Bitmap, width: i32, height: i32): i32 {
  let bits = 64;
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
    bits += pitch * ((vertical ? width : height) + 2) + 64;
  }
  return PLANE_COUNT * (bitmap.planeBytes = bits >> 3);
}
