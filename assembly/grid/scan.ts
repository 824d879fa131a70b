// Block-based scanning (Harabor and Grastien, "Improving Jump Point Search", 2014): a word of cells at a time.
//
// A jump point is where a line beside the scanned one opens up, or, if corners may be cut, is about to.
import { Values } from "../search/values";

/** Cells looked at in one go: of the 57 bits that a read gives, one is the start and one a look ahead. */
const SCAN_STEP = 55;
const AHEAD: u64 = (((<u64>1) << SCAN_STEP) - 1) << 1;

/** Where a straight scan has stopped. It is a packed word, not a pointer. */
@unmanaged
@final
export class ScanEnd {
  @inline static of(distance: i32, isOpen: i32): ScanEnd {
    return changetype<ScanEnd>((distance << 1) | isOpen);
  }

  @inline get distance(): i32 {
    return changetype<i32>(this) >> 1;
  }

  /** 1 at a jump point or the limit, and 0 at a wall. */
  @inline get isOpen(): i32 {
    return changetype<i32>(this) & 1;
  }
}

/** How a walk along a diagonal has ended. It is a packed word, not a pointer. */
@unmanaged
@final
export class DiagonalEnd {
  @inline static of(steps: i32, isJumpPoint: bool, branchCount: i32): DiagonalEnd {
    return changetype<DiagonalEnd>(steps | ((<i32>isJumpPoint) << 15) | (branchCount << 16));
  }

  @inline get steps(): i32 {
    return changetype<i32>(this) & 0x7fff;
  }

  @inline get isJumpPoint(): i32 {
    return (changetype<i32>(this) >> 15) & 1;
  }

  /** How many branches it has listed. */
  @inline get branchCount(): i32 {
    return changetype<i32>(this) >> 16;
  }
}

/** A branch is a straight scan that leaves a diagonal: twice the step, plus 1 for the second of its two directions. */
@inline export function branchAt(step: i32, isSecond: bool): i32 {
  return (step << 1) | (<i32>isSecond);
}

@inline export function stepOfBranch(branch: i32): i32 {
  return branch >> 1;
}

@inline export function isSecondBranch(branch: i32): bool {
  return <bool>(branch & 1);
}

/** The walls and jump points of a line that runs between the lines `a` and `b`. */
@inline function stopsOf(line: u64, a: u64, b: u64, cutsCorners: bool): u64 {
  return ~line | (cutsCorners ? (~a & (a >>> 1)) | (~b & (b >>> 1)) : (a & ~(a << 1)) | (b & ~(b << 1)));
}

/**
 * Scans on from the bit at `index`, between the lines `stride` bytes away. It ends at the first wall or jump point, or
 * after the first word that reaches `limit`.
 */
@inline export function scan(bytes: Values<u8>, index: i32, stride: i32, cutsCorners: bool, limit: i32): ScanEnd {
  let distance = 0;
  do {
    const at = bytes.addressOf((index + distance) >> 3);
    const shift = <u64>((index + distance) & 7);
    const line = load<u64>(at);
    const stops = (stopsOf(line, load<u64>(at + stride), load<u64>(at - stride), cutsCorners) >>> shift) & AHEAD;
    if (stops) return ScanEnd.of(distance + <i32>ctz(stops), (<i32>(line >>> (shift + ctz(stops)))) & 1);
    distance += SCAN_STEP;
  } while (distance < limit);
  return ScanEnd.of(distance, 1);
}

/** 1 unless a scan from bit `shift` of `line` meets a wall first, within the word. */
@inline function mayFindJumpPoint(line: u64, a: u64, b: u64, shift: i32): i32 {
  const stops = stopsOf(line, a, b, false) & (~(<u64>1) << (<u64>shift));
  return <i32>((stops & -stops & ~line) == 0);
}

/**
 * Walks a diagonal that cuts no corners for up to `most` steps, and lists the branches that are worth a scan. Most end
 * at a wall, and this loop is kept small enough to rule them out in registers.
 *
 * For each of the two directions it takes the start's bit in that direction's bitmap, the bits from one step to the
 * next, and the bytes from one line to the next. The first is horizontal, and its stride leads to the next row.
 */
@inline export function walkDiagonal(
  bytes: Values<u8>,
  firstIndex: i32,
  firstStep: i32,
  firstStride: i32,
  secondIndex: i32,
  secondStep: i32,
  secondStride: i32,
  most: i32,
  hasEightMoves: bool,
  branches: Values<i32>,
): DiagonalEnd {
  let branch = branchAt(1, false);
  let count = 0;
  for (; branch < branchAt(most, false); branch += branchAt(1, false)) {
    firstIndex += firstStep;
    secondIndex += secondStep;
    const first = bytes.addressOf(firstIndex >> 3);
    const row = load<u64>(first);
    const nextRow = load<u64>(first + firstStride);
    branches[count] = branch;
    count += mayFindJumpPoint(row, nextRow, load<u64>(first - firstStride), firstIndex & 7);
    const rowsAllow = (<u32>(hasEightMoves ? (row & nextRow) >>> 1 : nextRow)) >>> (firstIndex & 7);
    const second = bytes.addressOf(secondIndex >> 3);
    const line = load<u64>(second);
    branches[count] = branch + branchAt(0, true);
    count += mayFindJumpPoint(
      line,
      load<u64>(second + secondStride),
      load<u64>(second - secondStride),
      secondIndex & 7,
    );
    const columnAllows = hasEightMoves ? (<u32>line) >>> ((secondIndex & 7) + 1) : 1;
    if (!(rowsAllow & columnAllows & 1)) break;
  }
  return DiagonalEnd.of(stepOfBranch(branch), false, count);
}
