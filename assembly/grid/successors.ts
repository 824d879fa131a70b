// Lists the successors of a cell in jump point search. They are listed without a branch and relaxed afterwards, which
// keeps the scans tight.
import { greater, lesser, Values } from "../search/values";
import { Plane } from "./bitmap";
import { cutsCorners, leadingDirections } from "./canonical";
import { EAST, hasDirection, NORTH, SOUTH, stepX, stepY, WEST } from "./directions";
import { Layout } from "./grid";
import { isSecondBranch, scan, stepOfBranch, walkDiagonal } from "./scan";
import { GridSearch } from "./search";

/** The longest diagonal jump. An expansion has at most eight successors for each of its steps, and a few more. */
@shared export const MAX_DIAGONAL_JUMP = 256;
@shared export const EXTRA_SUCCESSORS = 20;
const MAX_STRAIGHT_JUMP = 1 << 15;

/** Some diagonal steps, then some straight ones. It is a packed word, not a pointer. */
@unmanaged
@final
export class Jump {
  @inline static of(diagonal: i32, diagonalSteps: i32, straight: i32, straightSteps: i32): Jump {
    return changetype<Jump>((straightSteps << 15) | (diagonalSteps << 6) | (diagonal << 3) | straight);
  }

  /** A diagonal jump alone. It arrives in that direction. */
  @inline static along(diagonal: i32, steps: i32): Jump {
    return Jump.of(diagonal, steps, diagonal, 0);
  }

  @inline get diagonal(): i32 {
    return (changetype<i32>(this) >> 3) & 7;
  }

  @inline get diagonalSteps(): i32 {
    return (changetype<i32>(this) >> 6) & 511;
  }

  /** The direction of the straight steps, in which the jump arrives. */
  @inline get direction(): i32 {
    return changetype<i32>(this) & 7;
  }

  @inline get straightSteps(): i32 {
    return changetype<i32>(this) >> 15;
  }
}

const JUMPS = memory.data((8 * MAX_DIAGONAL_JUMP + EXTRA_SUCCESSORS) << 2);
const BRANCHES = memory.data((2 * MAX_DIAGONAL_JUMP + 2) << 2);

/** The successors of the cell that is being expanded. */
@inline export function jumps(): Values<Jump> {
  return changetype<Values<Jump>>(JUMPS);
}

@inline function branches(): Values<i32> {
  return changetype<Values<i32>>(BRANCHES);
}

/**
 * Jumps straight from (x, y), where the jump `before` has led, and stops at the target if that is on the way. Returns
 * the new count.
 */
@inline function jumpStraight(
  search: GridSearch,
  count: i32,
  x: i32,
  y: i32,
  before: Jump,
  direction: i32,
  limit: i32,
): i32 {
  const bitmap = search.filter.layer.bitmap;
  const end = scan(bitmap.bytes, bitmap.plane(Plane.Passable), bitmap.layout(direction).indexOf(x, y), limit);
  const dx = search.targetX - x;
  const dy = search.targetY - y;
  const ahead = dx * stepX(direction) + dy * stepY(direction);
  const hitsTarget = (<i32>(ahead == abs(dx) + abs(dy))) & (<i32>(<u32>(ahead - 1) < <u32>(end.distance - 1)));
  jumps()[count] = Jump.of(before.diagonal, before.diagonalSteps, direction, select(ahead, end.distance, hitsTarget));
  return count + (hitsTarget | end.isOpen);
}

