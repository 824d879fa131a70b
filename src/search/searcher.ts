// Runs queries on the kernel, one at a time, and keeps its scratch memory from one to the next.
import { clearSome, Outcome } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import { Attempt, isOneToAll, type Purpose, visitsAll } from "./attempt.js";
import type { Elements } from "./edit.js";
import { isSurelyWithin } from "./max-cost.js";
import type { Places } from "./places.js";
import { endCountOf, type PathQuery } from "./query.js";
import { reasonOf } from "./reason.js";
import { fillRoute, narrowedForPrecision } from "./result.js";
import { emptyRoute, type Geometry, type Route } from "./route.js";
import type { Engine, Plan, SearchSpace } from "./space.js";

export interface SearchableMap<Space extends SearchSpace> {
  readonly arena: Arena;
  readonly places: Places;
  readonly engine: Engine<Space>;
  readonly elements: Elements;
  readonly geometry: Geometry;
}

/** What a search must do without. */
export const enum Without {
  Nothing = 0,
  /** Prepared data, and methods that may need a second attempt. Such a search can always go on across edits. */
  Speedups = 1,
  Connectivity = 2,
}

/** Finds one path at a time, on any kind of map. `Searcher` has the contracts. */
export interface PathSearcher {
  readonly arena: Arena;
  readonly expanded: number;
  readonly isAbandoned: boolean;
  /** Whether `run` may also pause while it writes out a path. */
  pausesToExtract: boolean;
  start(query: PathQuery, purpose: "path" | "cost", without?: Without, mayPause?: boolean): boolean;
  freeze(): boolean;
  run(budget: number): boolean;
  answer(query: PathQuery, purpose: "path" | "cost"): this;
  clearSome(): boolean;
  cost(): number;
  route(borrowedLength?: number): Route;
}

const DIJKSTRA: Plan = { method: "dijkstra" };

function withExactAuto(query: PathQuery): PathQuery {
  return { ...query, options: { ...query.options, algorithm: "auto", heuristicWeight: 1 } };
}

/** A query takes one attempt, unless the result shows that a more careful one is needed. */
export class Searcher<Space extends SearchSpace = SearchSpace> implements PathSearcher {
  readonly arena: Arena;
  readonly space: Space;
  readonly attempt: Attempt;
  readonly #map: SearchableMap<Space>;
  #query!: PathQuery;
  #purpose!: Purpose;
  #stages: Iterator<PathQuery, void> | undefined;
  #expandedEarlier = 0;
  #methods = 0;
  #without = Without.Nothing;
  #isFrozen = false;
  /** Whether a frozen search has ended without an answer, as it needed another attempt. */
  isAbandoned = false;

  constructor(map: SearchableMap<Space>) {
    this.#map = map;
    this.space = Arena.build(map.arena, (arena) => {
      const space = map.engine.createSpace(arena);
      space.search.opposite.reversed = true;
      return space;
    });
    this.arena = this.space.search.arena;
    this.attempt = new Attempt(this.space, map.places, map.engine.connectivity);
  }

  get expanded(): number {
    return this.#expandedEarlier + this.space.search.expanded;
  }

  set pausesToExtract(pauses: boolean) {
    this.space.search.pausesToExtract = pauses;
  }

