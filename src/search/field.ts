import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { PathMethod } from "../records/flags.js";
import type { MapCore } from "./core.js";
import { edgeOf, isBackward } from "./directed-edge.js";
import { addParts, fillWithinEdge, RootsOnEdges, type WithinEdgePath } from "./edge-parts.js";
import { type EdgePart, type Endpoint, endpointAt } from "./endpoints.js";
import { isSurelyWithin, withLeeway, withRounding } from "./max-cost.js";
import { RoutePath } from "./path.js";
import type { PathQuery } from "./query.js";
import { addStep, emptyRoute, type Route } from "./route.js";
import type { ShortestPathTree } from "./tree.js";
import type { Field, FieldLine, Path, Place, Point, Status } from "./types.js";

/** The share by which a tree's costs may be off. */
const RELATIVE_ERROR = 2 ** -23;

/** The index at which an id first stands in a list; -1 if it does not. */
type Lookup = (id: number) => number;

/** Takes time and memory in step with the list, however large the ids can be. */
function lookupOf(ids: Int32Array, idCount: number): Lookup {
  if (ids.length * 32 < idCount) {
    const sparse = new Map<number, number>();
    for (let i = ids.length - 1; i >= 0; i--) sparse.set(ids[i], i);
    return (id) => sparse.get(id) ?? -1;
  }
  const dense = new Int32Array(idCount);
  for (let i = ids.length - 1; i >= 0; i--) dense[ids[i]] = i + 1;
  return (id) => (id < idCount ? dense[id] - 1 : -1);
}

/**
 * The cheapest path between a point and a field's own ends: by a node, or within one edge. Neither if over the limit.
 */
interface Approach {
  cost: number;
  endpoint?: Endpoint;
  withinEdge?: WithinEdgePath;
}

/**
 * If a node has several states, its cheapest stands for it. A state's parent was closed before it, so following `next`
 * always ends.
 */
export class TreeField implements Field {
  readonly #core: MapCore;
  readonly #query: PathQuery;
  readonly #tree: ShortestPathTree;
  /** The node of each entry. */
  readonly #entryNodes: Int32Array;
  readonly #nodeCount: number;
  readonly #rootsOnEdges: RootsOnEdges | undefined;
  #entryOfNode: Lookup | undefined;
  #entryOfState: Lookup | undefined;
  #nodes: Int32Array | undefined;
  #costs: Float32Array | undefined;
  #lines: FieldLine[] | undefined;

  constructor(core: MapCore, query: PathQuery, tree: ShortestPathTree) {
    this.#core = core;
    this.#query = query;
    this.#tree = tree;
    this.#entryNodes = tree.nodes ?? tree.states;
    this.#nodeCount = core.places.nodeCount;
    this.#rootsOnEdges = RootsOnEdges.of(tree.roots, tree.reversed);
  }

