// What a query's options allow of any method, on any map.
import type { Options } from "./query.js";

/** Why a method that does not visit every node on its way cannot serve a query; `undefined` if it can. */
export function whyNoSkipping({ within, closest, maxExpanded }: Options): string | undefined {
  if (within !== undefined) return "within needs a search that looks at every node on its way";
  if (closest && maxExpanded < Infinity)
    return "closest with maxExpanded needs a search that looks at every node on its way";
  return undefined;
}

/**
 * The weight that A* may put on its heuristic. Under `maxCost`, a path that is more expensive than it need be could be
 * taken for proof that there is none. With `turnCost`, a path could pay for a turn that it does not make. Where
 * A* stands in for "hpa", it is to be exact.
 */
export function heuristicWeightOf({ algorithm, heuristicWeight, maxCost, turnCost }: Options): number {
  return maxCost === Infinity && turnCost === 0 && algorithm !== "hpa" ? heuristicWeight : 1;
}
