import type { Work } from "../base/work.js";
import type { Profile } from "../search/types.js";
import { type Contents, copyContents, costUnder } from "./contents.js";
import type { AreaVisitor } from "./edit-log.js";
import { StaleAreas } from "./stale-areas.js";
import type { GridStore } from "./store.js";

/** A slice compares a square of cells with this side. */
const COMPARED_SIDE = 128;

/**
 * A grid's contents, with each cell, step and link at the lowest cost that it has had for a profile since this was
 * made. Landmarks that are built on these stay admissible while doors open and close.
 */
export class CheapestContents {
  readonly #contents: Contents;
  readonly #store: GridStore;
  readonly #profile: Profile | undefined;
  readonly #staleAreas: StaleAreas;

  private constructor(store: GridStore, profile: Profile | undefined, contents: Contents, staleAreas: StaleAreas) {
    this.#contents = contents;
    this.#store = store;
    this.#profile = profile;
    this.#staleAreas = staleAreas;
  }

  static *of(store: GridStore, profile: Profile | undefined): Work<CheapestContents> {
    const staleAreas = new StaleAreas(store, COMPARED_SIDE);
    staleAreas.clear();
    return new CheapestContents(store, profile, yield* copyContents(store), staleAreas);
  }

  #lowerCell(cell: number): void {
    const contents = this.#contents;
    const store = this.#store;
    const cost = store.grid.costs.view[cell];
    const terrain = store.terrainAt(cell);
    const terrainThen = contents.terrain?.[cell] ?? 0;
    if (contents.barred) contents.barred[cell] &= store.barredAt(cell);
    if (costUnder(this.#profile, cost, terrain) >= costUnder(this.#profile, contents.costs[cell], terrainThen)) return;
    contents.costs[cell] = cost;
    if (terrain !== terrainThen) (contents.terrain ??= new Uint8Array(store.nodeCount))[cell] = terrain;
  }

  readonly #lower: AreaVisitor = (x, y, width, height) => {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) this.#lowerCell(row * this.#store.shape.width + column);
    }
  };

  /** Takes in a slice of the edits. Returns true once none is left. */
  catchUp(): boolean {
    const { links } = this.#store;
    const known = this.#contents.links;
    while (known.length < links.count) known.push(links.at(known.length));
    return this.#staleAreas.slice(this.#lower);
  }

  /** The contents, with all edits so far taken in. They change at the next `catchUp`. */
  *read(): Work<Contents> {
    while (!this.catchUp()) yield 0;
    return this.#contents;
  }
}
