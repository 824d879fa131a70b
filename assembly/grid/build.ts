// Everything that is derived from a grid's costs, built at once or kept up to date cell by cell.
import { Accuracy } from "../search/components";
import { DIAGONAL } from "../search/position";
import { findSuccessorTable } from "./canonical";
import { ALL_DIRECTIONS, DIAGONALS, directionOf, hasDirection, isDiagonal, NORTH, oppositeOf } from "./directions";
import { NORTHWARD_DIAGONALS, rotate, stepX, stepY, STRAIGHTS, WEST } from "./directions";
import { updateExtreme } from "./extremes";
import { Corners, Grid, Layout } from "./grid";

function updateExtremes(grid: Grid, first: i32, last: i32): void {
  const count = grid.width * grid.height;
  grid.leastCost = updateExtreme(grid.leastTree, grid.costs, count, first, last, false);
  grid.greatestCost = updateExtreme(grid.greatestTree, grid.costs, count, first, last, true);
}

/** Works out the moves of a rectangle of cells, both corners included. */
function updateMoves(grid: Grid, left: i32, top: i32, right: i32, bottom: i32): void {
  for (let y = top; y <= bottom; y++) {
    for (let x = left, cell = y * grid.width + left; x <= right; x++, cell++) {
      grid.moves[cell] = grid.isOpen(cell) ? <u8>grid.movesAmong(x, y, grid.openAround(x, y)) : 0;
    }
  }
}

/** Derives all but the components from the costs. The bitmap must be clear. */
export function buildGrid(grid: Grid): void {
  for (let direction = 0; direction < 8; direction++) {
    grid.offsets[direction] = stepY(direction) * grid.width + stepX(direction);
    grid.lengths[direction] = isDiagonal(direction) && !grid.isHex ? DIAGONAL : 1;
  }
  const second = grid.layout == Layout.Eight ? <f32>DIAGONAL : <f32>1;
  grid.fourLengths = f32x4(1, second, 1, second);
  for (let y = 0, cell = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++, cell++) if (grid.isOpen(cell)) grid.bitmap.flip(x, y);
  }
  findSuccessorTable(grid);
  updateMoves(grid, 0, 0, grid.width - 1, grid.height - 1);
  updateExtremes(grid, 0, grid.width * grid.height - 1);
}

/** Joins a cell to the neighbours in `mask` that it can step to or be reached from. */
@inline function joinNeighbors(grid: Grid, cell: i32, mask: u32): void {
  const components = grid.components;
  let root = cell;
  for (mask &= grid.moves[cell]; mask; mask &= mask - 1) {
    const direction = <i32>ctz(mask);
    const neighbor = cell + grid.offsets[direction];
    if (grid.isBarred(cell, direction) && grid.isBarred(neighbor, oppositeOf(direction))) continue;
    if (components.parents[neighbor] != root) root = components.join(neighbor, root);
  }
}

function joinLinks(grid: Grid, cell: i32, reversed: bool): void {
  const links = grid.links;
  for (let link = links.first(cell, reversed); link >= 0; link = links.next(link, reversed)) {
    const far = links.far(link, reversed);
    if (grid.isOpen(far)) grid.components.join(cell, far);
  }
}

/** Joins an open cell to all that it is connected to, after an edit that may have connected it. */
export function joinCell(grid: Grid, cell: i32): void {
  if (grid.components.accuracy == Accuracy.Missing || !grid.isOpen(cell)) return;
  joinNeighbors(grid, cell, ALL_DIRECTIONS);
  joinLinks(grid, cell, false);
  joinLinks(grid, cell, true);
}

export function findGridComponents(grid: Grid): void {
  const count = grid.width * grid.height;
  // A diagonal that needs an open cell beside it joins nothing that straight steps do not.
  const needsDiagonals = grid.isHex || grid.corners == Corners.Always || grid.barred.exists;
  const earlier: u32 = (1 << WEST) | (1 << NORTH) | (needsDiagonals ? NORTHWARD_DIAGONALS : 0);
  grid.components.reset(count);
  for (let cell = 0; cell < count; cell++) joinNeighbors(grid, cell, earlier);
  if (grid.links.openCount == 0) return;
  for (let cell = 0; cell < count; cell++) if (grid.isOpen(cell)) joinLinks(grid, cell, false);
}

/** Whether a cell's neighbours are certain to stay connected without it, judging by the eight cells around it. */
function isBypassed(grid: Grid, x: i32, y: i32): bool {
  const cell = grid.cellAt(x, y);
  if (grid.barred.exists || grid.links.first(cell, false) >= 0 || grid.links.first(cell, true) >= 0) return false;
  const open = grid.openAround(x, y);
  if (grid.isHex) {
    const neighbors = grid.neighborsOf(x, y);
    const mask = (open & neighbors) | (rotate(open, 1) & ~neighbors);
    return popcnt(mask & ~rotate(mask, 1)) <= 1;
  }
  const left = rotate(open, 1);
  const right = rotate(open, -1);
  const diagonals = open & DIAGONALS;
  let groups = <i32>popcnt(open & STRAIGHTS) - <i32>popcnt(diagonals & left & right);
  if (grid.layout == Layout.Eight && grid.corners == Corners.Always) groups += <i32>popcnt(diagonals & ~left & ~right);
  return groups <= 1;
}

/** Keeps the components right after a wall has gone. */
function joinOpened(grid: Grid, cell: i32): void {
  const components = grid.components;
  // A wall stays in the set that it was in while open, so it must still touch that set for the components to stay exact.
  let touchesOwnSet = components.isAlone(cell);
  for (let mask = <u32>grid.moves[cell]; mask; mask &= mask - 1) {
    const neighbor = cell + grid.offsets[ctz(mask)];
    if (grid.barred.exists)
      joinCell(grid, neighbor); // diagonals past the cell may matter
    else if (components.rootOf(neighbor) == components.rootOf(cell)) touchesOwnSet = true;
  }
  if (!touchesOwnSet) components.coarsen();
  joinCell(grid, cell);
}

export function setCell(grid: Grid, x: i32, y: i32, cost: f32): void {
  const cell = grid.cellAt(x, y);
  const wasOpen = grid.isOpen(cell);
  grid.costs[cell] = cost;
  updateExtremes(grid, cell, cell);
  if (wasOpen == grid.isOpen(cell)) return;
  grid.bitmap.flip(x, y);
  updateMoves(grid, max(x - 1, 0), max(y - 1, 0), min(x + 1, grid.width - 1), min(y + 1, grid.height - 1));
  if (grid.components.accuracy == Accuracy.Missing) return;
  if (!wasOpen) joinOpened(grid, cell);
  else if (!isBypassed(grid, x, y)) grid.components.coarsen();
}

/** The direction from a cell to a neighbour of it, whatever is in them; -1 if they are no neighbours. */
export function directionTo(grid: Grid, x: i32, y: i32, dx: i32, dy: i32): i32 {
  const direction = directionOf(dx, dy);
  return direction >= 0 && hasDirection(grid.neighborsOf(x, y), direction) ? direction : -1;
}
