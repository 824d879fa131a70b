// A graph's strongly connected components under one profile. They are found again only once an edge has opened or
// closed for it, or the graph has grown. Those of directed edges also heed the turns that are forbidden.
import { MAX_INT32 } from "../base/limits.js";
import { MAX_RESTARTS, type Work } from "../base/work.js";
import * as kernel from "../kernel/generated/bindings.js";
import { type GraphFilterStruct, StrongComponentsStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import { fillInSlices, SLICE } from "../kernel/slices.js";
import { edgeOf } from "../search/directed-edge.js";
import { DEFAULT_OPTIONS } from "../search/query.js";
import type { Profile } from "../search/types.js";
import { weightedColumnsOf } from "./blends.js";
import type { GraphStore } from "./store.js";

/** The largest component counts as large, and so does any with this many nodes, or twice as many directed edges. */
const LARGE_SIZE = 1000;
/** Components are kept for so many kinds of agent. */
const MAX_KEPT = 8;

export class StrongComponents {
  readonly struct: StrongComponentsStruct;
  readonly #store: GraphStore;
  readonly #filter: GraphFilterStruct;
  /** The store's counts at the last look. */
  #editCount = -Infinity;
  #layoutCount = -1;
  #banRevision = -1;
  /** `struct.isOpen` is up to date for so many edges. */
  #notedCount = 0;
  #isOutdated = true;
  #finding: Work | undefined;
  /** How often edits have made it start over since it was last up to date. */
  #restarts = 0;

  constructor(arena: Arena, store: GraphStore, profile: Profile | undefined, isOfEdges: boolean) {
    this.struct = new StrongComponentsStruct(arena);
    this.struct.isOfEdges = isOfEdges;
    this.#store = store;
    this.#filter = store.createFilter(arena).set({ ...DEFAULT_OPTIONS, profile });
  }

  #note(first: number, end: number): void {
    if (kernel.noteOpenEdges(this.struct, this.#filter, first, end)) this.#isOutdated = true;
  }

  #readEdits(): void {
    const store = this.#store;
    const banRevision = this.struct.isOfEdges ? store.turns.rules.banRevision : 0;
    if (
      banRevision === this.#banRevision &&
      store.editCount === this.#editCount &&
      store.layoutCount === this.#layoutCount
    )
      return;
    this.struct.isOpen.reserve(store.edgeCount, 0);
    const edges = store.edgesEditedSince(this.#editCount);
    if (!edges) this.#notedCount = 0;
    for (const edge of edges ?? []) this.#note(edge, edge + 1);
    this.#isOutdated ||= store.layoutCount !== this.#layoutCount || banRevision !== this.#banRevision;
    if (!edges || this.#isOutdated) this.#restarts++;
    [this.#editCount, this.#layoutCount, this.#banRevision] = [store.editCount, store.layoutCount, banRevision];
  }

  *#find(): Work {
    const { struct } = this;
    const { graph } = this.#store;
    const nodeCount = (struct.nodeCount = struct.isOfEdges
      ? graph.edgeCount * (graph.directed ? 1 : 2)
      : graph.nodeCount);
    struct.visits.reserve(kernel.VISIT_SLOTS * nodeCount);
    for (const array of [struct.waiting, struct.sizes]) array.reserve(nodeCount);
    yield* fillInSlices(struct.marks, nodeCount, 0);
    struct.count = struct.largestSize = struct.depth = struct.visitCount = struct.waitingCount = struct.nextRoot = 0;
    while (!kernel.findStrongComponents(struct, this.#filter, SLICE)) yield 0;
    for (const array of [struct.visits, struct.waiting]) array.release();
  }

  /** Returns true if no work was left. Work that throws starts over. */
  #advance(slice: number): boolean {
    const { edgeCount } = this.#store;
    if (this.#notedCount < edgeCount) {
      this.#note(this.#notedCount, (this.#notedCount = Math.min(this.#notedCount + slice, edgeCount)));
      return false;
    }
    const finding = this.#isOutdated ? this.#find() : this.#finding;
    if (!finding) return true;
    if (this.struct.isOfEdges && !this.#store.turns.catchUp()) return false;
    this.#isOutdated = true;
    this.#finding = finding.next().done ? undefined : finding;
    return (this.#isOutdated = false);
  }

  /** A slice of the work that `refresh` would do. Returns true once none is left. */
  catchUp(): boolean {
    this.#readEdits();
    if (this.#restarts <= MAX_RESTARTS + 1 && !this.#advance(SLICE)) return false;
    this.refresh();
    return true;
  }

  /** Must come before the members below. */
  refresh(): this {
    this.#readEdits();
    while (!this.#advance(MAX_INT32));
    this.#restarts = 0;
    return this;
  }

  /** -1 if no path leads back to the edge. */
  componentOfEdge(edge: number): number {
    return kernel.componentOfEdge(this.struct, this.#store.graph, edge);
  }

  /** Among those of edges, a node has the largest at it, or else a number of its own. */
  componentOfNode(node: number): number {
    const { isOfEdges, marks, count } = this.struct;
    if (!isOfEdges) return ~marks.view[node];
    const edges = [false, true].flatMap((reversed) => this.#store.directedEdgesOf(node, reversed)).map(edgeOf);
    const components = edges.map((edge) => this.componentOfEdge(edge));
    return components.reduce((best, next) => (this.#sizeOf(next) > this.#sizeOf(best) ? next : best), count + node);
  }

  #sizeOf(component: number): number {
    return component >= 0 && component < this.struct.count ? this.struct.sizes.view[component] : 0;
  }

  isLarge(component: number): boolean {
    return this.#sizeOf(component) >= this.leastLargeSize;
  }

  get leastLargeSize(): number {
    return Math.min(this.struct.largestSize, this.struct.isOfEdges ? 2 * LARGE_SIZE : LARGE_SIZE);
  }

  /** A label for each node. Larger components come first, and equal ones in the order of their first nodes. */
  labels(): Int32Array {
    const { marks, sizes, count, largestSize } = this.struct;
    const sizeOf = sizes.view;
    const nextLabelOfSize = new Int32Array(largestSize + 1);
    for (let component = 0; component < count; component++) nextLabelOfSize[sizeOf[component] - 1]++;
    for (let size = largestSize; size > 0; size--) nextLabelOfSize[size - 1] += nextLabelOfSize[size];
    const labelOf = new Int32Array(count).fill(-1);
    return marks.view
      .subarray(0, this.#store.nodeCount)
      .map((mark) => (labelOf[~mark] < 0 ? (labelOf[~mark] = nextLabelOfSize[sizeOf[~mark]]++) : labelOf[~mark]));
  }
}

/** Equal for profiles that may use the same edges. A named column closes an edge where it is Infinity. */
function keyOf(profile: Profile | undefined, { columns }: GraphStore): string {
  const names = weightedColumnsOf(profile).flatMap(([name]) => (columns.extraNames.includes(name) ? name : []));
  return JSON.stringify([profile?.maxSpeed === 0 ? 0 : profile?.modes, names]);
}

/** The components of the profiles that were last asked for. */
export class StrongComponentsCache {
  readonly #store: GraphStore;
  /** The least recently used comes first. */
  readonly #kept = new Map<string, StrongComponents>();
  #latest: { profile: Profile | undefined; isOfEdges: boolean; components: StrongComponents } | undefined;

  constructor(store: GraphStore) {
    this.#store = store;
  }

  /** Unless told otherwise, they are those of directed edges while some turn is forbidden. */
  of(profile: Profile | undefined, isOfEdges = this.#store.turns.rules.banCount > 0): StrongComponents {
    const latest = this.#latest;
    if (latest && latest.profile === profile && latest.isOfEdges === isOfEdges) return latest.components;
    const [store, kept] = [this.#store, this.#kept];
    const key = keyOf(profile, store) + isOfEdges;
    const components =
      kept.get(key) ?? Arena.build(store.arena, (arena) => new StrongComponents(arena, store, profile, isOfEdges));
    kept.delete(key);
    if (kept.set(key, components).size > MAX_KEPT) {
      const [[oldest, { struct }]] = kept;
      kept.delete(oldest);
      struct.arena.dispose();
    }
    this.#latest = { profile, isOfEdges, components };
    return components;
  }
}
