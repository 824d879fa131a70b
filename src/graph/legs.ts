// The ways to pass a stop on a graph: through a node, or along an edge in one direction.
import type { NarrowedQuery } from "../search/attempt.js";
import { directedEdge } from "../search/directed-edge.js";
import { withSnaps } from "../search/edge-parts.js";
import type { Endpoint } from "../search/endpoints.js";
import type { Places } from "../search/places.js";
import { fractionsOf, type Route, stepsOf } from "../search/route.js";
import type { LegFinder } from "../search/space.js";
import type { Step } from "../search/types.js";
import { areOnePoint } from "./coordinates.js";

/** A directed edge, or a node's id with its bits inverted. */
const wayOf = ({ node, part }: Endpoint): number => (part ? directedEdge(part.at.edge, !part.forward) : ~node);

/** Whether two endpoints of a stop are the same node, or the same point of one street. */
const shareAPlace = (a: Endpoint, b: Endpoint): boolean =>
  a.part && b.part ? areOnePoint(a.part.at.point, b.part.at.point) : wayOf(a) === wayOf(b);

/** A point may snap to several streets that are equally near. A route leaves it on the one by which it came. */
export function legFinderOf(places: Places): LegFinder {
  return (query, { way, isLast, mayTurn }, search, offer) => {
    const continues = (before: Endpoint, after: Endpoint): boolean =>
      mayTurn ? shareAPlace(before, after) : wayOf(before) === wayOf(after);
    const came = places
      .endpointsOf(way === undefined ? [] : query.from, query.options, false)
      .find((each) => wayOf(each) === way);
    const arrivals: Endpoint[] = [];
    for (const arrival of isLast ? [] : places.endpointsOf(query.to, query.options, true)) {
      if (!arrivals.some((known) => continues(known, arrival))) arrivals.push(arrival);
    }
    // A stop that is off the map gets a search too, which tells the reason.
    for (const arrival of arrivals.length > 0 ? arrivals : [undefined]) {
      const admits: NarrowedQuery["admits"] = (endpoint, isTarget) => {
        const wanted = isTarget ? arrival : came;
        return wanted === undefined || continues(wanted, endpoint);
      };
      const narrowed: NarrowedQuery = { ...query, admits };
      offer(arrival ? wayOf(arrival) : 0, search(narrowed), query);
    }
  };
}

/** An edge that is driven on through a stop becomes one step. */
export function joinEdges(whole: Route, legs: readonly Route[]): Step[] {
  const steps: Step[] = [];
  for (const leg of legs) {
    stepsOf(leg).forEach((step, i) => {
      const last = steps.at(-1);
      if (i > 0 || !leg.start || last?.edge !== step.edge || last.forward !== step.forward) steps.push(step);
      else for (const figure of ["cost", "distance", "duration"] as const) last[figure] += step[figure];
    });
  }
  whole.edges = Int32Array.from(steps, ({ edge }) => edge);
  const [first, last] = [legs[0], legs.at(-1)!];
  const stepCosts = Float64Array.from(steps.flatMap(({ forward }) => [Number(forward), 0, 0, 0]));
  const ends = { edges: whole.edges, stepCosts, start: first.start, end: last.end };
  const shareOf = (step: number): number => Math.abs(fractionsOf(ends, step).reduce((from, to) => to - from));
  whole.start = first.start && { ...first.start, share: shareOf(0) };
  whole.end = last.end && { ...last.end, share: shareOf(steps.length - 1) };
  whole.epoch = first.epoch;
  withSnaps(whole, first.snaps?.start, last.snaps?.end);
  return steps;
}
