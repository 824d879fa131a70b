// Decides whether an answer that was found on an earlier map may be given now.
//
// Whatever a search finds costs no more than any path that no edit has touched since. So that cost is a bound, and a
// path may be given if it is legal and within the highest bound so far. If edits have made it more expensive, the next
// search avoids the steps that rose. Either that finds a better path, or its cost shows that the first is good enough.
// So a cost that rises in every frame cannot starve a request.
//
// Edits that strike every new path in a new place could. So a request that is overdue gives up the bound: it takes any
// legal path, and has a long one mended if it is cut.
import { withLeeway } from "../search/max-cost.js";
import type { PathQuery } from "../search/query.js";
import { isLong, type Mending } from "./mending.js";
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
  /** Set while the searches are for detours. */
  mending: Mending | undefined;

  /** What the next search is asked. */
  queryFor(query: PathQuery, avoidsEdges: boolean): PathQuery {
    if (this.mending) return this.mending.query;
    if (this.avoided.length === 0) return query;
    const { from, to, options: snapping } = query;
    const options = { ...snapping, closest: false, maxExpanded: Infinity };
    if (avoidsEdges) options.avoidEdges = [...options.avoidEdges, ...this.avoided].sort((a, b) => a - b);
    else options.avoid = Int32Array.from([...options.avoid, ...this.avoided]);
    return { from, to, options, snapping };
  }

  /** Whether a path, whole or partial, is legal and cheap enough. */
  #mayGive({ cost, found, route }: Packing): boolean {
    const limit = Math.min(found.partial ? Infinity : this.bound, withLeeway(route.options.maxCost)) * SUM_ERROR;
    return cost <= limit && cost < Infinity;
  }

  /** Hands over `best`, which must be up to date, if it is good enough. */
  takeBest(): Packing | undefined {
    const { best } = this;
    if (!best || !this.#mayGive(best)) return undefined;
    this.best = undefined;
    return best;
  }

  /** Of two paths that are cut, the earlier is kept for ever longer, so that in time it sees its door open again. */
  #keepBetter(latest: Packing): void {
    const earlier = this.best;
    const keepsEarlier =
      earlier?.isCut && latest.isCut
        ? !Number.isInteger(Math.log2(this.rounds))
        : earlier && earlier.cost < latest.cost;
    (keepsEarlier ? latest : earlier)?.discard();
    if (!keepsEarlier) this.best = latest;
  }

  /** A search that has failed shows that there is no untouched path, unless it has just run out of expansions. */
  #raiseBound({ found, raised }: Packing, isOverdue: boolean): void {
    if (found.status === "found" && !isOverdue) {
      this.bound = Math.max(this.bound, found.cost);
      this.avoided = this.avoided.concat(raised);
    } else if (isOverdue || found.status !== "over-budget") {
      [this.bound, this.avoided] = [Infinity, []];
    }
  }

  /**
   * Takes a round's answer, which like `best` must be up to date, and returns the one to give, if any. `mayNowExist`
   * says whether edits since may have turned a failure into a path.
   */
  judge(latest: Packing, mayNowExist: boolean): Packing | undefined {
    const { found, isCut } = latest;
    const isOverdue = ++this.rounds >= (isLong(found) ? MAX_ROUNDS_IF_LONG : MAX_ROUNDS);
    const mayFail = this.avoided.length === 0 && !(mayNowExist && this.rounds === 1);
    this.#raiseBound(latest, isOverdue);

    const isSoundFailure = found.status !== "found" && (!found.partial || this.#mayGive(latest));
    const mends = isOverdue && isCut && isLong(found);
    if (mends) this.mending = latest.toMending();
    else if (!isSoundFailure) this.#keepBetter(latest);
    const given = this.takeBest();
    if (isSoundFailure && !given && mayFail) return latest;
    if (isSoundFailure) latest.discard();
    return given;
  }
}
