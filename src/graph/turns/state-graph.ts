// The states of a graph with turn rules, as a plain graph under one profile. What knows nothing of turns can run on it: a
// hierarchy, and the searches for several paths. Its costs follow edits, but it must be dropped when a node, an edge or
// a sequence comes or goes.
import { MAX_EDGES } from "../../base/limits.js";
import type { Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { type Arena, KernelArray } from "../../kernel/memory.js";
import { inSlices, SLICE } from "../../kernel/slices.js";
import type { NodeCore } from "../../search/core.js";
import { DEFAULT_OPTIONS } from "../../search/query.js";
import type { Profile } from "../../search/types.js";
import { reserveArcs } from "../arcs.js";
import type { HierarchyMetric } from "../hierarchy/metric.js";
import type { GraphPreparation } from "../preparation.js";
import { GraphStore } from "../store.js";
import { layoutOf } from "./states.js";

export type PlainCore = NodeCore & { readonly preparation: GraphPreparation };

/** A node with k edges has k² turns. Roads stay far below this, and graphs with hubs do not. */
export const mostTurnsOf = ({ edgeCount }: GraphStore): number => Math.min(2 ** 16 + 32 * edgeCount, MAX_EDGES);

/** With more changed roads than this, all turns are weighed again. */
const MAX_CHANGED = 1024;

export class StateGraph {
  readonly profile: Profile | undefined;
  readonly store: GraphStore;
  readonly core: PlainCore;
  readonly #roads: GraphStore;
  readonly #filter: kernel.GraphFilterStruct;
  /** For each road, the count of turns up to and with those into it. */
  readonly #ends: KernelArray<Int32Array>;
  /** The costs of so many turns are up to date, except for those into `#changed` roads. */
  #weighedCount = 0;
  readonly #changed = new Set<number>();
  /** Only a search needs arcs. */
  #arcs: "missing" | "stale" | "current" = "missing";

  constructor(arena: Arena, roads: GraphStore, profile: Profile | undefined, coreOf: (store: GraphStore) => PlainCore) {
    this.profile = profile;
    this.store = new GraphStore(arena);
    this.store.graph.directed = true;
    this.core = coreOf(this.store);
    this.#roads = roads;
    this.#filter = roads.createFilter(arena).set({ ...DEFAULT_OPTIONS, profile });
    this.#ends = new KernelArray(arena, Int32Array).resize(roads.edgeCount);
  }

  /** Returns false if there are too many turns. */
  *build(): Work<boolean> {
    const [roads, { store }, { graph }] = [this.#roads, this, this.store];
    const most = mostTurnsOf(roads);
    const list = (): Work =>
      inSlices(roads.edgeCount, (first, end) => {
        roads.turns.refresh();
        kernel.listTurns(roads.graph, graph, this.#ends, most, first, end);
      });
    roads.turns.refresh();
    store.nodeCount = graph.nodeCount = layoutOf(roads.graph).firstPrefix + roads.graph.turns.prefixCount;
    yield* list();
    if (graph.edgeCount > most) return false;
    store.edgeCount = graph.edgeCount;
    for (const column of [graph.from, graph.to, graph.flags, graph.cost, graph.length]) column.resize(store.edgeCount);
    graph.edgeCount = 0;
    yield* list();
    // Edits must not keep this from ending, so it leaves what they change to the first use.
    yield* inSlices(store.edgeCount, (first, end) => this.#weigh(first, end));
    return true;
  }

  /** The metric of its hierarchy, if it has one. `catchUp` must come before any use of that. */
  get metric(): HierarchyMetric | undefined {
    return this.core.preparation.costsFor(undefined)?.metrics[0].source;
  }

  /** Notes that a road or a turn into it has changed; without one, that all may have. */
  noteChange(road?: number): void {
    if (road !== undefined && this.#changed.size < MAX_CHANGED) return void this.#changed.add(road);
    this.#weighedCount = 0;
    this.#changed.clear();
    if (this.#arcs === "current") this.#arcs = "stale";
  }

  #weigh(first: number, end: number): void {
    this.#roads.turns.refresh();
    kernel.weighTurns(this.#filter, this.store.graph, first, end);
    if (first === this.#weighedCount) this.#weighedCount = end;
  }

  /** Brings a slice of the costs up to date, and returns true once none is left. */
  catchUp(): boolean {
    const { graph, edgeCount } = this.store;
    if (!this.#roads.turns.catchUp()) return false;
    if (this.#weighedCount < edgeCount) {
      this.#weigh(this.#weighedCount, Math.min(this.#weighedCount + SLICE, edgeCount));
      // Only now, since a hierarchy that is being built may have read the costs meanwhile.
      if (this.#weighedCount === edgeCount) this.core.preparation.noteChange();
      return false;
    }
    for (const road of this.#changed) {
      const [first, end] = [this.#ends.view[road - 1] ?? 0, this.#ends.view[road]];
      this.#weigh(first, end);
      for (let turn = first; turn < end; turn++) {
        if (this.#arcs === "current") kernel.refreshEdge(graph, turn);
        this.core.preparation.noteChange(turn);
      }
    }
    this.#changed.clear();
    return true;
  }

  refresh(): this {
    while (!this.catchUp());
    return this;
  }

  /** Must come before a search on `core`. */
  refreshArcs(): this {
    const { graph, nodeCount, edgeCount } = this.refresh().store;
    if (this.#arcs === "stale") kernel.refreshAllEdges(graph);
    if (this.#arcs === "missing") {
      reserveArcs(graph, nodeCount, edgeCount);
      kernel.buildArcs(graph);
    }
    this.#arcs = "current";
    return this;
  }

  measureTurns(isDuration: boolean, into: KernelArray<Float32Array>): void {
    kernel.measureTurns(this.#filter, this.store.graph, isDuration, into);
  }
}
