import { factorOf } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import { changesSince, type Contents } from "./contents.js";
import type { GridStore } from "./store.js";

/** What a grid held when landmarks were made for a profile. They stay valid while nothing is cheaper than that. */
export class Baseline {
  readonly contents: Contents;
  readonly profile: Profile | undefined;
  readonly #store: GridStore;
  /** 1 for each cell that is cheaper now, or has a step that was barred. */
  readonly #isCheaper: Uint8Array;
  #cheaperCount = 0;
  #hasNewLink = false;
  #editCount: number;
  #unchangedAt = -1;

  /** `isCopyOfGrid` says that the contents are the grid's own. */
  constructor(store: GridStore, profile: Profile | undefined, contents: Contents, isCopyOfGrid: boolean) {
    this.contents = contents;
    this.profile = profile;
    this.#store = store;
    this.#isCheaper = new Uint8Array(store.nodeCount);
    this.#editCount = isCopyOfGrid ? store.edits.count : -Infinity;
  }

  #costWith(cost: number, terrain: number | undefined): number {
    const factor = factorOf(this.profile, terrain);
    return cost === Infinity || factor === Infinity ? Infinity : cost * factor;
  }

  #review(cell: number): void {
    const { costs, barred } = this.#store.grid;
    const then = this.contents;
    const cost = this.#costWith(costs.view[cell], this.#store.terrainAt(cell));
    const reopened = then.barred ? then.barred[cell] & ~(barred.exists ? barred.view[cell] : 0) : 0;
    const isCheaper = Number(reopened !== 0 || cost < this.#costWith(then.costs[cell], then.terrain?.[cell] ?? 0));
    this.#cheaperCount += isCheaper - this.#isCheaper[cell];
    this.#isCheaper[cell] = isCheaper;
  }

  get isAdmissible(): boolean {
    const { edits, links, shape } = this.#store;
    if (this.#editCount !== edits.count) {
      edits.replay(this.#editCount, (left, top, width, height) => {
        for (let y = top; y < top + height; y++)
          for (let x = left; x < left + width; x++) this.#review(y * shape.width + x);
      });
      this.#hasNewLink =
        links.count > this.contents.links.length &&
        links.openIds.some(
          (link) => link >= this.contents.links.length && factorOf(this.profile, links.at(link).terrain) < Infinity,
        );
      this.#editCount = edits.count;
    }
    return this.#cheaperCount === 0 && !this.#hasNewLink;
  }

  /** Whether the grid is just as it was, so that new landmarks would be no better. */
  get isUnchanged(): boolean {
    const { count } = this.#store.edits;
    if (this.#unchangedAt === count) return true;
    const { cells, links } = changesSince(this.contents, this.#store);
    if (this.isAdmissible && cells.length + links.length === 0) this.#unchangedAt = count;
    return this.#unchangedAt === count;
  }
}
