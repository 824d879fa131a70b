// Where one traveller may stand and step on a grid, and what it pays.
import { Search } from "../search/search";
import { AVOIDED, FIT_KNOWN, UNFIT } from "../search/state";
import { stepX, stepY } from "./directions";

/** The cost of a unit of length into a cell; Infinity if it is a wall to this traveller. */
@inline export function entryCost(search: Search, cell: i32): f64 {
  const grid = search.grid;
  const rules = search.rules;
  const cost = <f64>grid.costs[cell];
  if (!rules.hasFactors) return cost;
  const factor = rules.factors[grid.terrain.exists ? <i32>grid.terrain[cell] : 0];
  return factor == Infinity || cost == Infinity ? Infinity : cost * factor;
}

/** Whether the unit, with its top left on a cell, covers no wall and no cell with one of `marks`. */
export function covers(search: Search, x: i32, y: i32, marks: u32): bool {
  const grid = search.grid;
  const size = search.rules.unitSize;
  if (size > grid.width - x || size > grid.height - y) return false;
  for (let row = y; row < y + size; row++) {
    for (let cell = row * grid.width + x, end = cell + size; cell < end; cell++) {
      if (entryCost(search, cell) == Infinity) return false;
      if (search.rules.avoidedCount && search.main.state(cell << search.stateShift).marks & marks) return false;
    }
  }
  return true;
}

/** Whether the unit may enter a cell of the grid. The answer is kept in the cell's first state. */
@inline export function fits(search: Search, x: i32, y: i32): bool {
  const id = (y * search.grid.width + x) << search.stateShift;
  const state = search.main.state(id);
  if (!(state.marks & FIT_KNOWN)) search.main.mark(id, covers(search, x, y, AVOIDED) ? FIT_KNOWN : FIT_KNOWN | UNFIT);
  return !(state.marks & UNFIT);
}

/** The ring of steps that are barred to some cell under the unit. */
function barredUnder(search: Search, cell: i32): u32 {
  const grid = search.grid;
  const size = search.rules.unitSize;
  let ring: u32 = 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) ring |= grid.barred[cell + row * grid.width + column];
  }
  return ring;
}

/** The ring of steps that the unit may take from a cell where it stands; if `reversed`, of those that lead to it. */
export function movesOf(search: Search, x: i32, y: i32, reversed: bool): u32 {
  const grid = search.grid;
  const cell = y * grid.width + x;
  let moves = <u32>grid.moves[cell];
  if (search.rules.hasOwnWalls) {
    let open = grid.openAround(x, y);
    let starts: u32 = 0;
    for (let ring = open; ring; ring &= ring - 1) {
      const direction = <i32>ctz(ring);
      const nextX = x + stepX(direction);
      const nextY = y + stepY(direction);
      if (fits(search, nextX, nextY)) continue;
      open ^= 1 << direction;
      // An avoided cell cannot be entered, but a path may start on it.
      if (reversed && covers(search, nextX, nextY, 0)) starts |= 1 << direction;
    }
    moves = grid.movesAmong(x, y, open);
    for (; starts; starts &= starts - 1) moves |= grid.movesAmong(x, y, open | (starts & -starts)) & starts & -starts;
  }
  if (!grid.barred.exists) return moves;
  if (!reversed) return moves & ~barredUnder(search, cell);
  for (let ring = moves; ring; ring &= ring - 1) {
    const direction = <i32>ctz(ring);
    moves &= ~(((barredUnder(search, cell + grid.offsets[direction]) >>> (direction ^ 4)) & 1) << direction);
  }
  return moves;
}

/** Whether a link may be followed to a cell; if `reversed`, back to one. */
export function admits(search: Search, cell: i32, reversed: bool): bool {
  const x = cell % search.grid.width;
  const y = cell / search.grid.width;
  return reversed ? covers(search, x, y, 0) : fits(search, x, y);
}

/** Marks the avoided cells in a cleared frontier, where `fits` looks for them. */
export function markAvoided(search: Search): void {
  const rules = search.rules;
  for (let i = 0; i < rules.avoidedCount; i++) search.main.mark(rules.avoided[i] << search.stateShift, AVOIDED);
}

/** Makes the rules ready for use outside a search. */
export function applyRules(search: Search): void {
  search.main.clear();
  markAvoided(search);
}
