// The query filter of a grid: where one agent may stand and step, and what it pays.
import { Values } from "../search/values";
import { Area } from "./area";
import { bitsAround, hasBit } from "./bitmap";
import { Grid, NO_TERRAIN } from "./grid";
import { Layer } from "./layer";

@shared
@unmanaged
@final
export class GridFilter {
  grid: Grid;
  layer: Layer;
  /** Whether there is more to a step than the layer's moves and the cells' own costs. */
  isActive: bool;

  avoided: Values<i32>;
  avoidedCount: i32;
  /** A bit for each position at which the unit would cover an avoided cell, with a clear row before and after. */
  avoidedBits: Values<u8>;
  /** A factor for each of the 256 terrains, if `hasFactors`. */
  factors: Values<f64>;
  hasFactors: bool;
  unitSize: i32;
  allowsBlockedStart: bool;
  turnCost: f64;
  /** The direction faced at the start, or -1. */
  heading: i32;
  /** With a turn cost: the mask of headings with which a path may not end at its first target. */
  barredArrivals: i32;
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

  /** The cost of a unit of length into a cell where the unit fits. */
  @inline entryCost(cell: i32): f64 {
    const cost = <f64>this.grid.costs[cell];
    return this.hasFactors ? cost * this.factors[this.grid.terrainAt(cell)] : cost;
  }

  /** `entryCost` on square cells, without a look at the cell if all cost the same. */
  @inline quickEntryCost(cell: i32): f64 {
    return this.grid.isUniform && !this.hasFactors ? <f64>this.grid.leastCost : this.entryCost(cell);
  }

  /** Infinity if the link's terrain is a wall to this agent. */
  linkCost(link: i32): f64 {
    const links = this.grid.links;
    const terrain = links.terrain[link];
    const factor = this.hasFactors && terrain != NO_TERRAIN ? this.factors[terrain] : 1;
    return factor == Infinity ? factor : <f64>links.costs[link] * factor;
  }

  /** The positions at which the unit would cover an avoided cell. Good until the next call. */
  areaOfAvoided(index: i32): Area {
    const grid = this.grid;
    return grid.areaOf(this.avoided[index]).grow(this.unitSize - 1, 0, grid.width, grid.height);
  }

  @inline bitOf(cell: i32): i32 {
    return cell + this.grid.width + 1;
  }

  /** The mask of the eight positions around a cell that may be entered. */
  @inline openAround(x: i32, y: i32): u32 {
    const open = this.layer.openAround(x, y);
    if (!this.avoidedCount) return open;
    return open & ~bitsAround(this.avoidedBits, this.bitOf(this.grid.cellAt(x, y)), this.grid.width);
  }

  /** An avoided cell cannot be entered, but a path may start on it. */
  @inline canStartAt(x: i32, y: i32): bool {
    return this.allowsBlockedStart || this.layer.isOpen(x, y);
  }

  canEnter(x: i32, y: i32): bool {
    return (
      this.layer.isOpen(x, y) && !(this.avoidedCount && hasBit(this.avoidedBits, this.bitOf(this.grid.cellAt(x, y))))
    );
  }

  /** Whether a path may end on a cell; if `reversed`, start on it. */
  allows(cell: i32, reversed: bool): bool {
    const grid = this.grid;
    return reversed ? this.canStartAt(grid.xOf(cell), grid.yOf(cell)) : this.canEnter(grid.xOf(cell), grid.yOf(cell));
  }

  /** Whether the unit may take a link between two cells, if it is open. A blocked start may not. */
  allowsLink(from: i32, to: i32): bool {
    return this.layer.isOpen(this.grid.xOf(from), this.grid.yOf(from)) && this.allows(to, false);
  }

  /** The mask of steps that the unit may take from a cell where it stands; if `reversed`, of those that lead to it. */
  @inline movesOf(cell: i32, reversed: bool): u32 {
    const layer = this.layer;
    const isPlain = !this.avoidedCount && !this.allowsBlockedStart;
    return layer.unbarred(cell, isPlain ? layer.moves[cell] : this.movesBetweenWalls(cell, reversed), reversed);
  }

  private movesBetweenWalls(cell: i32, reversed: bool): u32 {
    const grid = this.grid;
    const x = grid.xOf(cell);
    const y = grid.yOf(cell);
    const open = this.openAround(x, y);
    let moves = grid.movesAmong(x, y, open);
    if (!reversed) return moves;
    const startable = this.allowsBlockedStart ? grid.cellsAround(x, y) : this.layer.openAround(x, y);
    for (let starts = startable & ~open; starts; starts &= starts - 1) {
      const start = starts & -starts;
      moves |= grid.movesAmong(x, y, open | start) & start;
    }
    return moves;
  }
}

/** Clearing zeroes the whole word, since all bits are cleared together. */
@inline function markBit(bits: Values<u8>, index: i32, isSet: bool): void {
  const word = changetype<Values<u32>>(bits).from(index >> 5);
  word[0] = isSet ? word[0] | (1 << index) : 0;
}

/** Sets the bits for the avoided cells, or clears them all again. */
export function markAvoided(filter: GridFilter, isSet: bool): void {
  const bits = filter.avoidedBits;
  const avoided = filter.avoided;
  const first = filter.bitOf(0);
  const count = filter.avoidedCount;
  if (filter.unitSize == 1) {
    for (let i = 0; i < count; i++) markBit(bits, first + avoided[i], isSet);
    return;
  }
  for (let i = 0; i < count; i++) {
    const area = filter.areaOfAvoided(i);
    for (let y = area.top; y <= area.bottom; y++) {
      for (let x = area.left; x <= area.right; x++) markBit(bits, first + filter.grid.cellAt(x, y), isSet);
    }
  }
}

export function allowsCell(filter: GridFilter, cell: i32, asStart: bool): bool {
  return filter.allows(cell, asStart);
}
