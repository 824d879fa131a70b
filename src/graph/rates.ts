// How little an edge can cost for each unit of straight line: the scale of the estimate.
//
// A few edges with rounded costs would drag the least rate down for the whole map. So edges are counted by rate and
// span, which also tells how far a higher scale can overestimate along any path. Counts depend on the edges alone, not
// on the order of edits.
import { MAX_FLOAT32 } from "../base/limits.js";

const float = /* @__PURE__ */ new Float32Array(1);
let bits: Uint32Array | undefined;

function bitsOf(value: number): number {
  float[0] = value;
  return (bits ??= new Uint32Array(float.buffer))[0];
}

function floatOf(value: number): number {
  bits![0] = value;
  return float[0];
}

/** Makes up for a rate that was rounded up to float32, and for rounding in the search. */
const SAFETY = 1 - 2 ** -22;

export interface Scale {
  scale: number;
  /** The most that `scale` times the straight line can exceed the cost of a path. */
  slack: number;
}

export class Rates {
  /** A class is the top 16 bits of a float32 rate, above the exponent of a float32 span. */
  readonly #countOfClass = new Map<number, number>();
  /** Sorted, and so in order of rate. */
  readonly #classes: number[] = [];

  /** Counts an edge in, or with `change` -1 out. */
  count(value: number, span: number, change: 1 | -1): void {
    if (span === 0 || value === Infinity) return;
    const id = ((bitsOf(Math.min(value / span, MAX_FLOAT32)) >>> 16) << 8) | (bitsOf(span) >>> 23);
    const count = this.#countOfClass.get(id);
    if (count === undefined) {
      const above = this.#classes.findIndex((other) => other > id);
      this.#classes.splice(above < 0 ? this.#classes.length : above, 0, id);
    }
    if (count === 1 && change < 0) {
      this.#classes.splice(this.#classes.indexOf(id), 1);
      this.#countOfClass.delete(id);
    } else {
      this.#countOfClass.set(id, (count ?? 0) + change);
    }
  }

  /** The highest scale whose slack is worth no more than a straight line of length `allowance`. */
  scaleWithin(allowance: number): Scale {
    const best = { scale: 0, slack: 0 };
    // Sums over the classes below, each edge at its longest and cheapest.
    let spans = 0;
    let costs = 0;
    for (const id of this.#classes) {
      const scale = floatOf((id >>> 8) << 16) * SAFETY;
      if (scale > best.scale) {
        const slack = scale * spans - costs;
        if (!(slack <= scale * allowance)) break;
        best.scale = scale;
        best.slack = slack;
      }
      const span = this.#countOfClass.get(id)! * floatOf(Math.min((id & 255) + 1, 255) << 23);
      spans += span;
      costs += span * scale;
    }
    return best;
  }
}
