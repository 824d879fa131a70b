// The step costs of a path over a grid.
import { PathBuffer, Stage, StepCosts } from "../search/path";
import { straightLine, Position } from "../search/position";
import { Values } from "../search/values";
import { directionOf, hasDirection, isDiagonal } from "./directions";
import { GridFilter } from "./filter";
import { directionTo, Grid } from "./grid";

function linkDistance(grid: Grid, from: i32, to: i32): f64 {
  const start = changetype<Position>(memory.data(offsetof<Position>(), 8));
  start.copy(grid.positionOf(from));
  return straightLine(grid.norm, start, grid.positionOf(to));
}

/**
 * Writes the cheapest move between two states, at cost Infinity if the filter allows none. If `reversed`, their
 * headings are those of the steps that leave them. Returns whether the move is a link.
 */
export function writeMoveCost(filter: GridFilter, fromState: i32, toState: i32, reversed: bool, into: StepCosts): bool {
  const grid = filter.grid;
  const from = filter.cellOf(fromState);
  const to = filter.cellOf(toState);
  const y = grid.yOf(from);
  const x = from - y * grid.width;
  const toY = grid.yOf(to);
  const direction = directionTo(grid, x, y, to - toY * grid.width - x, toY - y);
  let distance = isDiagonal(direction) && !grid.isHex ? Math.SQRT2 : 1;
  if (!filter.isActive) {
    const isLegal = direction >= 0 && hasDirection(filter.layer.moves[from], direction);
    const plainCost = isLegal ? distance * <f64>grid.costs[to] : Infinity;
    into.set(true, plainCost, distance, plainCost);
    return false;
  }

  const turns = filter.headingOfState(fromState) != filter.headingOfState(toState);
  let cost: f64 = Infinity;
  let duration: f64 = Infinity;
  if (direction < 0) {
    distance = linkDistance(grid, from, to);
  } else if (hasDirection(filter.movesOf(from, false), direction)) {
    if (
      !filter.headingBits ||
      grid.headingOfStep(x, y, direction) == filter.headingOfState(reversed ? fromState : toState)
    ) {
      duration = distance * filter.entryCost(to);
      cost = turns ? duration + filter.turnCost : duration;
    }
  }
  const links = grid.links;
  let isLink = false;
  for (let link = links.first(from, false); link >= 0 && !turns; link = links.next(link, false)) {
    if (links.far(link, false) == to && filter.linkCost(link) < cost && filter.allowsLink(from, to)) {
      cost = duration = filter.linkCost(link);
      isLink = true;
    }
  }
  into.set(true, cost, distance, duration);
  return isLink;
}

/** Whether the difference between two cells' ids tells which step joins them, unless a link leaves the first. */
@inline function hasPlainMoves(filter: GridFilter): bool {
  return !filter.headingBits && filter.grid.width > 2;
}

@inline function hasLinkFrom(grid: Grid, cell: i32): bool {
  return grid.links.openCount > 0 && grid.links.first(cell, false) >= 0;
}

@inline function lengthOfPlainMove(grid: Grid, from: i32, to: i32): f64 {
  const offset = abs(to - from);
  return select<f64>(Math.SQRT2, 1, (<i32>(offset != 1)) & (<i32>(offset != grid.width)) & (<i32>!grid.isHex));
}

/** No cell has a move off the grid, so this needs no division to find the cells' rows. */
@inline function isLegalPlainMove(filter: GridFilter, from: i32, to: i32): bool {
  const offset = to - from;
  const dy = <i32>(offset > 1) - <i32>(offset < -1);
  const direction = directionOf(offset - dy * filter.grid.width, dy);
  const moves = filter.isActive ? filter.movesOf(from, false) : <u32>filter.layer.moves[from];
  return direction >= 0 && hasDirection(moves, direction);
}

/** Room for a step that is not kept. */
@inline export function scratchStep(): StepCosts {
  return changetype<StepCosts>(memory.data(offsetof<StepCosts>(), 8));
}

/** The cost of a move that is known to be legal. */
@inline export function costOfLegalMove(filter: GridFilter, from: i32, to: i32): f64 {
  if (hasPlainMoves(filter) && !hasLinkFrom(filter.grid, from))
    return lengthOfPlainMove(filter.grid, from, to) * filter.entryCost(to);
  const step = scratchStep();
  writeMoveCost(filter, from, to, false, step);
  return step.cost;
}

