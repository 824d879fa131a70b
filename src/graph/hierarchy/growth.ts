// How much of a growing graph its hierarchy covers. That depends only on the count of edits, so it is the same whenever
// the hierarchy catches up, and after a save.
import { areBelow } from "../../base/bytes.js";
import { checkWhole } from "../../base/checks.js";
import { ADDED_ARC_LIMIT } from "../../kernel/generated/bindings.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import type { GraphStore } from "../store.js";

/** So many added or split edges are folded into the hierarchy together. Fewer are served beside it. */
const FOLD = ADDED_ARC_LIMIT / 2;
/** The nodes are ordered anew at the first fold by which the edges have grown by this share. */
const REORDER_SHARE = 1 / 8;
/** Depths are kept in 16 bits. */
export const MAX_HEIGHT = 2 ** 16 - 1;

/** A graph's topology as it once was: its first nodes and edges, less those that had been removed. */
export interface Extent {
  readonly nodeCount: number;
  readonly edgeCount: number;
  /** How long `Growth.removed` was. */
  readonly removedCount: number;
}

/** Reads the counts of a graph's first nodes and edges, which are no fewer than `least`. */
export function readCounts(
  reader: ByteReader,
  store: GraphStore,
  least = { nodeCount: 0, edgeCount: 0 },
): { nodeCount: number; edgeCount: number } {
  const nodeCount = checkWhole(reader.u32(), least.nodeCount, store.nodeCount, "An earlier count of nodes");
  const edgeCount = checkWhole(reader.u32(), least.edgeCount, store.edgeCount, "An earlier count of edges");
  if (
    ![store.graph.from.view.subarray(0, edgeCount), store.headsThen(edgeCount)].every((ends) =>
      areBelow(ends, nodeCount),
    )
  ) {
    throw corrupt(`the first ${edgeCount} edges do not lie among the first ${nodeCount} nodes`);
  }
  return { nodeCount, edgeCount };
}

export class Growth {
  readonly #store: GraphStore;
  /** The edges that have been removed, in turn. */
  removed: number[] = [];
  /** What the order is found for. */
  ordered: Extent;
  /** What the hierarchy covers. */
  folded: Extent;
  /** The count of edges, and the height of the elimination tree, when `prepare` built it. */
  preparedEdgeCount: number;
  preparedHeight = MAX_HEIGHT;

  constructor(store: GraphStore) {
    this.#store = store;
    this.ordered = this.folded = this.#now();
    this.preparedEdgeCount = store.edgeCount;
  }

  #now(): Extent {
    const { nodeCount, edgeCount } = this.#store;
    return { nodeCount, edgeCount, removedCount: this.removed.length };
  }

  /** At least the count of edges that are served beside the hierarchy. */
  get #besideCount(): number {
    const { edgeCount } = this.folded;
    return this.#store.edgeCount - edgeCount + this.#store.nodes.splits.since(edgeCount).length;
  }

  /** An upper bound on the hierarchy's height. Unlike the height, it is known before the hierarchy has caught up. */
  get mostHeight(): number {
    const { nodeCount, edgeCount } = this.folded;
    const added = edgeCount - this.preparedEdgeCount;
    if (added === 0) return this.preparedHeight;
    return Math.min(
      2 * this.preparedHeight + Math.min(2 * added, 64 + 16 * Math.ceil(Math.sqrt(nodeCount))),
      MAX_HEIGHT,
    );
  }

  /** The share by which a path's weight may be off. Each edge's is rounded once a level, and twice an added edge. */
  get rounding(): number {
    return (this.mostHeight + 4 + 2 * this.#besideCount) * 2 ** -24;
  }

  /** Returns true if it calls for a new contraction. */
  noteAddition(): boolean {
    const { edgeCount } = this.#store;
    if (this.#besideCount < FOLD) return false;
    this.folded = this.#now();
    if (edgeCount > (1 + REORDER_SHARE) * this.ordered.edgeCount) this.ordered = this.folded;
    return true;
  }

  write(writer: ByteWriter): void {
    const { ordered, folded, removed } = this;
    writer.u32(this.preparedEdgeCount);
    writer.u32(this.preparedHeight);
    for (const [extent, end] of [
      [ordered, folded.removedCount],
      [folded, removed.length],
    ] as const) {
      writer.u32(extent.nodeCount);
      writer.u32(extent.edgeCount);
      writer.list(removed.slice(extent.removedCount, end), (edge) => writer.u32(edge));
    }
  }

  read(reader: ByteReader): void {
    const store = this.#store;
    this.preparedEdgeCount = reader.u32();
    this.preparedHeight = checkWhole(reader.u32(), 0, MAX_HEIGHT, "The hierarchy's height");
    const readExtent = (least: Omit<Extent, "removedCount">): Extent => {
      const extent = { ...readCounts(reader, store, least), removedCount: this.removed.length };
      reader.list(() => this.removed.push(checkWhole(reader.u32(), 0, store.edgeCount - 1, "A removed edge")));
      return extent;
    };
    this.ordered = readExtent({ nodeCount: 0, edgeCount: this.preparedEdgeCount });
    this.folded = readExtent(this.ordered);
    if (this.folded.edgeCount === this.ordered.edgeCount) this.folded = this.ordered;
    if (this.#besideCount >= FOLD) throw corrupt("the hierarchy lacks too many edges");
  }
}
