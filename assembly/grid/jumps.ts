// Jump point search (Harabor and Grastien, 2011 and 2014), for one target on square cells that all cost the same.
//
// Of equally cheap paths it follows only those that sweep first and run straight after. A sweep is a diagonal, or with
// four moves a vertical; at each of its cells two straight scans branch off. Only what the scans find enters the heap,
// with the sweep's origin as its parent. Scans and sweeps stop early far from the target, so a short query stays short.
import { Frontier } from "../search/frontier";
import { Search } from "../search/search";
import { ARRIVAL_SHIFT, NO_PARENT } from "../search/state";
import { greater, lesser } from "../values";
import { EAST, NORTH, SOUTH, stepX, stepY, turn, WEST } from "./directions";
import { Corners, Grid, Layout } from "./grid";
import { scan } from "./scan";
import { boundAt } from "./spaces";

/** The longest sweep. An expansion pushes at most eight nodes for each of its cells. */
@shared export const MAX_SWEEP = 256;

/** The ring of directions worth following from a cell that was entered in `direction`, legal or not. */
@inline function onward(grid: Grid, x: i32, y: i32, direction: i32, cut: bool): u32 {
  // Seen from the traveller: bit 0 is ahead, 2 right, 4 behind and 6 left.
  const open = turn(grid.openAround(x, y), -direction);
  let ring: u32 = 1;
  if (direction & 1) {
    ring = 0x83;
    if (cut) ring |= ((~open & 0x08) >>> 1) | ((~open & 0x20) << 1);
  } else if (cut) {
    ring |= ((~open & 0x04) >>> 1) | ((~open & 0x40) << 1);
  } else if (grid.layout == Layout.Four && direction & 2) {
    ring = 0x45;
  } else {
    ring |= select<u32>(0x06, 0, (open & 0x0c) == 0x04) | select<u32>(0xc0, 0, (open & 0x60) == 0x40);
  }
  return turn(ring, direction);
}

function land(search: Search, x: i32, y: i32, direction: i32, parent: i32, cost: f64): void {
  const side = search.main, cell = y * search.grid.width + x;
  if (!side.relax(cell, parent, cost)) return;
  side.state(cell).marks |= (direction + 1) << ARRIVAL_SHIFT;
  side.pushOrTie(cell, cost + boundAt(search, side, x, y));
}

/** Scans along a row, or if `vertical` a column, and lands on what it finds. */
@inline function jump(
  search: Jumps, x: i32, y: i32, vertical: bool, backward: bool, cut: bool, limit: i32, parent: i32, cost: f64,
): void {
  const grid = search.grid, estimate = search.main.estimate;
  const bitmap = vertical ? grid.columns : grid.rows;
  let distance = scan(bitmap, vertical ? bitmap.indexOf(y, x) : bitmap.indexOf(x, y), backward, cut, limit);
  if (vertical ? x == estimate.cellX : y == estimate.cellY) {
    const offset = vertical ? estimate.cellY - y : estimate.cellX - x;
    const toTarget = backward ? -offset : offset;
    if (toTarget > 0 && toTarget <= abs(distance)) distance = toTarget;
  }
  if (distance <= 0) {
    search.scanned -= distance;
    return;
  }
  const moved = backward ? -distance : distance;
  const direction = vertical ? (backward ? NORTH : SOUTH) : backward ? WEST : EAST;
  land(search, vertical ? x : x + moved, vertical ? y + moved : y, direction, parent, cost + <f64>distance * <f64>grid.leastCost);
}

