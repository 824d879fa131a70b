// The eight directions, clockwise from east; y grows downward. A set of them is a byte, called a direction mask.
//
//   5 6 7
//   4 · 0     Odd directions are diagonal.
//   3 2 1     A hex's six neighbours are among these eight; which ones depends on its row or column.

export const EAST = 0;
const SOUTH_EAST = 1;
export const SOUTH = 2;
const SOUTH_WEST = 3;
export const WEST = 4;
const NORTH_WEST = 5;
export const NORTH = 6;
const NORTH_EAST = 7;
export const STRAIGHTS: u32 = 0x55;
export const DIAGONALS: u32 = 0xaa;
export const VERTICALS: u32 = (1 << NORTH) | (1 << SOUTH);
export const EASTWARD_DIAGONALS: u32 = (1 << NORTH_EAST) | (1 << SOUTH_EAST);
export const SOUTHWARD_DIAGONALS: u32 = (1 << SOUTH_EAST) | (1 << SOUTH_WEST);
export const WESTWARD_DIAGONALS: u32 = (1 << SOUTH_WEST) | (1 << NORTH_WEST);
export const NORTHWARD_DIAGONALS: u32 = (1 << NORTH_WEST) | (1 << NORTH_EAST);
export const ALL_DIRECTIONS: u32 = 0xff;

@inline export function isDiagonal(direction: i32): bool {
  return <bool>(direction & 1);
}

/** Of a straight direction. */
@inline export function isVertical(direction: i32): bool {
  return (direction & 2) != 0;
}

@inline export function oppositeOf(direction: i32): i32 {
  return direction ^ 4;
}

@inline export function hasDirection(mask: u32, direction: i32): bool {
  return <bool>((mask >>> direction) & 1);
}

/** Spreads four bits, for east, south, west and north, into a mask. */
@inline export function maskOfStraights(bits: u32): u32 {
  bits = (bits | (bits << 2)) & 0x33;
  return (bits | (bits << 1)) & STRAIGHTS;
}

/** Two bits for each direction: its x step, plus one. */
const X_STEPS = 0b10_01_00_00_00_01_10_10;
const Y_STEPS = 0b00_00_00_01_10_10_10_01;

@inline export function stepX(direction: i32): i32 {
  return ((X_STEPS >> (direction << 1)) & 3) - 1;
}

@inline export function stepY(direction: i32): i32 {
  return ((Y_STEPS >> (direction << 1)) & 3) - 1;
}

/** The direction of a step, or -1 if it leads to no neighbour. */
export function directionOf(dx: i32, dy: i32): i32 {
  if (abs(dx) > 1 || abs(dy) > 1 || (dx | dy) == 0) return -1;
  const byStep: u64 = 0x123_004_765; // a digit for each step, from the bottom right to the top left
  return (<i32>(byStep >> (<u64>(((dy + 1) * 3 + dx + 1) << 2)))) & 7;
}

/** Turns every direction of a mask clockwise by `by` eighths. */
@inline export function rotate(mask: u32, by: i32): u32 {
  return ((mask * 0x101) >>> (-by & 7)) & 0xff;
}

/** The mask of steps from (x, y) that stay within a rectangle of this size. */
@inline export function stepsWithin(x: i32, y: i32, width: i32, height: i32): u32 {
  const pastLeft = x == 0 ? WESTWARD_DIAGONALS | (1 << WEST) : 0;
  const pastRight = x == width - 1 ? EASTWARD_DIAGONALS | (1 << EAST) : 0;
  const pastTop = y == 0 ? NORTHWARD_DIAGONALS | (1 << NORTH) : 0;
  const pastBottom = y == height - 1 ? SOUTHWARD_DIAGONALS | (1 << SOUTH) : 0;
  return ALL_DIRECTIONS & ~(pastLeft | pastRight | pastTop | pastBottom);
}
