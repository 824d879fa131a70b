// Puts points on a graph's edges.
import * as kernel from "../kernel/generated/bindings.js";
import type { EdgePoint, Endpoint } from "../search/endpoints.js";
import { DEFAULT_OPTIONS, type Location, type Options, type Spot } from "../search/query.js";
import type { Point, Snap } from "../search/types.js";
import { EdgeIndex } from "./edge-index.js";
import { EdgeGeometry } from "./geometry.js";
import type { GraphStore } from "./store.js";
import { type StrongComponents, StrongComponentsCache } from "./strong-components.js";

/** Without a `maxSnapDistance`, a large component is near if it is at most this much farther than the nearest edge. */
const [NEAR, NEAR_IN_METRES] = [1000, 5000];

/**
 * The small components that some places lie in, with those places. An edge between two components is a small one of its
 * own, whose number is below `NOT_SMALL`.
 */
export type Islands = ReadonlyMap<number, readonly Snap[]>;

/** The places at the other side of a path. */
export interface OtherEnd {
  islands(): Islands;
  isSource: boolean;
}

const NOT_SMALL = -1;

const islandOf = (component: number, strong: StrongComponents): number =>
  strong.isLarge(component) ? NOT_SMALL : component;

export function edgePointOf(filter: kernel.GraphFilterStruct, edge: number, fraction: number, point: Point): EdgePoint {
  const [cost, duration] = [kernel.costOfEdge(filter, edge), kernel.durationOfEdge(filter, edge)];
  return { edge, fraction, point, cost, distance: filter.graph.length.view[edge], duration };
}

export class Snapper {
  readonly strong: StrongComponentsCache;
  readonly #store: GraphStore;
  #geometry: EdgeGeometry | undefined;
  #index: EdgeIndex | undefined;

  constructor(store: GraphStore) {
    this.#store = store;
    this.strong = new StrongComponentsCache(store);
  }

  get geometry(): EdgeGeometry {
    return (this.#geometry ??= new EdgeGeometry(this.#store));
  }

  noteRemoval(): void {
    this.#index?.noteRemoval();
  }

  isConnected({ snap = this.#store.snap }: Options): boolean {
    return snap === "connected";
  }

  /** A slice of the work that `snap` would begin with. Returns true once none is left. */
  catchUp(options = DEFAULT_OPTIONS): boolean {
    const { graph } = this.#store;
    if (!graph.positions.exists) return true;
    if (!(this.#index ??= new EdgeIndex(graph)).catchUp()) return false;
    return !this.isConnected(options) || this.strong.of(options.profile).catchUp();
  }

  /** The node that a snap lies on; -1 inside an edge. */
  nodeOf({ edge, fraction }: Snap): number {
    const { from, to } = this.#store.graph;
    return fraction === 0 ? from.view[edge] : fraction === 1 ? to.view[edge] : -1;
  }

  #search(point: Point, options: Options, distance: number, among?: StrongComponents): Snap[] {
    const { geometry } = this;
    const filter = this.#store.filter.set(options);
    const index = (this.#index ??= new EdgeIndex(this.#store.graph));
    geometry.writePosition(index.target, point);
    return index.nearestEdges(filter, distance, among).map((edge) => geometry.project(edge, index.target));
  }

  /** All the nearest places on the edges that a query may use, in order of edge, whatever they are connected to. */
  nearest(spot: Spot, options: Options): Snap[] {
    if (!spot.onEdge) return this.#search(spot, options, options.maxSnapDistance);
    const { edge, fraction } = this.#store.nodes.splits.follow(spot.onEdge, spot.onEdge.epoch);
    const snap = { edge, fraction, point: { x: spot.x, y: spot.y }, distance: 0 };
    return this.nodeOf(snap) >= 0 || kernel.costOfEdge(this.#store.filter.set(options), edge) < Infinity ? [snap] : [];
  }

  #islandOf(snap: Snap, strong: StrongComponents): number {
    const node = this.nodeOf(snap);
    const component = node >= 0 ? strong.componentOfNode(node) : strong.componentOfEdge(snap.edge);
    return component < 0 ? NOT_SMALL - 1 - snap.edge : islandOf(component, strong);
  }

  islandsOf(locations: readonly Location[], options: Options): Islands {
    const strong = this.strong.of(options.profile).refresh();
    const islands = new Map<number, Snap[]>();
    for (const at of locations) {
      if (typeof at === "number") islands.set(islandOf(strong.componentOfNode(at), strong), []);
      for (const snap of typeof at === "number" ? [] : this.nearest(at, options)) {
        const island = this.#islandOf(snap, strong);
        if (!islands.get(island)?.push(snap)) islands.set(island, [snap]);
      }
    }
    islands.delete(NOT_SMALL);
    return islands;
  }

  /** As `nearest`, but under `"connected"` a point leaves a small component unless the other end lies there too. */
  snap(spot: Spot, options: Options, other?: OtherEnd): Snap[] {
    const snaps = this.nearest(spot, options);
    if (snaps.length === 0 || spot.onEdge || !this.isConnected(options)) return snaps;
    const strong = this.strong.of(options.profile).refresh();
    const mayStay = (snap: Snap): boolean => {
      const island = this.#islandOf(snap, strong);
      if (island >= NOT_SMALL) return island === NOT_SMALL || (other?.islands().has(island) ?? false);
      // On a one-way edge that nothing leads back to, the source must come first.
      const isInOrder = ({ fraction }: Snap): boolean => (fraction - snap.fraction) * (other!.isSource ? -1 : 1) >= 0;
      return other?.islands().get(island)?.some(isInOrder) ?? false;
    };
    if (snaps.some(mayStay)) return snaps;
    const near = this.#store.graph.geographic ? NEAR_IN_METRES : NEAR;
    const reach = options.maxSnapDistance < Infinity ? options.maxSnapDistance : snaps[0].distance + near;
    const connected = this.#search(spot, options, reach, strong);
    return connected.length > 0 ? connected : snaps;
  }

  /** The nodes at which a path from or to a snapped point leaves or joins the graph. */
  endpointsOf(found: Snap, ownCost: number, options: Options, isTarget: boolean): Endpoint[] {
    const { graph, filter } = this.#store;
    const snap = graph.positions.exists ? found : undefined;
    if (this.nodeOf(found) >= 0) return [{ node: this.nodeOf(found), cost: ownCost, ownCost, snap }];
    const at = edgePointOf(filter.set(options), found.edge, found.fraction, found.point);
    const endpointOf = (forward: boolean): Endpoint => {
      const isAtFrom = forward === isTarget;
      const node = (isAtFrom ? graph.from : graph.to).view[at.edge];
      const share = isAtFrom ? at.fraction : 1 - at.fraction;
      // An endpoint at an avoided node still serves for a path within the edge.
      const cost = !isTarget && filter.avoidsNode(node) ? Infinity : ownCost + share * at.cost;
      return { node, cost, ownCost, part: { at, forward, share }, snap };
    };
    return graph.directed ? [endpointOf(true)] : [endpointOf(true), endpointOf(false)];
  }

  /** The nearer end of the spot's own edge, or of the nearest open one; `undefined` if there is none. */
  nodeNear(spot: Spot): number | undefined {
    const { onEdge } = spot;
    const at = onEdge
      ? this.#store.nodes.splits.follow(onEdge, onEdge.epoch)
      : this.nearest(spot, DEFAULT_OPTIONS).at(0);
    const { from, to } = this.#store.graph;
    return at && (at.fraction <= 0.5 ? from : to).view[at.edge];
  }
}
