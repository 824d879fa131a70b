// Straight jumps, a word of cells at a time (Harabor and Grastien, "Improving Jump Point Search", 2014).
import { Bitmap } from "./bitmap";

/** Cells looked at in one go: of the 57 bits that a read gives, one is the start and one a look ahead. */
export const SCAN_STEP = 55;
const AHEAD: u64 = ((<u64>1 << SCAN_STEP) - 1) << 1;
const BEHIND: u64 = ((<u64>1 << SCAN_STEP) - 1) << 8;

/**
 * Scans from the cell at `index` toward higher bits, or lower ones if `backward`. Returns the distance to the first jump
 * point, or to the first stop at or past `limit`; or, if a wall comes first, minus the number of open cells before it.
 *
 * A jump point is where a line beside this one opens up, or, if corners may be `cut`, is about to.
 */
@inline export function scan(bitmap: Bitmap, index: i32, backward: bool, cut: bool, limit: i32): i32 {
  const stride = bitmap.stride;
  let distance = 0;
  do {
    let line: u64, stops: u64;
    if (backward) {
      const at = index - distance, a = bitmap.upTo(at - stride), b = bitmap.upTo(at + stride);
      line = bitmap.upTo(at);
      stops = (~line | (cut ? (~a & (a << 1)) | (~b & (b << 1)) : (a & ~(a >>> 1)) | (b & ~(b >>> 1)))) & BEHIND;
    } else {
      const at = index + distance, a = bitmap.from(at - stride), b = bitmap.from(at + stride);
      line = bitmap.from(at);
      stops = (~line | (cut ? (~a & (a >>> 1)) | (~b & (b >>> 1)) : (a & ~(a << 1)) | (b & ~(b << 1)))) & AHEAD;
    }
    if (stops) {
      const steps = backward ? clz(stops) : ctz(stops);
      const isOpen = backward ? <i64>(line << steps) < 0 : ((line >>> steps) & 1) != 0;
      distance += <i32>steps;
      return select<i32>(distance, 1 - distance, isOpen);
    }
    distance += SCAN_STEP;
  } while (distance < limit);
  return distance;
}