  /** A copy with one value for each node, which is the user's to change. */
  #ofNodes<Values extends Int32Array | Float32Array>(values: Values): Values {
    if (!this.#tree.nodes) return values.slice() as Values;
    return values.filter((_, entry) => this.#entryAt(this.#entryNodes[entry]) === entry) as Values;
  }

  get nodes(): Int32Array {
    return (this.#nodes ??= this.#ofNodes(this.#entryNodes));
  }

  get costs(): Float32Array {
    const { costs, offset } = this.#tree;
    return (this.#costs ??= this.#ofNodes(offset === 0 ? costs : costs.map((cost) => cost + offset)));
  }

  #entryAt(node: number): number {
    return (this.#entryOfNode ??= lookupOf(this.#entryNodes, this.#nodeCount))(node);
  }

  #parentOf(entry: number): number {
    const { states, nodes, parents, stateCount } = this.#tree;
    if (parents[entry] < 0) return -1;
    return nodes
      ? (this.#entryOfState ??= lookupOf(states, stateCount))(parents[entry])
      : this.#entryAt(parents[entry]);
  }

  /** More precise than `costs` and `costAt`, which round it to float32. */
  #costOf(node: number): number {
    return (this.#tree.costs[this.#entryAt(node)] ?? Infinity) + this.#tree.offset;
  }

  #nextOf(node: number): number {
    const entry = this.#entryAt(node);
    if (entry < 0) return -1;
    return this.#tree.nodes ? (this.#entryNodes[this.#parentOf(entry)] ?? -1) : this.#tree.parents[entry];
  }

  #approach(at: Point): Approach {
    const { options } = this.#query;
    const { maxCost } = options;
    const endpoints = this.#core.places.endpointsOf([{ at, cost: 0 }], options, !this.#tree.reversed);
    const withinEdge = this.#rootsOnEdges?.cheapestPath(endpoints);
    let best: Approach = { cost: withinEdge?.cost ?? Infinity, withinEdge };
    for (const endpoint of endpoints) {
      let cost = this.#costOf(endpoint.node) + endpoint.cost;
      if (cost <= withRounding(maxCost, RELATIVE_ERROR) && !isSurelyWithin(cost, maxCost, RELATIVE_ERROR)) {
        cost = this.#routeTo(this.#entryAt(endpoint.node), endpoint.part).cost;
      }
      if (cost < best.cost) best = { cost, endpoint };
    }
    return best.cost <= withLeeway(maxCost) ? best : { cost: best.cost };
  }

  costAt(place: Place): number {
    const location = this.#core.places.locate(place, "place");
    if (typeof location === "number") return Math.fround(this.#costOf(location));
    const { cost, endpoint, withinEdge } = this.#approach(location);
    return (endpoint ?? withinEdge) ? cost : Infinity;
  }

  next(place: Place): number {
    const location = this.#core.places.locate(place, "place");
    if (typeof location === "number") return this.#nextOf(location);
    const { endpoint } = this.#approach(location);
    return !endpoint ? -1 : endpoint.part ? endpoint.node : this.#nextOf(endpoint.node);
  }

  get lines(): FieldLine[] {
    return (this.#lines ??= this.#core.linesOf({
      nodes: this.#ofNodes(this.#entryNodes),
      costAt: (node) => this.#costOf(node),
      next: (node) => this.#nextOf(node),
      roots: this.#tree.roots,
      reversed: this.#tree.reversed,
      options: this.#query.options,
    }));
  }

  #emptyRoute(status: Status): Route {
    const route = emptyRoute(status, this.#tree.states.length, PathMethod.Dijkstra, this.#core.geometry);
    if (status === "unreachable") route.reason = this.#tree.reason;
    return route;
  }

  /** Writes the step between an entry and its parent. */
  #writeStep(route: Route, step: number, entry: number): void {
    const { stepCosts, stepDistances, stepDurations, directedEdges } = this.#tree;
    const distance = stepDistances?.[entry] ?? route.geometry.lengthOfStep!(route.nodes[step], route.nodes[step + 1]);
    const cost = stepDistances ? stepCosts[entry] : distance * stepCosts[entry];
    if (directedEdges) route.edges[step] = edgeOf(directedEdges[entry]);
    const forward = !directedEdges || !isBackward(directedEdges[entry]);
    addStep(route, step, forward, cost, distance, stepDurations?.[entry] ?? cost);
  }

  #routeTo(end: number, part?: EdgePart): Route {
    const { directedEdges, reversed, sortedRoots, status } = this.#tree;
    if (end < 0) return this.#emptyRoute(status);
    const route = this.#emptyRoute("found");
    const entries: number[] = [];
    for (let entry = end; entry >= 0; entry = this.#parentOf(entry)) entries.push(entry);
    const root = endpointAt(sortedRoots, this.#entryNodes[entries.at(-1)!])!;
    route.cost = route.endCost = root.ownCost;
    route.distance = route.duration = 0;
    if (!reversed) entries.reverse();
    route.nodes = Int32Array.from(entries, (entry) => this.#entryNodes[entry]);
    if (directedEdges) route.edges = new Int32Array(entries.length - 1);
    route.stepCosts = new Float64Array((entries.length - 1) * STEP_SLOTS);
    for (let step = 0; step < entries.length - 1; step++)
      this.#writeStep(route, step, entries[reversed ? step : step + 1]);
    return reversed ? addParts(route, part, root.part) : addParts(route, root.part, part);
  }

  #routeToPoint(at: Point): Route {
    const { cost, endpoint, withinEdge } = this.#approach(at);
    if (endpoint) return this.#routeTo(this.#entryAt(endpoint.node), endpoint.part);
    if (withinEdge) return fillWithinEdge(this.#emptyRoute("found"), withinEdge);
    return this.#emptyRoute(cost < Infinity ? "over-cost" : this.#tree.status);
  }

  path(place: Place): Path {
    const at = this.#core.places.locate(place, "place");
    const query = { ...this.#query, [this.#tree.reversed ? "from" : "to"]: [{ at, cost: 0 }] };
    return new RoutePath(typeof at === "number" ? this.#routeTo(this.#entryAt(at)) : this.#routeToPoint(at), query);
  }
}
