// The ways to pass a stop on a graph: through a node, or along an edge in one direction.
import type { GraphStruct } from "../kernel/generated/bindings.js";
import type { NarrowedQuery } from "../search/attempt.js";
import { directedEdge, edgeOf } from "../search/directed-edge.js";
import { withSnaps } from "../search/edge-parts.js";
import type { Endpoint } from "../search/endpoints.js";
import type { Places } from "../search/places.js";
import { fractionsOf, type Route, stepsOf } from "../search/route.js";
import type { LegFinder } from "../search/space.js";
import type { Step } from "../search/types.js";

/** A directed edge, or a node's id with its bits inverted. */
const wayOf = ({ node, part }: Endpoint): number => (part ? directedEdge(part.at.edge, !part.forward) : ~node);

/** Whether two ways are through the same node, or along edges between the same two nodes. */
function shareAStreet({ from, to }: GraphStruct, a: number, b: number): boolean {
  if (a < 0 || b < 0) return a === b;
  const [[tail, head], other] = [a, b].map((way) => [from.view[edgeOf(way)], to.view[edgeOf(way)]]);
  return (tail === other[0] && head === other[1]) || (tail === other[1] && head === other[0]);
}

/** A point may snap to several streets that are equally near. A route leaves it on the one by which it came. */
export function legFinderOf(graph: GraphStruct, places: Places): LegFinder {
  return (query, { way, isLast, mayTurn }, search, offer) => {
    const continues = (before: number, after: number): boolean =>
      mayTurn ? shareAStreet(graph, before, after) : before === after;
    const arrivals: (number | undefined)[] = [];
    for (const arrival of isLast ? [] : places.endpointsOf(query.to, query.options, true).map(wayOf)) {
      if (!arrivals.some((known) => continues(known!, arrival))) arrivals.push(arrival);
    }
    // A stop that is off the map gets a search too, which tells the reason.
    if (arrivals.length === 0) arrivals.push(undefined);
    for (const arrival of arrivals) {
      const admits: NarrowedQuery["admits"] = (endpoint, isTarget) => {
        const wanted = isTarget ? arrival : way;
        return wanted === undefined || continues(wanted, wayOf(endpoint));
      };
      const narrowed: NarrowedQuery = { ...query, admits };
      offer(arrival ?? 0, search(narrowed), query);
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
