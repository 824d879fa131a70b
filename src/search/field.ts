import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { PathMethod } from "../records/flags.js";
import type { MapCore } from "./core.js";
import type { Flood } from "./flood.js";
import { emptyRoute, type Route, RoutePath } from "./path.js";
import type { Question } from "./question.js";
import { endCostAt } from "./searcher.js";
import type { Field, Path, Place } from "./types.js";

/** The index at which an id first stands in a list; -1 if it does not. */
type Lookup = (id: number) => number;

/** Takes time and memory in step with the list, however large the ids can be. */
function lookupOf(ids: Int32Array, shift: number, idCount: number): Lookup {
  if (ids.length * 32 < idCount) {
    const sparse = new Map<number, number>();
    for (let i = ids.length - 1; i >= 0; i--) sparse.set(ids[i] >> shift, i);
    return (id) => sparse.get(id) ?? -1;
  }
  const dense = new Int32Array(idCount);
  for (let i = ids.length - 1; i >= 0; i--) dense[ids[i] >> shift] = i + 1;
  return (id) => (id < idCount ? dense[id] - 1 : -1);
}

/**
 * With turn costs a cell has several states, and its cheapest stands for it. A state's parent was closed before it, so
 * following `next` always ends.
 */
export class FloodField implements Field {
  readonly nodes: Int32Array;
  readonly costs: Float32Array;
  readonly #core: MapCore;
  readonly #question: Question;
  readonly #flood: Flood;
  readonly #nodeCount: number;
  #entryOfNode: Lookup | undefined;
  #entryOfState: Lookup | undefined;

  constructor(core: MapCore, question: Question, flood: Flood) {
    this.#core = core;
    this.#question = question;
    this.#flood = flood;
    this.#nodeCount = core.nodeCount;
    const { states, costs, stateShift } = flood;
    const isCheapest = (_: number, entry: number): boolean => this.#entryAt(states[entry] >> stateShift) === entry;
    this.nodes = stateShift === 0 ? states : states.filter(isCheapest).map((state) => state >> stateShift);
    this.costs = stateShift === 0 ? costs : costs.filter(isCheapest);
  }

  #entryAt(node: number): number {
    return (this.#entryOfNode ??= lookupOf(this.#flood.states, this.#flood.stateShift, this.#nodeCount))(node);
  }

  #parentOf(entry: number): number {
    const { states, parents, stateShift } = this.#flood;
    if (parents[entry] < 0) return -1;
    if (stateShift === 0) return this.#entryAt(parents[entry]);
    return (this.#entryOfState ??= lookupOf(states, 0, this.#nodeCount << stateShift))(parents[entry]);
  }

  #nodeAt(place: Place): number {
    return this.#core.nodeAt(this.#core.spotOf(place, "place"));
  }

  costAt(place: Place): number {
    return this.#flood.costs[this.#entryAt(this.#nodeAt(place))] ?? Infinity;
  }

  next(place: Place): number {
    return (this.#flood.parents[this.#entryAt(this.#nodeAt(place))] ?? -1) >> this.#flood.stateShift;
  }

  /** Writes the step between an entry and its parent. */
  #writeStep(route: Route, step: number, entry: number): void {
    const { stepCosts, stepDistances, stepDurations, ways } = this.#flood;
    const distance = stepDistances?.[entry] ?? this.#core.lengthOfStep(route.nodes[step], route.nodes[step + 1]);
    const cost = stepDistances ? stepCosts[entry] : distance * stepCosts[entry];
    const duration = stepDurations?.[entry] ?? cost;
    if (ways) route.edges[step] = ways[entry] >> 1;
    route.figures!.set([ways ? ~ways[entry] & 1 : 1, cost, distance, duration], step * STEP_SLOTS);
    route.cost += cost;
    route.distance += distance;
    route.duration += duration;
  }

  #routeTo(end: number): Route {
    const { states, ways, reversed, roots, stateShift, status } = this.#flood;
    const route = emptyRoute(end < 0 ? status : "found", states.length, PathMethod.Dijkstra);
    if (end < 0) return route;
    const entries: number[] = [];
    for (let entry = end; entry >= 0; entry = this.#parentOf(entry)) entries.push(entry);
    route.cost = route.endCost = endCostAt(roots, states[entries.at(-1)!] >> stateShift);
    route.distance = route.duration = 0;
    if (!reversed) entries.reverse();
    route.nodes = Int32Array.from(entries, (entry) => states[entry] >> stateShift);
    if (ways) route.edges = new Int32Array(entries.length - 1);
    route.figures = new Float64Array((entries.length - 1) * STEP_SLOTS);
    for (let step = 0; step < entries.length - 1; step++)
      this.#writeStep(route, step, entries[reversed ? step : step + 1]);
    return route;
  }

  path(place: Place): Path {
    const at = this.#nodeAt(place);
    const question = { ...this.#question, [this.#flood.reversed ? "from" : "to"]: [{ at, cost: 0 }] };
    return new RoutePath(this.#routeTo(this.#entryAt(at)), question, this.#core.atlas);
  }
}
