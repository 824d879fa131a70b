// The canonical ordering of paths (Harabor and Grastien, 2011; Sturtevant and Rabin, 2016). Where all open squares cost
// the same, some cheapest path to every cell takes its diagonal steps first and its straight ones after. So only a few
// neighbours of a cell, its canonical successors, are worth a look. With four moves, the verticals take the part of the
// diagonals, here and in jump point search.
import { SPACE_TAG_SHIFT, spaceTagOf } from "../search/state";
import { Values } from "../search/values";
import { ALL_DIRECTIONS, DIAGONALS, isDiagonal, isVertical, rotate, VERTICALS } from "./directions";
import { Corners, Grid, Layout } from "./grid";

// Directions as an agent sees them.
const AHEAD: u32 = 1 << 0;
const AHEAD_RIGHT: u32 = 1 << 1;
const RIGHT: u32 = 1 << 2;
const BEHIND_RIGHT: u32 = 1 << 3;
const BEHIND_LEFT: u32 = 1 << 5;
const LEFT: u32 = 1 << 6;
const AHEAD_LEFT: u32 = 1 << 7;

/** The directions that a canonical path takes first. */
@inline export function leadingDirections(grid: Grid): u32 {
  return grid.layout == Layout.Eight ? DIAGONALS : VERTICALS;
}

@inline export function cutsCorners(grid: Grid): bool {
  return grid.layout == Layout.Eight && grid.corners != Corners.Never;
}

/**
 * The marks that say in which direction a cell was entered: the direction, plus 1. A source has 0, as has the end of a
 * link.
 */
@inline export function arrivalMarks(direction: i32): u32 {
  return (direction + 1) << SPACE_TAG_SHIFT;
}

/** The natural and forced neighbours, legal or not, of a cell among `open` that was entered in `direction`. */
function prune(grid: Grid, open: u32, direction: i32): u32 {
  const walls = ~rotate(open, -direction);
  let kept = AHEAD;
  if (grid.layout == Layout.Four && isVertical(direction)) {
    kept |= LEFT | RIGHT;
  } else if (isDiagonal(direction)) {
    kept |= AHEAD_LEFT | AHEAD_RIGHT;
    if (cutsCorners(grid) && walls & BEHIND_RIGHT) kept |= RIGHT;
    if (cutsCorners(grid) && walls & BEHIND_LEFT) kept |= LEFT;
  } else if (cutsCorners(grid)) {
    if (walls & RIGHT) kept |= AHEAD_RIGHT;
    if (walls & LEFT) kept |= AHEAD_LEFT;
  } else {
    if (walls & BEHIND_RIGHT && !(walls & RIGHT)) kept |= RIGHT | AHEAD_RIGHT;
    if (walls & BEHIND_LEFT && !(walls & LEFT)) kept |= LEFT | AHEAD_LEFT;
  }
  return rotate(kept, direction);
}

/** For a source and each direction of arrival, a byte for each mask of open cells. */
const TABLE_BYTES = 9 * 256;

/** Points a grid at the table for its moves and corners. There are four, each filled in when it is first needed. */
export function findSuccessorTable(grid: Grid): void {
  const tables = changetype<Values<u8>>(memory.data(4 * TABLE_BYTES));
  const table = tables.from(TABLE_BYTES * (grid.layout == Layout.Eight ? 1 + grid.corners : 0));
  grid.successorTable = table;
  if (grid.isHex || table[ALL_DIRECTIONS]) return;
  for (let index = 0; index < TABLE_BYTES; index++) {
    const open = index & ALL_DIRECTIONS;
    const kept = index < 256 ? ALL_DIRECTIONS : prune(grid, open, (index >> 8) - 1);
    table[index] = <u8>(kept & grid.movesAmong(0, 0, open));
  }
}

/** The mask of legal steps worth taking from a cell among `open` that has these marks. */
@inline export function canonicalSuccessors(grid: Grid, open: u32, marks: u32): u32 {
  return grid.successorTable[(spaceTagOf(marks) << 8) | open];
}

/**
 * What must be added to the canonical successors of a cell with these marks, if the open cells around it in the mask
 * `higher` cost more than it does, and those in `lower` less. The path that prunes a step may then be the worse one.
 */
@inline export function successorsForcedByCost(grid: Grid, marks: u32, higher: u32, lower: u32): u32 {
  const direction = <i32>spaceTagOf(marks) - 1;
  higher = rotate(higher, -direction);
  if (grid.layout == Layout.Four || isDiagonal(direction)) {
    return rotate(((higher & BEHIND_RIGHT) >>> 1) | ((higher & BEHIND_LEFT) << 1), direction);
  }
  const ahead = ((higher & RIGHT) >>> 1) | ((higher & LEFT) << 1) | rotate(lower, -direction);
  return rotate((higher & (LEFT | RIGHT)) | (ahead & (AHEAD_LEFT | AHEAD_RIGHT)), direction);
}
