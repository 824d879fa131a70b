// Splits a query with many targets into stages, so that the far ones cost next to nothing.
import { whyNoSkipping } from "../search/choice.js";
import { factorOf } from "../search/profile.js";
import { type End, extentOf, type PathQuery } from "../search/query.js";
import type { GridStore } from "./store.js";

const MANY_TARGETS = 32;
const FEW_SOURCES = 4;
/** The factor from one stage's limit to the next. */
const GROWTH = 3;

export const hasStages = ({ from, to, options }: PathQuery): boolean =>
  to.length > MANY_TARGETS && from.length <= FEW_SOURCES && options.algorithm === "auto" && !whyNoSkipping(options);

/** For each target, a cost that no path to it can beat. */
function boundsOf(store: GridStore, { from, to, options }: PathQuery, scale: number): Float64Array {
  const { links } = store;
  const { width } = store.shape;
  const extent = extentOf(options);
  const bounds = new Float64Array(to.length).fill(Infinity);
  for (const source of from) {
    const start = source.at as number;
    const [x, y] = [start % width, (start / width) | 0];
    let byLink = Infinity;
    for (const id of links.openIds) {
      const { from: entrance, cost, terrain } = links.at(id);
      const total = scale * store.stepsBetween(start, entrance) + cost * factorOf(options.profile, terrain);
      if (total < byLink) byLink = total;
    }
    for (let i = 0; i < to.length; i++) {
      const at = to[i].at as number;
      const row = (at / width) | 0;
      const dx = Math.abs(at - row * width - x);
      const dy = Math.abs(row - y);
      // The greater of the two, without a branch that would mostly be mispredicted.
      const steps = ((dx + dy + Math.abs(dx - dy)) >> 1) - extent;
      const walk = steps > 0 ? scale * steps : 0;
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
  let nearest = Infinity;
  for (let i = 0; i < to.length; i++) if (bounds[i] < nearest) nearest = bounds[i];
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
