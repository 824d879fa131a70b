import { FIELD_FACTS, type FieldFacts } from "../records/field-facts.js";
import type { NodeCore } from "./core.js";
import { fillWithinEdge, RootsOnEdges, type WithinEdgePath } from "./edge-parts.js";
import type { Endpoint } from "./endpoints.js";
import { IndexedTree } from "./indexed-tree.js";
import { isSurelyWithin, withLeeway, withRounding } from "./max-cost.js";
import { RoutePath } from "./path.js";
import type { End, PathQuery } from "./query.js";
import { endsOf, type Root } from "./roots.js";
import type { Route } from "./route.js";
import type { ShortestPathTree } from "./tree.js";
import type { Field, FieldLine, Path, Place, Point } from "./types.js";

/** The share by which a tree's costs may be off. */
const RELATIVE_ERROR = 2 ** -23;

/**
 * The cheapest path between a point and a field's own ends: by a node, or within one edge. Neither if over the limit.
 */
interface Approach {
  cost: number;
  endpoint?: Endpoint;
  withinEdge?: WithinEdgePath;
}

/** A tree as users see it. */
export class TreeField implements Field {
  readonly #core: NodeCore;
  readonly #query: PathQuery;
  readonly #tree: ShortestPathTree;
  readonly #indexed: IndexedTree;
  readonly #rootsOnEdges: RootsOnEdges | undefined;
  #nodes: Int32Array | undefined;
  #costs: Float32Array | undefined;
  #lines: FieldLine[] | undefined;
  #ends: End[] | undefined;

  constructor(core: NodeCore, query: PathQuery, tree: ShortestPathTree) {
    this.#core = core;
    this.#query = query;
    this.#tree = tree;
    this.#indexed = new IndexedTree(tree, core.places.nodeCount, core.geometry);
    this.#rootsOnEdges = RootsOnEdges.of(tree.roots, tree.reversed);
  }

  /** `undefined` for anything that is no field. */
  static indexedTreeOf(field: unknown): IndexedTree | undefined {
    return typeof field === "object" && field !== null && #indexed in field ? field.#indexed : undefined;
  }

  static treeOf(field: unknown): ShortestPathTree | undefined {
    return TreeField.indexedTreeOf(field)?.tree;
  }

  /** A copy with one value for each node, which is the user's to change. */
  #ofNodes<Values extends Int32Array | Float32Array>(values: Values): Values {
    if (!this.#tree.nodes) return values.slice() as Values;
    return values.filter((_, entry) => this.#indexed.entryAt(this.#indexed.entryNodes[entry]) === entry) as Values;
  }

  get nodes(): Int32Array {
    return (this.#nodes ??= this.#ofNodes(this.#indexed.entryNodes));
  }

  get costs(): Float32Array {
    const { costs, offset } = this.#tree;
    return (this.#costs ??= this.#ofNodes(offset === 0 ? costs : costs.map((cost) => cost + offset)));
  }

  /** An endpoint of the map as it is now, with the id that its state had in the tree; -1 if it had none. */
  #restated(endpoint: Endpoint): Endpoint {
    const [{ state }, then, now] = [endpoint, this.#tree.layout, this.#core.places.layout];
    if (state === undefined || !then || !now) return endpoint;
    const [shift, end] =
      state < now.firstEdge
        ? [0, then.firstEdge]
        : state < now.firstPrefix
          ? [now.firstEdge - then.firstEdge, then.firstPrefix]
          : [now.firstPrefix - then.firstPrefix, this.#tree.stateCount];
    return { ...endpoint, state: state - shift < end ? state - shift : -1 };
  }

  #approach(at: Point): Approach {
    const { options } = this.#query;
    const { maxCost } = options;
    const { roots, epoch, reversed } = this.#tree;
    const endpoints = this.#core.places.endpointsOf(
      [{ at, cost: 0 }],
      options,
      !reversed,
      (this.#ends ??= endsOf(roots, epoch)),
    );
    const withinEdge = this.#rootsOnEdges?.cheapestPath(endpoints);
    let best: Approach = { cost: withinEdge?.cost ?? Infinity, withinEdge };
    for (const endpoint of endpoints.map((each) => this.#restated(each))) {
      let cost = this.#indexed.costOf(endpoint.node, endpoint) + endpoint.cost;
      if (cost <= withRounding(maxCost, RELATIVE_ERROR) && !isSurelyWithin(cost, maxCost, RELATIVE_ERROR)) {
        cost = this.#indexed.routeTo(endpoint.node, endpoint).cost;
      }
      if (cost < best.cost) best = { cost, endpoint };
    }
    return best.cost <= withLeeway(maxCost) ? best : { cost: best.cost };
  }

  costAt(place: Place): number {
    const location = this.#core.places.locate(place, "place");
    if (typeof location === "number") return Math.fround(this.#indexed.costOf(location));
    const { cost, endpoint, withinEdge } = this.#approach(location);
    return (endpoint ?? withinEdge) ? cost : Infinity;
  }

  next(place: Place): number {
    const location = this.#core.places.locate(place, "place");
    if (typeof location === "number") return this.#indexed.nextOf(location);
    const { endpoint } = this.#approach(location);
    return !endpoint ? -1 : endpoint.part ? endpoint.node : this.#indexed.nextOf(endpoint.node);
  }

  sourceAt(place: Place): number {
    const location = this.#core.places.locate(place, "place");
    if (typeof location === "number") return this.#indexed.endAt(location);
    const { endpoint, withinEdge } = this.#approach(location);
    return endpoint
      ? this.#indexed.endAt(endpoint.node, endpoint)
      : ((withinEdge?.root as Root | undefined)?.end ?? -1);
  }

  get lines(): FieldLine[] {
    return (this.#lines ??= this.#core.linesOf({
      nodes: this.#ofNodes(this.#indexed.entryNodes),
      costAt: (node) => this.#indexed.costOf(node),
      costOfEndpoint: (endpoint) => this.#indexed.costOf(endpoint.node, this.#restated(endpoint)),
      next: (node) => this.#indexed.nextOf(node),
      roots: this.#tree.roots,
      reversed: this.#tree.reversed,
      options: this.#query.options,
    }));
  }

  [FIELD_FACTS](): FieldFacts {
    const { geometry, surface } = this.#core;
    const { roots, status, costs, offset } = this.#tree;
    return {
      surface: geometry.pointOf(0) && surface,
      ends: roots.flatMap(({ node, part, ownCost }) => {
        const point = part ? part.at.point : this.#indexed.reaches(node) && geometry.pointOf(node);
        return point ? { point, cost: ownCost } : [];
      }),
      maxCost: this.#query.options.maxCost,
      stoppedAt: status === "over-budget" ? (costs.at(-1) ?? 0) + offset : undefined,
    };
  }

  #routeToPoint(at: Point): Route {
    const { cost, endpoint, withinEdge } = this.#approach(at);
    if (endpoint) return this.#indexed.routeTo(endpoint.node, endpoint);
    if (withinEdge) return fillWithinEdge(this.#indexed.emptyRoute("found"), withinEdge);
    return this.#indexed.emptyRoute(cost < Infinity ? "over-cost" : this.#tree.status);
  }

  path(place: Place): Path {
    const at = this.#core.places.locate(place, "place");
    const query = { ...this.#query, [this.#tree.reversed ? "from" : "to"]: [{ at, cost: 0 }] };
    return new RoutePath(typeof at === "number" ? this.#indexed.routeTo(at) : this.#routeToPoint(at), query);
  }
}
