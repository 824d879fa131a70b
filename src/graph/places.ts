import { checkWhole, isBelow } from "../base/checks.js";
import { invalid, show, WayfareError } from "../base/errors.js";
import { arcCostOf } from "../kernel/generated/bindings.js";
import { edgeOf } from "../search/directed-edge.js";
import type { Endpoint } from "../search/endpoints.js";
import { checkLive } from "../search/lifetime.js";
import type { Places } from "../search/places.js";
import { checkLocations, type End, type Location, type Options, type PlaceList } from "../search/query.js";
import type { Point } from "../search/types.js";
import { checkServes } from "./filter.js";
import { checkCoordinate } from "./node-table.js";
import type { Snapper } from "./snap.js";
import type { GraphStore } from "./store.js";

/** A place on a graph is a node's id, its key, or a point that snaps to an edge. */
export class GraphPlaces implements Places {
  readonly #store: GraphStore;
  readonly #snapper: Snapper;

  constructor(store: GraphStore, snapper: Snapper) {
    this.#store = store;
    this.#snapper = snapper;
  }

  get nodeCount(): number {
    return this.#store.nodeCount;
  }

  #checkPoint(place: unknown, where: string): Point {
    if (typeof place !== "object" || place === null) throw invalid(where, "a node id, a key or { x, y }", place);
    checkLive(this.#store.arena);
    const { positions, geographic } = this.#store.graph;
    if (!positions.exists) throw invalid(where, "a node id or a key, as this graph has no coordinates", place);
    const { x, y } = place as Point;
    return { x: checkCoordinate(x, "x", geographic, where), y: checkCoordinate(y, "y", geographic, where) };
  }

  plainNodeOf(place: unknown): number {
    return isBelow(place, this.nodeCount) ? place | 0 : -1;
  }

  locate(place: unknown, where: string): Location {
    if (typeof place === "number") return checkWhole(place, 0, this.nodeCount - 1, where);
    if (typeof place !== "string") return this.#checkPoint(place, where);
    const node = this.#store.nodes.keys.nodeOf(place);
    if (node === undefined)
      throw new WayfareError("invalid-input", `${where} is ${show(place)}, which is no node's key`);
    return node;
  }

  /** A point to avoid stands for the node or the edges that it snaps to now. */
  adapt(options: Options, places: PlaceList): Options {
    const avoid = places.length > 0 ? checkLocations(this, places, "avoid") : [];
    const { columns, edgeCount, graph } = this.#store;
    checkServes(options, columns, edgeCount, graph.positions.exists);
    if (avoid.length === 0) return options;
    const snaps = avoid.flatMap((at) => (typeof at === "number" ? at : this.#snapper.snap(at, options)));
    const edges = snaps.flatMap((snap) => (typeof snap === "number" ? [] : snap.edge)).concat(options.avoidEdges);
    return {
      ...options,
      avoid: snaps.filter((snap) => typeof snap === "number"),
      avoidEdges: edges.sort((a, b) => a - b),
    };
  }

  nodeAt(location: Location): number {
    const node = typeof location === "number" ? location : this.#snapper.nodeNear(location);
    if (node === undefined) throw new WayfareError("invalid-input", "The point has no open edge to snap to");
    return node;
  }

  endpointsOf(ends: readonly End[], options: Options, areTargets: boolean): Endpoint[] {
    const endpoints: Endpoint[] = [];
    for (const { at, cost } of ends) {
      if (typeof at === "number") endpoints.push({ node: at, cost, ownCost: cost });
      else for (const endpoint of this.#snapper.endpointsOf(at, cost, options, areTargets)) endpoints.push(endpoint);
    }
    return endpoints;
  }

  neighborsOf(node: number): number[] {
    const store = this.#store;
    const open = store.directedEdgesOf(node).filter((directed) => arcCostOf(store.graph, edgeOf(directed)) < Infinity);
    return open.map((directed) => store.headOf(directed));
  }
}
