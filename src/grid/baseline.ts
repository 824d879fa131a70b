import { factorOf } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import { changedLinks, type Contents, costUnder } from "./contents.js";
import type { AreaVisitor } from "./edit-log.js";
import { StaleAreas } from "./stale-areas.js";
import type { GridStore } from "./store.js";

/** A slice compares a square of cells with this side. */
const COMPARED_SIDE = 48;

enum Change {
  None,
  NoCheaper,
  /** The cell costs less now, or has a step that was barred. */
  Cheaper,
}

/** What a grid held when landmarks were made for a profile. They stay valid while nothing is cheaper than that. */
export class Baseline {
  readonly contents: Contents;
  readonly profile: Profile | undefined;
  readonly #store: GridStore;
  readonly #staleAreas: StaleAreas;
  /** Each cell's `Change`, and how many cells have each. */
  readonly #changes: Uint8Array;
  readonly #counts: number[];
  #hasNewLink = false;
  #moveEditCount = -1;

  /** `isCopyOfGrid` says that the contents are the grid's own. */
  constructor(store: GridStore, profile: Profile | undefined, contents: Contents, isCopyOfGrid: boolean) {
    this.contents = contents;
    this.profile = profile;
    this.#store = store;
    this.#changes = new Uint8Array(store.nodeCount);
    this.#counts = [store.nodeCount, 0, 0];
    this.#staleAreas = new StaleAreas(store, COMPARED_SIDE);
    if (isCopyOfGrid) this.#staleAreas.clear();
  }

  #changeOf(cell: number): Change {
    const { contents, profile } = this;
    const store = this.#store;
    const cost = store.grid.costs.view[cell];
    const terrain = store.terrainAt(cell);
    const barred = store.barredAt(cell);
    const costThen = contents.costs[cell];
    const terrainThen = contents.terrain?.[cell] ?? 0;
    const barredThen = contents.barred?.[cell] ?? 0;
    if (cost === costThen && terrain === terrainThen && barred === barredThen) return Change.None;
    const isCheaper = costUnder(profile, cost, terrain) < costUnder(profile, costThen, terrainThen);
    return isCheaper || (barredThen & ~barred) !== 0 ? Change.Cheaper : Change.NoCheaper;
  }

  readonly #compare: AreaVisitor = (x, y, width, height) => {
    for (let row = y; row < y + height; row++) {
      for (let cell = row * this.#store.shape.width + x, end = cell + width; cell < end; cell++) {
        this.#counts[this.#changes[cell]]--;
        this.#counts[(this.#changes[cell] = this.#changeOf(cell))]++;
      }
    }
  };

  /** A slice of the work that `isAdmissible` would begin with. Returns true once none is left. */
  catchUp(): boolean {
    return this.#staleAreas.isEmpty || this.#staleAreas.slice(this.#compare);
  }

  get isAdmissible(): boolean {
    const { links, moveEditCount } = this.#store;
    if (!this.#staleAreas.isEmpty) this.#staleAreas.finish(this.#compare);
    if (this.#moveEditCount !== moveEditCount) {
      this.#hasNewLink =
        links.count > this.contents.links.length &&
        links.openIds.some(
          (link) => link >= this.contents.links.length && factorOf(this.profile, links.at(link).terrain) < Infinity,
        );
      this.#moveEditCount = moveEditCount;
    }
    return this.#counts[Change.Cheaper] === 0 && !this.#hasNewLink;
  }

  /** Whether the grid is just as it was, so that new landmarks would be no better. */
  get isUnchanged(): boolean {
    return (
      this.isAdmissible && this.#counts[Change.NoCheaper] === 0 && changedLinks(this.contents, this.#store).length === 0
    );
  }
}
