// Splits a query with many targets into stages, so that the far ones cost next to nothing.
import { whyNoSkipping } from "../search/choice.js";
import { type End, extentOf, type PathQuery } from "../search/query.js";
import { factorOf } from "./heuristic.js";
import type { GridStore } from "./store.js";

const MANY_TARGETS = 32;
const FEW_SOURCES = 4;
/** The factor from one stage's limit to the next. */
const GROWTH = 3;

export const hasStages = ({ from, to, options }: PathQuery): boolean =>
  to.length > MANY_TARGETS && from.length <= FEW_SOURCES && options.algorithm === "auto" && !whyNoSkipping(options);

/** For each target, a cost that no path to it can beat. */
function boundsOf(store: GridStore, { from, to, options }: PathQuery, scale: number): number[] {
  const { links } = store;
  const extent = extentOf(options);
  const bounds = new Array<number>(to.length).fill(Infinity);
  for (const source of from) {
    const start = source.at as number;
    let byLink = Infinity;
    for (const id of links.openIds) {
      const { from: entrance, cost, terrain } = links.at(id);
      const total = scale * store.stepsBetween(start, entrance) + cost * factorOf(options.profile, terrain);
      if (total < byLink) byLink = total;
    }
    for (let i = 0; i < to.length; i++) {
      const walk = scale * Math.max(store.stepsBetween(start, to[i].at as number) - extent, 0);
      const bound = source.cost + (walk < byLink ? walk : byLink) + to[i].cost;
      if (bound < bounds[i]) bounds[i] = bound;
    }
  }
  return bounds;
}

/**
 * Each stage has a limit on the cost, and only the targets that may lie within it. So the first one that finds a path
 * has found the cheapest. The last is the query itself. `scale` is the least cost of a step.
 */
export function* nearestFirst(store: GridStore, query: PathQuery, scale: number): Generator<PathQuery, void> {
  const { to, options } = query;
  const bounds = boundsOf(store, query, scale);
  let nearest = bounds.reduce((least, bound) => (bound < least ? bound : least));
  for (let limit = 0; (limit = GROWTH * Math.max(limit, nearest, scale)) < options.maxCost;) {
    const near: End[] = [];
    nearest = Infinity;
    for (let i = 0; i < to.length; i++) {
      if (bounds[i] <= limit) near.push(to[i]);
      else if (bounds[i] < nearest) nearest = bounds[i];
    }
    if (near.length > to.length / 2) break;
    yield { ...query, to: near, options: { ...options, maxCost: limit, closest: false } };
  }
  yield query;
}
