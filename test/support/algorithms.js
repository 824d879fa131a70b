// Which algorithms serve which queries. `dice` comes from `diceFrom`.
import { WayfareError } from "wayfare";
import { GridModel } from "./grid-model.js";
import { isHex } from "./lattice.js";

const ALWAYS_SERVING = ["auto", "dijkstra", "astar"];
export const ALGORITHMS = [...ALWAYS_SERVING, "bidirectional", "jps", "hierarchy", "hpa"];
/** "hpa" runs an exact search between ends that are at most this many cells apart in both x and y. */
const SHORT_TRIP = 32;

/** What `ask` returns; `undefined` if it is refused as unsupported by an algorithm that need not serve everything. */
export function unlessRefused(algorithm, ask) {
  try {
    return ask();
  } catch (error) {
    if (error instanceof WayfareError && error.code === "unsupported" && !ALWAYS_SERVING.includes(algorithm))
      return undefined;
    throw error;
  }
}

/** Whether an algorithm must answer `findPath` on a grid. "hpa" must have been prepared too. */
export function servesOnGrid(model, { algorithm, turnCost = 0, within, closest, maxExpanded = Infinity }) {
  if (ALWAYS_SERVING.includes(algorithm)) return true;
  const canSkipCells = turnCost === 0 && within === undefined && !(closest && maxExpanded < Infinity);
  return canSkipCells && (algorithm === "hpa" || (algorithm === "jps" && !isHex(model.moves)));
}

export const hasClusters = (grid, { profile, unitSize }) => grid.isPrepared(profile, { algorithm: "hpa", unitSize });

/** Prepares a grid for a query by "hpa", if it is one. */
export function prepareFor(map, { algorithm, profile, unitSize }) {
  if (algorithm === "hpa" && !hasClusters(map, { profile, unitSize })) map.prepare({ algorithm, profile, unitSize });
}

/** On a grid, now and then gives a query "jps" or "hpa" if that serves it. Call `prepareFor` before asking. */
export function withRandomAlgorithm(model, dice, pathQuery) {
  const query = { ...pathQuery.query, algorithm: dice.pick(["auto", "auto", "auto", "jps", "hpa"]) };
  return model instanceof GridModel && servesOnGrid(model, query) ? { ...pathQuery, query } : pathQuery;
}

/** `sources` and `targets` come from `endsOf`. */
export function isShortTrip(model, sources, targets) {
  const areNear = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) <= SHORT_TRIP;
  return sources.some((source) => targets.some(({ node }) => areNear(model.pointOf(source.node), model.pointOf(node))));
}
