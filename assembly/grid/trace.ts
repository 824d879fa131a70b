// Fills in the cells between jump points. Each jump is a sweep and then a straight run.
import { Search } from "../search/search";
import { NO_PARENT } from "../search/state";
import { lesser, Values } from "../values";
import { Layout } from "./grid";

/** Writes `count` cells before `index`, going back from `cell` by `offset` each. */
@inline function writeBack(cells: Values<i32>, index: i32, cell: i32, offset: i32, count: i32): void {
  for (const stop = index - count; index > stop; cell -= offset) cells[--index] = cell;
}

/** Writes every cell of the path to the trail, and its sums. The steps' figures follow from the cells alone. */
export function traceJumps(search: Search): bool {
  const grid = search.grid;
  const trail = search.trail;
  const side = search.main;
  const width = grid.width;
  const cells = trail.states;
  const eight = grid.layout == Layout.Eight;
  // The length is not known yet, so the cells are written back from the end of the room.
  let cell = search.bestState;
  let y = cell / width;
  let index = trail.room;
  let diagonals = 0;
  for (let parent = side.state(cell).parentId; parent != NO_PARENT; parent = side.state(cell).parentId) {
    const dy = y - parent / width;
    const dx = cell - parent - dy * width;
    const alongX = dx < 0 ? -1 : 1;
    const alongY = dy < 0 ? -width : width;
    const swept = eight ? lesser(abs(dx), abs(dy)) : abs(dy);
    const vertical = eight && abs(dy) > swept;
    const straight = vertical ? abs(dy) - swept : eight ? abs(dx) - swept : abs(dx);
    const runOffset = vertical ? alongY : alongX;
    if (straight + swept >= index) return false;
    writeBack(cells, index, cell, runOffset, straight);
    writeBack(cells, index - straight, cell - straight * runOffset, eight ? alongX + alongY : alongY, swept);
    index -= straight + swept;
    if (eight) diagonals += swept;
    cell = parent;
    y -= dy;
  }
  cells[--index] = cell;
  trail.length = trail.room - index;
  memory.copy(cells.addressOf(0), cells.addressOf(index), (<usize>trail.length) << 2);
  trail.distance = <f64>(trail.length - 1 - diagonals) + <f64>diagonals * Math.SQRT2;
  trail.rate = <f64>grid.leastCost;
  trail.cost = trail.duration = trail.distance * trail.rate;
  return true;
}
