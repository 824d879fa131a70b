// A graph's hierarchy, which catches up with added nodes and edges when it is next needed.
import { asShare, complete, type Work } from "../../base/work.js";
import {
  type HierarchyStruct,
  rankAddedNodes,
  retireEdge,
  UPWARD_ARCS_SLOTS,
} from "../../kernel/generated/bindings.js";
import { Arena } from "../../kernel/memory.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import type { GraphStore } from "../store.js";
import { buildTree, contract } from "./contract.js";
import { type Extent, Growth } from "./growth.js";
import { liftOrder } from "./lifting.js";
import { findOrder } from "./order.js";
import { SLICE, withArena } from "../../kernel/slices.js";
import { copyPositions, copyTopology } from "./topology.js";

/** The nodes from the lowest rank to the highest; `undefined` if there are no small separators. */
type Order = Int32Array | undefined;

/** If lifting raises an elimination tree above this height, a new order is worth its time. */
const mostLiftedHeight = (height: number): number => 2 * height + 64;

export function checkOrder(order: Int32Array): Int32Array {
  const seen = new Uint8Array(order.length);
  for (const node of order) {
    if (seen[node] !== 0) throw corrupt(`the hierarchy's order has node ${node} twice, or the graph lacks it`);
    seen[node] = 1;
  }
  return order;
}

export class GraphHierarchy {
  readonly arena: Arena;
  readonly growth: Growth;
  /** Once it has caught up, it is missing only if the graph is too dense. Each contraction makes a new one. */
  struct: HierarchyStruct | undefined;
  readonly #store: GraphStore;
  #order: Order;
  /** The extents that the order and the struct are for. */
  #ordered: Extent | undefined;
  #contracted: Extent | undefined;
  #rankCount = 0;
  /** The epoch up to which the struct has retired the edges that were split. */
  #epoch = 0;
  /** The ordering or contraction under way. */
  #task: { extent: Extent; work: Work } | undefined;

  /** Without an order of the graph as it is, it finds one. */
  constructor(store: GraphStore, order?: Int32Array) {
    this.growth = new Growth(store);
    this.#order = order;
    this.#ordered = order && this.growth.ordered;
    this.arena = new Arena(store.arena);
    this.#store = store;
  }

  #topologyOf(arena: Arena, extent: Extent, firstEdge?: number): ReturnType<typeof copyTopology> {
    return copyTopology(arena, this.#store, extent, this.growth.removed, firstEdge);
  }

  *#findOrder(arena: Arena, extent: Extent): Work<Order> {
    const topology = yield* this.#topologyOf(arena, extent);
    yield* copyPositions(topology, this.#store);
    return yield* findOrder(topology);
  }

  *#reorder(extent: Extent): Work {
    this.#order = yield* withArena(this.arena, (arena) => this.#findOrder(arena, extent));
    this.#ordered = extent;
  }

  /** Sets the struct, unless it would be too large. */
  *#tryOrder(order: Order, extent: Extent, mostHeight: number): Work {
    if (!order) return;
    const arena = new Arena(this.arena);
    try {
      const tree = yield* buildTree(yield* this.#topologyOf(arena, extent), order);
      if (tree.height <= mostHeight && (yield* contract(tree))) this.struct = tree;
    } finally {
      if (!this.struct) arena.dispose();
    }
  }

  /** The order with the edges beyond it fitted in, and the height that this may come to. */
  *#lift(arena: Arena, order: Int32Array, folded: Extent): Work<[Order, number]> {
    const ordered = this.#ordered!;
    const tree = yield* buildTree(yield* this.#topologyOf(arena, ordered), order);
    const added = yield* this.#topologyOf(arena, folded, ordered.edgeCount);
    yield* copyPositions(added, this.#store);
    return [yield* liftOrder(tree, added), mostLiftedHeight(tree.height)];
  }

  *#contract(extent: Extent, mostHeight: number): Work {
    const order = this.#order;
    this.struct?.arena.dispose();
    this.struct = undefined;
    if (!order || extent === this.#ordered) {
      yield* this.#tryOrder(order, extent, mostHeight);
    } else {
      const [lifted, height] = yield* withArena(this.arena, (arena) => this.#lift(arena, order, extent));
      yield* this.#tryOrder(lifted, extent, Math.min(height, mostHeight));
      const fresh = this.struct ? undefined : yield* withArena(this.arena, (arena) => this.#findOrder(arena, extent));
      yield* this.#tryOrder(fresh, extent, mostHeight);
    }
    this.#contracted = extent;
    this.#rankCount = extent.nodeCount;
    this.#epoch = extent.edgeCount;
  }

  /** Orders and contracts the graph as it was at first, whatever is edited. Returns false if it is too dense. */
  *build(extent: Extent = this.growth.ordered): Work<boolean> {
    const { growth } = this;
    if (!this.#ordered) yield* asShare(this.#reorder(extent), 0, 0.85);
    yield* asShare(this.#contract(extent, growth.preparedHeight), 0.85, 1);
    growth.preparedHeight = this.struct?.height ?? 0;
    return this.struct !== undefined;
  }

  /** Runs a slice of the task for an extent, and drops any other. One that throws starts over. */
  #advance(extent: Extent, start: () => Work): false {
    let task = this.#task;
    this.#task = undefined;
    if (task?.extent !== extent) {
      task?.work.return();
      task = { extent, work: start() };
    }
    if (!task.work.next().done) this.#task = task;
    return false;
  }

  #rankAddedNodes({ rankOfNode, upwardArcs }: HierarchyStruct): void {
    const end = Math.min(this.#rankCount + SLICE, this.#store.nodeCount);
    upwardArcs.reserve(UPWARD_ARCS_SLOTS * end);
    rankOfNode.reserve(end);
    rankAddedNodes(this.struct!, this.#rankCount, end);
    this.#rankCount = end;
  }

  #retireSplitEdges(struct: HierarchyStruct): void {
    const { splits } = this.#store.nodes;
    if (splits.epoch <= this.#epoch) return;
    for (const edge of splits.shortenedSince(struct.topology.edgeCount)) retireEdge(struct, edge);
    this.#epoch = splits.epoch;
  }

  /** Does a slice of the work, and returns true once none is left. */
  catchUp(): boolean {
    const { ordered, folded } = this.growth;
    if (this.#ordered !== ordered) return this.#advance(ordered, this.#reorder.bind(this, ordered));
    if (this.#contracted !== folded)
      return this.#advance(folded, this.#contract.bind(this, folded, this.growth.mostHeight));
    if (this.struct) this.#retireSplitEdges(this.struct);
    if (this.struct && this.#rankCount < this.#store.nodeCount) this.#rankAddedNodes(this.struct);
    return !this.struct || this.#rankCount === this.#store.nodeCount;
  }

  /** The order takes nearly all of the time, so the rest is worked out again on loading. */
  write(writer: ByteWriter): void {
    while (this.#ordered !== this.growth.ordered) this.catchUp();
    this.growth.write(writer);
    writer.optional(this.#order, (order) => writer.array(order));
  }

  /** Format 1 has only an order of the whole graph. */
  read(reader: ByteReader): void {
    const { growth } = this;
    const readOrder = (): Order => checkOrder(reader.array(Int32Array, growth.ordered.nodeCount));
    if (reader.version >= 2) growth.read(reader);
    this.#order = reader.version >= 2 ? reader.optional(readOrder) : readOrder();
    this.#ordered = growth.ordered;
    if (reader.version < 2) complete(this.build());
  }
}
