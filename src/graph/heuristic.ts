import { Column } from "../kernel/generated/bindings.js";
import { DEFAULT_WEIGHTS } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import { CostPerDistanceHistogram, type Scale } from "./histogram.js";
import type { GraphStore } from "./store.js";

/**
 * Scales the straight-line heuristic for any profile. A column's histogram is made when it is first needed, and then
 * kept up to date.
 */
export class HeuristicScales {
  readonly #store: GraphStore;
  readonly #histogramOfColumn = new Map<string, CostPerDistanceHistogram>();

  constructor(store: GraphStore) {
    this.#store = store;
  }

  /** Counts an edge out before it changes, and in after. */
  countEdge(edge: number, change: 1 | -1): void {
    for (const histogram of this.#histogramOfColumn.values()) histogram.count(edge, change);
  }

  /** Notes that a whole column has changed. Costs, lengths and speeds may also close edges, and so affect all. */
  forget(name: string): void {
    const affectsAll = name === "cost" || name === "length" || name === "speed";
    for (const [column, histogram] of this.#histogramOfColumn) if (affectsAll || column === name) histogram.forget();
  }

  #columnOf(name: string): number {
    if (name === "cost") return Column.Cost;
    if (name === "length") return Column.Length;
    return name === "duration" ? Column.Duration : this.#store.columns.extraNames.indexOf(name);
  }

  #histogramOf(name: string): CostPerDistanceHistogram {
    let histogram = this.#histogramOfColumn.get(name);
    if (!histogram) {
      histogram = new CostPerDistanceHistogram(this.#store.graph, this.#columnOf(name));
      this.#histogramOfColumn.set(name, histogram);
    }
    return histogram;
  }

  /** The first histogram that a profile needs and that is not complete. */
  #nextIncomplete(profile: Profile | undefined): CostPerDistanceHistogram | undefined {
    const weights = profile?.weights ?? DEFAULT_WEIGHTS;
    for (const name in weights) {
      if (weights[name] > 0 && !this.#histogramOf(name).isComplete) return this.#histogramOf(name);
    }
    const byLength = profile?.maxSpeed && weights.duration ? this.#histogramOf("length") : undefined;
    return byLength?.isComplete ? undefined : byLength;
  }

  /** A slice of the work that `scaleOf` would begin with. Returns true once none is left. */
  catchUp(profile: Profile | undefined): boolean {
    const histogram = this.#store.graph.positions.exists && this.#nextIncomplete(profile);
    if (!histogram) return true;
    if (histogram.isStarved) this.scaleOf(profile, 0);
    else histogram.tally();
    return !this.#nextIncomplete(profile);
  }

  /** With `allowance` 0 there is no slack, and the heuristic is consistent. */
  scaleOf(profile: Profile | undefined, allowance: number): Scale {
    const total = { scale: 0, slack: 0 };
    if (!this.#store.graph.positions.exists) return total;
    const weights = profile?.weights ?? DEFAULT_WEIGHTS;
    for (const name in weights) {
      let weight = weights[name];
      if (weight === 0) continue;
      let part = this.#histogramOf(name).scaleWithin(allowance);
      if (name === "duration" && profile?.maxSpeed) {
        const byLength = this.#histogramOf("length").scaleWithin(allowance);
        if (byLength.scale / profile.maxSpeed > part.scale) [part, weight] = [byLength, weight / profile.maxSpeed];
      }
      total.scale += weight * part.scale;
      total.slack += weight * part.slack;
    }
    return total;
  }
}
