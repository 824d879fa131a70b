// Builds a layer, and keeps it up to date. Both are one job: to work an area out anew.
import { Values } from "../search/values";
import { Area, editedArea } from "./area";
import { Plane } from "./bitmap";
import { cutsCorners } from "./canonical";
import { isVertical } from "./directions";
import { Layer, TerrainKind } from "./layer";
import { costsOfHalf, maskOfHalves, rowOffset } from "./neighbors";
import { passableOf } from "./scan";

/** Finds where the unit fits. For each column, `heights` counts the rows below that are clear for the unit's width. */
function updateOpen(layer: Layer, area: Area, heights: Values<i32>): void {
  const grid = layer.grid;
  const size = layer.unitSize;
  const right = min(area.right + size, grid.width) - 1;
  heights.from(area.left).fillBytes(0, area.width);
  for (let y = min(area.bottom + size, grid.height) - 1; y >= area.top; y--) {
    for (let x = right, cell = grid.cellAt(x, y), width = 0; x >= area.left; x--, cell--) {
      width = (width + 1) * ((<i32>grid.isOpen(cell)) & (<i32>(layer.kindAt(cell) != TerrainKind.Wall)));
      if (x > area.right) continue;
      const height = (heights[x] + 1) * <i32>(width >= size);
      heights[x] = height;
      if (y <= area.bottom) layer.openCount += layer.bitmap.set(Plane.Open, x, y, height >= size);
    }
  }
}

/** Passes each cell's barred steps on to the positions at which the unit covers it. */
function updateBarred(layer: Layer, area: Area): void {
  const grid = layer.grid;
  const size = layer.unitSize;
  const barred = layer.barred;
  for (let y = area.top; y <= area.bottom; y++) {
    barred.from(grid.cellAt(area.left, y)).fillBytes(0, area.width);
  }
  for (let y = area.top; y < min(area.bottom + size, grid.height); y++) {
    for (let x = area.left; x < min(area.right + size, grid.width); x++) {
      const mask = grid.barred[grid.cellAt(x, y)];
      for (let row = max(y - size + 1, area.top); mask && row <= min(y, area.bottom); row++) {
        const last = grid.cellAt(min(x, area.right), row);
        for (let cell = grid.cellAt(max(x - size + 1, area.left), row); cell <= last; cell++) barred[cell] |= mask;
      }
    }
  }
}

function updateMoves(layer: Layer, area: Area): void {
  const grid = layer.grid;
  for (let y = area.top; y <= area.bottom; y++) {
    for (let x = area.left; x <= area.right; x++) {
      const moves = grid.movesAmong(x, y, layer.openAround(x, y)) * <u32>layer.isOpen(x, y);
      layer.moves[grid.cellAt(x, y)] = <u8>moves;
    }
  }
}

/** Whether a link leaves an open cell, a barred step is near, or an open cell around it may cost something else. */
@inline function isIrregular(layer: Layer, x: i32, y: i32): bool {
  const grid = layer.grid;
  const cell = grid.cellAt(x, y);
  if (grid.links.first(cell, false) >= 0 || (layer.barred.exists && layer.isNearBarred(x, y))) return true;
  const open = layer.openAround(x, y);
  const own = grid.costs.splat(cell);
  const first = f32x4.ne(costsOfHalf(grid, cell, 1, rowOffset(grid, y, 1)), own);
  if (open & maskOfHalves(first, f32x4.ne(costsOfHalf(grid, cell, -1, rowOffset(grid, y, -1)), own))) return true;
  for (let rest = layer.kinds.exists ? open : 0; rest; rest &= rest - 1) {
    const neighbor = cell + grid.offsets[ctz(rest)];
    if (grid.terrainAt(neighbor) != grid.terrainAt(cell) && layer.kindAt(neighbor) | layer.kindAt(cell)) return true;
  }
  return false;
}

/** Works out the passable plane, six bytes at a time: the outer two of a word only give their neighbours. */
function updatePassable(layer: Layer, area: Area): void {
  const bitmap = layer.bitmap;
  const cuts = cutsCorners(layer.grid);
  for (let straight = 0; straight < 8; straight += 2) {
    const layout = bitmap.layout(straight);
    const stride = layout.stride;
    const vertical = isVertical(straight);
    const a = layout.indexOf(area.left, area.top) >> 3;
    const b = layout.indexOf(vertical ? area.left : area.right, vertical ? area.bottom : area.top) >> 3;
    for (let line = vertical ? area.right - area.left : area.bottom - area.top; line >= 0; line--) {
      for (let byte = min(a, b); byte <= max(a, b); byte += 6) {
        const open = bitmap.bytes.addressOf(byte - 1 + line * stride);
        const passable = open + Plane.Passable * bitmap.planeBytes;
        const irregular = layer.irregularCount ? load<u64>(open + Plane.Irregular * bitmap.planeBytes) : 0;
        const bits = passableOf(load<u64>(open) & ~irregular, load<u64>(open - stride), load<u64>(open + stride), cuts);
        store<u32>(passable, <u32>(bits >>> 8), 1);
        store<u16>(passable, <u16>(bits >>> 40), 5);
      }
    }
  }
}

