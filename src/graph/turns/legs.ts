// The ways to pass a stop under turn rules. A way is twice the state in which the traveller goes on, plus 1 inside an
// edge.
import * as kernel from "../../kernel/generated/bindings.js";
import type { GraphStruct } from "../../kernel/generated/bindings.js";
import type { NarrowedQuery } from "../../search/attempt.js";
import { directedEdge } from "../../search/directed-edge.js";
import { type EdgePart, type Endpoint, idOf } from "../../search/endpoints.js";
import type { Places } from "../../search/places.js";
import type { LegFinder } from "../../search/space.js";

const edgeOfPart = ({ at, forward }: EdgePart): number => directedEdge(at.edge, !forward);

function wayAfter(graph: GraphStruct, target: Endpoint): number {
  if (!target.part) return 2 * idOf(target);
  const arrival = kernel.arrivalAfter(graph, kernel.arrivalOf(graph, idOf(target)), edgeOfPart(target.part));
  return 2 * kernel.stateOf(graph, arrival) + 1;
}

/** Whether one who has passed a stop in some way goes on from a source. */
function goesOnFrom(graph: GraphStruct, way: number, { node, part }: Endpoint): boolean {
  if (!part) return way % 2 === 0 && kernel.nodeOfState(graph, way / 2) === node;
  return way % 2 === 1 && kernel.edgeOfState(graph, way >>> 1) === edgeOfPart(part);
}

export function turnLegFinderOf(graph: GraphStruct, places: Places): LegFinder {
  return (query, { way, isLast }, search, offer) => {
    const starts = places.endpointsOf(query.from, query.options, false);
    // A leg that passes no node ends in the way in which it began.
    const unchanged = way === undefined ? starts.map((start) => 2 * idOf(start) + (start.part ? 1 : 0)) : [way];
    const targets = isLast ? [] : places.endpointsOf(query.to, query.options, true);
    const moving = targets.filter(
      (target) => target.part ?? (target.state !== target.node || unchanged.includes(2 * target.node)),
    );
    const arrivals = new Set(moving.map((target) => wayAfter(graph, target)));
    // A stop that cannot be reached gets a search too, which tells the reason.
    for (const arrival of arrivals.size > 0 ? arrivals : [undefined]) {
      const narrowed: NarrowedQuery = {
        ...query,
        admits: (endpoint, isTarget) =>
          isTarget
            ? arrival === undefined || wayAfter(graph, endpoint) === arrival
            : way === undefined || goesOnFrom(graph, way, endpoint),
        rootState: way === undefined ? undefined : way >>> 1,
        passesNode: arrival !== undefined && !unchanged.includes(arrival),
      };
      offer(arrival ?? 0, search(narrowed), query);
    }
  };
}
