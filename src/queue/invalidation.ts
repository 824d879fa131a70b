// Knows which answers an edit has made illegal, in time that follows the answers that it touches.
import { PathFlags } from "../records/flags.js";
import type { MapCore } from "../search/core.js";
import { Effect } from "../search/edit.js";
import { hasPoints, type PathQuery } from "../search/query.js";
import type { Route } from "../search/route.js";
import { isFieldSpoiled } from "./field-check.js";
import type { HeldRoutes } from "./held-route.js";
import type { Request } from "./request.js";
import { ToleranceCheck } from "./tolerance.js";

/** The effects that may turn a failure into a path. Closing an edge can move the point that an end snaps to. */
export function remediesOf(query: PathQuery, route: Route | undefined): Effect {
  if (!route) return Effect.Any;
  return Effect.Opens | (route.status === "unreachable" ? 0 : Effect.Lowers) | (hasPoints(query) ? Effect.Closes : 0);
}

export class InvalidationTracker {
  readonly tolerance: ToleranceCheck;
  /** The position in the history up to which paths have been checked. */
  checkedAt = 0;
  /** The largest unit that has held a path. */
  unitSize = 1;
  /** Requests whose paths the next check looks at in full. */
  readonly doubted = new Set<Request>();
  /** The fields, each with the position up to which it has been checked. */
  readonly fields = new Map<Request, number>();
  /** For each set of remedies, the failures that wait for one, oldest first, with the position that each is true of. */
  readonly #failures = new Map<Effect, Map<Request, number>>();
  readonly #core: MapCore;
  readonly #store: HeldRoutes;
  readonly #requests: ReadonlyMap<number, Request>;

  constructor(core: MapCore, store: HeldRoutes, requests: ReadonlyMap<number, Request>, tolerance: number) {
    this.#core = core;
    this.#store = store;
    this.#requests = requests;
    this.tolerance = new ToleranceCheck(store, requests, tolerance);
  }

  /** Watches over a request that has been answered. A failure that `isOvertaken` goes in the next check. */
  watch(request: Request, position: number, isOvertaken = false): void {
    const { route, field, query } = request;
    if (field) return void this.fields.set(request, position);
    if (route && route.stepCount >= 0) {
      route.watchedFor = request.id;
      this.unitSize = Math.max(this.unitSize, query.options.unitSize);
    }
    if (route?.status === "found") return;
    const { history } = this.#store;
    let remedies = remediesOf(query, route);
    if (isOvertaken || history.effectsSince(position) & remedies) remedies = Effect.None;
    if (!this.#failures.has(remedies)) this.#failures.set(remedies, new Map());
    this.#failures.get(remedies)!.set(request, history.position);
  }

  drop(request: Request): void {
    if (request.route) this.#store.unwatch(request.route);
    this.doubted.delete(request);
    this.fields.delete(request);
    for (const waiting of this.#failures.values()) waiting.delete(request);
  }

  clear(): void {
    for (const held of [this.doubted, this.fields, this.#failures]) held.clear();
  }

  #isRemedied(remedies: Effect, position: number): boolean {
    return remedies === Effect.None || (this.#store.history.effectsSince(position) & remedies) !== 0;
  }

  /** Whether a failed request waits for the next check to say that a path may now exist. */
  isFailureOvertaken(request: Request): boolean {
    return [...this.#failures].some(
      ([remedies, waiting]) => waiting.has(request) && this.#isRemedied(remedies, waiting.get(request)!),
    );
  }

  #collectIllegal(found: Set<Request>): void {
    const { history, index } = this.#store;
    const blocks = history.blocksSince(this.checkedAt, Effect.Closes);
    for (const request of blocks ? this.doubted : this.#requests.values()) {
      if (request.route?.watchedFor && !this.#store.isLegalAhead(request.route)) found.add(request);
    }
    index.visit(blocks ?? [], this.unitSize, (route, piece) => {
      const request = this.#requests.get(route.watchedFor);
      if (request && !found.has(request) && this.#store.costAheadNow(route, piece) === Infinity) found.add(request);
    });
  }

  #noteSuspects(): void {
    const { history, index } = this.#store;
    const blocks = history.blocksSince(this.checkedAt, Effect.Closes | Effect.Raises);
    const ids = Array.from(this.doubted, ({ id }) => id);
    if (!blocks) this.tolerance.suspectAll();
    index.visit(blocks ?? [], this.unitSize, (route, piece) => {
      if (route.watchedFor && piece >= route.currentPiece) ids.push(route.watchedFor);
    });
    this.tolerance.suspect(ids);
  }

  /** Drops and returns the requests whose answers no longer hold, in order of id. `tolerance` finds more in time. */
  collectObsolete(): Request[] {
    const { history } = this.#store;
    const found = new Set<Request>();
    if (this.checkedAt !== history.position || this.doubted.size > 0) {
      this.#collectIllegal(found);
      if (this.tolerance.share < Infinity) this.#noteSuspects();
      this.checkedAt = history.position;
      this.doubted.clear();
    }
    for (const [request, position] of this.fields) {
      if (isFieldSpoiled(this.#core, request, history, position, this.tolerance.share)) found.add(request);
      this.fields.set(request, history.position);
    }
    for (const [remedies, waiting] of this.#failures) {
      for (const [request, position] of waiting) {
        if (!this.#isRemedied(remedies, position)) break;
        found.add(request);
      }
    }
    const obsolete = [...found].sort((a, b) => a.id - b.id);
    for (const request of obsolete) this.makeObsolete(request);
    return obsolete;
  }

  makeObsolete(request: Request): void {
    this.drop(request);
    request.show(PathFlags.Obsolete);
  }
}
