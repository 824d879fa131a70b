// A histogram of the cost per distance of a graph's edges, from which the straight-line heuristic takes its scale.
//
// The lowest cost per distance would do, but a few edges with rounded costs would drag it down for the whole map. So
// edges are counted by that ratio and by their distance, which tells how far a higher scale can overestimate along any
// path. The counts depend on the edges alone, not on the order of edits.
import { countLeading } from "../base/sorted.js";
import { MAX_RESTARTS } from "../base/work.js";
import { binOfEdge, type GraphStruct, tallyBins } from "../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../kernel/memory.js";

/** Makes up for a ratio that was rounded up to float32, and for rounding in the search. */
const SAFETY = 1 - 2 ** -22;
/** The kernel tallies up to half of 2 to the power of this many bins in one call. */
const MAX_TABLE_BITS = 15;
/** The edges of one slice. */
const SLICE = 1000;

export interface Scale {
  scale: number;
  /** The most that `scale` times the straight line can exceed the cost of a path. */
  slack: number;
}

const bits = /* @__PURE__ */ new Uint32Array(1);
let float: Float32Array | undefined;

function floatOf(value: number): number {
  bits[0] = value;
  return (float ??= new Float32Array(bits.buffer))[0];
}

// The kernel packs a bin from the top 16 bits of the ratio and the exponent of the distance.
const lowestRatioOf = (bin: number): number => floatOf((bin >>> 8) << 16);
const longestDistanceOf = (bin: number): number => floatOf(Math.min((bin & 255) + 1, 255) << 23);

export class CostPerDistanceHistogram {
  readonly #graph: GraphStruct;
  readonly #column: number;
  readonly #countOfBin = new Map<number, number>();
  /** Those that are not empty, sorted, and so in order of ratio. Missing until all edges have been counted. */
  #bins: number[] | undefined;
  /** Until then, the edges before this one have been. */
  #nextEdge = 0;
  #wasRead = false;
  #restartCount = 0;

  /** `column` is a `Column` of the kernel's, or the index of a named one. */
  constructor(graph: GraphStruct, column: number) {
    this.#graph = graph;
    this.#column = column;
  }

  get isComplete(): boolean {
    return this.#bins !== undefined;
  }

  /** Whether edits keep dropping it before anything has read it, so that it must be counted without a pause. */
  get isStarved(): boolean {
    return this.#restartCount >= MAX_RESTARTS;
  }

  /** Drops the counts, after any number of edges may have changed. */
  forget(): void {
    if (this.#nextEdge > 0 && !this.#wasRead) this.#restartCount++;
    this.#countOfBin.clear();
    this.#bins = undefined;
    this.#nextEdge = 0;
    this.#wasRead = false;
  }

  /** Counts up to `most` more edges into a histogram that is not complete. */
  tally(most = SLICE): void {
    const graph = this.#graph;
    const counts = this.#countOfBin;
    const end = Math.min(this.#nextEdge + most, graph.edgeCount);
    const tableBits = Math.min(33 - Math.clz32(end - this.#nextEdge), MAX_TABLE_BITS);
    Arena.scoped((arena) => {
      const table = new KernelArray(arena, Int32Array).resize(2 << tableBits);
      while (this.#nextEdge < end) {
        this.#nextEdge = tallyBins(graph, this.#column, this.#nextEdge, end, table, tableBits);
        const pairs = table.view;
        for (let i = 0; i < pairs.length; i += 2) {
          if (pairs[i + 1] > 0) counts.set(pairs[i], (counts.get(pairs[i]) ?? 0) + pairs[i + 1]);
        }
      }
    });
    if (end === graph.edgeCount) this.#bins = Array.from(Int32Array.from(counts.keys()).sort());
  }

  /** Counts an edge in, or with `change` -1 out, unless `tally` has yet to come to it. */
  count(edge: number, change: 1 | -1): void {
    const bins = this.#bins;
    const bin = bins || edge < this.#nextEdge ? binOfEdge(this.#graph, this.#column, edge) : -1;
    if (bin < 0) return;
    const before = this.#countOfBin.get(bin) ?? 0;
    const index = (): number => countLeading(bins!, (other) => other < bin);
    if (before === 0) bins?.splice(index(), 0, bin);
    if (before + change > 0) return void this.#countOfBin.set(bin, before + change);
    bins?.splice(index(), 1);
    this.#countOfBin.delete(bin);
  }

  /** The highest scale whose slack is worth no more than a straight line of length `allowance`. */
  scaleWithin(allowance: number): Scale {
    if (!this.#bins) this.tally(Infinity);
    this.#wasRead = true;
    this.#restartCount = 0;
    const best = { scale: 0, slack: 0 };
    // Sums over the bins below, with each edge at its longest and cheapest.
    let distances = 0;
    let costs = 0;
    for (const bin of this.#bins!) {
      const scale = lowestRatioOf(bin) * SAFETY;
      if (scale > best.scale) {
        const slack = scale * distances - costs;
        if (!(slack <= scale * allowance)) break;
        best.scale = scale;
        best.slack = slack;
      }
      const distance = this.#countOfBin.get(bin)! * longestDistanceOf(bin);
      distances += distance;
      costs += distance * scale;
    }
    return best;
  }
}
