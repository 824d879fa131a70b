// Knows which answers an edit has made obsolete, in time that follows the answers that it touches.
import type { MapCore } from "../search/core.js";
import { type Block, type Edit, Effect, type Watcher } from "../search/edit.js";
import type { PathQuery } from "../search/query.js";
import type { Route } from "../search/route.js";
import { PathIndex } from "./path-index.js";
import type { Request } from "./request.js";

const EFFECTS = [Effect.Closes, Effect.Opens, Effect.Raises, Effect.Lowers];
/** With more edits than this between two checks, every path is checked. */
const MAX_BLOCKS = 2 ** 16;
/** Two float64 sums of the same steps may differ by this factor. */
const TOLERANCE_FACTOR = 1 + 1e-9;

/** The effects that may turn a failure into a path. Closing an edge can move the point that an end snaps to. */
function remediesOf({ from, to }: PathQuery, route: Route | undefined): Effect {
  if (!route) return Effect.Any;
  const snaps = [...from, ...to].some(({ at }) => typeof at !== "number");
  return Effect.Opens | (route.status === "unreachable" ? 0 : Effect.Lowers) | (snaps ? Effect.Closes : 0);
}

export class InvalidationTracker implements Watcher {
  readonly #core: MapCore;
  readonly #tolerance: number;
  readonly #paths = new PathIndex<Request>();
  /** The largest unit that has held a path. */
  #unitSize = 1;
  /** Where edits may have spoiled paths since the last check; `undefined` for everywhere. */
  #blocks: Block[] | undefined = [];
  /** For each set of remedies, the failures that wait for one, oldest first, with the revision that each is true of. */
  readonly #failures = new Map<Effect, Map<Request, number>>();
  /** For each of `EFFECTS`, the last revision that had it. */
  readonly #lastRevisions = [0, 0, 0, 0];

  constructor(core: MapCore, tolerance: number) {
    this.#core = core;
    this.#tolerance = tolerance;
    core.watch(this);
  }

  notice({ effect, block }: Edit): void {
    EFFECTS.forEach((one, i) => effect & one && (this.#lastRevisions[i] = this.#core.revision));
    if (!(effect & (this.#tolerance < Infinity ? Effect.Closes | Effect.Raises : Effect.Closes))) return;
    if (this.#paths.isEmpty || !this.#blocks) return;
    if (block && this.#blocks.length < MAX_BLOCKS) this.#blocks.push(block);
    else this.#blocks = undefined;
  }

  /** Marks every path for the next check. */
  recheckAll(): void {
    this.#blocks = undefined;
  }

  /** Watches over a request that has been answered. A failure that is `overtaken` already goes in the next check. */
  hold(request: Request, route: Route | undefined, overtaken = false): void {
    const core = this.#core;
    if (route && route.cost < Infinity) {
      this.#paths.add(request, core.elements.areEdges ? route.edges : route.nodes, core.elements.count);
      this.#unitSize = Math.max(this.#unitSize, request.query.options.unitSize);
    }
    if (route?.status === "found") return;
    const remedies = overtaken ? Effect.None : remediesOf(request.query, route);
    if (!this.#failures.has(remedies)) this.#failures.set(remedies, new Map());
    this.#failures.get(remedies)!.set(request, core.revision);
  }

  drop(request: Request): void {
    this.#paths.remove(request);
    for (const waiting of this.#failures.values()) waiting.delete(request);
  }

  #isRemedied(remedies: Effect, revision: number): boolean {
    return remedies === Effect.None || EFFECTS.some((one, i) => remedies & one && this.#lastRevisions[i] > revision);
  }

  #isSpoiled({ options }: PathQuery, route: Route): boolean {
    const cost = this.#core.costOf(route, options);
    return cost === Infinity || cost > route.cost * (1 + this.#tolerance) * TOLERANCE_FACTOR;
  }

  /** Whether an answer that was true of an earlier revision no longer holds. */
  isOvertaken(query: PathQuery, route: Route, revision: number): boolean {
    if (revision === this.#core.revision) return false;
    if (route.status !== "found" && this.#isRemedied(remediesOf(query, route), revision)) return true;
    return route.cost < Infinity && this.#isSpoiled(query, route);
  }

  /** Whether a failed request waits for the next check to say that a path may now exist. */
  isFailureOvertaken(request: Request): boolean {
    return [...this.#failures].some(
      ([remedies, waiting]) => waiting.has(request) && this.#isRemedied(remedies, waiting.get(request)!),
    );
  }

  #suspects(): Iterable<Request> {
    if (!this.#blocks) return this.#paths.owners;
    const suspects = new Set<Request>();
    const visit = (element: number): void => this.#paths.collect(element, suspects);
    for (const block of this.#blocks) this.#core.elements.visitNear(block, this.#unitSize, visit);
    return suspects;
  }

  /** Drops and returns the requests whose answers no longer hold, in order of id. */
  collectObsolete(): Request[] {
    const found = new Set<Request>();
    for (const request of this.#suspects()) {
      if (this.#isSpoiled(request.query, request.route!)) found.add(request);
    }
    this.#blocks = [];
    for (const [remedies, waiting] of this.#failures) {
      for (const [request, revision] of waiting) {
        if (!this.#isRemedied(remedies, revision)) break;
        found.add(request);
      }
    }
    for (const request of found) this.drop(request);
    return [...found].sort((a, b) => a.id - b.id);
  }
}
