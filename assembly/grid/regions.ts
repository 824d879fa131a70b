// A layer's regions: the sets of cells that steps join in both directions. Each cell has its region's label.
//
// When a step comes or goes, two floods start from its ends and take turns (Even and Shiloach, 1981). Either they meet,
// or the one in the smaller region ends first and only that region gets a new label. So the work for a door follows
// the size of its room.
//
// The regions keep their own copy of the steps. An edit only marks rows of it as stale, so a flood can pause across
// edits.
import { Values } from "../search/values";
import { Area } from "./area";
import { oppositeOf, stepX, stepY } from "./directions";
import { Flood } from "./flood";
import { Grid } from "./grid";

/** On any grid, the races may fill so many tiles. */
const MIN_RACED = 64;

@inline export function bitOf(x: i32, y: i32): u64 {
  const index: u64 = 8 * (y & 7) + (x & 7);
  return 1 << index;
}

/** What the floods are doing. */
@shared export enum FloodStage {
  Idle,
  /** Both take turns, from the ends of a step. */
  Racing,
  /** One fills a whole region. */
  Filling,
  /** The one whose turn it is labels what it has reached. */
  Labeling,
  Clearing,
}

@shared
@unmanaged
@final
export class Regions {
  grid: Grid;
  labels: Values<i32>;
  nextLabel: i32;
  /** Whether the labels follow each step that is toggled. If not, all cells are to be labelled anew. */
  isIncremental: bool;
  /** For each tile and direction, the cells that have that step. */
  steps: Values<u64>;
  tilesAcross: i32;
  tileCount: i32;
  /** False where every diagonal step has straight ones beside it that join the same cells. */
  needsDiagonals: bool;
  /** Set by an edit that may have changed which regions the links and one-way steps join. The facade clears it. */
  areJoinsStale: bool;

  /** The tiles after this one are stale in all rows, and have no entry in `staleRows`. */
  lastKnownTile: i32;
  /** For each tile, the mask of rows whose steps may differ from the layer's; and a stack of the tiles with any. */
  staleRows: Values<u8>;
  staleTiles: Values<i32>;
  staleCount: i32;

  /** How many more tiles this call may work on. */
  budget: i32;
  /** How many tiles the races have filled since the labels were last up to date. */
  racedCount: i32;
  /** While all cells are labelled anew: how many are still to be reset, and then to be looked at. */
  unresetCount: i32;
  unseenCount: i32;

  floods: Values<u8>;
  stage: FloodStage;
  /** The flood whose turn it is, and the label that it gives. */
  side: i32;
  label: i32;
  /** The step that the race is about. If it is added, that happens when the race ends. */
  raceX: i32;
  raceY: i32;
  raceDirection: i32;
  isStepAdded: bool;

  @inline tileOf(x: i32, y: i32): i32 {
    return 1 + (y >> 3) * this.tilesAcross + (x >> 3);
  }

  @inline markRows(tile: i32, rows: i32): void {
    if (!this.staleRows[tile]) this.staleTiles[this.staleCount++] = tile;
    this.staleRows[tile] |= <u8>rows;
  }

  markStale(area: Area): void {
    for (let y = area.top & ~7; y <= area.bottom; y += 8) {
      const rows = (0xff << max(area.top - y, 0)) & (0xff >> max(y + 7 - area.bottom, 0));
      const last = min(this.tileOf(area.right, y), this.lastKnownTile);
      for (let tile = this.tileOf(area.left, y); tile <= last; tile++) this.markRows(tile, rows);
    }
  }

  /** The cells that have a step, in the row of a tile that holds (x, y). */
  @inline private rowOf(x: i32, y: i32, direction: i32): Values<u8> {
    return changetype<Values<u8>>(this.steps.from((this.tileOf(x, y) << 3) + direction)).from(y & 7);
  }

  /** Toggles a step at both of its ends, for some of the eight cells from (x, y) on. */
  private flip(x: i32, y: i32, direction: i32, cells: i32): void {
    this.rowOf(x, y, direction)[0] ^= <u8>cells;
    for (let ends = cells << (8 + stepX(direction)), left = x - 8; ends; ends >>= 8, left += 8) {
      if (ends & 0xff) this.rowOf(left, y + stepY(direction), oppositeOf(direction))[0] ^= <u8>ends;
    }
  }

  @inline private flood(side: i32): Flood {
    return Flood.at(side, this.floods);
  }

  @inline private startFlood(side: i32, x: i32, y: i32): void {
    this.flood(side).start(this.tileOf(x, y), bitOf(x, y));
  }

