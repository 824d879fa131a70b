import { complete, type Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { type HierarchyStruct, MetricStruct } from "../../kernel/generated/bindings.js";
import type { Arena } from "../../kernel/memory.js";
import { UNUSED_KEY } from "../../kernel/search-memory.js";

/** Triangles between two yields. */
const SLICE = 2 ** 21;

/** Sets a metric's weights for the edges from `first` up to, but without, `end`. */
export type Weigh = (metric: MetricStruct, first: number, end: number) => void;

/** A hierarchy's weights, which catch up with edits when they are next needed. */
export class HierarchyMetric {
  readonly struct: MetricStruct;
  readonly height: number;
  /** The share by which a path's weight may be off. Each edge's is rounded at most once for each level. */
  readonly rounding: number;
  readonly #weigh: Weigh;
  readonly #mostChanged: number;
  /** The edges whose weights may have changed; `undefined` for so many that it is faster to weigh all. */
  #changed: Set<number> | undefined;
  #needsFullCustomization = true;

  constructor(arena: Arena, hierarchy: HierarchyStruct, weigh: Weigh) {
    const { topology, arcCount, height } = hierarchy;
    const struct = (this.struct = new MetricStruct(arena));
    struct.hierarchy = hierarchy;
    if (!topology.isDirected) struct.down = struct.up;
    for (const arcs of new Set([struct.up, struct.down])) {
      arcs.weights.resize(arcCount + 8, Infinity);
      arcs.unpackings.resize(kernel.UNPACKING_SLOTS * arcCount);
    }
    struct.edgeWeights.resize(topology.edgeCount, 0);
    struct.heapCapacity = 256 + (arcCount >> 5);
    struct.heap.resize(struct.heapCapacity + kernel.HEAP_PADDING, UNUSED_KEY);
    // The heap's sentinel.
    struct.heap.view[kernel.ROOT - 1] = 0n;
    this.height = height;
    this.rounding = (height + 4) * 2 ** -24;
    this.#weigh = weigh;
    this.#mostChanged = 16 + (topology.edgeCount >> 9);
  }

  /** Without an edge, all of them may have changed. */
  noteChange(edge?: number): void {
    if (edge === undefined || this.#changed?.size === this.#mostChanged) this.#changed = undefined;
    else this.#changed?.add(edge);
  }

  #reweigh(): void {
    const { struct } = this;
    if (!this.#changed) {
      this.#weigh(struct, 0, struct.edgeWeights.length);
      this.#needsFullCustomization = true;
      this.#changed = new Set();
    }
    if (this.#changed.size === 0) return;
    const weights = struct.edgeWeights.view;
    for (const edge of this.#changed) {
      const before = weights[edge];
      this.#weigh(struct, edge, edge + 1);
      if (weights[edge] !== before) this.#needsFullCustomization ||= !kernel.enqueueEdge(struct, edge);
    }
    this.#changed.clear();
  }

  /** False while some weight is so great that sums could overflow. */
  isUsable(): boolean {
    this.#reweigh();
    return this.struct.unsafeCount === 0;
  }

  /** A full customization. */
  *customize(): Work {
    if (!this.isUsable()) return;
    const { struct } = this;
    const { nodeCount } = struct.hierarchy;
    kernel.seedArcs(struct);
    for (let rank = 0; rank < nodeCount; rank = kernel.relaxLowerTriangles(struct, rank, SLICE)) yield rank / nodeCount;
    this.#needsFullCustomization = false;
  }

  /** Catches up with edits. Returns whether the metric can be used. */
  refresh(): boolean {
    if (!this.isUsable()) return false;
    const { struct } = this;
    if (!this.#needsFullCustomization && struct.heapSize === 0) return true;
    // Looking at an arc costs about what a full customization does for each. A negative budget just empties the queue.
    const budget = this.#needsFullCustomization ? -1 : 4096 + 2 * struct.hierarchy.arcCount;
    if (!kernel.customizePartially(struct, budget)) complete(this.customize());
    return true;
  }
}
