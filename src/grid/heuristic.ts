// The scale of a grid's distance heuristic: what a unit of length costs at least.
import { findCommonCost } from "../kernel/generated/bindings.js";
import { factorOf, leastFactor } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import type { GridStore } from "./store.js";

/** So many cells may be ignored for their cost, and as many for their terrain. */
const FEW_CELLS = 128;

/**
 * The scale for "hpa" is a share of what most cells cost, which grows with the share of walls, since those make paths
 * longer. It stays between two multiples of the least cost.
 */
const SHARE_WITHOUT_WALLS = 0.7;
const LEAST_INFLATION = 1.1;
const MOST_INFLATION = 1.9;
/** Steps of the golden ratio spread samples evenly. */
const SAMPLE_COUNT = 32;
const INVERSE_GOLDEN_RATIO = 0.6180339887;

/** No path costs less than its length times `scale`, minus `savings`. */
export interface CommonScale {
  scale: number;
  savings: number;
}

export class HeuristicScales {
  readonly #store: GridStore;
  #editCount = -1;

  constructor(store: GridStore) {
    this.#store = store;
  }

  /** The heuristic takes a look at every link. Where most cells have one, that costs more than it saves. */
  get isUseless(): boolean {
    const { links, nodeCount } = this.#store;
    return links.openCount > nodeCount / 2;
  }

  /** The least cost of any cell; 0 if all are walls. */
  least(profile: Profile | undefined): number {
    const { grid, terrains } = this.#store;
    const least = profile ? grid.leastCost * leastFactor(profile, terrains.keys()) : grid.leastCost;
    return least < Infinity ? least : 0;
  }

  /** For a search that need not be exact: nearer to what paths cost, judging by some cells from all over the grid. */
  inflated(profile: Profile | undefined): number {
    const { grid, nodeCount } = this.#store;
    const least = this.least(profile);
    let [sum, openCount] = [0, 0];
    for (let i = 0; i < SAMPLE_COUNT; i++) {
      const cell = Math.floor(((i * INVERSE_GOLDEN_RATIO) % 1) * nodeCount);
      const cost = grid.costs.view[cell] * factorOf(profile, this.#store.terrainAt(cell));
      if (!(cost < Infinity)) continue;
      // Paths go around expensive cells, so those count for little more than plain ones.
      sum += Math.min(cost, 2 * least);
      openCount++;
    }
    const scale = Math.min(SHARE_WITHOUT_WALLS + 1 - openCount / SAMPLE_COUNT, 1) * (sum / openCount || 0);
    return Math.min(Math.max(scale, LEAST_INFLATION * least), MOST_INFLATION * least);
  }

  /** The least cost of all but a few cells; `undefined` if that is no more than the least. */
  common(profile: Profile | undefined): CommonScale | undefined {
    const { grid, terrains, edits } = this.#store;
    if (!profile && grid.leastCost === grid.greatestCost) return undefined;
    if (this.#editCount !== edits.count) findCommonCost(grid, FEW_CELLS);
    this.#editCount = edits.count;
    const ids = profile ? [...terrains.keys()].sort((a, b) => factorOf(profile, a) - factorOf(profile, b) || 0) : [0];
    let [factor, passed, shortfall] = [factorOf(profile, ids[0]), 0, 0];
    for (let i = 1; i < ids.length; i++) {
      const next = factorOf(profile, ids[i]);
      passed += terrains.get(ids[i - 1])!;
      if (passed > FEW_CELLS || next === Infinity) break;
      shortfall += passed * (next - factor);
      factor = next;
    }
    const savings = Math.SQRT2 * (grid.shortfall * factor + shortfall * grid.commonCost);
    return savings > 0 && savings < Infinity ? { scale: grid.commonCost * factor, savings } : undefined;
  }
}
