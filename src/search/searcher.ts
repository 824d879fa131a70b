// Runs queries on the kernel, one at a time, and keeps its scratch memory from one to the next.
import { clearSome, Outcome } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import { Attempt, isOneToAll, type Purpose, visitsAll } from "./attempt.js";
import { isSurelyWithin } from "./max-cost.js";
import type { Places } from "./places.js";
import type { PathQuery } from "./query.js";
import type { Geometry, Route } from "./route.js";
import type { Engine, Plan, SearchSpace } from "./space.js";

export interface SearchableMap<Space extends SearchSpace> {
  readonly arena: Arena;
  readonly places: Places;
  readonly engine: Engine<Space>;
  readonly geometry: Geometry;
}

const DIJKSTRA: Plan = { method: "dijkstra" };

/** A query takes one attempt, unless the result shows that a more careful one is needed. */
export class Searcher<Space extends SearchSpace = SearchSpace> {
  readonly arena: Arena;
  readonly space: Space;
  readonly #map: SearchableMap<Space>;
  #query!: PathQuery;
  #purpose!: Purpose;
  #attempt!: Attempt;
  #expandedEarlier = 0;
  #methods = 0;

  constructor(map: SearchableMap<Space>) {
    this.#map = map;
    this.space = Arena.build(map.arena, (arena) => {
      const space = map.engine.createSpace(arena);
      space.search.components = map.engine.components.struct;
      space.search.opposite.reversed = true;
      return space;
    });
    this.arena = this.space.search.arena;
  }

  /** The attempt under way, or the last one. */
  get attempt(): Attempt {
    return this.#attempt;
  }

  get expanded(): number {
    return this.#expandedEarlier + this.space.search.expanded;
  }

  /** Whether nothing is left to expand. */
  get hasEnded(): boolean {
    return this.space.search.outcome >= Outcome.Found;
  }

  /** Drops the search under way, if any, and sets up another. */
  start(query: PathQuery, purpose: Purpose): void {
    const plan = isOneToAll(purpose) ? DIJKSTRA : this.#map.engine.plan(query, purpose === "watch");
    this.#purpose = purpose;
    this.#expandedEarlier = this.#methods = 0;
    this.#load(query, plan);
  }

  #load(query: PathQuery, plan: Plan): void {
    const { engine, places } = this.#map;
    if (!isOneToAll(this.#purpose)) engine.components.refresh();
    this.#query = query;
    this.#attempt = new Attempt(this.space, places, query, plan, this.#purpose);
    this.#methods |= this.#attempt.methods;
  }

  #retry(query: PathQuery, plan: Plan): true {
    const { expanded } = this;
    const maxExpanded = query.options.maxExpanded - this.space.search.expanded;
    this.#load({ ...query, options: { ...query.options, maxExpanded } }, plan);
    this.#expandedEarlier = expanded;
    return true;
  }

  /** Sets up another attempt and returns true, if the one that has finished is not the last word. */
  #retryIfNeeded(): boolean {
    const { search, skipped } = this.space;
    const [query, attempt] = [this.#query, this.#attempt];
    const { plan } = attempt;
    const { closest, maxCost, maxExpanded } = query.options;
    const isFound = search.outcome === Outcome.Found;
    if (!isFound) this.#map.engine.components.noteFailure(search.expanded + skipped);
    const isInDoubt = isFound && plan.rounding !== undefined && !isSurelyWithin(attempt.cost, maxCost, plan.rounding);
    // The fast methods skip nodes, so they cannot tell which is closest. They try first all the same.
    if (closest && !visitsAll(plan) && (!isFound || isInDoubt)) return this.#retry(query, { method: "astar" });
    if (isInDoubt) return this.#retry(query, { method: "astar", prepared: plan.prepared });

    if (query.from.length + query.to.length === 2 || this.#purpose !== "path") return false;
    // With fewer ends, a search must come to the same status.
    const ends = maxExpanded === Infinity && (isFound || maxCost === Infinity) && attempt.endsForPrecision(query);
    return ends
      ? ends.from.length + ends.to.length < query.from.length + query.to.length &&
          this.#retry({ ...query, ...ends }, plan)
      : false;
  }

  /** Expands up to `budget` nodes. Returns true once the search has finished. */
  run(budget: number): boolean {
    const stopAt = this.expanded + budget;
    do if (!this.#attempt.advance(stopAt - this.#expandedEarlier)) return false;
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
    if (this.space.search.outcome === Outcome.Found) return this.#attempt.cost;
    return this.#query.options.closest ? this.route().cost : Infinity;
  }

  /** Copies out what a finished search found. */
  route(): Route {
    return this.#attempt.route(this.expanded, this.#methods, this.#map.geometry);
  }
}
