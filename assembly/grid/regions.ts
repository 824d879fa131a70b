// A layer's regions: the sets of cells that steps join in both directions. Each cell has its region's label.
//
// When a step comes or goes, two floods start from its ends and take turns (Even and Shiloach, 1981). Either they meet,
// or the one in the smaller region ends first and only that region gets a new label. So a door costs what its room
// does.
import { Values } from "../search/values";
import { oppositeOf, stepX, stepY } from "./directions";
import { Flood } from "./flood";
import { Grid } from "./grid";

@inline function bitOf(x: i32, y: i32): u64 {
  const index: u64 = 8 * (y & 7) + (x & 7);
  return 1 << index;
}

@shared
@unmanaged
@final
export class Regions {
  grid: Grid;
  labels: Values<i32>;
  nextLabel: i32;
  /** For each tile and direction, the cells that have that step. */
  steps: Values<u64>;
  tilesAcross: i32;
  /** False where every diagonal step has straight ones beside it that join the same cells. */
  needsDiagonals: bool;
  /** How many more tiles the floods may fill. At 0 or less the labels are out of date, until `labelRegions`. */
  budget: i32;
  /** Set by an edit that may have changed which regions the links and one-way steps join. The facade clears it. */
  areJoinsStale: bool;

  @inline tileOf(x: i32, y: i32): i32 {
    return 1 + (y >> 3) * this.tilesAcross + (x >> 3);
  }

  floodFrom(side: i32, x: i32, y: i32): Flood {
    const flood = Flood.start(side, this.grid.floodScratch);
    flood.add(this.tileOf(x, y), bitOf(x, y));
    return flood;
  }

  advance(flood: Flood): i32 {
    this.budget--;
    return flood.advance(this.steps, this.tilesAcross, this.needsDiagonals ? 1 : 2);
  }

  @inline finish(flood: Flood, relabels: bool, label: i32): i32 {
    return flood.finish(relabels ? this.labels : changetype<Values<i32>>(0), label, this.grid.width, this.tilesAcross);
  }

  /**
   * Unless two cells are joined, the smaller of their regions gets the other's label if it `merges`, else a new one.
   */
  private relabelSmaller(x: i32, y: i32, toX: i32, toY: i32, merges: bool): void {
    let flood = this.floodFrom(0, x, y);
    let other = this.floodFrom(1, toX, toY);
    let label = this.labels[this.grid.cellAt(x, y)];
    let otherLabel = this.labels[this.grid.cellAt(toX, toY)];
    let haveMet = false;
    do {
      const waiting = flood;
      const waitingLabel = label;
      flood = other;
      label = otherLabel;
      other = waiting;
      otherLabel = waitingLabel;
      const tile = this.advance(flood);
      haveMet = (flood.reachedIn(tile) & other.reachedIn(tile)) != 0;
    } while (!haveMet && !flood.isDone);
    // A single cell lies in the edited area, which is looked at anyway.
    if (this.finish(flood, !haveMet, merges ? otherLabel : this.nextLabel++) > 1) this.areJoinsStale = true;
    this.finish(other, false, 0);
    if (this.nextLabel == i32.MAX_VALUE) this.budget = 0;
  }

  @inline private flip(x: i32, y: i32, direction: i32): void {
    this.steps[(this.tileOf(x, y) << 3) + direction] ^= bitOf(x, y);
  }

  private toggleStep(x: i32, y: i32, direction: i32, isAdded: bool): void {
    const toX = x + stepX(direction);
    const toY = y + stepY(direction);
    const updatesLabels = this.budget > 0;
    if (updatesLabels && isAdded && this.labels[this.grid.cellAt(x, y)] != this.labels[this.grid.cellAt(toX, toY)]) {
      this.relabelSmaller(x, y, toX, toY, true);
    }
    this.flip(x, y, direction);
    this.flip(toX, toY, oppositeOf(direction));
    if (updatesLabels && !isAdded) this.relabelSmaller(x, y, toX, toY, false);
  }

  /**
   * Takes the masks of two-way steps for the eight cells of a tile's row, from (x, y) on. The rows around it must be
   * set too.
   */
  setSteps(x: i32, y: i32, masks: u64): void {
    const rows = changetype<Values<u8>>(this.steps.from(this.tileOf(x, y) << 3)).from(y & 7);
    const vector = i64x2.splat(masks);
    const updatesLabels = this.budget > 0;
    // A step is toggled at both of its ends, so the directions from east to south-west are enough.
    const end = updatesLabels ? 4 : 8;
    for (let direction = 0; direction < end; direction += this.needsDiagonals ? 1 : 2) {
      const cells = i8x16.bitmask(i64x2.shl(vector, 7 - direction)) & 0xff;
      if (!updatesLabels) rows[direction << 3] = <u8>cells;
      for (let rest = cells ^ rows[direction << 3]; rest; rest &= rest - 1) {
        this.toggleStep(x + ctz(rest), y, direction, (cells & rest & -rest) != 0);
      }
    }
  }
}

/** Labels all cells anew. One without steps gets the complement of its id. */
export function labelRegions(regions: Regions): void {
  const grid = regions.grid;
  const labels = regions.labels;
  for (let cell = grid.width * grid.height - 1; cell >= 0; cell--) labels[cell] = ~cell;
  regions.nextLabel = 0;
  regions.areJoinsStale = true;
  for (let y = 0, cell = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++, cell++) {
      // The first cell of a region has steps in the forward directions only.
      const steps = regions.steps.from(regions.tileOf(x, y) << 3);
      if (labels[cell] >= 0 || !((steps[0] | steps[1] | steps[2] | steps[3]) & bitOf(x, y))) continue;
      const flood = regions.floodFrom(0, x, y);
      while (!flood.isDone) regions.advance(flood);
      regions.finish(flood, true, regions.nextLabel++);
    }
  }
}
