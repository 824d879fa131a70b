import type { GraphStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { GraphStore } from "./store.js";

/** A copy of all that a search reads of a graph. */
export class GraphSnapshot {
  readonly #store: GraphStore;

  constructor(_arena: Arena, store: GraphStore) {
    this.#store = store;
  }

  /** Makes it the same as the graph. */
  update(): GraphStruct {
    return this.#store.graph;
  }
}
