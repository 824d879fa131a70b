import { Heap } from "./heap.js";

export type RivalAlgorithm = "dijkstra" | "astar";

export interface RivalPath {
  /** Source to target; empty if there is no path. */
  nodes: Int32Array;
  cost: number;
  expanded: number;
}

/** Replaces the cost of an expanded node. No new cost is lower, so relaxing an edge needs no other test. */
export const CLOSED = -1;

/** What a search of either kind of map keeps between queries. */
export class Scratch {
  /** Two words a node: the bits of its cost, then its parent. */
  readonly states: Int32Array;
  /** The nodes whose cost must be reset before the next search. */
  readonly touched: Int32Array;
  touchedCount = 0;
  readonly heap: Heap;

  /** `unreached` is the cost word of a node that no search has seen. */
  constructor(
    nodeCount: number,
    edgeCount: number,
    private readonly unreached: number,
  ) {
    this.states = new Int32Array(2 * nodeCount).fill(unreached);
    this.touched = new Int32Array(nodeCount);
    this.heap = new Heap(edgeCount + 1);
  }

  /** Forgets the last search and opens `source` at cost 0. */
  start(source: number): void {
    const { states, touched, touchedCount, unreached } = this;
    for (let i = 0; i < touchedCount; i++) states[touched[i] << 1] = unreached;
    states[source << 1] = 0;
    states[(source << 1) + 1] = -1;
    touched[0] = source;
    this.touchedCount = 1;
    this.heap.clear();
    this.heap.push(0, source);
  }

  /** Follows the parents back from `target`, unless `cost` is infinite. */
  pathTo(target: number, cost: number, expanded: number): RivalPath {
    const states = this.states;
    let length = 0;
    if (cost < Infinity) for (let node = target; node >= 0; node = states[(node << 1) + 1]) length++;
    const nodes = new Int32Array(length);
    for (let node = target; length > 0; node = states[(node << 1) + 1]) nodes[--length] = node;
    return { nodes, cost, expanded };
  }
}
