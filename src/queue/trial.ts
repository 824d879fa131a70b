// Decides whether an answer that was found on an earlier map may be given now.
//
// Whatever a search finds costs no more than any path that no edit has touched since. So that cost is a bound, and a
// path may be given if it is legal and within the highest bound so far. If edits have made it more expensive, the next
// search avoids the steps that rose. Either that finds a better path, or its cost shows that the first is good enough.
// So a cost that rises in every frame cannot starve a request.
//
// Edits that strike every new path in a new place could. So a request that is overdue gives up the bound: it takes any
// legal path, and has one that is cut mended.
import { withLeeway } from "../search/max-cost.js";
import type { PathQuery } from "../search/query.js";
import type { Route } from "../search/route.js";
import { detourQuery, isMendable, withDetour } from "./mending.js";
import type { Packing } from "./packing.js";

/** Two float64 sums of the same steps may differ by this factor. */
export const SUM_ERROR = 1 + 1e-9;

/** The rounds after which a request is overdue. The longer its path, the less likely that the next one gets through. */
const MAX_ROUNDS = 16;
const MAX_ROUNDS_IF_LONG = 4;

export class Trial {
  /** How many answers have been turned down. */
  rounds = 0;
  bound = 0;
  /** Cells or edges that edits have touched. */
  avoided: number[] = [];
  /** The cheapest path of the earlier rounds, which may be a partial one. */
  best: Packing | undefined;
  /** The index of the node of `best` that the next search is to find a detour around, or -1. */
  cut = -1;

  /** What the next search is asked. */
  queryFor(query: PathQuery, avoidsEdges: boolean): PathQuery {
    if (this.cut >= 0) return detourQuery(this.best!.found, this.cut, query.options);
    if (this.avoided.length === 0) return query;
    const { from, to, options: snapping } = query;
    const options = { ...snapping, closest: false, maxExpanded: Infinity };
    if (avoidsEdges) options.avoidEdges = [...options.avoidEdges, ...this.avoided].sort((a, b) => a - b);
    else options.avoid = Int32Array.from([...options.avoid, ...this.avoided]);
    return { from, to, options, snapping };
  }

  #avoid(raised: Packing["raised"], cost: number): void {
    for (const [element] of raised) this.avoided.push(element);
    this.bound = Math.max(this.bound, cost);
  }

  /** Takes the answer to a search for a detour. Returns the mended route, or `undefined` if there is none. */
  mend(detour: Route): { route: Route; position: number } | undefined {
    const { best, cut } = this;
    best!.discard();
    [this.best, this.cut] = [undefined, -1];
    const route = withDetour(best!.found, cut, detour);
    return route && { route, position: best!.foundAt };
  }

  #mayGive({ cost, found, route }: Packing): boolean {
    const limit = Math.min(found.partial ? Infinity : this.bound, withLeeway(route.options.maxCost)) * SUM_ERROR;
    return cost <= limit && cost < Infinity;
  }

  /** Hands over `best`, which must be up to date, if edits have since made it good enough. */
  takeBest(): Packing | undefined {
    const { best } = this;
    if (!best || !this.#mayGive(best)) return undefined;
    this.best = undefined;
    return best;
  }

  /** Of two paths that are cut, the earlier is kept for ever longer, so that in time it sees its door open again. */
  #betterOf(earlier: Packing | undefined, latest: Packing): Packing {
    if (!earlier) return latest;
    if (earlier.isCut && latest.isCut) return Number.isInteger(Math.log2(this.rounds)) ? latest : earlier;
    return earlier.cost < latest.cost ? earlier : latest;
  }

  /**
   * Takes a round's answer, which like `best` must be up to date. Returns the one to give, if any, and releases what is
   * no longer needed. `mayNowExist` says whether edits since may have turned a failure into a path.
   */
  judge(latest: Packing, mayNowExist: boolean): Packing | undefined {
    const isFound = latest.found.status === "found";
    const wasAvoiding = this.avoided.length > 0;
    const isLong = isMendable(latest.found, latest.route.options);
    const isOverdue = ++this.rounds >= (isLong ? MAX_ROUNDS_IF_LONG : MAX_ROUNDS);
    if (isFound && !isOverdue) this.#avoid(latest.raised, latest.found.cost);
    else if (isOverdue || latest.found.status !== "over-budget") [this.bound, this.avoided] = [Infinity, []];

    const earlier = this.best;
    let best = isFound || latest.isCut ? this.#betterOf(earlier, latest) : earlier;
    let given = best && this.#mayGive(best) ? best : undefined;
    if (!given && !isFound && !wasAvoiding && !latest.isCut && !(mayNowExist && this.rounds === 1)) given = latest;
    if (!given && isOverdue && isLong && latest.isCut) [best, this.cut] = [latest, latest.findCut()];

    this.best = given ? undefined : best;
    for (const packing of [earlier, latest]) if (packing !== (given ?? best)) packing?.discard();
    return given;
  }
}
