import type { Block, Elements } from "../search/edit.js";
import type { GraphStore } from "./store.js";

/** Each edge is a bucket. */
export class GraphElements implements Elements {
  readonly areEdges = true;
  readonly #store: GraphStore;

  constructor(store: GraphStore) {
    this.#store = store;
  }

  get count(): number {
    return this.#store.edgeCount;
  }

  get haveTurns(): boolean {
    return this.#store.turns.exist;
  }

  get bucketCount(): number {
    return this.#store.edgeCount;
  }

  bucketOf(edge: number): number {
    return edge;
  }

  visitBuckets({ first }: Block, _unitSize: number, visit: (bucket: number) => void): void {
    visit(first);
  }

  visitNodes({ first }: Block, _unitSize: number, visit: (node: number) => boolean): void {
    const { from, to } = this.#store.graph;
    [from.view[first], to.view[first]].some(visit);
  }
}
