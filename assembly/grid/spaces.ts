// How the search loop moves over a grid, a cell at a time.
import { arrive, landmarkBound } from "../search/ends";
import { Bound } from "../search/estimate";
import { Frontier } from "../search/frontier";
import { Guide, Search, Space } from "../search/search";
import { NO_PARENT, STATE_BYTES } from "../search/state";
import { greater } from "../values";
import { stepX, stepY } from "./directions";
import { canEndAt } from "./goals";
import { Grid, Layout } from "./grid";
import { arrivalMarks, cutsCorners, onward, sweepsOf } from "./onward";
import { admits, entryCost, fits, movesOf } from "./rules";

/** Grids are searched from one side, and have many equally cheap paths. */
@unmanaged
export class GridSpace extends Search {
  @inline get canMeet(): bool {
    return false;
  }
  @inline get hasTies(): bool {
    return true;
  }
}

@inline export function boundAt(search: Search, side: Frontier, x: i32, y: i32): f64 {
  const estimate = side.estimate;
  let bound: f64 = 0;
  if (estimate.bound == Bound.Point) bound = estimate.toCell(x, y);
  else if (estimate.bound == Bound.General) bound = estimate.at(search.grid.positionAt(x, y));
  if (search.guide == Guide.None) return bound;
  const guided = landmarkBound(search, side, y * search.grid.width + x);
  return reinterpret<f64>(max(reinterpret<i64>(guided), reinterpret<i64>(bound)));
}

/** The float32s that lie `a`, `b`, `c` and `d` places of `size` bytes from `base`. */
@inline function gather(base: usize, size: i32, a: i32, b: i32, c: i32, d: i32): v128 {
  const low = v128.load32_lane(base + b * size, v128.load32_zero(base + a * size), 1);
  return v128.load32_lane(base + d * size, v128.load32_lane(base + c * size, low, 2), 3);
}

/**
 * Bit `i` is set if step `i` of four, which are straight and diagonal in turn, seems to be a cheaper way to its cell.
 */
@inline function cheaperOfFour(grid: Grid, side: Frontier, cell: i32, cost: f64, a: i32, b: i32, c: i32, d: i32): u32 {
  const known = gather(changetype<usize>(side.state(cell)), STATE_BYTES, a, b, c, d);
  const rates = side.reversed
    ? v128.load32_splat(grid.costs.addressOf(cell))
    : gather(grid.costs.addressOf(cell), 4, a, b, c, d);
  const lengths = f32x4.demote_f64x2_zero(v128.load(grid.lengths.addressOf(0)));
  const offers = f32x4.add(f32x4.splat(<f32>cost), f32x4.mul(rates, i64x2.shuffle(lengths, lengths, 0, 0)));
  // A sum that overflows is offered all the same, so that it is reported and not taken for a wall.
  return i32x4.bitmask(f32x4.lt(f32x4.pmin(offers, f32x4.splat(f32.MAX_VALUE)), known));
}

/** The ring of neighbours that are worth a look, found without the branches that would mostly be mispredicted. */
@inline function cheaperAround(grid: Grid, side: Frontier, cell: i32, y: i32, cost: f64): u32 {
  if (<u32>(y - 1) >= <u32>greater(grid.height - 2, 0)) return 0xff;
  const width = grid.width;
  const ahead = cheaperOfFour(grid, side, cell, cost, 1, width + 1, width, width - 1);
  return ahead | (cheaperOfFour(grid, side, cell, cost, -1, -width - 1, -width, 1 - width) << 4);
}

/** The grid's own costs and walls. */
@unmanaged
@final
export class PlainGrid extends GridSpace {
  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid;
    const offsets = grid.offsets;
    const lengths = grid.lengths;
    const costs = grid.costs;
    const y = <i32>(<u32>cell / <u32>grid.width);
    const x = cell - y * grid.width;
    // Backward, every step enters this cell.
    const enteredMask = side.reversed ? 0 : -1;
    // The quick look may miss a gain of less than a float32 step, which a flood for landmarks must not.
    const worthwhile = this.truncates ? 0xff : cheaperAround(grid, side, cell, y, cost);
    for (let ring = (<u32>grid.moves[cell]) & worthwhile; ring; ring &= ring - 1) {
      const direction = <i32>ctz(ring);
      const offset = offsets[direction];
      const total = cost + lengths[direction] * <f64>costs[cell + (offset & enteredMask)];
      if (!side.relax(cell + offset, cell, total)) continue;
      side.pushOrTie(cell + offset, total + boundAt(this, side, x + stepX(direction), y + stepY(direction)));
    }
  }
}

/** Whether `EvenGrid` can serve. It needs each cell's least cost, which a weight or a truncated sum would not give. */
export function isEven(search: Search): bool {
  const grid = search.grid;
  return (
    !grid.isHex && grid.leastCost == grid.greatestCost && grid.leastCost > 0 && search.weight == 1 && !search.truncates
  );
}

