// Runs queries on a mesh, one at a time, and keeps its scratch memory from one to the next.
import { MAX_INT32 } from "../base/limits.js";
import { MeshPathStruct, type MeshSearchStruct, MeshStruct, MeshTask, Outcome } from "../kernel/generated/bindings.js";
import { LAST_LEG_SLOTS, PolygonField, type VisibilityGraphStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import { PathMethod } from "../records/flags.js";
import { withLeeway } from "../search/max-cost.js";
import type { PathQuery } from "../search/query.js";
import { emptyRoute, type Geometry, type Route } from "../search/route.js";
import { type PathSearcher, Without } from "../search/searcher.js";
import type { Point, Reason, Status } from "../search/types.js";
import { type PlanPoint, toPlan } from "./axes.js";
import type { MeshLandmarks, MeshPreparation } from "./landmarks.js";
import type { Links } from "./links.js";
import type { Locator, Site } from "./locator.js";
import type { Obstacles } from "./obstacles/obstacles.js";
import type { MeshPlaces, Placed } from "./places.js";
import { fillRoute } from "./routes.js";
import { createSearch, loadSearch, runSearch, type SearchEnd } from "./search-memory.js";
import { copyMesh, type MeshStore } from "./store.js";

export interface MeshParts {
  readonly store: MeshStore;
  readonly locator: Locator;
  readonly links: Links;
  readonly obstacles: Obstacles;
  readonly places: MeshPlaces;
  readonly preparation: MeshPreparation;
  readonly geometry: Geometry;
}

/** The ends that a search is to join, and why there is no path if that is known without one. */
interface Trip {
  sources: SearchEnd[];
  goals: SearchEnd[];
  reason: Reason | undefined;
}

const leastCostOf = (ends: readonly SearchEnd[]): number =>
  ends.reduce((least, { cost }) => Math.min(least, cost), Infinity);

function reasonOf(from: Placed, to: Placed, query: PathQuery): Reason {
  if (from.ends.length === 0 && query.from.length > 0) return from.isOnMap ? "start-blocked" : "start-off-map";
  if (to.ends.length === 0 && query.to.length > 0) return to.isOnMap ? "goal-blocked" : "goal-off-map";
  return "disconnected";
}

/** Leaves out the goals that cannot be reached. */
export function tripOf({ store, places, links }: MeshParts, query: PathQuery): Trip {
  const [from, to] = [places.place(query.from, query.options), places.place(query.to, query.options)];
  const sources = from.ends;
  const home = sources.length > 0 ? store.componentOf(sources[0].polygon) : -1;
  let reach: Set<number> | undefined;
  const goals = to.ends.filter(({ polygon }) => {
    const component = store.componentOf(polygon);
    return component === home || (reach ??= links.reachFrom(sources.map((source) => source.polygon))).has(component);
  });
  return { sources, goals, reason: goals.length > 0 ? undefined : reasonOf(from, to, query) };
}

export class MeshSearcher implements PathSearcher {
  readonly arena: Arena;
  isAbandoned = false;
  pausesToExtract = false;
  readonly #parts: MeshParts;
  readonly #search: MeshSearchStruct;
  readonly #path: MeshPathStruct;
  #snapshot: MeshStruct | undefined;
  #landmarks: MeshLandmarks | undefined;
  #trip!: Trip;

  constructor(parts: MeshParts) {
    const { store } = parts;
    this.#parts = parts;
    this.#search = Arena.build(store.arena, createSearch);
    this.arena = this.#search.arena;
    this.#path = new MeshPathStruct(this.arena);
    this.#path.surface = store.surface;
    this.#path.walker = store.walker;
    this.#path.tolerance = store.tolerance;
    this.#path.heightTolerance = store.heightTolerance;
  }

  get expanded(): number {
    return this.#search.expanded;
  }

  /** For `closest`: the place that can be reached and is nearest to one that cannot. */
  #standIn(sources: readonly SearchEnd[], nearGoals: readonly PlanPoint[]): SearchEnd[] {
    const { store, links, locator } = this.#parts;
    const reach = links.reachFrom(sources.map(({ polygon }) => polygon));
    let best: Site | undefined;
    for (const goal of nearGoals)
      best = locator.nearest(goal, best?.distance, (polygon) => reach.has(store.componentOf(polygon))) ?? best;
    return best ? [{ ...locator.unpinched(best), cost: 0 }] : [];
  }

  /** The graph is that of the base mesh. The live one is then the same, but obstacles may have renumbered it. */
  #loadOnBase(base: MeshStruct, graph: VisibilityGraphStruct, sources: SearchEnd[], goals: SearchEnd[]): void {
    const search = this.#search;
    const onBase = (end: SearchEnd): SearchEnd => ({
      ...end,
      polygon: this.#parts.store.fieldOf(end.polygon, PolygonField.Base),
    });
    search.lastLegs.reserve(LAST_LEG_SLOTS * base.slotCount, 0);
    loadSearch(search, MeshTask.Path, base, base, sources.map(onBase), goals.map(onBase));
    search.graph = graph;
    search.hasGraph = true;
  }

  start(query: PathQuery, _purpose: unknown, without = Without.Nothing): boolean {
    const { store, links, obstacles, preparation } = this.#parts;
    const { closest, maxCost, maxExpanded } = query.options;
    const search = this.#search;
    const trip = (this.#trip = tripOf(this.#parts, query));
    const nearGoals = closest ? query.to.map(({ at }) => toPlan(at as Point, store.up)) : [];
    if (trip.reason && closest && trip.sources.length > 0) trip.goals = this.#standIn(trip.sources, nearGoals);
    links.refresh();
    const landmarks = (this.#landmarks = without & Without.Speedups ? undefined : preparation.landmarks);
    this.isAbandoned = false;
    const sources = trip.goals.length > 0 ? trip.sources : [];
    const graph = obstacles.all.size + links.all.size === 0 ? landmarks?.graph : undefined;
    if (graph) this.#loadOnBase(landmarks!.mesh, graph, sources, trip.goals);
    else loadSearch(search, MeshTask.Path, store.live, landmarks?.mesh ?? store.base, sources, trip.goals);
    search.maxCost = withLeeway(maxCost);
    search.maxExpanded = Math.min(maxExpanded, MAX_INT32);
    if (nearGoals.length > 0 && Math.min(maxCost, maxExpanded) < Infinity) {
      search.nearGoals.assign(nearGoals.flatMap(({ x, y }) => [x, y]));
      search.nearGoalCount = nearGoals.length;
      search.maxNearCost = maxCost;
    }
    search.hasLandmarks = landmarks !== undefined;
    if (!landmarks) return true;
    search.heuristic.table = landmarks.table;
    search.heuristic.landmarkOffset = leastCostOf(trip.goals) - landmarks.margin;
    return true;
  }

  freeze(): boolean {
    const search = this.#search;
    if (search.hasGraph) return true;
    const snapshot = copyMesh((this.#snapshot ??= new MeshStruct(this.arena)), this.#parts.store.live);
    if (search.task === MeshTask.Path) search.mesh = snapshot;
    search.live = snapshot;
    return true;
  }

  run(budget: number): boolean {
    // A new link and then `prepare` free the landmarks that a paused search reads.
    this.isAbandoned = this.#landmarks?.arena.disposed ?? false;
    return this.isAbandoned || runSearch(this.#search, budget);
  }

  answer(query: PathQuery): this {
    this.start(query, "path");
    this.run(Infinity);
    return this;
  }

  /** Nothing that a search leaves behind needs clearing. */
  clearSome(): boolean {
    return true;
  }

  get #status(): Status {
    const { outcome } = this.#search;
    if (this.#trip.reason || outcome === Outcome.Unreachable) return "unreachable";
    return outcome === Outcome.Found ? "found" : outcome === Outcome.OverCost ? "over-cost" : "over-budget";
  }

  cost(): number {
    return this.#status === "found" ? this.#search.bestCost : this.route().cost;
  }

  route(): Route {
    const [search, status, { sources, goals, reason }] = [this.#search, this.#status, this.#trip];
    const methods = PathMethod.AnyAngle | (search.heuristic.usesLandmarks ? PathMethod.Landmarks : 0);
    const route = emptyRoute(status, search.expanded, methods, this.#parts.geometry);
    if (status === "unreachable") route.reason = reason ?? "disconnected";
    const isToGoal = search.outcome === Outcome.Found;
    if (!isToGoal && (search.nearGoalCount === 0 || search.nearRoot < 0)) return route;
    const source = fillRoute(route, search, this.#path, isToGoal);
    route.partial = status !== "found";
    route.endCost = sources[source].cost + (isToGoal ? goals[search.bestGoal - sources.length].cost : 0);
    route.cost += route.endCost;
    return route;
  }
}
