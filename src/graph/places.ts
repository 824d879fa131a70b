import { checkObject, checkWhole, isBelow } from "../base/checks.js";
import { invalid, show, WayfareError } from "../base/errors.js";
import { arcCostOf, stateOf } from "../kernel/generated/bindings.js";
import { directedEdge, edgeOf } from "../search/directed-edge.js";
import type { Endpoint, StateLayout } from "../search/endpoints.js";
import { checkLive } from "../search/lifetime.js";
import type { Places } from "../search/places.js";
import { checkLocations, type End, type Location, type Options, type PlaceList, type Spot } from "../search/query.js";
import type { EdgePlace, Point } from "../search/types.js";
import { checkServes } from "./filter.js";
import { checkCoordinate } from "./coordinates.js";
import type { Islands, Snapper } from "./snap.js";
import type { GraphStore } from "./store.js";
import { layoutOf, statesOf } from "./turns/states.js";

function checkFraction(fraction: unknown, where: string): number {
  if (typeof fraction === "number" && fraction >= 0 && fraction <= 1) return fraction + 0;
  throw invalid(where, "a number from 0 to 1", fraction);
}

/** A place on a graph is a node's id, its key, a fraction of an edge, or a point that snaps to an edge. */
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

  get epoch(): number {
    return this.#store.nodes.splits.epoch;
  }

  get layout(): StateLayout | undefined {
    return this.#store.turns.exist ? layoutOf(this.#store.graph) : undefined;
  }

  #checkEdgePlace(place: EdgePlace, where: string, givenAt = Infinity, known?: Point): Spot {
    const { edgeCount, graph, nodes } = this.#store;
    const checked = {
      edge: checkWhole(place.edge, 0, edgeCount - 1, `The edge of ${where}`),
      fraction: checkFraction(place.fraction, `The fraction of ${where}`),
    };
    const { edge, fraction } = nodes.splits.follow(checked, givenAt);
    const { geometry } = this.#snapper;
    const inside = (): Point =>
      !graph.positions.exists
        ? { x: 0, y: 0 }
        : known
          ? this.checkPoint(known, where)
          : geometry.pointAlong(edge, fraction);
    return { ...(geometry.nodePointAt(edge, fraction) ?? inside()), onEdge: { edge, fraction, epoch: this.epoch } };
  }

  #checkSpot(place: unknown, where: string): Spot {
    if (typeof place !== "object" || place === null)
      throw invalid(where, "a node id, a key, { x, y } or { edge, fraction }", place);
    checkLive(this.#store.arena);
    const { onEdge } = place as Spot;
    if (onEdge?.epoch !== undefined) {
      const spot = this.#checkEdgePlace(onEdge, where, onEdge.epoch, place as Spot);
      if (onEdge.hasArrived) spot.onEdge!.hasArrived = true;
      return spot;
    }
    // A user's point may have any other fields.
    if (!("x" in place) && ("edge" in place || "fraction" in place)) return this.#checkEdgePlace(place as never, where);
    return this.checkPoint(place, where);
  }

  checkPoint(place: unknown, where: string): Point {
    const { positions, geographic } = this.#store.graph;
    if (!positions.exists) throw invalid(where, "a node id or a key, as this graph has no coordinates", place);
    const { x, y } = checkObject(place as Point, where);
    return { x: checkCoordinate(x, "x", geographic, where), y: checkCoordinate(y, "y", geographic, where) };
  }

  plainNodeOf(place: unknown): number {
    return isBelow(place, this.nodeCount) ? place | 0 : -1;
  }

  locate(place: unknown, where: string): Location {
    if (typeof place === "number") return checkWhole(place, 0, this.nodeCount - 1, where);
    if (typeof place !== "string") return this.#checkSpot(place, where);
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
    const [nodes, edges] = [[] as number[], [...options.avoidEdges]];
    for (const at of avoid) {
      if (typeof at === "number") nodes.push(at);
      else {
        for (const snap of this.#snapper.nearest(at, options)) {
          const node = this.#snapper.nodeOf(snap);
          if (node < 0) edges.push(snap.edge);
          else nodes.push(node);
        }
      }
    }
    return { ...options, avoid: nodes, avoidEdges: edges.sort((a, b) => a - b) };
  }

  nodeAt(location: Location): number {
    const node = typeof location === "number" ? location : this.#snapper.nodeNear(location);
    if (node === undefined) throw new WayfareError("invalid-input", "The point has no open edge to snap to");
    return node;
  }

  #arrivalAt({ edge, fraction }: EdgePlace, cost: number): Endpoint {
    const store = this.#store;
    const directed = directedEdge(edge, fraction === 0 && !store.graph.directed);
    const state = store.turns.refresh() ? stateOf(store.graph, directed) : undefined;
    return { node: store.headOf(directed), state, cost, ownCost: cost };
  }

  endpointsOf(ends: readonly End[], options: Options, areTargets: boolean, others: readonly End[] = []): Endpoint[] {
    const snapper = this.#snapper;
    const endpoints: Endpoint[] = [];
    let islands: Islands | undefined;
    const other = {
      islands: (): Islands =>
        (islands ??= snapper.islandsOf(
          others.map(({ at }) => at),
          options,
        )),
      isSource: areTargets,
    };
    for (const { at, cost } of ends) {
      if (typeof at === "number") endpoints.push({ node: at, cost, ownCost: cost });
      else if (at.onEdge?.hasArrived && !areTargets) endpoints.push(this.#arrivalAt(at.onEdge, cost));
      else {
        for (const snap of snapper.snap(at, options, other))
          endpoints.push(...snapper.endpointsOf(snap, cost, options, areTargets));
      }
    }
    const store = this.#store;
    if (!store.turns.refresh()) return endpoints;
    const states: Endpoint[] = [];
    for (const endpoint of endpoints)
      for (const state of statesOf(store, endpoint, store.filter.set(options), areTargets)) states.push(state);
    return states;
  }

  islandsOf(location: Location, options: Options): Islands | undefined {
    return this.#snapper.isConnected(options) ? this.#snapper.islandsOf([location], options) : undefined;
  }

  neighborsOf(node: number): number[] {
    const store = this.#store;
    const open = store.directedEdgesOf(node).filter((directed) => arcCostOf(store.graph, edgeOf(directed)) < Infinity);
    return open.map((directed) => store.headOf(directed));
  }
}
