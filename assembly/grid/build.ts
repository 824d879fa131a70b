// What a new grid works out from its size and costs. Its layers are built when they are first used.
import { DIAGONAL } from "../search/position";
import { findSuccessorTable } from "./canonical";
import { isDiagonal, stepX, stepY } from "./directions";
import { updateExtremes } from "./extremes";
import { Grid, Layout } from "./grid";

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
