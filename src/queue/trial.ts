// Decides whether an answer that was found on an earlier map may be given now.
//
// Whatever a search finds costs no more than any path that no edit has touched since. So that cost is a bound, and a
// path may be given if it is legal and within the highest bound so far. If edits have made it more expensive, the next
// search avoids the steps that rose. Either that finds a better path, or its cost shows that the first is good enough.
// So a cost that rises in every frame cannot starve a request.
import { withLeeway } from "../search/max-cost.js";
import type { PathQuery } from "../search/query.js";
import type { Packing } from "./packing.js";

/** Two float64 sums of the same steps may differ by this factor. */
export const SUM_ERROR = 1 + 1e-9;

export class Trial {
  /** How many answers have been turned down. */
  rounds = 0;
  bound = 0;
  /** Cells or edges that edits have touched. */
  avoided: number[] = [];
  /** The cheapest path of the earlier rounds. */
  best: Packing | undefined;

  /** What the next search is asked. */
  queryFor(query: PathQuery, avoidsEdges: boolean): PathQuery {
    if (this.avoided.length === 0) return query;
    const { from, to, options: snapping } = query;
    const options = { ...snapping, closest: false, maxExpanded: Infinity };
    if (avoidsEdges) options.avoidEdges = [...options.avoidEdges, ...this.avoided].sort((a, b) => a - b);
    else options.avoid = Int32Array.from([...options.avoid, ...this.avoided]);
    return { from, to, options, snapping };
  }

  /** The edge that a point lies on is taken even if it is avoided, so its rise must be let pass. */
  #avoid(raised: Packing["raised"], cost: number): void {
    const known = new Set(this.avoided);
    for (const [element, rise] of raised) {
      if (known.has(element)) cost += rise;
      else this.avoided.push(element);
    }
    this.bound = Math.max(this.bound, cost);
  }

  /**
   * Takes a round's answer, which like `best` must be up to date. Returns the one to give, if any, and releases what is
   * no longer needed. `mayNowExist` says whether edits since may have turned a failure into a path.
   */
  judge(latest: Packing, mayNowExist: boolean): Packing | undefined {
    const isFound = latest.found.status === "found";
    const wasAvoiding = this.avoided.length > 0;
    if (isFound) this.#avoid(latest.raised, latest.found.cost);
    else [this.bound, this.avoided] = [Infinity, []];

    const earlier = this.best;
    const best = isFound && !(earlier && earlier.cost < latest.cost) ? latest : earlier;
    const limit = Math.min(this.bound, withLeeway(latest.route.options.maxCost)) * SUM_ERROR;
    let given = best && best.cost <= limit && best.cost < Infinity ? best : undefined;
    const isCut = latest.found.partial && latest.cost === Infinity;
    if (!given && !isFound && !wasAvoiding && !isCut && !(mayNowExist && this.rounds === 0)) given = latest;

    this.best = given ? undefined : best;
    this.rounds++;
    for (const packing of [earlier, latest]) if (packing !== (given ?? best)) packing?.discard();
    return given;
  }
}