/** Jumps diagonally from (x, y), whose first step is legal, and straight from each cell. Returns the new count. */
@inline function jumpDiagonally(
  search: GridSearch,
  count: i32,
  x: i32,
  y: i32,
  direction: i32,
  dominated: u32,
  limit: i32,
): i32 {
  const grid = search.grid;
  const bitmap = search.filter.layer.bitmap;
  const open = bitmap.bytes;
  const passable = bitmap.plane(Plane.Passable);
  const hasEightMoves = grid.layout == Layout.Eight;
  const dx = stepX(direction);
  const dy = stepY(direction);
  // The two straight directions. With four moves, both are horizontal.
  const first = select(EAST, WEST, dx >= 0);
  const second = select(select(SOUTH, NORTH, dy > 0), WEST, hasEightMoves);
  const firstStep = bitmap.layout(first).stepOf(dx, dy);
  const secondStep = bitmap.layout(second).stepOf(dx, dy);
  const firstIndex = bitmap.layout(first).indexOf(x, y);
  const secondIndex = bitmap.layout(second).indexOf(x, y);

  // After `toTarget` steps the jump is in line with the target. Going much farther would rarely pay, so it stops
  // after a margin that grows with the target's distance: quickly for the first ten steps, then slowly.
  const toTargetX = (search.targetX - x) * dx;
  const toTargetY = (search.targetY - y) * dy;
  const toTarget = select(lesser(toTargetX, toTargetY), toTargetY, hasEightMoves);
  const margin = 1 + lesser(limit >> 3, 9) + (limit >> 4);
  const most = lesser(greater(toTarget, 0) + margin, MAX_DIAGONAL_JUMP);
  const sides = hasEightMoves ? 2 - grid.corners : 0;
  const passes = 1 + <i32>cutsCorners(grid);
  const list = branches();
  const byBranch = <i32>hasDirection(dominated, first) + 2 * <i32>hasDirection(dominated, second);
  // The constants compile away what most walks do not need.
  // prettier-ignore
  const end = byBranch || sides != 2
    ? walkDiagonal(open, passable, firstIndex, firstStep, secondIndex, secondStep, most, sides, passes, byBranch, list)
    : walkDiagonal(open, passable, firstIndex, firstStep, secondIndex, secondStep, most, 2, 1, 0, list);
  const steps = end.steps;
  // A jump that was cut short goes on from where it lands.
  jumps()[count] = Jump.along(direction, steps);
  count += end.isJumpPoint;
  for (let i = 0; i < end.branchCount; i++) {
    const step = stepOfBranch(list[i]);
    const isSecond = isSecondBranch(list[i]);
    const index = select(secondIndex, firstIndex, isSecond) + step * select(secondStep, firstStep, isSecond);
    const found = scan(open, passable, index, limit);
    jumps()[count] = Jump.of(direction, step, select(second, first, isSecond), found.distance);
    count += found.isOpen;
  }
  if (<u32>(toTarget - 1) >= <u32>(steps - end.isJumpPoint)) return count;

  x += toTarget * dx;
  y += toTarget * dy;
  const inLine = Jump.along(direction, toTarget);
  if (x == search.targetX && y == search.targetY) {
    jumps()[count] = inLine;
    return count + 1;
  }
  const toward = y != search.targetY ? second : x < search.targetX ? EAST : WEST;
  return jumpStraight(search, count, x, y, inLine, toward, limit);
}

/**
 * Fills `jumps()` for some directions from a cell, and returns their count. The first step in each must be legal.
 * `dominated` is the mask of neighbours that have a cheaper path than through this cell.
 */
@inline export function listJumps(search: GridSearch, x: i32, y: i32, directions: u32, dominated: u32): i32 {
  // A straight jump stops at about twice the distance to the target.
  const limit = lesser(2 * (abs(search.targetX - x) + abs(search.targetY - y)), MAX_STRAIGHT_JUMP);
  const leading = leadingDirections(search.grid);
  let count = 0;
  for (let rest = directions & ~leading; rest; rest &= rest - 1) {
    count = jumpStraight(search, count, x, y, Jump.along(0, 0), <i32>ctz(rest), limit);
  }
  for (let rest = directions & leading; rest; rest &= rest - 1) {
    count = jumpDiagonally(search, count, x, y, <i32>ctz(rest), dominated, limit);
  }
  return count;
}
