// Lists the jumps that leave a cell.
import { Search } from "../search/search";
import { greater, lesser, Values } from "../values";
import { stepX, stepY, turn } from "./directions";
import { Grid } from "./grid";
import { arrivalMarks, onward, sweepsOf } from "./onward";
import { probe, scan } from "./scan";

/** The longest sweep. An expansion pushes at most eight nodes for each of its cells, and twelve more. */
@shared export const MAX_SWEEP = 256;
const MAX_SCAN = 1 << 15;

/**
 * The jumps of one expansion. They are listed without a branch and landed afterwards, which keeps the scans tight.
 * Each is a word: 16 bits of run, 9 of sweep, then the sweep's direction and the run's in 3 bits each.
 */
const JUMPS = memory.data((8 * MAX_SWEEP + 16) << 2);
const BRANCHES = memory.data((2 * MAX_SWEEP + 2) << 2);

@inline function jumpOf(sweep: i32, steps: i32, direction: i32, run: i32): i32 {
  return (run << 15) | (steps << 6) | (sweep << 3) | direction;
}

@inline export function jumps(): Values<i32> {
  return changetype<Values<i32>>(JUMPS);
}

/** Lists a run from (x, y), which is `steps` along a sweep, with an eye on the target. Returns the new count. */
@inline function run(
  search: Search,
  count: i32,
  x: i32,
  y: i32,
  sweep: i32,
  steps: i32,
  direction: i32,
  cut: bool,
  limit: i32,
): i32 {
  const bitmap = search.grid.bitmap;
  const frame = bitmap.frame(direction);
  const estimate = search.main.estimate;
  const found = scan(bitmap.bytes, frame.indexOf(x, y), frame.stride, cut, limit);
  const dx = estimate.cellX - x;
  const dy = estimate.cellY - y;
  const ahead = dx * stepX(direction) + dy * stepY(direction);
  const hits = (<i32>(ahead == abs(dx) + abs(dy))) & (<i32>(<u32>(ahead - 1) < <u32>(found >> 1)));
  search.scanned += found >> 1;
  jumps()[count] = jumpOf(sweep, steps, direction, select<i32>(ahead, found >> 1, hits));
  return count + (hits | (found & 1));
}

@inline function branches(): Values<i32> {
  return changetype<Values<i32>>(BRANCHES);
}

/** As `probe`, where corners may be cut. It lists every branch, and sets bit 15 if it stops where the sweep forks. */
function probeCutting(grid: Grid, x: i32, y: i32, direction: i32, most: i32): i32 {
  let steps = 0;
  while (true) {
    steps++;
    x += stepX(direction);
    y += stepY(direction);
    const moves = <u32>grid.moves[y * grid.width + x];
    const count = (steps - 1) << 1;
    const forks = onward(grid, grid.openAround(x, y), arrivalMarks(direction)) & ~turn(0x83, direction);
    if (steps == most || forks) return steps | (1 << 15) | (count << 16);
    branches()[count] = steps << 1;
    branches()[count + 1] = (steps << 1) + 1;
    if (!((moves >>> direction) & 1)) return steps | ((count + 2) << 16);
  }
}

/** Lists all that a sweep from (x, y) finds. Its first step must be legal. Returns the new count. */
@inline function sweep(search: Search, count: i32, x: i32, y: i32, direction: i32, cut: bool, limit: i32): i32 {
  const grid = search.grid;
  const estimate = search.main.estimate;
  const bytes = grid.bitmap.bytes;
  const dx = stepX(direction);
  const dy = stepY(direction);
  const diagonal = direction & 1;
  // The horizontal branch, and the other one.
  const first = select<i32>(0, 4, dx >= 0);
  const second = select<i32>(select<i32>(2, 6, dy > 0), 4, diagonal);
  const firstFrame = grid.bitmap.frame(first);
  const secondFrame = grid.bitmap.frame(second);
  const firstAside = dy * firstFrame.stride;
  const secondAside = secondFrame.stride;
  const firstStep = dx * firstFrame.perX + dy * firstFrame.perY;
  const secondStep = dx * secondFrame.perX + dy * secondFrame.perY;
  const firstAt = firstFrame.indexOf(x, y);
  const secondAt = secondFrame.indexOf(x, y);

  // After `toward` steps the sweep is in line with the target.
  const towardX = (estimate.cellX - x) * dx;
  const towardY = (estimate.cellY - y) * dy;
  const toward = select<i32>(lesser(towardX, towardY), towardY, diagonal);
  const most = lesser(greater(toward, 0) + lesser(limit >> 3, 9) + 1 + (limit >> 4), MAX_SWEEP);
  const list = branches();
  let probed: i32;
  if (cut) probed = probeCutting(grid, x, y, direction, most);
  else if (diagonal)
    probed = probe(bytes, firstAt, firstStep, firstAside, secondAt, secondStep, secondAside, most, true, list);
  else probed = probe(bytes, firstAt, firstStep, firstAside, secondAt, secondStep, secondAside, most, false, list);
  const steps = probed & 0x7fff;
  // A sweep that was broken off goes on from where it lands.
  jumps()[count] = jumpOf(direction, steps, direction, 0);
  count += (<i32>(steps == most)) | ((probed >> 15) & 1);
  let scanned = steps << 4;
  for (let i = 0; i < probed >> 16; i++) {
    const step = list[i] >> 1;
    const isSecond = list[i] & 1;
    const at = select(secondAt, firstAt, isSecond) + step * select(secondStep, firstStep, isSecond);
    const found = scan(bytes, at, select(secondAside, firstAside, isSecond), cut, limit);
    jumps()[count] = jumpOf(direction, step, select(second, first, isSecond), found >> 1);
    count += found & 1;
    scanned += found;
  }
  search.scanned += scanned;
  if (<u32>(toward - 1) >= <u32>steps) return count;

  x += toward * dx;
  y += toward * dy;
  if (x == estimate.cellX && y == estimate.cellY) {
    jumps()[count] = jumpOf(direction, toward, direction, 0);
    return count + 1;
  }
  return run(
    search,
    count,
    x,
    y,
    direction,
    toward,
    y != estimate.cellY ? second : x < estimate.cellX ? 0 : 4,
    cut,
    limit,
  );
}

/** Lists the jumps from a cell, and returns their count. */
@inline function listJumps(search: Search, x: i32, y: i32, marks: u32, cut: bool): i32 {
  const grid = search.grid;
  const estimate = search.main.estimate;
  const limit = lesser(2 * (abs(estimate.cellX - x) + abs(estimate.cellY - y)), MAX_SCAN);
  const ring = onward(grid, grid.openAround(x, y), marks);
  const sweeps = sweepsOf(grid);
  let count = 0;
  for (let rest = ring & ~sweeps; rest; rest &= rest - 1)
    count = run(search, count, x, y, 0, 0, <i32>ctz(rest), cut, limit);
  for (let rest = ring & sweeps; rest; rest &= rest - 1) count = sweep(search, count, x, y, <i32>ctz(rest), cut, limit);
  return count;
}

export function listPlainJumps(search: Search, x: i32, y: i32, marks: u32): i32 {
  return listJumps(search, x, y, marks, false);
}

export function listCuttingJumps(search: Search, x: i32, y: i32, marks: u32): i32 {
  return listJumps(search, x, y, marks, true);
}
