// The query filter of a grid: where one agent may stand and step, and what it pays.
import { Frontier } from "../search/frontier";
import { SPACE_FLAG } from "../search/state";
import { Values } from "../search/values";
import { hasDirection, oppositeOf, stepX, stepY } from "./directions";
import { Grid } from "./grid";

// Flags in a cell's first state.
const AVOIDED: u32 = SPACE_FLAG;
const FIT_KNOWN: u32 = SPACE_FLAG << 1;
const UNFIT: u32 = SPACE_FLAG << 2;

@shared
@unmanaged
@final
export class GridFilter {
  grid: Grid;
  /** Whose states hold the flags above. Only an active filter uses them. */
  frontier: Frontier;
  /** Whether there is more to a step than the cells' own costs: an option below, a link or a barred step. */
  isActive: bool;

  avoided: Values<i32>;
  avoidedCount: i32;
  /** A factor for each of the 256 terrains, if `hasFactors`. */
  factors: Values<f64>;
  hasFactors: bool;
  /** Whether cells that are no walls may still be closed to this agent. */
  hasOwnWalls: bool;
  unitSize: i32;
  turnCost: f64;
  /** The direction faced at the start, or -1. */
  heading: i32;
  /** A state is a cell, shifted left by this, plus a heading. It is 3 with a turn cost, else 0. */
  headingBits: i32;

  @inline stateOf(cell: i32, heading: i32): i32 {
    return (cell << this.headingBits) | heading;
  }

  @inline cellOf(state: i32): i32 {
    return state >> this.headingBits;
  }

  @inline headingOfState(state: i32): i32 {
    return state & ((1 << this.headingBits) - 1);
  }

  /** The heading that the agent starts with on a cell; -1 for any. */
  startHeadingAt(cell: i32): i32 {
    const grid = this.grid;
    return this.headingBits && this.heading >= 0
      ? grid.headingOfStep(grid.xOf(cell), grid.yOf(cell), this.heading)
      : -1;
  }

  /** Marks the avoided cells in a cleared frontier. */
  markAvoided(): void {
    for (let i = 0; i < this.avoidedCount; i++) this.frontier.mark(this.stateOf(this.avoided[i], 0), AVOIDED);
  }

  /** The cost of a unit of length into a cell; Infinity if it is a wall to this agent. */
  @inline entryCost(cell: i32): f64 {
    const grid = this.grid;
    const cost = <f64>grid.costs[cell];
    if (!this.hasFactors) return cost;
    const factor = this.factors[grid.terrain.exists ? <i32>grid.terrain[cell] : 0];
    return factor == Infinity || cost == Infinity ? Infinity : cost * factor;
  }

  /** Whether the unit, with its top left on a cell, covers no wall and no cell with one of `marks`. */
  private isClear(x: i32, y: i32, marks: u32): bool {
    const grid = this.grid;
    const size = this.unitSize;
    if (size > grid.width - x || size > grid.height - y) return false;
    for (let row = y; row < y + size; row++) {
      for (let cell = grid.cellAt(x, row), end = cell + size; cell < end; cell++) {
        if (this.entryCost(cell) == Infinity) return false;
        if (this.avoidedCount && this.frontier.state(this.stateOf(cell, 0)).marks & marks) return false;
      }
    }
    return true;
  }

  /** An avoided cell cannot be entered, but a path may start on it. */
  @inline canStartAt(x: i32, y: i32): bool {
    return this.isClear(x, y, 0);
  }

  @inline canEnter(x: i32, y: i32): bool {
    return this.isClear(x, y, AVOIDED);
  }

  /** `canEnter`, with the answer kept in the frontier. */
  @inline fits(x: i32, y: i32): bool {
    const id = this.stateOf(this.grid.cellAt(x, y), 0);
    const state = this.frontier.state(id);
    if (!(state.marks & FIT_KNOWN)) this.frontier.mark(id, this.canEnter(x, y) ? FIT_KNOWN : FIT_KNOWN | UNFIT);
    return !(state.marks & UNFIT);
  }

  /** Whether a path may end on a cell; if `reversed`, start on it. */
  allows(cell: i32, reversed: bool): bool {
    const grid = this.grid;
    if (!this.isActive) return grid.isOpen(cell);
    return reversed ? this.canStartAt(grid.xOf(cell), grid.yOf(cell)) : this.fits(grid.xOf(cell), grid.yOf(cell));
  }

  /** The mask of steps that are barred to some cell under the unit. */
  private barredUnder(cell: i32): u32 {
    const grid = this.grid;
    const size = this.unitSize;
    let mask: u32 = 0;
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) mask |= grid.barred[cell + row * grid.width + column];
    }
    return mask;
  }

  /** The mask of steps that the unit may take from a cell where it stands; if `reversed`, of those that lead to it. */
  movesOf(x: i32, y: i32, reversed: bool): u32 {
    const grid = this.grid;
    const cell = grid.cellAt(x, y);
    let moves = <u32>grid.moves[cell];
    if (this.hasOwnWalls) {
      let open = grid.openAround(x, y);
      let starts: u32 = 0;
      for (let rest = open; rest; rest &= rest - 1) {
        const direction = <i32>ctz(rest);
        const nextX = x + stepX(direction);
        const nextY = y + stepY(direction);
        if (this.fits(nextX, nextY)) continue;
        open ^= 1 << direction;
        if (reversed && this.canStartAt(nextX, nextY)) starts |= 1 << direction;
      }
      moves = grid.movesAmong(x, y, open);
      for (; starts; starts &= starts - 1) {
        const start = starts & -starts;
        moves |= grid.movesAmong(x, y, open | start) & start;
      }
    }
    if (!grid.barred.exists) return moves;
    if (!reversed) return moves & ~this.barredUnder(cell);
    for (let rest = moves; rest; rest &= rest - 1) {
      const direction = <i32>ctz(rest);
      if (hasDirection(this.barredUnder(cell + grid.offsets[direction]), oppositeOf(direction)))
        moves ^= 1 << direction;
    }
    return moves;
  }
}

/** Makes a filter ready for use outside a search. */
export function resetFilter(filter: GridFilter): void {
  if (!filter.isActive) return;
  filter.frontier.clear();
  filter.markAvoided();
}
