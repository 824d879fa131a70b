// The search spaces of a grid that move a cell at a time.
import { Frontier } from "../search/frontier";
import { arrive, setHeuristic } from "../search/goals";
import { GoalShape } from "../search/heuristic";
import { Norm, Position } from "../search/position";
import { NO_PARENT, SPACE_FLAG, STATE_BYTES, TARGET } from "../search/state";
import { greater } from "../search/values";
import { arrivalMarks, canonicalSuccessors, cutsCorners, leadingDirections } from "./canonical";
import { ALL_DIRECTIONS, maskOfStraights, oppositeOf, stepX, stepY } from "./directions";
import { addLinkGoals, chooseJumpTarget, canEndAt, inspectTargets } from "./goals";
import { Grid, Layout } from "./grid";
import { writeLegalCosts } from "./path";
import { markClusters } from "./hpa/marks";
import { beats, CAUTIOUS, gather } from "./neighbors";
import { GridSearch, Expansion } from "./search";

/** Up to here the leeway on `maxCost` is worth eight float32 steps or more, which covers the gains that are missed. */
const TIGHT_LIMIT: f64 = 524288;

/** All but `expand` and `extractPath`. Grids are searched from one side, and have many equally cheap paths. */
@unmanaged
export class GridSpace extends GridSearch {
  @inline get canBeBidirectional(): bool {
    return false;
  }

  @inline get hasTies(): bool {
    return true;
  }

  @inline get norm(): Norm {
    return this.grid.norm;
  }

  @inline positionOf(cell: i32): Position {
    return this.grid.positionOf(cell);
  }

  @inline nodeOf(state: i32): i32 {
    return this.filter.cellOf(state);
  }

  @inline firstStateOf(cell: i32): i32 {
    return this.filter.stateOf(cell, 0);
  }

  inspectGoals(): void {
    inspectTargets(this);
  }

  seed(): void {
    const filter = this.filter;
    const sources = this.query.sources;
    setHeuristic<GridSpace>(this, this.main.heuristic, this.query.targets, this.costPerDistance);
    if (this.usesLandmarks) this.alt.setGoals(this.query.targets, false);
    addLinkGoals(this);
    if (this.savings > 0) this.main.heuristic.shape = GoalShape.Boxes;
    if (this.expansion == Expansion.Jumps) chooseJumpTarget(this);
    if (this.expansion == Expansion.Clusters) markClusters(this);
    this.isCautious = this.truncates || (this.main.seesSmallGains && this.query.maxCostToNode > TIGHT_LIMIT);
    this.leniency = this.isCautious ? 1 / <f64>CAUTIOUS : 1;
    // Such a state keeps some mark, or it would be listed as touched a second time.
    for (let rest = this.query.targets.count ? filter.barredArrivals : 0; rest; rest &= rest - 1)
      this.main.state(filter.stateOf(this.query.targets.nodes[0], ctz(rest))).marks ^= TARGET | SPACE_FLAG;
    for (let i = 0; i < sources.count; i++) {
      const cell = sources.nodes[i];
      if (!filter.allows(cell, true)) continue;
      const faced = filter.startHeadingAt(cell);
      for (let heading = 0; heading < 1 << filter.headingBits; heading++) {
        if (faced >= 0 && heading != faced) continue;
        const state = filter.stateOf(cell, heading);
        // Landmarks know nothing of a blocked start.
        if (!filter.allowsBlockedStart) this.reach(state, NO_PARENT, sources.costs[i]);
        else if (this.main.relax(state, NO_PARENT, sources.costs[i])) this.main.push(state, sources.costs[i]);
        arrive<GridSpace>(this, state);
      }
    }
  }

  @inline canReach(cell: i32): bool {
    return this.main.reversed ? this.filter.allows(cell, true) : canEndAt(this, cell);
  }

  /** Relaxes and pushes a state. Returns whether that has improved it. */
  reach(state: i32, parent: i32, cost: f64): bool {
    const side = this.main;
    if (!side.relax(state, parent, cost)) return false;
    const cell = this.filter.cellOf(state);
    side.pushOrTie(state, cost + this.heuristicAt(side, this.grid.xOf(cell), this.grid.yOf(cell)));
    return true;
  }

  /** Follows the links from a state's cell, or backward those to it. A link keeps the heading. */
  relaxLinks(state: i32, cost: f64): void {
    const filter = this.filter;
    const links = this.grid.links;
    const reversed = this.main.reversed;
    const cell = filter.cellOf(state);
    for (let link = links.first(cell, reversed); link >= 0; link = links.next(link, reversed)) {
      const far = links.far(link, reversed);
      if (!(reversed ? filter.allowsLink(far, cell) : filter.allowsLink(cell, far))) continue;
      this.reach(filter.stateOf(far, filter.headingOfState(state)), state, cost + filter.linkCost(link));
    }
  }
}

/** A space in which every state's parent is a neighbour, or the other end of a link. */
@unmanaged
class StepwiseGrid extends GridSpace {
  extractPath(): bool {
    return this.path.followParents(this.main, this.bestState) && writeLegalCosts(this.filter, this.path);
  }
}

