import { arcCostOf, type GraphStruct, spanOf } from "../kernel/generated/bindings.js";
import { DEFAULT_WEIGHTS } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import type { Columns } from "./columns.js";
import { Rates, type Scale } from "./rates.js";

/** Scales the straight line for any profile. A column's rates are counted when first needed, then kept up to date. */
export class GraphEstimate {
  readonly #graph: GraphStruct;
  readonly #columns: Columns;
  readonly #ratesOfColumn = new Map<string, Rates>();

  constructor(graph: GraphStruct, columns: Columns) {
    this.#graph = graph;
    this.#columns = columns;
  }

  #count(name: string, rates: Rates, first: number, end: number, change: 1 | -1): void {
    const graph = this.#graph;
    const valueOf = this.#columns.reader(name);
    for (let edge = first; edge < end; edge++) {
      if (arcCostOf(graph, edge) < Infinity) rates.count(valueOf(edge), spanOf(graph, edge), change);
    }
  }

  /** Counts an edge out before it changes, and in after. */
  countEdge(edge: number, change: 1 | -1): void {
    for (const [name, rates] of this.#ratesOfColumn) this.#count(name, rates, edge, edge + 1, change);
  }

  forget(): void {
    this.#ratesOfColumn.clear();
  }

  #scaleOfColumn(name: string, allowance: number): Scale {
    let rates = this.#ratesOfColumn.get(name);
    if (!rates) {
      this.#count(name, (rates = new Rates()), 0, this.#graph.edgeCount, 1);
      this.#ratesOfColumn.set(name, rates);
    }
    return rates.scaleWithin(allowance);
  }

  /** With `allowance` 0 there is no slack, and the estimate is consistent. */
  scaleOf(profile: Profile | undefined, allowance: number): Scale {
    const total = { scale: 0, slack: 0 };
    if (!this.#graph.positions.exists) return total;
    const weights = profile?.weights ?? DEFAULT_WEIGHTS;
    for (const name in weights) {
      let weight = weights[name];
      if (weight === 0) continue;
      let part = this.#scaleOfColumn(name, allowance);
      if (name === "duration" && profile?.maxSpeed) {
        const byLength = this.#scaleOfColumn("length", allowance);
        if (byLength.scale / profile.maxSpeed > part.scale) [part, weight] = [byLength, weight / profile.maxSpeed];
      }
      total.scale += weight * part.scale;
      total.slack += weight * part.slack;
    }
    return total;
  }
}
