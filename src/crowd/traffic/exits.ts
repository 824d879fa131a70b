// Keeps the kernel's exits of each node. They follow from the graph's edges and splits alone, in the order in which those
// came, so a save need not hold them.
import type { Split } from "../../graph/splits.js";
import type { GraphStore } from "../../graph/store.js";
import type { ExitsStruct } from "../../kernel/generated/bindings.js";
import { KernelArray } from "../../kernel/memory.js";
import { directedEdge } from "../../search/directed-edge.js";

/** A new exit: its node, its directed edge and where that leads. After a split, the node that the edge left before. */
type Visit = (node: number, directed: number, head: number, formerNode: number | undefined) => void;

export class Exits {
  /** The exits are those of the graph when it had so many edges. */
  edgeCount = 0;
  readonly #store: GraphStore;
  readonly #struct: ExitsStruct;
  /** For each node, how many exits it has room for. */
  readonly #rooms: KernelArray<Int32Array>;
  #slotCount = 0;

  constructor(store: GraphStore, struct: ExitsStruct) {
    this.#store = store;
    this.#struct = struct;
    this.#rooms = new KernelArray(struct.arena, Int32Array);
  }

  /** Visits the exits that the edges up to `end` bring. A split renews those of the edge that it has shortened. */
  #visitNew(end: number, visit: Visit): void {
    const store = this.#store;
    const splits = store.nodes.splits.since(this.edgeCount);
    const visitEdge = (edge: number, epoch: number, split?: Split): void => {
      const [from, to] = [store.graph.from.view[edge], store.headOf(directedEdge(edge, false), epoch)];
      visit(from, directedEdge(edge, false), to, split?.from);
      if (!store.graph.directed) visit(to, directedEdge(edge, true), from, split?.to);
    };
    for (let edge = this.edgeCount, next = 0; edge < end; edge++) {
      if (splits[next]?.rest === edge) visitEdge(splits[next].edge, edge + 1, splits[next++]);
      visitEdge(edge, edge + 1);
    }
  }

  /** Moves the exits of each node that will lack room to the end. A node that grows again gets twice what it needs. */
  #makeRoom(end: number): void {
    const { firsts, counts, exits } = this.#struct;
    const nodes: number[] = [];
    this.#visitNew(end, (node) => void nodes.push(node));
    const [rooms, needs] = [this.#rooms.view, counts.view];
    const roomFor = (node: number): number => (rooms[node] > 0 ? 2 : 1) * needs[node];
    const moves: number[] = [];
    for (const node of nodes) if (needs[node]++ === rooms[node]) moves.push(node);
    const sizes = moves.map(roomFor);
    for (const node of nodes) needs[node]--;
    exits.reserve(2 * sizes.reduce((sum, size) => sum + size, this.#slotCount));
    moves.forEach((node, i) => {
      const first = firsts.view[node];
      exits.view.copyWithin(2 * this.#slotCount, 2 * first, 2 * (first + counts.view[node]));
      firsts.view[node] = this.#slotCount;
      this.#slotCount += this.#rooms.view[node] = sizes[i];
    });
  }

  /** Takes in the graph's edges up to `end`. If memory runs out, nothing has changed. */
  catchUp(end: number): void {
    const { firsts, counts, exits, choices } = this.#struct;
    for (const array of [firsts, counts, this.#rooms]) array.reserve(this.#store.nodeCount, 0);
    choices.reserve(2 * end);
    this.#makeRoom(end);
    const slots = exits.view;
    this.#visitNew(end, (node, directed, head, formerNode) => {
      if (formerNode !== undefined) slots[2 * (firsts.view[formerNode] + choices.view[directed])] = ~directed;
      const slot = firsts.view[node] + (choices.view[directed] = counts.view[node]++);
      slots[2 * slot] = directed;
      slots[2 * slot + 1] = head;
    });
    this.edgeCount = end;
  }
}
