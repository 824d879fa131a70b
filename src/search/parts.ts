// The parts of edges that a path takes between a snapped point and a node, or between two points on one edge.
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { Anchor } from "./core.js";
import { emptyRoute, type Route } from "./path.js";
import type { Point } from "./types.js";

/** A point inside an edge, with the figures of the whole edge under the query that put it there. */
export interface EdgeSpot {
  edge: number;
  /** From 0 at the edge's `from` end to 1. */
  along: number;
  point: Point;
  cost: number;
  distance: number;
  duration: number;
}

export interface EdgePart {
  spot: EdgeSpot;
  forward: boolean;
  /** How much of the edge is travelled. */
  share: number;
}

/** A way that stays within one edge. */
export interface Shortcut {
  cost: number;
  endCost: number;
  part: EdgePart;
  end: Point;
}

const hasPart = ({ part }: Anchor): boolean => part !== undefined;

/** The cheapest way from a source to a target that passes no node. */
export function shortcutBetween(sources: readonly Anchor[], targets: readonly Anchor[]): Shortcut | undefined {
  let best: Shortcut | undefined;
  if (!sources.some(hasPart)) return best;
  for (const { part: start, endCost: startCost } of sources) {
    for (const { part: end, endCost: ownCost } of start ? targets : []) {
      if (end?.spot.edge !== start!.spot.edge || end.forward !== start!.forward) continue;
      const { spot, forward } = start!;
      const share = forward ? end.spot.along - spot.along : spot.along - end.spot.along;
      const endCost = startCost + ownCost;
      const cost = endCost + share * spot.cost;
      if (share >= 0 && cost < (best?.cost ?? Infinity))
        best = { cost, endCost, part: { spot, forward, share }, end: end.spot.point };
    }
  }
  return best;
}

function addStep(route: Route, { spot, forward, share }: EdgePart, step: number): void {
  const [cost, distance, duration] = [spot.cost * share, spot.distance * share, spot.duration * share];
  route.edges[step] = spot.edge;
  route.figures!.set([Number(forward), cost, distance, duration], step * STEP_SLOTS);
  route.cost += cost;
  route.distance += distance;
  route.duration += duration;
}

/** Extends a route between two nodes by the parts of edges that lead to its first node and on from its last. */
export function addParts(route: Route, lead: EdgePart | undefined, tail: EdgePart | undefined): Route {
  if (!lead && !tail) return route;
  const { edges, figures } = route;
  const first = lead ? 1 : 0;
  const stepCount = first + edges.length + (tail ? 1 : 0);
  route.edges = new Int32Array(stepCount);
  route.edges.set(edges, first);
  route.figures = new Float64Array(stepCount * STEP_SLOTS);
  route.figures.set(figures ?? [], first * STEP_SLOTS);
  if (lead) addStep(route, lead, 0);
  if (tail) addStep(route, tail, stepCount - 1);
  route.lead = lead && { point: lead.spot.point, share: lead.share };
  route.tail = tail && { point: tail.spot.point, share: tail.share };
  return route;
}

export function routeOfShortcut({ endCost, part, end }: Shortcut, expanded: number, methods: number): Route {
  const route = { ...emptyRoute("found", expanded, methods), cost: endCost, endCost, distance: 0, duration: 0 };
  return { ...addParts(route, part, undefined), tail: { point: end, share: part.share } };
}
