// How far two routes run on the same edges, in either direction.
import { IdLookup } from "../../search/id-lookup.js";
import { fractionsOf, type Route } from "../../search/route.js";
import { distanceOfStep } from "./legs.js";

const spanOf = (route: Route, step: number): number[] => fractionsOf(route, step).sort((a, b) => a - b);

/** A route that others are compared with. */
export class ChosenRoute {
  readonly route: Route;
  readonly #steps: IdLookup;

  constructor(route: Route, edgeCount: number) {
    this.route = route;
    this.#steps = new IdLookup(route.edges, edgeCount);
  }

  takes(edge: number): boolean {
    return this.#steps.indexOf(edge) >= 0;
  }

  /** The share of a step of another route that this one takes too, if either may take only a part of the edge. */
  #shareOfStep(other: Route, step: number): number {
    const { edges } = this.route;
    const [first, last] = spanOf(other, step);
    let shared = 0;
    // A route may start and end on one edge.
    for (const own of new Set([edges.indexOf(other.edges[step]), edges.lastIndexOf(other.edges[step])])) {
      const [ownFirst, ownLast] = spanOf(this.route, own);
      shared += Math.max(Math.min(last, ownLast) - Math.max(first, ownFirst), 0);
    }
    return shared > 0 ? shared / (last - first) : 0;
  }

  distanceSharedWith(other: Route): number {
    const { edges } = other;
    const [ownFirst, ownLast] = [this.route.edges[0], this.route.edges.at(-1)];
    let sum = 0;
    for (let step = 0; step < edges.length; step++) {
      const edge = edges[step];
      if (!this.takes(edge)) continue;
      const isWhole = step > 0 && step < edges.length - 1 && edge !== ownFirst && edge !== ownLast;
      sum += distanceOfStep(other.stepCosts!, step) * (isWhole ? 1 : this.#shareOfStep(other, step));
    }
    return Math.min(sum, this.route.distance);
  }

  isSameAs({ nodes, edges, start, end }: Route): boolean {
    const own = this.route;
    const hasSameEnds = nodes[0] === own.nodes[0] && start?.share === own.start?.share && end?.share === own.end?.share;
    return hasSameEnds && edges.length === own.edges.length && edges.every((edge, step) => edge === own.edges[step]);
  }
}
