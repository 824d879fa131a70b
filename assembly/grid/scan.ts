// Straight jumps, a word of cells at a time (Harabor and Grastien, "Improving Jump Point Search", 2014).
import { Values } from "../values";
import { bitsFrom } from "./bitmap";

/** Cells looked at in one go: of the 57 bits that a read gives, one is the start and one a look ahead. */
const SCAN_STEP = 55;
const AHEAD: u64 = ((<u64>1 << SCAN_STEP) - 1) << 1;

/**
 * Scans on from the cell at `index`, between the lines `aside` bytes away. Returns twice the distance to the first wall or
 * jump point, or to the first stop at or past `limit`, plus 1 unless it is a wall.
 *
 * A jump point is where a line beside this one opens up, or, if corners may be `cut`, is about to.
 */
@inline export function scan(bytes: Values<u8>, index: i32, aside: i32, cut: bool, limit: i32): i32 {
  let distance = 0;
  do {
    const at = index + distance;
    const line = bitsFrom(bytes, at, 0), a = bitsFrom(bytes, at, aside), b = bitsFrom(bytes, at, -aside);
    const stops = (~line | (cut ? (~a & (a >>> 1)) | (~b & (b >>> 1)) : (a & ~(a << 1)) | (b & ~(b << 1)))) & AHEAD;
    if (stops) return ((distance + <i32>ctz(stops)) << 1) | (<i32>(line >>> ctz(stops)) & 1);
    distance += SCAN_STEP;
  } while (distance < limit);
  return (distance << 1) | 1;
}
