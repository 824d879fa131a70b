// Puts points on a graph's edges.
import * as kernel from "../kernel/generated/bindings.js";
import type { Anchor } from "../search/core.js";
import type { EdgeSpot } from "../search/parts.js";
import { DEFAULT_OPTIONS, type End, type Options } from "../search/question.js";
import type { Point } from "../search/types.js";
import type { GraphCore } from "./core.js";
import { EdgeIndex } from "./edge-index.js";
import { spanOf, Surface, type Vector } from "./surface.js";

/** Where a point has snapped to: a node, or the inside of an edge. */
export type Snap = number | EdgeSpot;

export class Snapper {
  readonly surface: Surface;
  readonly #core: GraphCore;
  readonly #index = new EdgeIndex((edge) => this.surface.boxOf(...this.#endsOf(edge)));

  constructor(core: GraphCore) {
    this.#core = core;
    this.surface = new Surface(core.graph);
  }

  #endsOf(edge: number): [Vector, Vector] {
    const { from, to } = this.#core.graph;
    return [this.surface.positionOf(from.view[edge]), this.surface.positionOf(to.view[edge])];
  }

  /** All the nearest places on the edges that a query may use, in order of edge. */
  snap(point: Point, options: Options): Snap[] {
    const { surface } = this;
    const { graph, edgeCount, searcher } = this.#core;
    const search = searcher.adopt(options);
    const isOpen = (edge: number): boolean => kernel.costOfEdge(search, edge) < Infinity;
    const target = surface.positionAt(point);
    const [x, y] = surface.flatten(target);
    const gapTo = (edge: number): number => spanOf(surface.nearestOn(...this.#endsOf(edge), target), target);
    const widen = (gap: number): number => gap * (1 + 1e-12) + surface.toleranceAt(target);

    this.#index.cover(edgeCount);
    const reach = widen(kernel.spanOfDistance(graph, options.maxSnapDistance));
    const candidates = this.#index.near(x, y, reach, 1, isOpen);
    if (candidates.length === 0) return [];
    const edges = this.#index.near(x, y, widen(Math.min(reach, ...candidates.map(gapTo))), Infinity, isOpen);
    const gaps = edges.map(gapTo);
    const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
    if (least > reach) return [];

    const nearest = edges.filter((_, i) => gaps[i] <= widen(least)).sort((a, b) => a - b);
    return nearest.map((edge): Snap => {
      const [a, b] = this.#endsOf(edge);
      const position = surface.nearestOn(a, b, target);
      if (spanOf(position, a) <= surface.toleranceAt(a)) return graph.from.view[edge];
      if (spanOf(position, b) <= surface.toleranceAt(b)) return graph.to.view[edge];
      return {
        edge,
        along: surface.shareAt(a, b, position),
        point: surface.pointAt(position),
        cost: kernel.costOfEdge(search, edge),
        distance: graph.length.view[edge],
        duration: kernel.durationOfEdge(search, edge),
      };
    });
  }

  /** The nodes at which a path from or to a point leaves or joins the graph. */
  anchorsOf({ at, cost: endCost }: End, options: Options, isTarget: boolean): Anchor[] {
    const { from, to, directed } = this.#core.graph;
    const snaps = this.snap(at as Point, options);
    const avoided = isTarget ? [] : options.avoid;
    return snaps.flatMap((spot): Anchor[] => {
      if (typeof spot === "number") return [{ node: spot, cost: endCost, endCost }];
      return (directed ? [true] : [true, false]).map((forward) => {
        const atFrom = forward === isTarget;
        const node = (atFrom ? from : to).view[spot.edge];
        const share = atFrom ? spot.along : 1 - spot.along;
        // Such an anchor still serves for a way within the edge.
        const cost = avoided.includes(node) ? Infinity : endCost + share * spot.cost;
        return { node, cost, endCost, part: { spot, forward, share } };
      });
    });
  }

  /** The nearer end of the nearest open edge; `undefined` if there is none. */
  nodeNear(point: Point): number | undefined {
    const [snap] = this.snap(point, DEFAULT_OPTIONS);
    const { from, to } = this.#core.graph;
    return typeof snap === "object" ? (snap.along <= 0.5 ? from : to).view[snap.edge] : snap;
  }
}
