// A graph's landmarks for one profile. They are built on a baseline of what each edge cost, and hold while no edge is
// cheaper than that.
import { checkAmount, checkWhole } from "../base/checks.js";
import type { Work } from "../base/work.js";
import * as kernel from "../kernel/generated/bindings.js";
import { BaselineStruct, type GraphFilterStruct, LandmarksStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import type { NodeCore } from "../search/core.js";
import { buildLandmarks } from "../search/landmarks.js";
import { readCounts } from "./hierarchy/growth.js";
import { assignInSlices, fillInSlices, inSlices, withArena, withHeadroom } from "../kernel/slices.js";
import { GraphStore } from "./store.js";

/** The greatest float32, which stands for no path to or from a landmark. */
const NO_PATH = 2 ** 128 - 2 ** 104;

export type CoreOf = (store: GraphStore) => NodeCore;

export class GraphLandmarks {
  readonly #store: GraphStore;
  readonly #baseline: BaselineStruct;
  /** The baseline's counts, and how many of its edges it holds so far. */
  #nodeCount: number;
  #edgeCount: number;
  #recordedCount = 0;
  /** The edges beyond the baseline that are open. */
  readonly #newlyOpen = new Set<number>();
  #struct!: LandmarksStruct;

  constructor(arena: Arena, store: GraphStore, filter: GraphFilterStruct) {
    this.#store = store;
    this.#baseline = new BaselineStruct(arena);
    this.#baseline.filter = filter;
    this.#nodeCount = store.nodeCount;
    this.#edgeCount = store.edgeCount;
  }

  get isAdmissible(): boolean {
    return this.#baseline.cheaperCount === 0 && this.#newlyOpen.size === 0;
  }

  /** Whether the graph is just as it was, so that new landmarks would be the same. */
  get isUnchanged(): boolean {
    const { nodeCount, edgeCount } = this.#store;
    const isSameSize = nodeCount === this.#nodeCount && edgeCount === this.#edgeCount;
    return isSameSize && kernel.nextChangedEdge(this.#baseline, 0, edgeCount) === edgeCount;
  }

  /** Notes that an edge has changed or come; without one, that all may have changed. */
  noteChange(edge?: number): void {
    const [first, end] = edge === undefined ? [0, this.#store.edgeCount] : [edge, edge + 1];
    kernel.reviewBaseline(this.#baseline, first, Math.min(end, this.#recordedCount));
    for (let added = Math.max(first, this.#edgeCount); added < end; added++) this.#noteNew(added);
    // An edge that has been split leads elsewhere, so it is a new one too.
    const { splits } = this.#store.nodes;
    if (edge === undefined) for (const split of splits.since(this.#edgeCount)) this.#noteNew(split.edge);
    else if (splits.firstSince(edge, this.#edgeCount)) this.#noteNew(edge);
  }

  #noteNew(edge: number): void {
    if (kernel.costOfEdge(this.#baseline.filter, edge) < Infinity) this.#newlyOpen.add(edge);
    else this.#newlyOpen.delete(edge);
  }

  /** Takes the baseline from the graph. */
  *record(): Work {
    const baseline = this.#baseline;
    baseline.costs.resize(this.#edgeCount);
    baseline.isCheaper.resize(this.#edgeCount);
    yield* inSlices(this.#edgeCount, (first, end) =>
      kernel.recordBaseline(baseline, first, (this.#recordedCount = end)),
    );
  }

  /** A graph whose own costs are the baseline. */
  *#plainGraph(arena: Arena): Work<GraphStore> {
    const [plain, live, edgeCount] = [new GraphStore(arena), this.#store.graph, this.#edgeCount];
    const { graph } = plain;
    graph.directed = live.directed;
    for (const ends of ["from", "to"] as const) yield* assignInSlices(graph[ends], edgeCount, () => live[ends].view);
    this.#store.nodes.splits.restore(graph.to.view, edgeCount);
    plain.columns.reserve(edgeCount, []);
    plain.nodeCount = graph.nodeCount = this.#nodeCount;
    plain.edgeCount = graph.edgeCount = edgeCount;
    yield* inSlices(edgeCount, (first, end) => kernel.copyBaseline(this.#baseline, graph.cost, first, end));
    const arcCount = graph.directed ? edgeCount : 2 * edgeCount;
    for (const { ranges, arcs, directedEdges } of graph.directed
      ? [graph.outgoing, graph.incoming]
      : [graph.outgoing]) {
      yield* fillInSlices(ranges, 2 * this.#nodeCount, 0);
      yield* fillInSlices(arcs, 2 * arcCount, 0);
      yield* fillInSlices(directedEdges, arcCount, 0);
    }
    kernel.buildArcs(graph);
    return plain;
  }

  *#buildIn(scratch: Arena, coreOf: CoreOf): Work {
    const plain = yield* this.#plainGraph(scratch);
    const [count, isSymmetric] = [this.#nodeCount, !plain.graph.directed];
    do yield 0;
    while (!plain.components.catchUp());
    const spare = withHeadroom(count) - count;
    this.#struct = yield* buildLandmarks(coreOf(plain), this.#baseline.arena, undefined, isSymmetric, spare);
    this.#struct.table.view.fill(NO_PATH, count * this.#slotsPerNode);
  }

  /** Edits do not disturb it. */
  build(coreOf: CoreOf): Work {
    return withArena(this.#baseline.arena, (scratch) => this.#buildIn(scratch, coreOf));
  }

  get #slotsPerNode(): number {
    return kernel.LANDMARK_COUNT * (this.#struct.isSymmetric ? 1 : 2);
  }

  /** The landmarks, with costs for the nodes that were added too. A paused search may still read an outgrown table. */
  refresh(): LandmarksStruct {
    const { table, arena, isSymmetric } = this.#struct;
    const length = this.#store.nodeCount * this.#slotsPerNode;
    if (length <= table.length) return this.#struct;
    const larger = new LandmarksStruct(arena);
    larger.isSymmetric = isSymmetric;
    larger.table.resize(2 * length, NO_PATH).copyFrom(table);
    return (this.#struct = larger);
  }

  /** Writes how the baseline differs from the graph. */
  write(writer: ByteWriter): void {
    const [baseline, end, changed] = [this.#baseline, this.#edgeCount, [] as number[]];
    for (let edge = -1; (edge = kernel.nextChangedEdge(baseline, edge + 1, end)) < end;) changed.push(edge);
    writer.u32(this.#nodeCount);
    writer.u32(end);
    writer.list(changed, (edge) => {
      writer.u32(edge);
      writer.f64(baseline.costs.view[edge]);
    });
  }

  /** Takes the baseline from a save. */
  *read(reader: ByteReader): Work {
    ({ nodeCount: this.#nodeCount, edgeCount: this.#edgeCount } = readCounts(reader, this.#store));
    yield* this.record();
    reader.list(() => {
      const edge = checkWhole(reader.u32(), 0, this.#edgeCount - 1, "A changed edge");
      this.#baseline.costs.view[edge] = checkAmount(reader.f64(), `The earlier cost of edge ${edge}`) + 0;
    });
    this.noteChange();
  }
}
