// What a field reaches, as straight stretches that are sorted into bands.
import { countLeading } from "../../base/sorted.js";
import type { FieldLine, Point } from "../../index.js";
import type { FieldFacts } from "../../records/field-facts.js";
import type { Space } from "./space.js";

/** A field's costs are sums of float32s, so one that is this many times a band's cost still belongs to the band. */
const LEEWAY = 1 + 1e-6;

export interface Stretch {
  from: Point;
  to: Point;
  length: number;
}

export class Reached {
  readonly space: Space;
  /** All the lines of the field, whatever they cost. */
  readonly lines: readonly FieldLine[];
  /** For each band, what it reaches beyond the band before. An end of the field is a stretch of no length. */
  readonly stretchesOfBand: Stretch[][];
  /** That of all the stretches together. */
  length = 0;
  /** The largest absolute value of any coordinate. */
  magnitude = 0;
  /** How near the stretches come to y = 0. */
  leastAbsoluteY = Infinity;

  /** `costs` are those of the bands, in rising order. */
  constructor(space: Space, lines: readonly FieldLine[], ends: FieldFacts["ends"], costs: readonly number[]) {
    this.space = space;
    this.lines = lines;
    this.stretchesOfBand = costs.map(() => []);
    for (const { point, cost } of ends) this.#addLine({ from: point, to: point, fromCost: cost, toCost: cost }, costs);
    for (const line of lines) this.#addLine(line, costs);
  }

  /** Cuts a line where it passes the cost of a band. */
  #addLine({ from, to, fromCost, toCost }: Omit<FieldLine, "edge">, costs: readonly number[]): void {
    let start = from;
    for (let band = countLeading(costs, (cost) => cost * LEEWAY < fromCost); band < costs.length; band++) {
      if (toCost <= costs[band] * LEEWAY) return this.#addStretch(band, start, to);
      const end = this.space.between(from, to, Math.max(costs[band] - fromCost, 0) / (toCost - fromCost));
      this.#addStretch(band, start, end);
      start = end;
    }
  }

  #addStretch(band: number, from: Point, to: Point): void {
    const length = this.space.distance(from, to);
    this.stretchesOfBand[band].push({ from, to, length });
    this.length += length;
    this.magnitude = Math.max(this.magnitude, Math.abs(from.x), Math.abs(from.y), Math.abs(to.x), Math.abs(to.y));
    this.leastAbsoluteY = Math.min(this.leastAbsoluteY, from.y * to.y < 0 ? 0 : Math.abs(from.y), Math.abs(to.y));
  }
}
