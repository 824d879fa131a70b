// The least and greatest finite cost of a grid, kept exact through edits by two 16-ary trees of minima.
//
// Non-negative floats order as their bits do. For the greatest, the bits are raised so that Infinity alone overflows,
// and then inverted. A tree's levels follow each other, leaves' parents first, each padded to whole groups of 16.
import { Values } from "../search/values";
import { Grid } from "./grid";

const RAISE = 0x00800000;

@inline export function groupsOf(count: i32): i32 {
  return (count + 15) >> 4;
}

/** The slots that a tree over `count` costs needs. They start out as the greatest i32. */
export function extremesSize(count: i32): i32 {
  let size = 0;
  do {
    count = groupsOf(count);
    size += groupsOf(count) << 4;
  } while (count > 1);
  return size;
}

@inline function leastOfGroup(group: usize, add: v128, invert: v128): i32 {
  let least = i32x4.splat(i32.MAX_VALUE);
  for (let offset: usize = 0; offset < 64; offset += 16) {
    least = i32x4.min_s(least, v128.xor(i32x4.add(v128.load(group + offset), add), invert));
  }
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  return min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1));
}

/** Updates a tree for the costs `first` to `last`, and returns the extreme. Costs are padded with Infinity to 16s. */
function updateExtreme(tree: Values<i32>, costs: Values<f32>, count: i32, first: i32, last: i32, greatest: bool): f32 {
  let below = changetype<Values<i32>>(costs);
  let add = i32x4.splat(greatest ? RAISE : 0);
  let invert = i32x4.splat(-(<i32>greatest));
  // Above a level that stays the same, all do.
  let isChanged = true;
  do {
    count = groupsOf(count);
    first >>= 4;
    last >>= 4;
    let changes = 0;
    for (let group = first; group <= last && isChanged; group++) {
      const least = leastOfGroup(below.addressOf(group << 4), add, invert);
      changes |= least ^ tree[group];
      tree[group] = least;
    }
    isChanged = changes != 0;
    below = tree;
    tree = tree.from(groupsOf(count) << 4);
    add = invert = i32x4.splat(0);
  } while (count > 1);
  return reinterpret<f32>(greatest ? ~below[0] - RAISE : below[0]);
}

/** Follows a change to the costs of the cells `first` to `last`. */
export function updateExtremes(grid: Grid, first: i32, last: i32): void {
  const count = grid.width * grid.height;
  grid.leastCost = updateExtreme(grid.leastTree, grid.costs, count, first, last, false);
  grid.greatestCost = updateExtreme(grid.greatestTree, grid.costs, count, first, last, true);
}
