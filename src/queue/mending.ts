// Mends a long path that edits have cut, by a short search around each cut.
import type { MapCore } from "../search/core.js";
import type { End, Options, PathQuery } from "../search/query.js";
import { type Route, stepCountOf } from "../search/route.js";
import { PIECE_STEPS } from "../search/steps.js";
import { WIDEST_MARGIN, withDetour } from "./detour.js";
import type { HeldRoutes } from "./held-route.js";

/** A detour may start so many nodes before the cut, and end so many after it. The nearest may have been closed too. */
const MARGINS = [WIDEST_MARGIN / 16, WIDEST_MARGIN / 4, WIDEST_MARGIN];

/** Whether a detour is shorter than the route. */
export const isLong = (route: Route): boolean => stepCountOf(route) > 2 * WIDEST_MARGIN;

export class Mending {
  /** Its step costs are out of date, as it was found at an earlier position in the history. */
  route: Route;
  readonly foundAt: number;
  /** The index of a node next to an illegal step. */
  cut = 0;
  readonly #options: Options;
  /** The position at which the route was known to be legal up to `cut`. */
  #legalAt = -1;

  constructor(route: Route, foundAt: number, options: Options) {
    this.route = route;
    this.foundAt = foundAt;
    this.#options = options;
  }

  /** For a detour around the cut. */
  get query(): PathQuery {
    const { nodes } = this.route;
    const endsAt = (side: number): End[] =>
      MARGINS.map((margin) => ({
        at: nodes[Math.max(Math.min(this.cut + side * margin, nodes.length - 1), 0)],
        cost: 0,
      }));
    const unlimited = { maxCost: Infinity, maxExpanded: Infinity, closest: false, within: undefined, footprint: false };
    const options: Options = { ...this.#options, ...unlimited, heading: undefined, algorithm: "auto" };
    return { from: endsAt(-1), to: endsAt(1), options };
  }

  /** Takes the answer to `query`. Returns false if it does not mend the cut. */
  take(detour: Route, core: MapCore): boolean {
    const mended = withDetour(this.route, this.cut, detour, this.#options, core);
    if (mended) [this.route, this.cut] = [mended.route, mended.leaves];
    return mended !== undefined;
  }

  /** Finds a cut in the first piece that has one. Returns false if the route is legal. */
  findCut({ packer, shared, history }: HeldRoutes): boolean {
    const { route } = this;
    const first = this.#legalAt === history.position ? Math.floor(this.cut / PIECE_STEPS) : 0;
    this.#legalAt = history.position;
    for (let piece = first; piece * PIECE_STEPS < stepCountOf(route); piece++) {
      const steps = shared.scratch.load(route, piece);
      if (packer.updateCosts(steps, 0, this.#options)) continue;
      let step = steps.count;
      while (step > 0 && packer.updateCosts(steps, step, this.#options)) step--;
      this.cut = Math.min(piece * PIECE_STEPS + step, route.nodes.length - 1);
      return true;
    }
    return false;
  }
}
