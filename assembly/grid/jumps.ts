// Jump point search (Harabor and Grastien, 2011 and 2014), for one target on square cells that all cost the same.
//
// Of equally cheap paths it follows only those that sweep first and run straight after. A sweep is a diagonal, or with
// four moves a vertical; at each of its cells two straight scans branch off. Only what the scans find enters the heap,
// with the sweep's origin as its parent. Scans and sweeps stop early far from the target, so a short query stays short.
import { Frontier } from "../search/frontier";
import { Search } from "../search/search";
import { ARRIVAL_SHIFT } from "../search/state";
import { greater, lesser, Values } from "../values";
import { bitsFrom } from "./bitmap";
import { DIAGONALS, stepX, stepY, STRAIGHTS, turn } from "./directions";
import { Corners, Grid, Layout } from "./grid";
import { scan } from "./scan";
import { boundAt } from "./spaces";

/** The longest sweep. An expansion pushes at most eight nodes for each of its cells, and twelve more. */
@shared export const MAX_SWEEP = 256;
const MAX_SCAN = 1 << 15;

/**
 * The jumps of one expansion. They are listed without a branch and landed afterwards, which keeps the scans tight.
 * Each is a word: 16 bits of run, 9 of sweep, then the sweep's direction and the run's in 3 bits each.
 */
const JUMPS = memory.data((8 * MAX_SWEEP + 16) << 2);

@inline function jumpOf(sweep: i32, steps: i32, direction: i32, run: i32): i32 {
  return (run << 15) | (steps << 6) | (sweep << 3) | direction;
}

@inline function jumps(): Values<i32> {
  return changetype<Values<i32>>(JUMPS);
}

/** The ring of directions worth following, legal or not, from a cell among `open` that was entered in `direction`. */
@inline export function onward(grid: Grid, open: u32, direction: i32, cut: bool): u32 {
  // Seen from the traveller: bit 0 is ahead, 2 right, 4 behind and 6 left.
  const seen = turn(open, -direction);
  let swept: u32 = 0x83, run: u32 = 1;
  if (cut) {
    swept |= ((~seen & 0x08) >>> 1) | ((~seen & 0x20) << 1);
    run |= ((~seen & 0x04) >>> 1) | ((~seen & 0x40) << 1);
  } else {
    run |= select<u32>(0x06, 0, (seen & 0x0c) == 0x04) | select<u32>(0xc0, 0, (seen & 0x60) == 0x40);
  }
  const ring = grid.layout == Layout.Four ? select<u32>(0x45, run, direction & 2) : select<u32>(swept, run, direction & 1);
  return turn(ring, direction);
}

/** Lists a run from (x, y), which is `steps` along a sweep, with an eye on the target. Returns the new count. */
@inline function run(search: Search, count: i32, x: i32, y: i32, sweep: i32, steps: i32, direction: i32, cut: bool, limit: i32): i32 {
  const bitmap = search.grid.bitmap, frame = bitmap.frame(direction), estimate = search.main.estimate;
  const found = scan(bitmap.bytes, frame.indexOf(x, y), frame.stride, cut, limit);
  const dx = estimate.cellX - x, dy = estimate.cellY - y;
  const ahead = dx * stepX(direction) + dy * stepY(direction);
  const hits = <i32>(ahead == abs(dx) + abs(dy)) & <i32>(<u32>(ahead - 1) < <u32>(found >> 1));
  search.scanned += found >> 1;
  jumps()[count] = jumpOf(sweep, steps, direction, select<i32>(ahead, found >> 1, hits));
  return count + (hits | (found & 1));
}