/**
 * Square cells that all cost the same, above 0. It expands the cells that `PlainGrid` would, but queues each about
 * once.
 */
@unmanaged
@final
export class EvenGrid extends GridSpace {
  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid;
    const offsets = grid.offsets;
    const lengths = grid.lengths;
    const rate = <f64>grid.leastCost;
    const y = <i32>(<u32>cell / <u32>grid.width);
    const x = cell - y * grid.width;
    const sweeps = sweepsOf(grid);
    // Where no corner may be cut, the legal steps tell all that matters about the cells around.
    const open = grid.layout == Layout.Eight && !cutsCorners(grid) ? <u32>grid.moves[cell] : grid.openAround(x, y);
    const ring = onward(grid, open, side.state(cell).marks);
    // Sweeps go last, so that among ties they are expanded first: a run cannot turn toward the target later.
    for (let rest = (ring & ~sweeps) | ((ring & sweeps) << 8); rest; rest &= rest - 1) {
      const direction = (<i32>ctz(rest)) & 7;
      const next = cell + offsets[direction];
      const total = cost + lengths[direction] * rate;
      if (!side.relax(next, cell, total)) continue;
      side.state(next).marks |= arrivalMarks(direction);
      side.pushOrTie(next, total + boundAt(this, side, x + stepX(direction), y + stepY(direction)));
    }
  }
}

function reach(search: Search, id: i32, parent: i32, cost: f64): void {
  const side = search.main;
  if (!side.relax(id, parent, cost)) return;
  const cell = id >> search.stateShift;
  const width = search.grid.width;
  side.pushOrTie(id, cost + boundAt(search, side, cell % width, cell / width));
}

/**
 * A traveller's own rules, links and barred steps. With turn costs a cell has a state for each heading: that of the
 * step into it, or backward that of the step out of it. A link keeps the heading.
 */
@unmanaged
@final
export class RuledGrid extends GridSpace {
  @inline expand(side: Frontier, id: i32, cost: f64): void {
    const grid = this.grid;
    const shift = this.stateShift;
    const reversed = side.reversed;
    const cell = id >> shift;
    const heading = id - (cell << shift);
    const y = cell / grid.width;
    const x = cell - y * grid.width;
    if (reversed && !fits(this, x, y)) return;

    for (let ring = movesOf(this, x, y, reversed); ring; ring &= ring - 1) {
      const direction = <i32>ctz(ring);
      const next = cell + grid.offsets[direction];
      const total = cost + grid.lengths[direction] * entryCost(this, reversed ? cell : next);
      if (shift) {
        const nextHeading = grid.headingOf(x, y, direction) ^ (reversed ? 4 : 0);
        reach(this, (next << shift) | nextHeading, id, nextHeading == heading ? total : total + this.rules.turnCost);
      } else if (side.relax(next, id, total)) {
        side.pushOrTie(next, total + boundAt(this, side, x + stepX(direction), y + stepY(direction)));
      }
    }

    const links = grid.links;
    for (let link = links.first(cell, reversed); link >= 0; link = links.next(link, reversed)) {
      const far = links.far(link, reversed);
      if (admits(this, far, reversed)) reach(this, (far << shift) | heading, id, cost + <f64>links.costs[link]);
    }
  }
}

/** Makes the entrance of every link a goal, at the least that taking any link and walking on can cost. */
function aimAtLinks(search: Search): void {
  const grid = search.grid;
  const links = grid.links;
  const estimate = search.main.estimate;
  let least: f64 = Infinity;
  let count = 0;
  for (let link = 0; link < links.count; link++) {
    if (links.costs[link] == Infinity) continue;
    least = min(least, <f64>links.costs[link] + estimate.at(grid.positionOf(links.far(link, false))));
    count++;
  }
  for (let link = 0, index = 0; link < links.count; link++) {
    if (links.costs[link] < Infinity) estimate.add(grid.positionOf(links.far(link, true)), 0, least, index++, count);
  }
}

export function seedGrid(search: Search): void {
  const grid = search.grid;
  const sources = search.sources;
  const shift = search.stateShift;
  const ruled = search.space == Space.RuledGrid;
  if (ruled && search.main.estimate.goalCount) aimAtLinks(search);
  for (let i = 0; i < sources.count; i++) {
    const cell = sources.nodes[i];
    const x = cell % grid.width;
    const y = cell / grid.width;
    if (!canEndAt(search, cell, true)) continue;
    const faced = shift && search.rules.heading >= 0 ? grid.headingOf(x, y, search.rules.heading) : -1;
    for (let heading = 0; heading < 1 << shift; heading++) {
      if (faced >= 0 && heading != faced) continue;
      reach(search, (cell << shift) | heading, NO_PARENT, sources.costs[i]);
      arrive(search, (cell << shift) | heading);
    }
  }
}
