// The kernel memory that a graph keeps for queries with several paths, from the first such query on.
import { CostlyArcsStruct, SpurSearchStruct, ViaSearchStruct } from "../../kernel/generated/bindings.js";
import { Arena } from "../../kernel/memory.js";
import type { GraphCore } from "../core.js";

export interface Scratch {
  spur: SpurSearchStruct;
  /** It borrows the frontiers of `spur`. */
  via: ViaSearchStruct;
  costlyArcs: CostlyArcsStruct;
}

const scratches = /* @__PURE__ */ new WeakMap<GraphCore, Scratch>();

export function scratchOf(core: GraphCore): Scratch {
  if (!scratches.has(core)) {
    const scratch = Arena.build(core.arena, (arena) => {
      const [spur, via] = [new SpurSearchStruct(arena), new ViaSearchStruct(arena)];
      via.search = spur;
      via.graph = spur.graph = core.store.graph;
      return { spur, via, costlyArcs: new CostlyArcsStruct(arena) };
    });
    scratches.set(core, scratch);
  }
  return scratches.get(core)!;
}
