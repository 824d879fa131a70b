// The figures of a path over a grid.
import { Search, Space } from "../search/search";
import { directionTo } from "./build";
import { Grid } from "./grid";
import { admits, entryCost, movesOf } from "./rules";

/** The straight line between two cells; on hexes, the number of steps. */
export function cellDistance(grid: Grid, from: i32, to: i32): f64 {
  const start = grid.positionOf(from);
  const x = start.x, y = start.y, z = start.z;
  const end = grid.positionOf(to);
  const dx = abs(end.x - x), dy = abs(end.y - y);
  return grid.isHex ? max(max(dx, dy), abs(end.z - z)) : sqrt(dx * dx + dy * dy);
}

/**
 * Writes one step of the trail: the cheapest way between two states under the search's rules, at cost Infinity if there
 * is none. If `reversed`, their headings are those of the steps that leave them.
 */
export function measureMove(search: Search, step: i32, fromId: i32, toId: i32, reversed: bool): void {
  const grid = search.grid, shift = search.stateShift;
  const from = fromId >> shift, to = toId >> shift;
  const y = from / grid.width, x = from - y * grid.width, toY = to / grid.width;
  const direction = directionTo(grid, x, y, to - toY * grid.width - x, toY - y);
  let distance = direction & 1 && !grid.isHex ? Math.SQRT2 : 1;
  if (search.space != Space.RuledGrid) {
    const legal = direction >= 0 && ((grid.moves[from] >> <u8>direction) & 1) != 0;
    const plainCost = legal ? distance * <f64>grid.costs[to] : Infinity;
    search.trail.setStep(step, true, plainCost, distance, plainCost);
    return;
  }

  const turns = fromId - (from << shift) != toId - (to << shift);
  let cost: f64 = Infinity, duration: f64 = Infinity;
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
  if (search.space == Space.PlainGrid && !grid.isHex && grid.leastCost == grid.greatestCost) trail.rate = <f64>grid.leastCost;
}
