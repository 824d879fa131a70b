// Fills in the cells between jump points. Each jump is some diagonal steps, then some straight ones, or else a link.
import { Stage } from "../search/path";
import { NO_PARENT, spaceTagOf } from "../search/state";
import { lesser, Values } from "../search/values";
import { Layout } from "./grid";
import { writeLegalCosts, writeUniformSums } from "./path";
import { GridSearch } from "./search";

/** Writes the `count` cells before `cell`, going back by `offset` each, from `index` on. It may spoil four more. */
@inline function writeBack(cells: Values<i32>, index: i32, cell: i32, offset: i32, count: i32): void {
  let four = i32x4.sub(i32x4.splat(cell), i32x4.mul(i32x4.splat(offset), i32x4(1, 2, 3, 4)));
  const end = index + count;
  do {
    cells.setVector(index, four);
    four = i32x4.sub(four, i32x4.splat(offset << 2));
  } while ((index += 4) < end);
}

/** Appends the cells from the path's last one back to the source. `rate` is what it costs to enter the path's end. */
@inline function appendJumps(search: GridSearch, rate: f64): bool {
  const path = search.path;
  if (path.stage > Stage.Parents) return true;
  const side = search.main;
  const width = search.grid.width;
  const eight = search.grid.layout == Layout.Eight;
  const cells = path.nodes;
  const workLeft = path.workLeft;
  const first = path.length;
  let length = first;
  let cell = cells[length - 1];
  let y = cell / width;
  let diagonals = path.diagonalCount;
  let isOneRun = diagonals >= 0;
  let parent = side.state(cell).parentId;
  for (; parent != NO_PARENT && length - first < workLeft; parent = side.state(cell).parentId) {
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
    if (length + straight + diagonal + 4 > path.capacity) break;
    writeBack(cells, length, isLink ? parent + straightOffset : cell, straightOffset, straight);
    writeBack(cells, length + straight, cell - straight * straightOffset, eight ? alongX + alongY : alongY, diagonal);
    length += straight + diagonal;
    if (eight) diagonals += diagonal;
    cell = parent;
    y -= dy;
  }
  path.length = length;
  path.workLeft = workLeft - (length - first);
  path.diagonalCount = isOneRun ? diagonals : -1;
  if (parent == NO_PARENT) path.startAt(Stage.Reversal);
  return parent == NO_PARENT;
}

/** Writes every cell of the path, and its sums. */
export function fillJumps(search: GridSearch): bool {
  const path = search.path;
  const rate = search.filter.quickEntryCost(search.bestState);
  if (path.startFrom(search.bestState)) path.diagonalCount = rate < Infinity ? 0 : -1;
  if (!appendJumps(search, rate) || !path.reverse()) return false;
  if (path.diagonalCount < 0) return writeLegalCosts(search.filter, path);
  writeUniformSums(path, path.diagonalCount, rate);
  return true;
}