/** Bit `i` is set if step `i` of four seems to improve its cell. */
@inline function cheaperOfFour(
  grid: Grid,
  side: Frontier,
  cell: i32,
  cost: v128,
  lengths: v128,
  a: i32,
  b: i32,
  c: i32,
  d: i32,
): u32 {
  const known = gather(changetype<usize>(side.state(cell)), STATE_BYTES, a, b, c, d);
  const entryCosts = side.reversed ? grid.costs.splat(cell) : gather(grid.costs.addressOf(cell), 4, a, b, c, d);
  const offers = f32x4.add(cost, f32x4.mul(entryCosts, lengths));
  return i32x4.bitmask(beats(offers, known));
}

/**
 * The mask of neighbours that are worth a look, found without the branches that would mostly be mispredicted. Unless it
 * `isCautious`, it may miss a gain of a float32 step.
 */
@inline function cheaperAround(grid: Grid, side: Frontier, cell: i32, y: i32, cost: f64, isCautious: bool): u32 {
  if (<u32>(y - 1) >= <u32>greater(grid.height - 2, 0)) return ALL_DIRECTIONS;
  const width = grid.width;
  let costs = f32x4.splat(<f32>cost);
  let lengths = grid.fourLengths;
  if (isCautious) {
    costs = f32x4.mul(costs, f32x4.splat(CAUTIOUS));
    lengths = f32x4.mul(lengths, f32x4.splat(CAUTIOUS));
  }
  if (grid.layout == Layout.Four)
    return maskOfStraights(cheaperOfFour(grid, side, cell, costs, lengths, 1, width, -1, -width));
  const ahead = cheaperOfFour(grid, side, cell, costs, lengths, 1, width + 1, width, width - 1);
  return ahead | (cheaperOfFour(grid, side, cell, costs, lengths, -1, -width - 1, -width, 1 - width) << 4);
}

/** The grid's own costs, and a layer's walls. */
@unmanaged
@final
export class WeightedGrid extends StepwiseGrid {
  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid;
    const offsets = grid.offsets;
    const lengths = grid.lengths;
    const costs = grid.costs;
    const y = grid.yOf(cell);
    const x = cell - y * grid.width;
    // Backward, every step enters this cell.
    const enteredMask = side.reversed ? 0 : -1;
    const worthwhile = cheaperAround(grid, side, cell, y, cost, this.isCautious);
    for (let rest = (<u32>this.filter.layer.moves[cell]) & worthwhile; rest; rest &= rest - 1) {
      const direction = <i32>ctz(rest);
      const offset = offsets[direction];
      const total = cost + lengths[direction] * <f64>costs[cell + (offset & enteredMask)];
      if (!side.relax(cell + offset, cell, total)) continue;
      side.pushOrTie(cell + offset, total + this.heuristicAt(side, x + stepX(direction), y + stepY(direction)));
    }
  }
}

/**
 * Square cells that all cost the same, above 0. It expands what `WeightedGrid` would, but queues each cell about once.
 */
@unmanaged
@final
export class UniformGrid extends StepwiseGrid {
  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid;
    const offsets = grid.offsets;
    const lengths = grid.lengths;
    const layer = this.filter.layer;
    const cellCost = <f64>grid.leastCost;
    const y = grid.yOf(cell);
    const x = cell - y * grid.width;
    const leading = leadingDirections(grid);
    // Where no corner may be cut, the legal steps tell all that matters about the cells around.
    const open = grid.layout == Layout.Eight && !cutsCorners(grid) ? <u32>layer.moves[cell] : layer.openAround(x, y);
    const successors = canonicalSuccessors(grid, open, side.state(cell).marks);
    // Diagonals go last, so that among ties they are expanded first: a straight step cannot turn toward the target.
    for (let rest = (successors & ~leading) | ((successors & leading) << 8); rest; rest &= rest - 1) {
      const direction = (<i32>ctz(rest)) & 7;
      const next = cell + offsets[direction];
      const total = cost + lengths[direction] * cellCost;
      if (!side.relax(next, cell, total)) continue;
      side.state(next).marks |= arrivalMarks(direction);
      side.pushOrTie(next, total + this.heuristicAt(side, x + stepX(direction), y + stepY(direction)));
    }
  }
}

/**
 * An agent's filter, links and barred steps. With a turn cost a cell has a state for each heading: that of the step
 * into it, or backward that of the step out of it.
 */
@unmanaged
@final
export class FilteredGrid extends StepwiseGrid {
  @inline expand(side: Frontier, state: i32, cost: f64): void {
    const grid = this.grid;
    const filter = this.filter;
    const reversed = side.reversed;
    const cell = filter.cellOf(state);
    const heading = filter.headingOfState(state);
    const y = grid.yOf(cell);
    const x = cell - y * grid.width;
    if (reversed && !filter.canEnter(x, y)) return;

    for (let rest = filter.movesOf(cell, reversed); rest; rest &= rest - 1) {
      const direction = <i32>ctz(rest);
      const next = cell + grid.offsets[direction];
      const total = cost + grid.lengths[direction] * filter.entryCost(reversed ? cell : next);
      if (filter.headingBits) {
        const stepped = grid.headingOfStep(x, y, direction);
        const nextHeading = reversed ? oppositeOf(stepped) : stepped;
        this.reach(filter.stateOf(next, nextHeading), state, nextHeading == heading ? total : total + filter.turnCost);
      } else if (side.relax(next, state, total)) {
        side.pushOrTie(next, total + this.heuristicAt(side, x + stepX(direction), y + stepY(direction)));
      }
    }
    if (grid.links.openCount) this.relaxLinks(state, cost);
  }
}
