// Brings a layer's regions up to date, in as many calls as the budget asks for.
import { Layer } from "./layer";
import { bitOf, Regions } from "./regions";

/** Going over so many labels counts as one tile of the budget. */
const CELLS_PER_TILE = 64;

/** The masks of two-way steps for the eight cells from (x, y) on, a byte each. */
@inline function stepsOfRow(layer: Layer, x: i32, y: i32): u64 {
  const first = layer.grid.cellAt(x, y);
  const count = min(8, layer.grid.width - x);
  if (count == 8 && !layer.barred.exists) return load<u64>(layer.moves.addressOf(first));
  let masks: u64 = 0;
  for (let i = count - 1; i >= 0; i--) masks = (masks << 8) | layer.twoWaySteps(first + i);
  return masks;
}

/** Works on the tile on top of the stack. */
function updateStaleTile(layer: Layer): void {
  const regions = layer.regions;
  const tile = regions.staleTiles[regions.staleCount - 1];
  const x = ((tile - 1) % regions.tilesAcross) << 3;
  const top = ((tile - 1) / regions.tilesAcross) << 3;
  regions.budget -= layer.barred.exists ? 8 : 1;
  for (let rows = <i32>regions.staleRows[tile]; rows; rows &= rows - 1) {
    const y = top + ctz(rows);
    if (y < layer.grid.height && !regions.setSteps(x, y, stepsOfRow(layer, x, y))) return;
  }
  regions.staleRows[tile] = 0;
  regions.staleCount--;
}

/** A cell without steps keeps the complement of its id as its label. */
function resetLabels(regions: Regions): void {
  const labels = regions.labels;
  const count = min(regions.unresetCount, 16 * CELLS_PER_TILE);
  const first = (regions.unresetCount -= count);
  for (let cell = first; cell < first + count; cell++) labels[cell] = ~cell;
  regions.budget -= 16;
}

/** Looks along a row for a cell that has steps and no label, and starts to label its region. */
function findUnlabeled(regions: Regions): void {
  const grid = regions.grid;
  const labels = regions.labels;
  const first = grid.width * grid.height - regions.unseenCount;
  const y = grid.yOf(first);
  const rowStart = grid.cellAt(0, y);
  const end = min(first + 16 * CELLS_PER_TILE, rowStart + grid.width);
  let cell = first;
  for (; cell < end; cell++) {
    if (labels[cell] >= 0) continue;
    // The first cell of a region has steps in the forward directions only.
    const x = cell - rowStart;
    const steps = regions.steps.from(regions.tileOf(x, y) << 3);
    if (!((steps[0] | steps[1] | steps[2] | steps[3]) & bitOf(x, y))) continue;
    regions.startFilling(x, y);
    break;
  }
  regions.unseenCount -= cell - first;
  regions.budget -= 1 + (cell - first) / CELLS_PER_TILE;
}

/** Works on about `budget` tiles. The layer must be up to date. Returns true once the regions are too. */
export function updateRegions(layer: Layer, budget: i32): bool {
  const regions = layer.regions;
  regions.budget = budget;
  while (regions.settle() && regions.budget > 0) {
    if (regions.unresetCount > 0) resetLabels(regions);
    else if (regions.unseenCount > 0) findUnlabeled(regions);
    else if (regions.staleCount > 0) updateStaleTile(layer);
    else if (regions.lastKnownTile < regions.tileCount) {
      regions.staleRows[++regions.lastKnownTile] = 0;
      regions.markRows(regions.lastKnownTile, 0xff);
    } else {
      regions.racedCount = 0;
      if (regions.isIncremental) return true;
      regions.unresetCount = regions.unseenCount = layer.grid.width * layer.grid.height;
      regions.nextLabel = 0;
      regions.isIncremental = regions.areJoinsStale = true;
    }
  }
  return false;
}