/** Lists all that a sweep from (x, y) finds. Its first step must be legal. Returns the new count. */
@inline function sweep(search: Search, count: i32, x: i32, y: i32, direction: i32, cut: bool, limit: i32): i32 {
  const grid = search.grid, estimate = search.main.estimate, bytes = grid.bitmap.bytes;
  const dx = stepX(direction), dy = stepY(direction), diagonal = direction & 1;
  // The horizontal branch, and the other one.
  const first = select<i32>(0, 4, dx >= 0), second = select<i32>(select<i32>(2, 6, dy > 0), 4, diagonal);
  const firstFrame = grid.bitmap.frame(first), secondFrame = grid.bitmap.frame(second);
  const firstAside = dy * firstFrame.stride, secondAside = secondFrame.stride;
  const firstStep = dx * firstFrame.perX + dy * firstFrame.perY, secondStep = dx * secondFrame.perX + dy * secondFrame.perY;
  let firstAt = firstFrame.indexOf(x, y), secondAt = secondFrame.indexOf(x, y);

  // After `toward` steps the sweep is in line with the target.
  const towardX = (estimate.cellX - x) * dx, towardY = (estimate.cellY - y) * dy;
  const toward = select<i32>(lesser(towardX, towardY), towardY, diagonal);
  const most = lesser(greater(toward, 0) + 8 + (limit >> 4), MAX_SWEEP);
  let steps = 0, scanned = 0;
  while (true) {
    steps++;
    firstAt += firstStep;
    secondAt += secondStep;
    const moves = cut ? <u32>grid.moves[(y + steps * dy) * grid.width + x + steps * dx] : 0;
    const forks = cut && (onward(grid, grid.openAround(x + steps * dx, y + steps * dy), direction, true) & ~turn(0x83, direction) & moves) != 0;
    if (steps == most || forks) {
      jumps()[count++] = jumpOf(direction, steps, direction, 0);
      break;
    }
    const firstFound = scan(bytes, firstAt, firstAside, cut, limit);
    jumps()[count] = jumpOf(direction, steps, first, firstFound >> 1);
    count += firstFound & 1;
    const secondFound = scan(bytes, secondAt, secondAside, cut, limit);
    jumps()[count] = jumpOf(direction, steps, second, secondFound >> 1);
    count += secondFound & 1;
    scanned += firstFound;
    if (cut) {
      if (!((moves >>> direction) & 1)) break;
    } else {
      // A wall right beside the cell, which a scan reports as 2, blocks a diagonal.
      const blocked = (<i32>(firstFound == 2) | <i32>(secondFound == 2)) & diagonal;
      if (!(<i32>(bitsFrom(bytes, firstAt, firstAside) >>> <u64>diagonal) & ~blocked & 1)) break;
    }
  }
  search.scanned += scanned;
  if (<u32>(toward - 1) >= <u32>steps) return count;

  x += toward * dx;
  y += toward * dy;
  if (x == estimate.cellX && y == estimate.cellY) {
    jumps()[count] = jumpOf(direction, toward, direction, 0);
    return count + 1;
  }
  return run(search, count, x, y, direction, toward, y != estimate.cellY ? second : x < estimate.cellX ? 0 : 4, cut, limit);
}

/** Lists the jumps from a cell, and returns their count. */
@inline function listJumps(search: Search, x: i32, y: i32, arrival: i32, cut: bool): i32 {
  const grid = search.grid, estimate = search.main.estimate;
  const limit = lesser(2 * (abs(estimate.cellX - x) + abs(estimate.cellY - y)), MAX_SCAN);
  const open = grid.openAround(x, y);
  const ring = grid.movesAmong(x, y, open) & select<u32>(onward(grid, open, arrival & 7, cut), 0xff, arrival >= 0);
  const sweeps = grid.layout == Layout.Eight ? DIAGONALS : STRAIGHTS & 0x44;
  let count = 0;
  for (let rest = ring & ~sweeps; rest; rest &= rest - 1) count = run(search, count, x, y, 0, 0, <i32>ctz(rest), cut, limit);
  for (let rest = ring & sweeps; rest; rest &= rest - 1) count = sweep(search, count, x, y, <i32>ctz(rest), cut, limit);
  return count;
}

function listPlainJumps(search: Search, x: i32, y: i32, arrival: i32): i32 {
  return listJumps(search, x, y, arrival, false);
}

function listCuttingJumps(search: Search, x: i32, y: i32, arrival: i32): i32 {
  return listJumps(search, x, y, arrival, true);
}

@unmanaged @final
export class Jumps extends Search {
  @inline get canMeet(): bool { return false; }
  @inline get hasTies(): bool { return true; }

  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid, offsets = grid.offsets, rate = <f64>grid.leastCost;
    const y = <i32>(<u32>cell / <u32>grid.width), x = cell - y * grid.width;
    const arrival = (<i32>(side.state(cell).marks >>> ARRIVAL_SHIFT) & 15) - 1;
    const cut = grid.layout == Layout.Eight && grid.corners != Corners.Never;
    const count = cut ? listCuttingJumps(this, x, y, arrival) : listPlainJumps(this, x, y, arrival);
    const sweepRate = grid.layout == Layout.Eight ? rate * grid.lengths[1] : rate;

    // With no branch in this loop, the records are fetched side by side.
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const jump = jumps()[i], steps = (jump >> 6) & 511, distance = jump >> 15;
      const state = side.state(cell + steps * offsets[(jump >> 3) & 7] + distance * offsets[jump & 7]);
      jumps()[kept] = jump;
      kept += <i32>(cost + <f64>steps * sweepRate + <f64>distance * rate < <f64>state.gCost);
    }
    for (let i = 0; i < kept; i++) {
      const jump = jumps()[i], steps = (jump >> 6) & 511, distance = jump >> 15, swept = (jump >> 3) & 7, direction = jump & 7;
      const toX = x + steps * stepX(swept) + distance * stepX(direction), toY = y + steps * stepY(swept) + distance * stepY(direction);
      const to = toY * grid.width + toX, total = cost + <f64>steps * sweepRate + <f64>distance * rate;
      if (!side.relax(to, cell, total)) continue;
      side.state(to).marks |= (direction + 1) << ARRIVAL_SHIFT;
      side.pushOrTie(to, total + boundAt(this, side, toX, toY));
    }
  }
}