/** Works out where jumps stop. If `isForced`, they stop at every cell of the area, until the next call for it. */
function updateStops(layer: Layer, area: Area, isForced: bool): void {
  const grid = layer.grid;
  const isPlain = grid.isUniform && grid.links.openCount == 0 && !layer.kinds.exists && !layer.barred.exists;
  const hasWork = isForced || !isPlain || layer.irregularCount > 0;
  for (let y = area.top; y <= area.bottom && hasWork; y++) {
    for (let x = area.left; x <= area.right; x++) {
      const stops = <bool>((<i32>layer.isOpen(x, y)) & (<i32>(isForced || isIrregular(layer, x, y))));
      if (stops != layer.bitmap.has(Plane.Irregular, x, y))
        layer.irregularCount += layer.bitmap.set(Plane.Irregular, x, y, stops);
    }
  }
  updatePassable(layer, area);
}

/** Whether a link or a barred step starts or ends in an area. */
function hasSpecialMoves(layer: Layer, area: Area): bool {
  const links = layer.grid.links;
  for (let y = area.top; y <= area.bottom; y++) {
    for (let x = area.left, cell = layer.grid.cellAt(x, y); x <= area.right; x++, cell++) {
      if (links.touches(cell) || (layer.barred.exists && layer.isNearBarred(x, y))) return true;
    }
  }
  return false;
}

/** Follows an edit of some cells. A new layer has clear bitmaps, and is told that all cells have changed. */
export function updateLayer(layer: Layer, x: i32, y: i32, width: i32, height: i32): void {
  const grid = layer.grid;
  const area = editedArea(x, y, width, height).grow(layer.unitSize - 1, 0, grid.width, grid.height);
  updateOpen(layer, area, grid.rowScratch);
  if (layer.barred.exists) updateBarred(layer, area);
  area.grow(1, 1, grid.width, grid.height);
  updateMoves(layer, area);
  if (!grid.isHex) updateStops(layer, area, false);
  layer.regions.markStale(area);
  if (!layer.regions.areJoinsStale) layer.regions.areJoinsStale = hasSpecialMoves(layer, area);
}

/** Makes jumps stop at a cell, or also at all positions next to one that covers it; or undoes that. */
export function forceStops(layer: Layer, cell: i32, isAround: bool, isForced: bool): void {
  const grid = layer.grid;
  const area = grid.areaOf(cell);
  updateStops(layer, isAround ? area.grow(layer.unitSize, 1, grid.width, grid.height) : area, isForced);
}

/** Updating one cell takes about as long as passing over so many runs of a terrain. */
const RUNS_PER_CELL: f64 = 16;

/**
 * Follows a change to the kinds of some terrains, as if their cells were edited. It starts at a cell, works about as
 * long as `budget` cells take to update, and returns the cell to go on from.
 */
export function updateTerrains(layer: Layer, isChanged: Values<u8>, cell: i32, budget: f64): i32 {
  const grid = layer.grid;
  const terrain = grid.terrain;
  const margin = <f64>(2 * layer.unitSize + 1);
  const longest = <i32>min(max(budget / margin, margin), <f64>grid.width);
  for (let y = grid.yOf(cell); y < grid.height && budget > 0; y++) {
    const rowStart = grid.cellAt(0, y);
    while (cell < rowStart + grid.width && budget > 0) {
      const first = cell;
      const end = min(first + longest, rowStart + grid.width);
      const same = i8x16.splat(terrain[first]);
      while (cell + 16 <= end && i8x16.all_true(i8x16.eq(terrain.vector(cell), same))) cell += 16;
      while (cell < end && terrain[cell] == terrain[first]) cell++;
      budget -= <f64>(1 + ((cell - first) >> 6)) / RUNS_PER_CELL;
      if (!isChanged[terrain[first]]) continue;
      updateLayer(layer, first - rowStart, y, cell - first, 1);
      budget -= (<f64>(cell - first) + margin) * margin;
    }
  }
  return cell;
}
