import { findGridComponents, GridStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { Components } from "../search/components.js";
import type { Profile } from "../search/types.js";
import { Links } from "./links.js";
import type { Shape } from "./shape.js";

/** A grid's data, which all its parts share. */
export class GridStore {
  readonly arena: Arena;
  readonly grid: GridStruct;
  readonly shape: Shape;
  readonly nodeCount: number;
  readonly links: Links;
  readonly components: Components;
  /** How many cells have each terrain that some cell has. */
  readonly countOfTerrain = new Map<number, number>();
  /** How many steps are barred. */
  barredCount = 0;

  constructor(arena: Arena, shape: Shape) {
    this.arena = arena;
    this.grid = new GridStruct(arena);
    this.shape = shape;
    this.nodeCount = shape.width * shape.height;
    this.links = new Links(this.grid.links, this.nodeCount);
    this.components = new Components(this.grid.components, this, () => findGridComponents(this.grid));
  }

  isOpen(cell: number): boolean {
    return this.grid.costs.view[cell] < Infinity;
  }

  /** The first thing besides walls that says which steps there are; `undefined` if there is none. */
  get irregularity(): string | undefined {
    return this.links.openCount > 0 ? "links" : this.barredCount > 0 ? "blocked steps" : undefined;
  }

  /** The least factor that a profile puts on a terrain of this grid. */
  leastFactor(profile: Profile | undefined): number {
    const factors = profile?.terrain;
    return factors ? Math.min(...Array.from(this.countOfTerrain.keys(), (id) => factors[id] ?? 1)) : 1;
  }
}
