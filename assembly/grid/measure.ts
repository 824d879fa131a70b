// The figures of a path over a grid.
import { Search, Space } from "../search/search";
import { Values } from "../values";
import { directionTo } from "./build";
import { canEndAt } from "./goals";
import { Grid } from "./grid";
import { admits, applyRules, entryCost, movesOf } from "./rules";

/** The straight line between two cells; on hexes, the number of steps. */
function cellDistance(grid: Grid, from: i32, to: i32): f64 {
  const start = grid.positionOf(from);
  const x = start.x;
  const y = start.y;
  const z = start.z;
  const end = grid.positionOf(to);
  const dx = abs(end.x - x);
  const dy = abs(end.y - y);
  return grid.isHex ? max(max(dx, dy), abs(end.z - z)) : sqrt(dx * dx + dy * dy);
}

/**
 * Writes one step of the trail: the cheapest way between two states under the search's rules, at cost Infinity if there
 * is none. If `reversed`, their headings are those of the steps that leave them.
 */
export function measureMove(search: Search, step: i32, fromId: i32, toId: i32, reversed: bool): void {
  const grid = search.grid;
  const shift = search.stateShift;
  const from = fromId >> shift;
  const to = toId >> shift;
  const y = from / grid.width;
  const x = from - y * grid.width;
  const toY = to / grid.width;
  const direction = directionTo(grid, x, y, to - toY * grid.width - x, toY - y);
  let distance = direction & 1 && !grid.isHex ? Math.SQRT2 : 1;
  if (search.space != Space.RuledGrid) {
    const legal = direction >= 0 && ((grid.moves[from] >> (<u8>direction)) & 1) != 0;
    const plainCost = legal ? distance * <f64>grid.costs[to] : Infinity;
    search.trail.setStep(step, true, plainCost, distance, plainCost);
    return;
  }

  const turns = fromId - (from << shift) != toId - (to << shift);
  let cost: f64 = Infinity;
  let duration: f64 = Infinity;
  if (direction < 0) {
    distance = cellDistance(grid, from, to);
  } else if ((movesOf(search, x, y, false) >>> direction) & 1) {
    if (!shift || grid.headingOf(x, y, direction) == ((reversed ? fromId : toId) & 7)) {
      duration = distance * entryCost(search, to);
      cost = turns ? duration + search.rules.turnCost : duration;
    }
  }
  const links = grid.links;
  for (let link = links.first(from, false); link >= 0 && !turns; link = links.next(link, false)) {
    if (links.far(link, false) == to && <f64>links.costs[link] < cost && admits(search, to, false)) {
      cost = duration = <f64>links.costs[link];
    }
  }
  search.trail.setStep(step, true, cost, distance, duration);
}

export function measureGridTrail(search: Search): void {
  const trail = search.trail;
  trail.resetSums();
  for (let step = 0; step < trail.length - 1 && trail.cost < Infinity; step++) {
    measureMove(search, step, trail.states[step], trail.states[step + 1], false);
  }
  const grid = search.grid;
  if (search.space == Space.PlainGrid && !grid.isHex && grid.leastCost == grid.greatestCost)
    trail.rate = <f64>grid.leastCost;
}

/** The cost of the best way to walk a cell sequence with turn costs: a step and a link may join the same two cells. */
function costWithTurns(search: Search): f64 {
  const grid = search.grid;
  const trail = search.trail;
  const cells = trail.states;
  const costs = changetype<Values<f64>>(memory.data(128, 8));
  const next = costs.from(8);
  const heading = search.rules.heading;
  const faced = heading < 0 ? -1 : grid.headingOf(cells[0] % grid.width, cells[0] / grid.width, heading);
  for (let to = 0; to < 8; to++) costs[to] = faced < 0 || to == faced ? 0 : Infinity;
  for (let step = 1; step < trail.length; step++) {
    const fromCell = cells[step - 1];
    const toCell = cells[step];
    const x = fromCell % grid.width;
    const y = fromCell / grid.width;
    const direction = directionTo(grid, x, y, (toCell % grid.width) - x, toCell / grid.width - y);
    const turned = direction < 0 ? 0 : grid.headingOf(x, y, direction);
    for (let to = 0; to < 8; to++) next[to] = Infinity;
    for (let from = 0; from < 8; from++) {
      for (let to = from, pass = 0; pass < 2 && costs[from] < Infinity; to = turned, pass++) {
        measureMove(search, 0, (fromCell << 3) | from, (toCell << 3) | to, false);
        next[to] = min(next[to], costs[from] + trail.figures[1]);
      }
    }
    memory.copy(costs.addressOf(0), next.addressOf(0), 64);
  }
  let least: f64 = Infinity;
  for (let to = 0; to < 8; to++) least = min(least, costs[to]);
  return least;
}

/** What the cells in the trail cost now under the search's rules; Infinity if they are no legal path. */
export function costOfCells(search: Search): f64 {
  const trail = search.trail;
  const first = trail.states[0];
  if (search.space == Space.RuledGrid) applyRules(search);
  if (!canEndAt(search, first, true)) return Infinity;
  if (search.stateShift) return costWithTurns(search);
  measureGridTrail(search);
  return trail.cost;
}
