// Looks at a cell's eight neighbours as two vectors, without the branches that would mostly be mispredicted. The first
// half runs from east to south-west, and the second is opposite to it. Lanes for cells beyond the grid are arbitrary.
import { Frontier } from "../search/frontier";
import { STATE_BYTES } from "../search/state";
import { Grid } from "./grid";

/** Lowers a float32 sum by more than its rounding, and than the residue of the cost that it is compared with. */
export const CAUTIOUS: f32 = 1 - 4 * f32.EPSILON;

/** The float32s that lie `a`, `b`, `c` and `d` places of `size` bytes from `base`. */
@inline export function gather(base: usize, size: i32, a: i32, b: i32, c: i32, d: i32): v128 {
  const low = v128.load32_lane(base + b * size, v128.load32_zero(base + a * size), 1);
  return v128.load32_lane(base + d * size, v128.load32_lane(base + c * size, low, 2), 3);
}

/** The cells from a row to the next one, with `sign` 1, or to the one before, with -1; 0 if there is none. */
@inline export function rowOffset(grid: Grid, y: i32, sign: i32): i32 {
  return <u32>(y + sign) < <u32>grid.height ? sign * grid.width : 0;
}

@inline export function costsOfHalf(grid: Grid, cell: i32, sign: i32, row: i32): v128 {
  return gather(grid.costs.addressOf(cell), 4, sign, row + sign, row, row - sign);
}

/** The least costs at which a search has reached the neighbours so far. */
@inline export function knownOfHalf(side: Frontier, cell: i32, sign: i32, row: i32): v128 {
  return gather(changetype<usize>(side.state(cell)), STATE_BYTES, sign, row + sign, row, row - sign);
}

/** The lanes in which an offer beats what is known. One that overflows does, so that it is not taken for a wall. */
@inline export function beats(offers: v128, known: v128): v128 {
  return f32x4.lt(f32x4.pmin(offers, f32x4.splat(f32.MAX_VALUE)), known);
}

/** The direction mask of a comparison. */
@inline export function maskOfHalves(first: v128, second: v128): u32 {
  return i32x4.bitmask(first) | (i32x4.bitmask(second) << 4);
}