  private advance(flood: Flood): i32 {
    this.budget--;
    return flood.advance(this.steps, this.tilesAcross, this.needsDiagonals ? 1 : 2);
  }

  /** The label at the start of the step that the race is about, or for side 1 at its end. */
  @inline private labelAt(side: i32): i32 {
    const grid = this.grid;
    return this.labels[grid.cellAt(this.raceX, this.raceY) + side * grid.offsets[this.raceDirection]];
  }

  /** Unless the floods meet, the smaller region is to get the other's label if the step is added, else a new one. */
  private race(): void {
    while (this.budget > 0) {
      const other = this.flood(this.side);
      const flood = this.flood((this.side ^= 1));
      const tile = this.advance(flood);
      this.racedCount++;
      if (flood.reachedIn(tile) & other.reachedIn(tile)) {
        this.stage = FloodStage.Clearing;
        return;
      }
      if (!flood.isDone) continue;
      // A single cell lies in the edited area, which is looked at anyway.
      if (flood.hasSpread) this.areJoinsStale = true;
      this.label = this.isStepAdded ? this.labelAt(this.side ^ 1) : this.nextLabel++;
      if (this.isStepAdded) this.flip(this.raceX & ~7, this.raceY, this.raceDirection, 1 << (this.raceX & 7));
      this.stage = FloodStage.Labeling;
      return;
    }
  }

  /** Returns true once the flood has forgotten all that it reached. */
  private drain(flood: Flood, labels: Values<i32>): bool {
    for (; !flood.isClear; this.budget--) {
      if (this.budget <= 0) return false;
      flood.clearTile(labels, this.label, this.grid.width, this.tilesAcross);
    }
    return true;
  }

  /** Goes on with the floods that are under way. Returns true once there are none. */
  settle(): bool {
    if (this.stage == FloodStage.Racing) this.race();
    const flood = this.flood(this.side);
    while (this.stage == FloodStage.Filling && this.budget > 0) {
      this.advance(flood);
      if (flood.isDone) this.stage = FloodStage.Labeling;
    }
    if (this.stage == FloodStage.Labeling && this.drain(flood, this.labels)) this.stage = FloodStage.Clearing;
    const none = changetype<Values<i32>>(0);
    if (this.stage == FloodStage.Clearing && this.drain(this.flood(0), none) && this.drain(this.flood(1), none))
      this.stage = FloodStage.Idle;
    return this.stage == FloodStage.Idle;
  }

  /** Starts to give a new label to the region of a cell. */
  startFilling(x: i32, y: i32): void {
    this.startFlood(this.side, x, y);
    this.label = this.nextLabel++;
    this.stage = FloodStage.Filling;
  }

  private startToggling(x: i32, y: i32, direction: i32, isAdded: bool): void {
    this.raceX = x;
    this.raceY = y;
    this.raceDirection = direction;
    this.isStepAdded = isAdded;
    const isWithinRegion = isAdded && this.labelAt(0) == this.labelAt(1);
    if (isWithinRegion || !isAdded) this.flip(x & ~7, y, direction, 1 << (x & 7));
    if (isWithinRegion) return;
    this.startFlood(0, x, y);
    this.startFlood(1, x + stepX(direction), y + stepY(direction));
    this.side = 0;
    this.stage = FloodStage.Racing;
  }

  /**
   * Takes the masks of two-way steps for the eight cells of a tile's row, from (x, y) on. Returns false if the budget
   * ran out first.
   */
  setSteps(x: i32, y: i32, masks: u64): bool {
    const vector = i64x2.splat(masks);
    // A step is toggled at both of its ends, so the directions from east to south-west are enough.
    for (let direction = 0; direction < 4; direction += this.needsDiagonals ? 1 : 2) {
      const cells = i8x16.bitmask(i64x2.shl(vector, 7 - direction)) & 0xff;
      let rest = cells ^ this.rowOf(x, y, direction)[0];
      for (; rest && this.staysIncremental(); rest &= rest - 1) {
        this.startToggling(x + ctz(rest), y, direction, (cells & rest & -rest) != 0);
        if (!this.settle()) return false;
      }
      if (rest) this.flip(x, y, direction, rest);
    }
    return true;
  }

  /** Gives up once updating the labels has cost about as much as finding them anew. */
  @inline private staysIncremental(): bool {
    if (this.racedCount > MIN_RACED + 2 * this.tileCount || this.nextLabel == i32.MAX_VALUE) this.isIncremental = false;
    return this.isIncremental;
  }
}
