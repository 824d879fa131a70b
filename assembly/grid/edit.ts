// What a grid itself keeps up to date under edits. Its layers catch up when they are next used.
import { DIAGONAL } from "../search/position";
import { findSuccessorTable } from "./canonical";
import { isDiagonal, stepX, stepY } from "./directions";
import { updateExtreme } from "./extremes";
import { Grid, Layout } from "./grid";

/** Follows a change to the costs of the cells `first` to `last`. */
export function updateExtremes(grid: Grid, first: i32, last: i32): void {
  const count = grid.width * grid.height;
  grid.leastCost = updateExtreme(grid.leastTree, grid.costs, count, first, last, false);
  grid.greatestCost = updateExtreme(grid.greatestTree, grid.costs, count, first, last, true);
}

export function buildGrid(grid: Grid): void {
  for (let direction = 0; direction < 8; direction++) {
    grid.offsets[direction] = stepY(direction) * grid.width + stepX(direction);
    grid.lengths[direction] = isDiagonal(direction) && !grid.isHex ? DIAGONAL : 1;
  }
  const second = grid.layout == Layout.Eight ? <f32>DIAGONAL : <f32>1;
  grid.fourLengths = f32x4(1, second, 1, second);
  findSuccessorTable(grid);
  updateExtremes(grid, 0, grid.width * grid.height - 1);
}
