// Straight jumps, a word of cells at a time (Harabor and Grastien, "Improving Jump Point Search", 2014).
//
// A jump point is where a line beside the scanned one opens up, or, if corners may be cut, is about to.
import { Values } from "../values";

/** Cells looked at in one go: of the 57 bits that a read gives, one is the start and one a look ahead. */
const SCAN_STEP = 55;
const AHEAD: u64 = (((<u64>1) << SCAN_STEP) - 1) << 1;

/** The walls and jump points of a line that runs between the lines `a` and `b`. */
@inline function stopsOf(line: u64, a: u64, b: u64, cut: bool): u64 {
  return ~line | (cut ? (~a & (a >>> 1)) | (~b & (b >>> 1)) : (a & ~(a << 1)) | (b & ~(b << 1)));
}

/**
 * Scans on from the cell at `index`, between the lines `aside` bytes away. Returns twice the distance to the first wall
 * or jump point, or to the first stop at or past `limit`, plus 1 unless it is a wall.
 */
@inline export function scan(bytes: Values<u8>, index: i32, aside: i32, cut: bool, limit: i32): i32 {
  let distance = 0;
  do {
    const at = bytes.addressOf((index + distance) >> 3);
    const shift = <u64>((index + distance) & 7);
    const line = load<u64>(at);
    const stops = (stopsOf(line, load<u64>(at + aside), load<u64>(at - aside), cut) >>> shift) & AHEAD;
    if (stops) return ((distance + <i32>ctz(stops)) << 1) | ((<i32>(line >>> (shift + ctz(stops)))) & 1);
    distance += SCAN_STEP;
  } while (distance < limit);
  return (distance << 1) | 1;
}

/** 1 unless a scan from bit `shift` of `line` meets a wall first, within the word. */
@inline function mayFind(line: u64, a: u64, b: u64, shift: i32): i32 {
  const stops = stopsOf(line, a, b, false) & (~(<u64>1) << (<u64>shift));
  return <i32>((stops & -stops & ~line) == 0);
}

/**
 * Follows a sweep that cuts no corners for up to `most` steps, and lists the branches that are worth a scan: twice the
 * step, plus 1 for the second branch. Most end at a wall, and this loop is kept small enough to rule them out in
 * registers. The first branch is horizontal, and `firstAside` leads to the next row. Returns the steps made, plus the
 * length of the list shifted left by 16.
 */
@inline export function probe(
  bytes: Values<u8>,
  firstAt: i32,
  firstStep: i32,
  firstAside: i32,
  secondAt: i32,
  secondStep: i32,
  secondAside: i32,
  most: i32,
  diagonal: bool,
  list: Values<i32>,
): i32 {
  let branch = 2;
  let count = 0;
  for (; branch < most << 1; branch += 2) {
    firstAt += firstStep;
    secondAt += secondStep;
    const first = bytes.addressOf(firstAt >> 3);
    const line = load<u64>(first);
    const next = load<u64>(first + firstAside);
    list[count] = branch;
    count += mayFind(line, next, load<u64>(first - firstAside), firstAt & 7);
    const firstOpen = (<u32>(diagonal ? (line & next) >>> 1 : next)) >>> (firstAt & 7);
    const second = bytes.addressOf(secondAt >> 3);
    const otherLine = load<u64>(second);
    list[count] = branch + 1;
    count += mayFind(otherLine, load<u64>(second + secondAside), load<u64>(second - secondAside), secondAt & 7);
    if (!(firstOpen & (diagonal ? (<u32>otherLine) >>> ((secondAt & 7) + 1) : 1) & 1)) break;
  }
  return (branch >> 1) | (count << 16);
}
