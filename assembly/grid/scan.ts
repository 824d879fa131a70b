// Block-based scanning (Harabor and Grastien, "Improving Jump Point Search", 2014): a word of cells at a time.
//
// A jump point is where a line beside the scanned one opens up, or, if corners may be cut, is about to. The passable
// plane has them worked out already.
import { Values } from "../search/values";
import { bitsFrom, hasBit } from "./bitmap";

/** Cells looked at in one go. A read gives 57 bits, of which the first is the start. */
const SCAN_STEP = 56;
const AHEAD: u64 = (((<u64>1) << SCAN_STEP) - 1) << 1;

/** The cells that are no jump points, of some in a line that runs between the open cells `a` and `b`. */
@inline export function passableOf(cells: u64, a: u64, b: u64, cutsCorners: bool): u64 {
  return cells & ~(cutsCorners ? (~a & (a >>> 1)) | (~b & (b >>> 1)) : (a & ~(a << 1)) | (b & ~(b << 1)));
}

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
@inline function branchAt(step: i32, isSecond: bool): i32 {
  return (step << 1) | (<i32>isSecond);
}

@inline export function stepOfBranch(branch: i32): i32 {
  return branch >> 1;
}

@inline export function isSecondBranch(branch: i32): bool {
  return <bool>(branch & 1);
}

/** Scans on from the bit at `index`. It ends at the first wall or jump point, or after a word that reaches `limit`. */
@inline export function scan(open: Values<u8>, passable: Values<u8>, index: i32, limit: i32): ScanEnd {
  let distance = 0;
  do {
    const stops = ~bitsFrom(passable, index + distance) & AHEAD;
    if (stops) {
      distance += <i32>ctz(stops);
      return ScanEnd.of(distance, <i32>hasBit(open, index + distance));
    }
    distance += SCAN_STEP;
  } while (distance < limit);
  return ScanEnd.of(distance, 1);
}

/** 1 unless a scan from bit 0 meets a wall first, within what has been read. */
@inline function mayFindJumpPoint(open: u64, passable: u64): i32 {
  const stops = ~passable & AHEAD;
  return <i32>((stops & -stops & ~open) == 0);
}

/** 1 unless both cells after bit 0 are open. The diagonal through the first of them may then be blocked. */
@inline function endsDominance(open: u64): i32 {
  return <i32>((open & 6) != 6);
}

/**
 * Walks a diagonal for up to `most` steps, and lists the branches that are worth a scan. Most end at a wall, and this
 * loop is kept small enough to rule them out in registers.
 *
 * For each of the two directions it takes the start's bit in that direction's layout, and the bits from one step to
 * the next. A step needs `sidesNeeded` open cells beside it. A cell is a jump point if it is passable in fewer than
 * `passesNeeded` of the two directions.
 *
 * `dominated` has bit 0 set if the start's neighbour in the first direction has a cheaper path, and bit 1 for the
 * second. So then have the cells on the diagonal from that neighbour, up to a wall, and the branches through them are
 * left out.
 */
@inline export function walkDiagonal(
  open: Values<u8>,
  passable: Values<u8>,
  firstIndex: i32,
  firstStep: i32,
  secondIndex: i32,
  secondStep: i32,
  most: i32,
  sidesNeeded: i32,
  passesNeeded: i32,
  dominated: i32,
  branches: Values<i32>,
): DiagonalEnd {
  let count = 0;
  let step = 0;
  let scansFirst = dominated & 1 ? endsDominance(bitsFrom(open, firstIndex)) : 1;
  let scansSecond = dominated & 2 ? endsDominance(bitsFrom(open, secondIndex)) : 1;
  // While both are left out and nothing is in the way, there is nothing to list.
  while (dominated && !(scansFirst | scansSecond) && step + 1 < most) {
    const ahead = bitsFrom(passable, firstIndex + firstStep) & bitsFrom(passable, secondIndex + secondStep);
    if ((ahead & 7) != 7) break;
    firstIndex += firstStep;
    secondIndex += secondStep;
    step++;
  }
  while (true) {
    step++;
    const firstOpen = bitsFrom(open, (firstIndex += firstStep));
    const firstPassable = bitsFrom(passable, firstIndex);
    const secondOpen = bitsFrom(open, (secondIndex += secondStep));
    const secondPassable = bitsFrom(passable, secondIndex);
    if (<i32>(firstPassable & 1) + <i32>(secondPassable & 1) < passesNeeded || step == most) {
      const isOpen = <bool>(firstOpen & 1);
      return DiagonalEnd.of(step - <i32>!isOpen, isOpen, count);
    }
    branches[count] = branchAt(step, false);
    count += mayFindJumpPoint(firstOpen, firstPassable) & scansFirst;
    branches[count] = branchAt(step, true);
    count += mayFindJumpPoint(secondOpen, secondPassable) & scansSecond;
    if (dominated) {
      scansFirst |= endsDominance(firstOpen);
      scansSecond |= endsDominance(secondOpen);
    }
    if (<i32>(firstOpen & 2) + <i32>(secondOpen & 2) < 2 * sidesNeeded) return DiagonalEnd.of(step, false, count);
  }
}
