// Fills in the cells between jump points. Each jump is some diagonal steps, then some straight ones, or else a link.
import { NO_PARENT, spaceTagOf } from "../search/state";
import { lesser, Values } from "../search/values";
import { Layout } from "./grid";
import { writeLegalCosts, writeUniformSums } from "./path";
import { GridSearch } from "./search";

/**
 * Writes `count` cells before `index`, going back from `cell` by `offset` each. It may spoil four more before those.
 */
@inline function writeBack(cells: Values<i32>, index: i32, cell: i32, offset: i32, count: i32): void {
  let four = i32x4.sub(i32x4.splat(cell), i32x4.mul(i32x4.splat(offset), i32x4(3, 2, 1, 0)));
  const stop = index - count;
  do {
    cells.setVector((index -= 4), four);
    four = i32x4.sub(four, i32x4.splat(offset << 2));
  } while (index > stop);
}

/** Writes every cell of the path, and its sums. */
export function fillJumps(search: GridSearch): bool {
  const grid = search.grid;
  const path = search.path;
  const side = search.main;
  const width = grid.width;
  const cells = path.nodes;
  const eight = grid.layout == Layout.Eight;
  // The length is not known yet, so the cells are written back from the end of the room.
  let cell = search.bestState;
  let y = cell / width;
  let index = path.capacity;
  let diagonals = 0;
  const rate = search.filter.quickEntryCost(cell);
  let isOneRun = rate < Infinity;
  for (let parent = side.state(cell).parentId; parent != NO_PARENT; parent = side.state(cell).parentId) {
    const dy = y - parent / width;
    const isLink = spaceTagOf(side.state(cell).marks) == 0;
    isOneRun = isOneRun && !isLink && search.filter.quickEntryCost(cell) == rate;
    const dx = cell - parent - dy * width;
    const alongX = dx < 0 ? -1 : 1;
    const alongY = dy < 0 ? -width : width;
    const diagonal = isLink ? 0 : eight ? lesser(abs(dx), abs(dy)) : abs(dy);
    const vertical = eight && abs(dy) > diagonal;
    const straight = isLink ? 1 : vertical ? abs(dy) - diagonal : eight ? abs(dx) - diagonal : abs(dx);
    const straightOffset = vertical ? alongY : alongX;
    if (straight + diagonal + 4 >= index) return false;
    writeBack(cells, index, cell, straightOffset, straight);
    writeBack(cells, index - straight, cell - straight * straightOffset, eight ? alongX + alongY : alongY, diagonal);
    index -= straight + diagonal;
    if (eight) diagonals += diagonal;
    cell = parent;
    y -= dy;
  }
  cells[--index] = cell;
  path.length = path.capacity - index;
  memory.copy(cells.addressOf(0), cells.addressOf(index), (<usize>path.length) << 2);
  if (isOneRun) writeUniformSums(path, diagonals, rate);
  else writeLegalCosts(search.filter, path);
  return true;
}
