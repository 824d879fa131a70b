// Takes out of a path most of the detours that its portals have forced on it.
import { PathBuffer } from "../../search/path";
import { Values } from "../../search/values";
import { directionOf, hasDirection } from "../directions";
import { GridFilter } from "../filter";
import { Grid, Layout } from "../grid";
import { costOfLegalMove } from "../path";

/** After every so many cells, the latest stretches of these two lengths are looked at. */
const INTERVAL = 8;
const SHORTEST = 14;
const LONGEST = 3 * SHORTEST;

/** A gain must be more than rounding. */
const MAX_COST_RATIO = 0.9999;

const CELLS = memory.data(LONGEST << 2);
const SUMS = memory.data(LONGEST << 3, 8);

@inline function signOf(value: i32): i32 {
  return <i32>(value > 0) - <i32>(value < 0);
}

/** A shortest path over open ground: so many steps with one heading, and so many with another. */
@unmanaged
@final
class DirectPath {
  first: i32;
  firstCount: i32;
  second: i32;
  secondCount: i32;

  @inline set(first: i32, firstCount: i32, second: i32, secondCount: i32): DirectPath {
    this.first = first & 7;
    this.firstCount = firstCount;
    this.second = second & 7;
    this.secondCount = secondCount;
    return this;
  }
}

/** Good until the next call. */
function directPathBetween(grid: Grid, from: i32, to: i32): DirectPath {
  const direct = changetype<DirectPath>(memory.data(offsetof<DirectPath>()));
  let dx = grid.xOf(to) - grid.xOf(from);
  let dy = grid.yOf(to) - grid.yOf(from);
  if (grid.layout == Layout.Four)
    return direct.set(directionOf(signOf(dx), 0), abs(dx), directionOf(0, signOf(dy)), abs(dy));
  if (grid.isHex) {
    // Along their lines, hexes are counted in halves.
    const shift = <i32>grid.isShifted(grid.xOf(to), grid.yOf(to)) - <i32>grid.isShifted(grid.xOf(from), grid.yOf(from));
    const isByRows = grid.layout == Layout.HexRows;
    if (isByRows) dx = 2 * dx + shift;
    else dy = 2 * dy + shift;
    if (isByRows && abs(dx) < abs(dy))
      return direct.set(
        directionOf(1, signOf(dy)),
        (abs(dy) + dx) >> 1,
        directionOf(-1, signOf(dy)),
        (abs(dy) - dx) >> 1,
      );
    if (!isByRows && abs(dy) < abs(dx))
      return direct.set(
        directionOf(signOf(dx), 1),
        (abs(dx) + dy) >> 1,
        directionOf(signOf(dx), -1),
        (abs(dx) - dy) >> 1,
      );
  }
  const straight = abs(dx) > abs(dy) ? directionOf(signOf(dx), 0) : directionOf(0, signOf(dy));
  return direct.set(
    directionOf(signOf(dx), signOf(dy)),
    min(abs(dx), abs(dy)),
    straight,
    abs(abs(dx) - abs(dy)) >> (<i32>grid.isHex),
  );
}

/**
 * Walks a direct path into `CELLS` and `SUMS`, and returns whether it costs less than `limit`. It gives up once that
 * would take cells that cost less than `rate`.
 */
function walk(filter: GridFilter, cell: i32, direct: DirectPath, rate: f64, limit: f64): bool {
  const grid = filter.grid;
  const count = direct.firstCount + direct.secondCount;
  let sum: f64 = 0;
  for (let i = 0; i < count; i++) {
    let direction = select(direct.first, direct.second, i < direct.firstCount);
    if (grid.isHex) direction = grid.stepOfHeading(cell, direction);
    if (!hasDirection(filter.movesOf(cell, false), direction)) return false;
    cell += grid.offsets[direction];
    sum += grid.lengths[direction] * filter.entryCost(cell);
    if (sum + <f64>(count - 1 - i) * rate >= limit) return false;
    changetype<Values<i32>>(CELLS)[i] = cell;
    changetype<Values<f64>>(SUMS)[i] = sum;
  }
  return true;
}

/** Replaces the cells after `from`, up to `last`, by a cheaper direct path, if there is one. Returns the new last. */
function cutShort(filter: GridFilter, cells: Values<i32>, sums: Values<f64>, from: i32, last: i32): i32 {
  const lengths = filter.grid.lengths;
  const direct = directPathBetween(filter.grid, cells[from], cells[last]);
  const count = direct.firstCount + direct.secondCount;
  const length = <f64>direct.firstCount * lengths[direct.first] + <f64>direct.secondCount * lengths[direct.second];
  const rate = min(filter.entryCost(cells[last]), filter.entryCost(cells[from + 1]));
  const limit = (sums[last] - sums[from]) * MAX_COST_RATIO;
  if (count > last - from || length * rate >= limit) return last;
  if (!walk(filter, cells[from], direct, rate, limit)) {
    direct.set(direct.second, direct.secondCount, direct.first, direct.firstCount);
    if (!walk(filter, cells[from], direct, rate, limit)) return last;
  }
  for (let i = 0; i < count; i++) {
    cells[from + 1 + i] = changetype<Values<i32>>(CELLS)[i];
    sums[from + 1 + i] = sums[from] + changetype<Values<f64>>(SUMS)[i];
  }
  return from + count;
}

/** Replaces stretches by cheaper direct paths. It overwrites the step costs. */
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
