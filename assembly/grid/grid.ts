// A grid's contents. Its edges are implicit, and its layers work out which steps each kind of agent may take.
import { Norm, Position } from "../search/position";
import { Values } from "../search/values";
import { Area } from "./area";
import { directionOf, hasDirection, isDiagonal, isVertical, rotate, stepsWithin, stepX, stepY } from "./directions";
import { ALL_DIRECTIONS, DIAGONALS, STRAIGHTS } from "./directions";
import { EASTWARD_DIAGONALS, NORTHWARD_DIAGONALS, SOUTHWARD_DIAGONALS, WESTWARD_DIAGONALS } from "./directions";

@shared export enum Layout {
  Four,
  Eight,
  /** Hexes, of which every other row lies half a cell to the right. */
  HexRows,
  /** Hexes, of which every other column lies half a cell lower. */
  HexColumns,
}

@shared export enum Corners {
  Never,
  OneWall,
  Always,
}

/** The terrain of a link that has none. */
@shared export const NO_TERRAIN = -1;

/** One-way links, in a list for each cell that they leave and another for each that they enter; -1 ends a list. */
@shared
@unmanaged
@final
export class Links {
  /**
   * Slot `2 × cell` starts the list of links that leave it, and the next slot those that enter. Missing without links.
   */
  firstLinks: Values<i32>;
  /** In the same way for each link: the next one in both lists, and its two cells. */
  nexts: Values<i32>;
  cells: Values<i32>;
  /** Infinity once removed. */
  costs: Values<f32>;
  terrain: Values<i32>;
  /** The links that can be taken, in any order. Only these are in the lists. */
  open: Values<i32>;
  openCount: i32;

  @inline first(cell: i32, reversed: bool): i32 {
    return this.firstLinks.exists ? this.firstLinks[(cell << 1) + <i32>reversed] : -1;
  }

  @inline touches(cell: i32): bool {
    return this.first(cell, false) >= 0 || this.first(cell, true) >= 0;
  }

  @inline next(link: i32, reversed: bool): i32 {
    return this.nexts[(link << 1) + <i32>reversed];
  }

  /** Where a link leads, or if `reversed` where it comes from. */
  @inline far(link: i32, reversed: bool): i32 {
    return this.cells[(link << 1) + <i32>!reversed];
  }
}

const POSITION = memory.data(24, 8);

@shared
@unmanaged
@final
export class Grid {
  links: Links;
  width: i32;
  height: i32;
  layout: Layout;
  /** Hexes: 1 if the odd lines are the shifted ones, 0 if the even. */
  shiftedParity: i32;
  corners: Corners;

  costs: Values<f32>;
  /** For each cell, the mask of steps that `allowStep` has barred. Missing until one is. */
  barred: Values<u8>;
  barredCount: i32;
  /** Missing while all are 0. */
  terrain: Values<u8>;

  /** Square cells: the table of canonical successors, which the kernel owns. */
  successorTable: Values<u8>;

  leastTree: Values<i32>;
  greatestTree: Values<i32>;
  /** Of the open cells; Infinity if there are none. */
  leastCost: f32;
  greatestCost: f32;
  /** As of the last `findCommonCost`: the least cost of all but a few cells, and the sum by which those cost less. */
  commonCost: f32;
  shortfall: f64;

  /** For the layers' updates: an i32 for each column. */
  rowScratch: Values<i32>;

  /** For each direction, the difference in cell id and the length that the search uses. */
  offsets: Values<i32>;
  lengths: Values<f64>;
  /** The lengths of four steps in a row around a cell, starting with a straight one, as float32. */
  fourLengths: v128;

  @inline get isHex(): bool {
    return this.layout >= Layout.HexRows;
  }

  /** Whether it has square cells, and all open ones cost the same. */
  @inline get isUniform(): bool {
    return !this.isHex && this.leastCost == this.greatestCost;
  }

  @inline get norm(): Norm {
    return this.isHex ? Norm.Hex : this.layout == Layout.Four ? Norm.Manhattan : Norm.Octile;
  }

  @inline cellAt(x: i32, y: i32): i32 {
    return y * this.width + x;
  }

