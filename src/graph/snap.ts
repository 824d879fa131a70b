// Puts points on a graph's edges.
import * as kernel from "../kernel/generated/bindings.js";
import type { EdgePoint, Endpoint } from "../search/endpoints.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import type { Point } from "../search/types.js";
import { EdgeIndex } from "./edge-index.js";
import { EdgeGeometry } from "./geometry.js";
import type { GraphStore } from "./store.js";

/** Where a point has snapped to: a node, or the inside of an edge. */
export type Snap = number | EdgePoint;

export function edgePointOf(filter: kernel.GraphFilterStruct, edge: number, fraction: number, point: Point): EdgePoint {
  const [cost, duration] = [kernel.costOfEdge(filter, edge), kernel.durationOfEdge(filter, edge)];
  return { edge, fraction, point, cost, distance: filter.graph.length.view[edge], duration };
}

export class Snapper {
  readonly #store: GraphStore;
  #geometry: EdgeGeometry | undefined;
  #index: EdgeIndex | undefined;

  constructor(store: GraphStore) {
    this.#store = store;
  }

  get geometry(): EdgeGeometry {
    return (this.#geometry ??= new EdgeGeometry(this.#store.graph));
  }

  noteRemoval(): void {
    this.#index?.noteRemoval();
  }

  /** A slice of the work that `snap` would begin with. Returns true once none is left. */
  catchUp(): boolean {
    return (this.#index ??= new EdgeIndex(this.#store.graph)).catchUp();
  }

  /** All the nearest places on the edges that a query may use, in order of edge. */
  snap(point: Point, options: Options): Snap[] {
    const { geometry } = this;
    const { graph } = this.#store;
    const filter = this.#store.filter.set(options);
    const index = (this.#index ??= new EdgeIndex(graph));
    geometry.writePosition(index.target, point);
    return index.nearestEdges(filter, options.maxSnapDistance).map((edge): Snap => {
      const { fraction, point: found } = geometry.project(edge, index.target);
      if (fraction === 0 || fraction === 1) return (fraction === 0 ? graph.from : graph.to).view[edge];
      return edgePointOf(filter, edge, fraction, found);
    });
  }

  /** The nodes at which a path from or to a point leaves or joins the graph. */
  endpointsOf(point: Point, ownCost: number, options: Options, isTarget: boolean): Endpoint[] {
    const { graph, filter } = this.#store;
    return this.snap(point, options).flatMap((at): Endpoint[] => {
      if (typeof at === "number") return [{ node: at, cost: ownCost, ownCost }];
      return (graph.directed ? [true] : [true, false]).map((forward) => {
        const isAtFrom = forward === isTarget;
        const node = (isAtFrom ? graph.from : graph.to).view[at.edge];
        const share = isAtFrom ? at.fraction : 1 - at.fraction;
        // An endpoint at an avoided node still serves for a path within the edge.
        const cost = !isTarget && filter.avoidsNode(node) ? Infinity : ownCost + share * at.cost;
        return { node, cost, ownCost, part: { at, forward, share } };
      });
    });
  }

  /** The nearer end of the nearest open edge; `undefined` if there is none. */
  nodeNear(point: Point): number | undefined {
    const [snap] = this.snap(point, DEFAULT_OPTIONS);
    const { from, to } = this.#store.graph;
    return typeof snap === "object" ? (snap.fraction <= 0.5 ? from : to).view[snap.edge] : snap;
  }
}