/** Writes the step costs of a path of states, and turns those into cells. It cuts the path after an illegal move. */
function writeMoveCosts(filter: GridFilter, path: PathBuffer): bool {
  const grid = filter.grid;
  const nodes = path.nodes;
  const isPlain = hasPlainMoves(filter);
  const first = path.doneCount;
  let end = path.sliceEnd(path.length - 1);
  for (let index = first; index < end; index++) {
    const from = nodes[index];
    const to = nodes[index + 1];
    const step = path.step(index);
    if (isPlain && !hasLinkFrom(grid, from) && isLegalPlainMove(filter, from, to)) {
      const length = lengthOfPlainMove(grid, from, to);
      const cost = length * filter.entryCost(to);
      step.set(true, cost, length, cost);
    } else {
      writeMoveCost(filter, from, to, false, step);
      nodes[index] = filter.cellOf(from);
    }
    // What follows an illegal move may not even fit the unit.
    if (step.cost == Infinity) path.length = (end = index + 1) + 1;
  }
  path.sumSteps(first, end);
  if (!path.endSlice(Stage.StepCosts, end, path.length - 1)) return false;
  nodes[end] = filter.cellOf(nodes[end]);
  return true;
}

/** Writes a legal path's costs as runs. At a link, which no run can hold, it turns to `writeMoveCosts` instead. */
function writeCostRuns(filter: GridFilter, path: PathBuffer): bool {
  const grid = filter.grid;
  const cells = path.nodes;
  const hasLinks = grid.links.openCount > 0;
  const first = path.doneCount;
  const end = path.sliceEnd(path.length - 1);
  if (first == 0) path.runCount = 0;
  let distance = first ? path.distance : 0;
  let cost = first ? path.cost : 0;
  let rate = first ? filter.entryCost(cells[first]) : -1;
  for (let index = first; index < end; index++) {
    const from = cells[index];
    const to = cells[index + 1];
    if (hasLinks && hasLinkFrom(grid, from) && writeMoveCost(filter, from, to, false, scratchStep())) {
      path.endSlice(Stage.CostRuns, index, index);
      return writeMoveCosts(filter, path);
    }
    const length = lengthOfPlainMove(grid, from, to);
    const nextRate = filter.entryCost(to);
    if (nextRate != rate) path.startRun(index, (rate = nextRate));
    distance += length;
    cost += length * rate;
  }
  path.distance = distance;
  path.cost = path.duration = cost;
  return path.endSlice(Stage.CostRuns, end, path.length - 1);
}

/** Writes the costs of a path of states that is known to be legal: as runs where it can, or else step by step. */
export function writeLegalCosts(filter: GridFilter, path: PathBuffer): bool {
  const triesRuns = hasPlainMoves(filter) && path.stage <= Stage.CostRuns;
  return triesRuns ? writeCostRuns(filter, path) : writeMoveCosts(filter, path);
}

/** Writes the sums of a path whose steps all enter square cells of one cost, and so follow from the cells alone. */
export function writeUniformSums(path: PathBuffer, diagonals: i32, cost: f64): void {
  path.distance = <f64>(path.length - 1 - diagonals) + <f64>diagonals * Math.SQRT2;
  path.cost = path.duration = path.distance * cost;
  path.runCount = 0;
  path.startRun(0, cost);
}

/** The least cost of walking some cells with turn costs. A step and a link may join the same two cells. */
function costWithTurns(filter: GridFilter, path: PathBuffer): f64 {
  const grid = filter.grid;
  const cells = path.nodes;
  const step = path.step(0);
  // For each heading, at the current cell and at the next.
  const costs = changetype<Values<f64>>(memory.data(128, 8));
  const next = costs.from(8);
  const faced = filter.startHeadingAt(cells[0]);
  for (let to = 0; to < 8; to++) costs[to] = faced < 0 || to == faced ? 0 : Infinity;
  for (let index = 1; index < path.length; index++) {
    const fromCell = cells[index - 1];
    const toCell = cells[index];
    const x = grid.xOf(fromCell);
    const y = grid.yOf(fromCell);
    const direction = directionTo(grid, x, y, grid.xOf(toCell) - x, grid.yOf(toCell) - y);
    const turned = direction < 0 ? 0 : grid.headingOfStep(x, y, direction);
    for (let to = 0; to < 8; to++) next[to] = Infinity;
    for (let from = 0; from < 8; from++) {
      for (let to = from, pass = 0; pass < 2 && costs[from] < Infinity; to = turned, pass++) {
        writeMoveCost(filter, filter.stateOf(fromCell, from), filter.stateOf(toCell, to), false, step);
        next[to] = min(next[to], costs[from] + step.cost);
      }
    }
    memory.copy(costs.addressOf(0), next.addressOf(0), 64);
  }
  let least: f64 = Infinity;
  for (let to = 0; to < 8; to++) least = min(least, costs[to]);
  return least;
}

/**
 * What the cells in a path buffer cost now; Infinity if they are no legal path. If the path may start where it does,
 * and there is no turn cost, `stepCosts` then holds each step up to and including the first illegal one.
 */
export function costOfCells(filter: GridFilter, path: PathBuffer): f64 {
  if (!filter.allows(path.nodes[0], true)) return Infinity;
  if (filter.headingBits) return costWithTurns(filter, path);
  path.runAtOnce(Stage.StepCosts);
  writeMoveCosts(filter, path);
  return path.cost;
}
