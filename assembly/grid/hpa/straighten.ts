// Takes out of a path most of the detours that its portals have forced on it.
import { PathBuffer } from "../../search/path";
import { Values } from "../../search/values";
import { directionOf, hasDirection } from "../directions";
import { GridFilter } from "../filter";
import { Layout } from "../grid";
import { costOfLegalMove } from "../path";

/** After every so many cells, the latest stretches of these two lengths are looked at. */
const INTERVAL = 8;
const SHORTEST = 14;
const LONGEST = 3 * SHORTEST;

const CELLS = memory.data(LONGEST << 2);
const SUMS = memory.data(LONGEST << 3, 8);

@inline function signOf(value: i32): i32 {
  return <i32>(value > 0) - <i32>(value < 0);
}

/** Walks `count` steps into `CELLS` and `SUMS`: `firstCount` one way, then the other. False unless it beats `limit`. */
function tryBend(
  filter: GridFilter,
  cell: i32,
  first: i32,
  firstCount: i32,
  second: i32,
  count: i32,
  rate: f64,
  limit: f64,
): bool {
  const offsets = filter.grid.offsets;
  const lengths = filter.grid.lengths;
  let sum: f64 = 0;
  for (let i = 0; i < count; i++) {
    const direction = select(first, second, i < firstCount);
    if (!hasDirection(filter.movesOf(cell, false), direction)) return false;
    cell += offsets[direction];
    sum += lengths[direction] * filter.entryCost(cell);
    // The steps that are left cost at least this much, unless they come upon something cheaper.
    if (sum + <f64>(count - 1 - i) * rate >= limit) return false;
    changetype<Values<i32>>(CELLS)[i] = cell;
    changetype<Values<f64>>(SUMS)[i] = sum;
  }
  return true;
}

/** Replaces the cells after `from`, up to `last`, by a cheaper path with one bend, if there is one. Returns the new last. */
function cutShort(filter: GridFilter, cells: Values<i32>, sums: Values<f64>, from: i32, last: i32): i32 {
  const grid = filter.grid;
  const dy = grid.yOf(cells[last]) - grid.yOf(cells[from]);
  const dx = cells[last] - cells[from] - dy * grid.width;
  const isFour = grid.layout == Layout.Four;
  const isWide = isFour || abs(dx) > abs(dy);
  const count = isFour ? abs(dx) + abs(dy) : max(abs(dx), abs(dy));
  // With four moves, the vertical steps take the part of the diagonal ones.
  const diagonal = directionOf(isFour ? 0 : signOf(dx), signOf(dy));
  const diagonalCount = isFour ? abs(dy) : min(abs(dx), abs(dy));
  const straight = directionOf(isWide ? signOf(dx) : 0, isWide ? 0 : signOf(dy));
  const limit = (sums[last] - sums[from]) * 0.9999;
  const length = <f64>(count - diagonalCount) + <f64>diagonalCount * grid.lengths[diagonal & 7];
  const rate = min(filter.entryCost(cells[last]), filter.entryCost(cells[from + 1]));
  // A stretch that is as short as can be has little to gain.
  if (count > last - from || length * rate >= limit) return last;
  if (
    !tryBend(filter, cells[from], diagonal, diagonalCount, straight, count, rate, limit) &&
    !tryBend(filter, cells[from], straight, count - diagonalCount, diagonal, count, rate, limit)
  ) {
    return last;
  }
  for (let i = 0; i < count; i++) {
    cells[from + 1 + i] = changetype<Values<i32>>(CELLS)[i];
    sums[from + 1 + i] = sums[from] + changetype<Values<f64>>(SUMS)[i];
  }
  return from + count;
}

/** It works on the cells alone. */
export function straighten(filter: GridFilter, path: PathBuffer): void {
  const cells = path.nodes;
  // The cost up to each cell.
  const sums = path.stepCosts;
  let last = 0;
  sums[0] = 0;
  for (let index = 1; index < path.length; index++) {
    sums[last + 1] = sums[last] + costOfLegalMove(filter, cells[last], cells[index]);
    cells[++last] = cells[index];
    if (index % INTERVAL && index < path.length - 1) continue;
    for (let span = SHORTEST; span <= LONGEST && last > 1; span *= 3) {
      last = cutShort(filter, cells, sums, max(last - span, 0), last);
    }
  }
  path.length = last + 1;
}

/** Where a path comes to a cell a second time, cuts out what lies between. It uses the step costs as a hash table. */
export function removeLoops(path: PathBuffer): void {
  const cells = path.nodes;
  const indexes = changetype<Values<i32>>(path.stepCosts);
  const shift = clz(path.length) - 2;
  const mask = -1 >>> shift;
  indexes.fillBytes(0xff, mask + 1);
  let length = 0;
  for (let index = 0; index < path.length; index++) {
    const cell = cells[index];
    let slot = (cell * 0x61c88647) >>> shift;
    while (indexes[slot] >= 0 && (indexes[slot] >= length || cells[indexes[slot]] != cell)) slot = (slot + 1) & mask;
    if (indexes[slot] >= 0) length = indexes[slot];
    indexes[slot] = length;
    cells[length++] = cell;
  }
  path.length = length;
}