  #plan(query: PathQuery): Plan {
    const { engine } = this.#map;
    if (isOneToAll(this.#purpose)) return DIJKSTRA;
    if (!(this.#without & Without.Speedups)) return engine.plan(query, this.#purpose === "watch");
    const { options } = query;
    const needsPreparation = options.algorithm === "hpa" || options.algorithm === "hierarchy";
    const { method } = engine.plan(needsPreparation ? withExactAuto(query) : query, false);
    if (options.closest && method !== "dijkstra") return { method: "astar" };
    return { method: method === "hierarchy" ? "bidirectional" : method };
  }

  /**
   * Drops the search under way, if any, and sets up another. If it `mayPause`, it may do a slice of the map's set-up
   * instead, and return false.
   */
  start(query: PathQuery, purpose: Purpose, without = Without.Nothing, mayPause = false): boolean {
    const { engine } = this.#map;
    this.#purpose = purpose;
    this.#without = without;
    const hasStages = (purpose === "path" || purpose === "cost") && !(without & Without.Speedups);
    this.#stages = hasStages ? engine.stagesOf?.(query) : undefined;
    query = this.#stages?.next().value ?? query;
    const plan = this.#plan(query);
    if (mayPause && !engine.catchUp(query, plan)) return false;
    this.#expandedEarlier = this.#methods = 0;
    this.#isFrozen = this.isAbandoned = false;
    this.#load(query, plan);
    return true;
  }

  /** Called before an edit: the search goes on over the map as it is now. Returns false if it cannot. */
  freeze(): boolean {
    return (this.#isFrozen ||= this.space.freeze());
  }

  #load(query: PathQuery, plan: Plan): void {
    if (this.#without & Without.Connectivity) plan = { ...plan, ignoresConnectivity: true };
    this.#query = query;
    this.#methods |= this.attempt.load(query, plan, this.#purpose);
  }

  /** Without a plan, it makes one. Returns false if no further attempt is allowed. */
  #retry(query: PathQuery, plan?: Plan): boolean {
    if (this.#isFrozen) {
      this.isAbandoned = !(this.#without & Without.Speedups);
      return false;
    }
    const { expanded } = this;
    const maxExpanded = this.#query.options.maxExpanded - this.space.search.expanded;
    this.#load({ ...query, options: { ...query.options, maxExpanded } }, plan ?? this.#plan(query));
    this.#expandedEarlier = expanded;
    return true;
  }

  /** Sets up another attempt and returns true, if the one that has finished is not the last word. */
  #retryIfNeeded(): boolean {
    const query = this.#query;
    const { attempt, space } = this;
    const { plan } = attempt;
    if (space.hasGivenUp) return this.#retry(query, { method: "astar", prepared: plan.prepared });
    const { closest, maxCost } = query.options;
    const { engine } = this.#map;
    const { outcome, expanded, isProvedUnreachable } = space.search;
    const isFound = outcome === Outcome.Found;
    if (isFound) this.#stages = undefined;
    else engine.connectivity.noteFailure?.(expanded);
    if (!isFound && outcome !== Outcome.OverBudget) {
      const stage = this.#stages?.next().value;
      if (stage) return this.#retry(stage);
      if (plan.isApproximate && !isProvedUnreachable && this.#purpose !== "watch")
        return this.#retry(withExactAuto(query));
    }
    const isInDoubt =
      isFound && plan.rounding !== undefined && !isSurelyWithin(attempt.checkedCost(), maxCost, plan.rounding);
    // The fast methods skip nodes, so they cannot tell which is closest. They try first all the same.
    if (closest && !visitsAll(plan) && (!isFound || isInDoubt)) return this.#retry(query, { method: "astar" });
    if (isInDoubt) return this.#retry(query, { method: "astar", prepared: plan.prepared });
    const narrowed = this.#purpose !== "watch" && endCountOf(query) > 2 && narrowedForPrecision(attempt, query);
    return narrowed ? this.#retry(narrowed, plan) : false;
  }

  /** Expands up to `budget` nodes. Returns true once the search has finished. */
  run(budget: number): boolean {
    const stopAt = this.expanded + budget;
    do if (!this.attempt.advance(stopAt - this.#expandedEarlier)) return false;
    while (!isOneToAll(this.#purpose) && this.#retryIfNeeded());
    return true;
  }

  /** Starts a search and runs it to its end. */
  answer(query: PathQuery, purpose: Purpose): this {
    this.start(query, purpose);
    this.run(Infinity);
    return this;
  }

  /** Does a little of the clearing that the next search would begin with. Returns true once none is left. */
  clearSome(): boolean {
    return clearSome(this.space.search.main) && clearSome(this.space.search.opposite);
  }

  /** The cost that a finished search found. */
  cost(): number {
    if (this.space.search.outcome === Outcome.Found) return this.attempt.checkedCost();
    return this.#query.options.closest ? this.route().cost : Infinity;
  }

  /** Copies out what a finished search found. A path of up to `borrowedLength` nodes is only borrowed. */
  route(borrowedLength = 0): Route {
    const { geometry, elements } = this.#map;
    const route = emptyRoute(this.attempt.status, this.expanded, this.#methods, geometry);
    if (route.status === "unreachable") route.reason = reasonOf(this.attempt, this.#query);
    return fillRoute(route, this.attempt, elements.areEdges, borrowedLength);
  }
}
