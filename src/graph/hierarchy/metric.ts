// A hierarchy's weights under one profile, which catch up with edits when they are next needed.
import { MAX_RESTARTS, type Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { type GraphFilterStruct, type HierarchyStruct, MetricStruct } from "../../kernel/generated/bindings.js";
import type { Arena, KernelArray, NumberArray } from "../../kernel/memory.js";
import { UNUSED_KEY } from "../../kernel/search-memory.js";
import type { GraphStore } from "../store.js";
import type { GraphHierarchy } from "./hierarchy.js";
import { COPY_SLICE, inSlices, SLICE, withHeadroom } from "../../kernel/slices.js";

// What one slice does: triangles of a full customization, arcs that a partial one looks at, and edges that changed.
const TRIANGLE_SLICE = 2 ** 17;
const ARC_SLICE = 2 ** 14;
const CHANGE_SLICE = 256;

/** Makes room for `length` values, and need not keep the old ones. */
function fit(array: KernelArray<NumberArray>, length: number): void {
  if (array.exists && array.length >= length) return;
  array.release();
  array.resize(withHeadroom(length));
}

function clearHeap(metric: MetricStruct): void {
  if (metric.heapSize > 0) metric.heap.view.fill(UNUSED_KEY, kernel.ROOT, kernel.ROOT + metric.heapSize);
  metric.heapSize = 0;
}

function* customizeFully(metric: MetricStruct): Work {
  const { nodeCount, arcCount, inputStarts } = metric.hierarchy;
  // SIMD reads up to a vector beyond the last arc.
  yield* inSlices(arcCount + 4, (first, end) => kernel.clearArcs(metric, first, end), COPY_SLICE / 2);
  yield* inSlices(inputStarts.view[nodeCount], (first, end) => kernel.seedArcs(metric, first, end), SLICE / 2);
  for (let rank = 0; rank < nodeCount; rank = kernel.relaxLowerTriangles(metric, rank, TRIANGLE_SLICE))
    yield rank / nodeCount;
}

export class HierarchyMetric {
  readonly struct: MetricStruct;
  /** Once it is replaced, the old one must be disposed. */
  hierarchy: GraphHierarchy;
  readonly #store: GraphStore;
  readonly #filter: GraphFilterStruct;
  /** So many edges have a weight. It is up to date for the first `#weighedCount`, except for those `#changed`. */
  #weightCount = 0;
  #weighedCount = 0;
  readonly #changed = new Set<number>();
  /** What the arcs are being customized for; `undefined` if that must start over. */
  #customized: HierarchyStruct | undefined;
  /** The rest of a full customization. A partial one then takes in the edges that changed meanwhile. */
  #full: Work | undefined;
  #progress = 0;
  /** How many more arcs the partial customization may look at, before a full one is quicker. */
  #partialBudget = 0;
  #restarts = 0;
  /** The epoch up to which the arcs follow splits, and the graph's count of edges when added arcs were last listed. */
  #epoch = 0;
  #listedCount = 0;
  /** The edges that are closed for one query. */
  #closed: number[] = [];

  constructor(arena: Arena, store: GraphStore, filter: GraphFilterStruct, hierarchy: GraphHierarchy) {
    const struct = (this.struct = new MetricStruct(arena));
    const { added } = struct;
    if (!store.graph.directed) struct.down = struct.up;
    struct.edgeWeights.resize(withHeadroom(store.edgeCount));
    added.arcs.resize(kernel.ADDED_ARC_SLOTS * kernel.ADDED_ARC_LIMIT);
    for (const costs of [added.fromSource, added.toTargets]) costs.resize(kernel.ADDED_ARC_LIMIT);
    this.hierarchy = hierarchy;
    this.#store = store;
    this.#filter = filter;
  }

  /** With more changed edges than this, it is quicker to start over. */
  get mostChanged(): number {
    return 16 + (this.#store.edgeCount >> 9);
  }

  /** Without an edge, all of them may have changed. */
  noteChange(edge?: number): void {
    if (edge === undefined || this.#changed.size >= this.mostChanged) {
      this.#weighedCount = 0;
      this.#changed.clear();
      this.#startOver();
    } else if (edge < this.#weighedCount) {
      this.#changed.add(edge);
    }
  }

  #startOver(): void {
    this.#customized = this.#full = undefined;
    this.struct.journalCapacity = 0;
    this.#restarts++;
  }

  /** Follows a change to an edge's weight. */
  #enqueue(edge: number): void {
    const hierarchy = this.#customized;
    if (!hierarchy || hierarchy.arena.disposed || edge >= hierarchy.topology.edgeCount) return;
    if (!kernel.enqueueEdge(this.struct, edge)) this.#startOver();
  }

  /** Weighs a slice of the edges, and returns true once none is left. */
  #weighSome(): boolean {
    const { struct } = this;
    const { edgeCount } = this.#store;
    if (this.#weighedCount < edgeCount) {
      const end = Math.min(this.#weighedCount + SLICE, edgeCount);
      if (end > this.#weightCount) struct.edgeWeights.reserve(edgeCount).view.fill(0, this.#weightCount, end);
      this.#weightCount = Math.max(this.#weightCount, end);
      kernel.weighEdges(this.#filter, struct, this.#weighedCount, end);
      if ((this.#weighedCount = end) < edgeCount) return false;
    }
    if (this.#changed.size === 0) return true;
    const weights = struct.edgeWeights.view;
    let count = 0;
    for (const edge of this.#changed) {
      if (count++ === CHANGE_SLICE) return false;
      const before = weights[edge];
      kernel.weighEdges(this.#filter, struct, edge, edge + 1);
      if (weights[edge] !== before) this.#enqueue(edge);
      this.#changed.delete(edge);
    }
    return true;
  }

  #startFull(hierarchy: HierarchyStruct): void {
    const { struct } = this;
    const { heap, up, down } = struct;
    const { arcCount } = hierarchy;
    this.#customized = undefined;
    for (const arcs of [up, down]) {
      fit(arcs.weights, arcCount + 8);
      fit(arcs.unpackings, kernel.UNPACKING_SLOTS * arcCount);
    }
    clearHeap(struct);
    const capacity = 256 + (arcCount >> 5);
    heap.reserve(capacity + kernel.HEAP_PADDING, UNUSED_KEY);
    struct.heapCapacity = capacity;
    // The heap's sentinel.
    heap.view[kernel.ROOT - 1] = 0n;
    struct.relaxedHeads = struct.added.count = this.#epoch = 0;
    this.#listedCount = hierarchy.topology.edgeCount;
    struct.hierarchy = this.#customized = hierarchy;
    this.#full = customizeFully(struct);
  }

  /** Does a slice of the customization, and returns true if none was left. */
  #customizeSome(hierarchy: HierarchyStruct): boolean {
    const { struct } = this;
    if (this.#customized !== hierarchy) {
      this.#startFull(hierarchy);
    } else if (this.#full) {
      const { done, value } = this.#full.next();
      if (done) this.#full = undefined;
      else this.#progress = value;
    } else if (struct.heapSize > 0) {
      const looked = kernel.customizePartially(struct, ARC_SLICE);
      if (looked < 0 || (this.#partialBudget -= looked) < 0) this.#startOver();
      return false;
    }
    // That many take about half as long as a full customization.
    this.#partialBudget = 4096 + 2 * hierarchy.arcCount + hierarchy.triangleCount / 4;
    return this.#full === undefined;
  }

  /** An edge that has been split since the contraction is served as an added one. */
  #followSplits({ topology }: HierarchyStruct): void {
    const { graph, nodes } = this.#store;
    if (nodes.splits.epoch <= Math.max(this.#epoch, topology.edgeCount)) return;
    this.struct.added.count = 0;
    this.#listedCount = topology.edgeCount;
    this.#epoch = nodes.splits.epoch;
    for (const edge of nodes.splits.shortenedSince(topology.edgeCount)) {
      this.#enqueue(edge);
      kernel.addArcsOf(graph, this.struct, edge);
    }
  }

  /** Updates one added arc, and returns true if none was out of date. */
  #updateAdded({ topology, scratchLength }: HierarchyStruct): boolean {
    const { struct } = this;
    const { graph, edgeCount } = this.#store;
    if (topology.edgeCount === edgeCount) return true;
    fit(struct.added.labels, 4 * scratchLength * kernel.ADDED_ARC_LIMIT);
    fit(struct.added.legs, kernel.ADDED_ARC_LIMIT ** 2);
    while (this.#listedCount < edgeCount) kernel.addArcsOf(graph, struct, this.#listedCount++);
    return !kernel.updateAddedArc(struct);
  }

  /** Does a slice of the work, and returns true once none is left. */
  catchUp(): boolean {
    const { hierarchy } = this;
    if (!this.#weighSome() || !hierarchy.catchUp()) return false;
    const { struct } = hierarchy;
    if (!struct) return true;
    if (!this.#customizeSome(struct)) return false;
    this.#followSplits(struct);
    return this.#customized === struct && this.struct.heapSize === 0 && this.#updateAdded(struct);
  }

  /** Catches up, for `prepare`. Edits cannot keep it from ending, but may leave some work to the next query. */
  *customize(): Work {
    const { hierarchy } = this;
    this.#restarts = 0;
    for (let { folded } = hierarchy.growth; this.#restarts <= MAX_RESTARTS && !this.catchUp();) {
      const isCustomized = this.#customized === hierarchy.struct && !this.#full;
      yield this.#progress;
      if (hierarchy.arena.disposed || (isCustomized && this.#changed.size > 0)) return;
      if (folded !== hierarchy.growth.folded) this.#restarts++;
      folded = hierarchy.growth.folded;
    }
  }

  /** False while some weight is so great that sums could overflow. */
  isSafe(): boolean {
    while (!this.#weighSome());
    return this.struct.unsafeCount === 0;
  }

  /** Catches up at once. Returns whether the metric can be used. */
  refresh(): boolean {
    if (!this.isSafe()) return false;
    while (!this.catchUp());
    return this.hierarchy.struct !== undefined;
  }

  /** Closes edges in a metric that is up to date, until `reopen`. `refresh` or `customizeWithin` must follow. */
  close(edges: readonly number[]): void {
    const { struct } = this;
    if (this.#closed.length === 0) {
      fit(struct.journal, kernel.JOURNAL_SLOTS * 2 * struct.heapCapacity);
      struct.journalCapacity = 2 * struct.heapCapacity;
      struct.journalSize = 0;
    }
    this.#closed = this.#closed.concat(edges);
    if (edges.length > this.mostChanged) this.#startOver();
    for (const edge of edges) {
      struct.edgeWeights.view[edge] = Infinity;
      this.#enqueue(edge);
    }
  }

  /** Follows `close` for a few edges. Returns how many arcs it looked at; Infinity if `budget` was not enough. */
  customizeWithin(budget: number): number {
    const { struct } = this;
    // The journal must not overflow, or `reopen` would take a full customization.
    const room = (struct.journalCapacity - struct.journalSize - 1) * kernel.LEAST_LOOKED;
    const looked = kernel.customizePartially(struct, Math.min(budget, room));
    return looked >= 0 && struct.heapSize === 0 && this.refresh() ? looked : Infinity;
  }

  /** Leaves the metric as it was before `close`. */
  reopen(): void {
    const { struct } = this;
    if (this.#closed.length === 0) return;
    if (struct.journalSize <= struct.journalCapacity && struct.journalCapacity > 0) kernel.undoJournal(struct);
    else this.#startOver();
    struct.journalCapacity = 0;
    clearHeap(struct);
    for (const edge of this.#closed.splice(0)) kernel.weighEdges(this.#filter, struct, edge, edge + 1);
    this.refresh();
  }
}
