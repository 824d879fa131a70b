// The places and options that a mesh takes.
import { unsupported } from "../base/errors.js";
import { DEFAULT_OPTIONS, type End, type Options, type PlaceList, type QueryChecker } from "../search/query.js";
import type { Point } from "../search/types.js";
import { checkPoint, toPlan } from "./axes.js";
import type { Locator } from "./locator.js";
import type { SearchEnd } from "./search-memory.js";
import type { MeshStore } from "./store.js";

const UNSERVED = [
  "profile",
  "within",
  "snap",
  "unitSize",
  "footprint",
  "allowBlockedStart",
  "turnCost",
  "heading",
] as const;

/** The sources or the targets of a query, on the mesh. */
export interface Placed {
  ends: SearchEnd[];
  /** Whether some end was near enough to the mesh, even if it cannot be used. */
  isOnMap: boolean;
}

export class MeshPlaces implements QueryChecker {
  readonly #store: MeshStore;
  readonly #locator: Locator;

  constructor(store: MeshStore, locator: Locator) {
    this.#store = store;
    this.#locator = locator;
  }

  /** The nodes of a path are base polygons. */
  get nodeCount(): number {
    return this.#store.baseCount;
  }

  plainNodeOf(): number {
    return -1;
  }

  locate(place: unknown, where: string): Point {
    return checkPoint(place, this.#store.up, where);
  }

  adapt(options: Options, avoid: PlaceList): Options {
    if (avoid.length + options.avoidEdges.length > 0)
      throw unsupported("A navigation mesh cannot avoid places; add an obstacle");
    const unserved = UNSERVED.find((name) => options[name] !== DEFAULT_OPTIONS[name]);
    if (unserved) throw unsupported(`${unserved} does not apply to a navigation mesh`);
    if (options.algorithm !== "auto")
      throw unsupported(`A navigation mesh has no ${options.algorithm}; leave the algorithm as "auto"`);
    return options;
  }

  /** A point that is given just where walls touch lies on neither side of them, and is blocked. */
  place(ends: readonly End[], { maxSnapDistance }: Options): Placed {
    const placed: Placed = { ends: [], isOnMap: ends.length === 0 };
    for (const { at, cost } of ends) {
      let site = this.#locator.nearest(toPlan(at as Point, this.#store.up), maxSnapDistance);
      if (!site) continue;
      placed.isOnMap = true;
      if (site.planDistance > 0) site = this.#locator.unpinched(site);
      else if (this.#locator.rivalsOf(site).length > 0) continue;
      if (cost < Infinity) placed.ends.push({ x: site.x, y: site.y, cost, polygon: site.polygon });
    }
    return placed;
  }
}
