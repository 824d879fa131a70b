import { UNUSED_KEY } from "../kernel/frontier.js";
import * as kernel from "../kernel/generated/bindings.js";
import { CustomizationStruct, type GraphStruct, type HierarchyStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { complete, type Work } from "../prepare/work.js";

/** Triangles between two yields. */
const SLICE = 2 ** 21;
/** With edges beyond this, a sum could overflow float32 and pass for "no path". */
const GREATEST_SAFE_COST = 1e30;

/** A hierarchy's costs under one profile, which catch up with edits when they are next needed. */
export class HierarchyCosts {
  readonly struct: CustomizationStruct;
  /** The edges that have changed; `undefined` for so many that it is faster to start from nothing. */
  #changed: Set<number> | undefined;
  readonly #mostChanged: number;

  constructor(arena: Arena, graph: GraphStruct, hierarchy: HierarchyStruct) {
    const struct = (this.struct = new CustomizationStruct(arena));
    struct.graph = graph;
    struct.hierarchy = hierarchy;
    if (!graph.directed) struct.down = struct.up;
    for (const lanes of new Set([struct.up, struct.down])) {
      lanes.weights.resize(hierarchy.arcCount + 8, Infinity);
      lanes.parts.resize(2 * hierarchy.arcCount);
    }
    struct.edgeCosts.resize(graph.edgeCount);
    struct.heapRoom = 256 + (hierarchy.arcCount >> 5);
    struct.heap.resize(struct.heapRoom + kernel.HEAP_PADDING, UNUSED_KEY).view[2] = 0n;
    this.#mostChanged = 16 + (graph.edgeCount >> 9);
  }

  /** Without an edge, all of them may have changed. */
  noteChange(edge?: number): void {
    if (edge === undefined || this.#changed?.size === this.#mostChanged) this.#changed = undefined;
    else this.#changed?.add(edge);
  }

  *customize(): Work {
    const { nodeCount } = this.struct.hierarchy;
    kernel.seedArcs(this.struct);
    for (let rank = 0; rank < nodeCount; rank = kernel.customizeRows(this.struct, rank, SLICE)) yield rank / nodeCount;
    this.#changed = new Set();
  }

  /** Catches up with edits. Returns whether the costs can be used. */
  refresh(): boolean {
    const { struct } = this;
    // Only starting from nothing forgets a cost that was too great.
    const changed = struct.greatestCost > GREATEST_SAFE_COST && this.#changed?.size ? undefined : this.#changed;
    if (changed?.size) {
      const allNoted = [...changed].every((edge) => kernel.noteEdge(struct, edge));
      changed.clear();
      // Looking at an arc costs about what starting from nothing does for each. A negative budget just drops the notes.
      const budget = allNoted ? 4096 + 2 * struct.hierarchy.arcCount : -1;
      if (!kernel.applyNotes(struct, budget)) complete(this.customize());
    } else if (!changed) {
      complete(this.customize());
    }
    return struct.greatestCost <= GREATEST_SAFE_COST;
  }
}
