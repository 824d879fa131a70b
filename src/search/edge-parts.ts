// The parts of edges that a path takes between a point and a node, or between two points on one edge.
import { countLeading } from "../base/sorted.js";
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { privateArray } from "./copies.js";
import { directedEdge } from "./directed-edge.js";
import type { EdgePart, EdgePoint, Endpoint } from "./endpoints.js";
import { addStep, type EndOnEdge, type Route } from "./route.js";
import type { Snap } from "./types.js";

/** A path that stays within one edge, and so passes no node. */
export interface WithinEdgePath {
  cost: number;
  /** The part of that which its ends bring themselves. */
  endCost: number;
  part: EdgePart;
  end: EdgePoint;
  startSnap?: Snap;
  endSnap?: Snap;
  /** Set by `RootsOnEdges`. */
  root?: Endpoint;
}

const FEW_ROOTS = 8;

type Snapped = Endpoint & { part: EdgePart };

export const isSnapped = (endpoint: Endpoint): endpoint is Snapped => endpoint.part !== undefined;
const keyOf = ({ at, forward }: EdgePart): number => directedEdge(at.edge, !forward);

/** `undefined` if the end lies behind the start. */
export function pathWithinEdge(start: EdgePart, end: EdgePart, endCost: number): WithinEdgePath | undefined {
  const { at, forward } = start;
  const share = forward ? end.at.fraction - at.fraction : at.fraction - end.at.fraction;
  if (share < 0) return undefined;
  return { cost: endCost + share * at.cost, endCost, part: { at, forward, share }, end: end.at };
}

/** The roots of a search that lie inside edges. They are sources, or if `reversed` targets. */
export class RootsOnEdges {
  readonly #reversed: boolean;
  /** For each directed edge, its roots in the order of the search. Each is cheaper than going on from those before. */
  readonly #rootsOfEdge = new Map<number, Snapped[]>();

  /** `undefined` if there are none. */
  static of(roots: readonly Endpoint[], reversed: boolean): RootsOnEdges | undefined {
    return roots.some(isSnapped) ? new RootsOnEdges(roots.filter(isSnapped), reversed) : undefined;
  }

  /** The cheapest path within one edge from a source to a target. Most queries have few of both, on different edges. */
  static cheapestPathBetween(sources: readonly Endpoint[], targets: readonly Endpoint[]): WithinEdgePath | undefined {
    const sharesEdge = ({ part }: Endpoint): boolean =>
      !!part && sources.some((source) => source.part?.at.edge === part.at.edge);
    const mayShare = targets.some(sources.length > FEW_ROOTS ? isSnapped : sharesEdge);
    return mayShare ? RootsOnEdges.of(sources, false)?.cheapestPath(targets) : undefined;
  }

  private constructor(roots: Snapped[], reversed: boolean) {
    this.#reversed = reversed;
    for (const root of roots.sort((a, b) => this.#progressOf(a) - this.#progressOf(b))) {
      const kept = this.#rootsOfEdge.get(keyOf(root.part));
      if (!kept) this.#rootsOfEdge.set(keyOf(root.part), [root]);
      else if (root.ownCost < this.#pathBetween(kept.at(-1)!, root, 0)!.cost) kept.push(root);
    }
  }

  #progressOf({ part }: Snapped): number {
    return part.forward === this.#reversed ? -part.at.fraction : part.at.fraction;
  }

  #pathBetween(root: Snapped, leaf: Snapped, leafCost: number): WithinEdgePath | undefined {
    const [start, end] = this.#reversed ? [leaf, root] : [root, leaf];
    const path = pathWithinEdge(start.part, end.part, root.ownCost + leafCost);
    return path && Object.assign(path, { startSnap: start.snap, endSnap: end.snap });
  }

  /** The cheapest path within one edge between a root and one of some other endpoints. */
  cheapestPath(leaves: readonly Endpoint[]): WithinEdgePath | undefined {
    let best: WithinEdgePath | undefined;
    for (const leaf of leaves) {
      if (!isSnapped(leaf)) continue;
      const roots = this.#rootsOfEdge.get(keyOf(leaf.part));
      const root = roots?.[countLeading(roots, (other) => this.#progressOf(other) <= this.#progressOf(leaf)) - 1];
      const path = root && this.#pathBetween(root, leaf, leaf.ownCost);
      if (path && path.cost < (best?.cost ?? Infinity)) best = { ...path, root };
    }
    return best;
  }
}

function addPart(route: Route, { at, forward, share, turn }: EdgePart, step: number): void {
  route.edges[step] = at.edge;
  addStep(
    route,
    step,
    forward,
    at.cost * share + (turn?.cost ?? 0),
    at.distance * share,
    at.duration * share + (turn?.delay ?? 0),
  );
}

const endAt = ({ point, fraction }: EdgePoint, share: number): EndOnEdge => ({ point, fraction, share });

export function withSnaps(route: Route, start: Snap | undefined, end: Snap | undefined): Route {
  if (start ?? end) route.snaps = { start, end };
  return route;
}

/** Extends a route between two nodes by the parts of edges that lead to its first node and on from its last. */
export function addParts(route: Route, start: EdgePart | undefined, end: EdgePart | undefined): Route {
  if (!start && !end) return route;
  const { edges, stepCosts } = route;
  const first = start ? 1 : 0;
  const stepCount = first + edges.length + (end ? 1 : 0);
  route.edges = privateArray(Int32Array, stepCount);
  route.edges.set(edges, first);
  route.stepCosts = privateArray(Float64Array, stepCount * STEP_SLOTS);
  route.stepCosts.set(stepCosts ?? [], first * STEP_SLOTS);
  if (start) addPart(route, start, 0);
  if (end) addPart(route, end, stepCount - 1);
  route.start = start && endAt(start.at, start.share);
  route.end = end && endAt(end.at, end.share);
  return route;
}

/** Makes an empty route take a path within one edge. */
export function fillWithinEdge(route: Route, { endCost, part, end, startSnap, endSnap }: WithinEdgePath): Route {
  route.cost = route.endCost = endCost;
  route.distance = route.duration = 0;
  addParts(route, part, undefined).end = endAt(end, part.share);
  return withSnaps(route, startSnap, endSnap);
}
