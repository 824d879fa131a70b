// Copies parts of a grid, or of a layer, into another of the same size. Both must have the same arrays.
import { Values } from "../search/values";
import { Area, editedArea } from "./area";
import { Grid } from "./grid";
import { Layer } from "./layer";

/** `shift` turns a cell's id into the offset of its bytes. */
function copyCells(to: usize, from: usize, grid: Grid, area: Area, shift: usize): void {
  for (let y = area.top; y <= area.bottom && from; y++) {
    const offset = (<usize>grid.cellAt(area.left, y)) << shift;
    memory.copy(to + offset, from + offset, (<usize>area.width) << shift);
  }
}

@inline function copyBytes(to: Values<u8>, from: Values<u8>, grid: Grid, area: Area): void {
  copyCells(to.addressOf(0), from.addressOf(0), grid, area, 0);
}

/** Copies all that a search reads of a grid, but for its cells and links. The tables that never change are shared. */
export function copyGridFields(to: Grid, from: Grid): void {
  to.width = from.width;
  to.height = from.height;
  to.layout = from.layout;
  to.shiftedParity = from.shiftedParity;
  to.corners = from.corners;
  to.successorTable = from.successorTable;
  to.offsets = from.offsets;
  to.lengths = from.lengths;
  to.fourLengths = from.fourLengths;
  to.barredCount = from.barredCount;
  to.leastCost = from.leastCost;
  to.greatestCost = from.greatestCost;
}

export function copyGridArea(to: Grid, from: Grid, x: i32, y: i32, width: i32, height: i32): void {
  const area = editedArea(x, y, width, height);
  copyCells(to.costs.addressOf(0), from.costs.addressOf(0), from, area, 2);
  copyCells(to.links.firstLinks.addressOf(0), from.links.firstLinks.addressOf(0), from, area, 3);
  copyBytes(to.terrain, from.terrain, from, area);
  copyBytes(to.barred, from.barred, from, area);
}

/** Copies all that an edit of some cells can change in a layer, but for its counts and regions. */
export function copyLayerArea(to: Layer, from: Layer, x: i32, y: i32, width: i32, height: i32): void {
  const grid = from.grid;
  const area = editedArea(x, y, width, height).grow(from.unitSize, 1, grid.width, grid.height);
  copyBytes(to.moves, from.moves, grid, area);
  copyBytes(to.barred, from.barred, grid, area);
  to.bitmap.copyArea(from.bitmap, area);
}