function sweep(search: Jumps, origin: i32, x: i32, y: i32, direction: i32, cut: bool, limit: i32, cost: f64): void {
  const grid = search.grid, estimate = search.main.estimate, moves = grid.moves;
  const dx = stepX(direction), dy = stepY(direction), offset = grid.offsets[direction];
  const stepCost = grid.lengths[direction] * <f64>grid.leastCost;
  const target = search.targets.nodes[0];
  // The steps that lead toward the target, and some more.
  const towardY = (estimate.cellY - y) * dy;
  const toward = greater(dx ? lesser((estimate.cellX - x) * dx, towardY) : towardY, 0);
  let stepsLeft = lesser(toward + 2 + (limit >> 3), MAX_SWEEP);
  let cell = origin;
  do {
    cell += offset;
    x += dx;
    y += dy;
    cost += stepCost;
    const forks = cut && (onward(grid, x, y, direction, true) & ~turn(0x83, direction) & moves[cell]) != 0;
    if (cell == target || --stepsLeft == 0 || forks) {
      land(search, x, y, direction, origin, cost);
      return;
    }
    if (dx >= 0) jump(search, x, y, false, false, cut, limit, origin, cost);
    if (dx <= 0) jump(search, x, y, false, true, cut, limit, origin, cost);
    if (dx) {
      if (dy > 0) jump(search, x, y, true, false, cut, limit, origin, cost);
      else jump(search, x, y, true, true, cut, limit, origin, cost);
    }
  } while ((moves[cell] >> <u8>direction) & 1);
}

@unmanaged @final
export class Jumps extends Search {
  @inline get canMeet(): bool { return false; }
  @inline get hasTies(): bool { return true; }

  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid, estimate = side.estimate;
    const y = <i32>(<u32>cell / <u32>grid.width), x = cell - y * grid.width;
    const eight = grid.layout == Layout.Eight, cut = eight && grid.corners != Corners.Never;
    const limit = 2 * (abs(estimate.cellX - x) + abs(estimate.cellY - y));
    const arrival = <i32>(side.state(cell).marks >>> ARRIVAL_SHIFT) & 15;
    let ring = <u32>grid.moves[cell];
    if (arrival) ring &= onward(grid, x, y, arrival - 1, cut);

    if (ring & (1 << EAST)) jump(this, x, y, false, false, cut, limit, cell, cost);
    if (ring & (1 << WEST)) jump(this, x, y, false, true, cut, limit, cell, cost);
    if (eight && ring & (1 << SOUTH)) jump(this, x, y, true, false, cut, limit, cell, cost);
    if (eight && ring & (1 << NORTH)) jump(this, x, y, true, true, cut, limit, cell, cost);
    for (ring &= eight ? 0xaa : 0x44; ring; ring &= ring - 1) sweep(this, cell, x, y, <i32>ctz(ring), cut, limit, cost);
  }
}

/** Writes every cell of the path to the trail, and its sums. The steps' figures follow from the cells alone. */
export function traceJumps(search: Search): bool {
  const grid = search.grid, trail = search.trail, side = search.main, width = grid.width;
  const eight = grid.layout == Layout.Eight;
  let length = 1;
  for (let cell = search.bestState; side.state(cell).parentId != NO_PARENT; cell = side.state(cell).parentId) {
    const parent = side.state(cell).parentId;
    const across = abs((cell % width) - (parent % width)), down = abs(cell / width - parent / width);
    length += eight ? greater(across, down) : across + down;
  }
  if (length > trail.room) return false;

  const cells = trail.states;
  let cell = search.bestState, index = length - 1, diagonals = 0;
  for (let parent = side.state(cell).parentId; parent != NO_PARENT; parent = side.state(cell).parentId) {
    const dx = (cell % width) - (parent % width), dy = cell / width - parent / width;
    const alongX = dx < 0 ? -1 : 1, alongY = dy < 0 ? -width : width;
    const swept = eight ? lesser(abs(dx), abs(dy)) : abs(dy);
    const vertical = eight && abs(dy) > swept;
    const straight = vertical ? abs(dy) - swept : eight ? abs(dx) - swept : abs(dx);
    for (let i = 0; i < straight; i++, cell -= vertical ? alongY : alongX) cells[index--] = cell;
    for (let i = 0; i < swept; i++, cell -= eight ? alongX + alongY : alongY) cells[index--] = cell;
    if (eight) diagonals += swept;
  }
  cells[0] = cell;
  trail.length = length;
  trail.distance = <f64>(length - 1 - diagonals) + <f64>diagonals * Math.SQRT2;
  trail.rate = <f64>grid.leastCost;
  trail.cost = trail.duration = trail.distance * trail.rate;
  return true;
}