  @inline xOf(cell: i32): i32 {
    return <i32>(<u32>cell % <u32>this.width);
  }

  @inline yOf(cell: i32): i32 {
    return <i32>(<u32>cell / <u32>this.width);
  }

  /** The area of one cell, good until the next call. */
  areaOf(cell: i32): Area {
    const x = this.xOf(cell);
    const y = this.yOf(cell);
    return changetype<Area>(memory.data(offsetof<Area>())).set(x, y, x, y);
  }

  @inline isShifted(x: i32, y: i32): bool {
    return ((this.layout == Layout.HexRows ? y : x) & 1) == this.shiftedParity;
  }

  @inline contains(x: i32, y: i32): bool {
    return <u32>x < <u32>this.width && <u32>y < <u32>this.height;
  }

  @inline isOpen(cell: i32): bool {
    return this.costs[cell] < Infinity;
  }

  @inline terrainAt(cell: i32): i32 {
    return this.terrain.exists ? this.terrain[cell] : 0;
  }

  /** The mask of the eight cells around a cell that lie within the grid. */
  cellsAround(x: i32, y: i32): u32 {
    return stepsWithin(x, y, this.width, this.height);
  }

  /** The mask of a cell's neighbours, whatever is in them. */
  @inline neighborsOf(x: i32, y: i32): u32 {
    if (this.layout == Layout.HexRows)
      return STRAIGHTS | (this.isShifted(x, y) ? EASTWARD_DIAGONALS : WESTWARD_DIAGONALS);
    if (this.layout == Layout.HexColumns)
      return STRAIGHTS | (this.isShifted(x, y) ? SOUTHWARD_DIAGONALS : NORTHWARD_DIAGONALS);
    return this.layout == Layout.Four ? STRAIGHTS : ALL_DIRECTIONS;
  }

  /** The steps that may leave a cell, given the mask of open cells around it. */
  @inline movesAmong(x: i32, y: i32, open: u32): u32 {
    if (this.layout != Layout.Eight || this.corners == Corners.Always) return open & this.neighborsOf(x, y);
    const left = rotate(open, 1);
    const right = rotate(open, -1);
    return open & (STRAIGHTS | (DIAGONALS & (this.corners == Corners.Never ? left & right : left | right)));
  }

  /** The heading of a step. On hexes the same heading has different directions on shifted and unshifted lines. */
  headingOfStep(x: i32, y: i32, direction: i32): i32 {
    if (!this.isHex || isDiagonal(direction)) return direction;
    if (isVertical(direction) != (this.layout == Layout.HexRows)) return direction;
    // A straight step across lines stands in for the diagonal that this cell lacks.
    const next = (direction + 1) & 7;
    return hasDirection(this.neighborsOf(x, y), next) ? (direction + 7) & 7 : next;
  }

  /** On hexes: the direction in which a heading leads from a cell. */
  stepOfHeading(cell: i32, heading: i32): i32 {
    if (hasDirection(this.neighborsOf(this.xOf(cell), this.yOf(cell)), heading)) return heading;
    return this.layout == Layout.HexRows ? directionOf(0, stepY(heading)) : directionOf(stepX(heading), 0);
  }

  /** A cell's position, good until the next call. */
  @inline positionAt(x: i32, y: i32): Position {
    const position = changetype<Position>(POSITION);
    if (this.layout == Layout.HexRows) x -= (y + 1 - this.shiftedParity) >> 1;
    if (this.layout == Layout.HexColumns) y -= (x + 1 - this.shiftedParity) >> 1;
    position.set(<f64>x, <f64>y, this.isHex ? <f64>(-x - y) : 0);
    return position;
  }

  positionOf(cell: i32): Position {
    return this.positionAt(this.xOf(cell), this.yOf(cell));
  }
}

/** The direction from a cell to a neighbour of it, whatever is in them; -1 if they are no neighbours. */
export function directionTo(grid: Grid, x: i32, y: i32, dx: i32, dy: i32): i32 {
  const direction = directionOf(dx, dy);
  return direction >= 0 && hasDirection(grid.neighborsOf(x, y), direction) ? direction : -1;
}
