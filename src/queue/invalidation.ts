// Knows which answers an edit has made illegal, in time that follows the answers that it touches.
import { PathFlags } from "../records/flags.js";
import type { MapCore } from "../search/core.js";
import { Effect } from "../search/edit.js";
import { hasPoints, type PathQuery } from "../search/query.js";
import type { Route } from "../search/route.js";
import { isFieldSpoiled } from "./field-check.js";
import type { HeldRoute, HeldRoutes } from "./held-route.js";
import type { Request } from "./request.js";
import { ToleranceCheck } from "./tolerance.js";

/** With more pieces near edits than this, listing them takes too long, and `tolerance` goes over all paths. */
const MAX_SUSPECTS = 2048;

/** The effects that may turn a failure into a path. Closing an edge can move the point that an end snaps to. */
export function effectsThatMayOpenPath(query: PathQuery, route: Route | undefined): Effect {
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
  readonly toRecheck = new Set<Request>();
  /** The fields, each with the position up to which it has been checked. */
  readonly fields = new Map<Request, number>();
  /** By the effects that may open a path: the failures that wait for one, oldest first, and their positions. */
  readonly #failures = new Map<Effect, Map<Request, number>>();
  readonly #core: MapCore;
  readonly #routes: HeldRoutes;
  readonly #requests: ReadonlyMap<number, Request>;

  constructor(core: MapCore, routes: HeldRoutes, requests: ReadonlyMap<number, Request>, tolerance: number) {
    this.#core = core;
    this.#routes = routes;
    this.#requests = requests;
    this.tolerance = new ToleranceCheck(routes, requests, tolerance);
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
    const { history } = this.#routes;
    let effects = effectsThatMayOpenPath(query, route);
    if (isOvertaken || history.effectsSince(position) & effects) effects = Effect.None;
    if (!this.#failures.has(effects)) this.#failures.set(effects, new Map());
    this.#failures.get(effects)!.set(request, history.position);
  }

  drop(request: Request): void {
    if (request.route) this.#routes.unwatch(request.route);
    this.toRecheck.delete(request);
    this.fields.delete(request);
    for (const waiting of this.#failures.values()) waiting.delete(request);
  }

  clear(): void {
    for (const held of [this.toRecheck, this.fields, this.#failures]) held.clear();
  }

  #hasHad(effects: Effect, position: number): boolean {
    return effects === Effect.None || (this.#routes.history.effectsSince(position) & effects) !== 0;
  }

  /** Whether a failed request waits for the next check to say that a path may now exist. */
  isFailureOvertaken(request: Request): boolean {
    return [...this.#failures].some(
      ([effects, waiting]) => waiting.has(request) && this.#hasHad(effects, waiting.get(request)!),
    );
  }

  #collectIllegal(found: Set<Request>): void {
    const { history, index, packer } = this.#routes;
    const blocks = history.blocksSince(this.checkedAt, Effect.Closes);
    for (const request of blocks ? this.toRecheck : this.#requests.values()) {
      if (request.route?.watchedFor && !this.#routes.isLegalAhead(request.route)) found.add(request);
    }
    const checked = new Map<HeldRoute, Set<number>>();
    index.visit(blocks ?? [], this.unitSize, (route, piece, bucket) => {
      if (!route.watchedFor || piece < route.currentPiece) return;
      let isLegal = route.firstAhead(piece) === 0 ? packer.allowsBucket?.(bucket, route.options) : undefined;
      if (isLegal === undefined && !checked.get(route)?.has(piece)) {
        checked.set(route, (checked.get(route) ?? new Set<number>()).add(piece));
        isLegal = this.#routes.costAheadNow(route, piece) < Infinity;
      }
      if (isLegal === false) found.add(this.#requests.get(route.watchedFor)!);
    });
  }

  #noteSuspects(): void {
    const { history, index } = this.#routes;
    // On a grid, a link that closes may leave a step between the same cells, which costs more.
    const effects = this.#core.elements.areEdges ? Effect.Raises : Effect.Closes | Effect.Raises;
    const blocks = history.blocksSince(this.checkedAt, effects);
    const ids = Array.from(this.toRecheck, ({ id }) => id);
    const isFew = (): boolean => ids.length <= MAX_SUSPECTS;
    index.visit(blocks ?? [], this.unitSize, (route, piece) => {
      if (route.watchedFor && piece >= route.currentPiece) ids.push(route.watchedFor);
      return !isFew();
    });
    if (blocks && isFew()) this.tolerance.suspect(ids);
    else this.tolerance.suspectAll();
  }

  /** Drops and returns the requests whose answers no longer hold, in order of id. `tolerance` finds more in time. */
  collectObsolete(): Request[] {
    const { history } = this.#routes;
    const found = new Set<Request>();
    if (this.checkedAt !== history.position || this.toRecheck.size > 0) {
      this.#collectIllegal(found);
      if (this.tolerance.share < Infinity) this.#noteSuspects();
      this.checkedAt = history.position;
      this.toRecheck.clear();
    }
    for (const [request, position] of this.fields) {
      if (isFieldSpoiled(this.#core, request, history, position, this.tolerance.share)) found.add(request);
      this.fields.set(request, history.position);
    }
    for (const [effects, waiting] of this.#failures) {
      for (const [request, position] of waiting) {
        if (!this.#hasHad(effects, position)) break;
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
