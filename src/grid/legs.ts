// The ways to pass a stop on a grid: one for each heading, if turns cost something.
import type { LegFinder } from "../search/space.js";
import type { LegOptions } from "./filter.js";
import type { GridSpace } from "./space.js";
import type { Moves } from "./types.js";

const DIAGONALS = 0xaa;
const ALL_DIRECTIONS = 0xff;
/** For each direction. Its y step is the x step of the direction two before it. */
const X_STEPS = [1, 1, 0, -1, -1, -1, 0, 1];

/**
 * Finds the cheapest arrival, then the cheapest with any other heading, and so on until one costs as much more as a
 * turn at the stop would. `spaceOf` gives the space that has run the last search.
 */
export function legFinderOf(moves: Moves, spaceOf: () => GridSpace): LegFinder {
  return (query, { way, isLast, mayTurn }, search, offer) => {
    const turnCost = mayTurn ? 0 : query.options.turnCost;
    if (turnCost > 0 && way !== undefined)
      query = { ...query, options: { ...query.options, heading: { x: X_STEPS[way], y: X_STEPS[(way + 6) & 7] } } };
    let barredArrivals = turnCost && moves === 4 ? DIAGONALS : 0;
    for (let maxCost = Infinity; barredArrivals < ALL_DIRECTIONS;) {
      const options: LegOptions = { ...query.options, maxCost, barredArrivals };
      const route = search({ ...query, options });
      const heading = turnCost && spaceOf().search.bestState & 7;
      offer(heading, route, query);
      maxCost = Math.min(maxCost, route.cost + turnCost);
      if (isLast || route.cost >= maxCost) return;
      barredArrivals |= 1 << heading;
    }
  };
}
