// The ways to pass a stop under turn rules. A way is twice the state in which the traveller goes on, plus 1 inside an
// edge.
import * as kernel from "../../kernel/generated/bindings.js";
import type { GraphStruct } from "../../kernel/generated/bindings.js";
import type { NarrowedQuery } from "../../search/attempt.js";
import { directedEdge } from "../../search/directed-edge.js";
import { type EdgePart, type Endpoint, idOf } from "../../search/endpoints.js";
import type { Places } from "../../search/places.js";
import type { Options } from "../../search/query.js";
import { isForward, type Route } from "../../search/route.js";
import type { LegFinder } from "../../search/space.js";
import type { GraphStore } from "../store.js";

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

/** Whether some targets are all the states of one node, at which only a U-turn has a delay. */
const arePlainNode = ({ turns }: GraphStruct, targets: readonly Endpoint[]): boolean =>
  targets.length > 0 &&
  targets.every(({ node, part }) => !part && node === targets[0].node && !turns.starts.view[node]);

/**
 * Offers the arrivals at such a node that matter: the cheapest, and those that may go back the way it came for less.
 * `search` finds the cheapest leg that ends in none of some states. A leg of no steps ends in the state `staying`.
 */
function offerPlainArrivals(
  store: GraphStore,
  options: Options,
  staying: number,
  search: (excluded: readonly number[], maxCost: number) => Route,
  offer: (state: number, route: Route) => void,
): void {
  const { graph } = store;
  const margin = kernel.costOfDelay(store.filter.set(options), store.turns.uTurnCost);
  const [states, origins] = [[] as number[], new Set<number>()];
  for (let maxCost = Infinity; origins.size < 2;) {
    const route = search(states, maxCost);
    const step = route.edges.length - 1;
    const last = step < 0 ? undefined : directedEdge(route.edges[step], !isForward(route.stepCosts!, step));
    const state = last === undefined ? staying : kernel.stateOf(graph, last);
    offer(state, route);
    if (route.status !== "found" || margin === 0 || state < graph.nodeCount) return;
    states.push(state);
    origins.add(graph.directed ? store.headOf(kernel.edgeOfState(graph, state) ^ 1) : state);
    maxCost = Math.min(maxCost, route.cost + margin);
  }
}

export function turnLegFinderOf(store: GraphStore, places: Places): LegFinder {
  const { graph } = store;
  return (query, { way, isLast }, search, offer) => {
    const starts = places.endpointsOf(query.from, query.options, false);
    // A leg that passes no node ends in the way in which it began.
    const unchanged = way === undefined ? starts.map((start) => 2 * idOf(start) + (start.part ? 1 : 0)) : [way];
    const targets = isLast ? [] : places.endpointsOf(query.to, query.options, true);
    const searchFor = (admits: (target: Endpoint) => boolean, more: Partial<NarrowedQuery>): Route =>
      search({
        ...query,
        admits: (endpoint, isTarget) =>
          isTarget ? admits(endpoint) : way === undefined || goesOnFrom(graph, way, endpoint),
        rootState: way === undefined ? undefined : way >>> 1,
        ...more,
      } as NarrowedQuery);

    if (arePlainNode(graph, targets)) {
      return offerPlainArrivals(
        store,
        query.options,
        way === undefined ? targets[0].node : way >>> 1,
        (excluded, maxCost) =>
          searchFor((target) => !excluded.includes(idOf(target)), { options: { ...query.options, maxCost } }),
        (state, route) => offer(2 * state, route, query),
      );
    }
    const moving = targets.filter(
      (target) => target.part ?? (target.state !== target.node || unchanged.includes(2 * target.node)),
    );
    const arrivals = new Set(moving.map((target) => wayAfter(graph, target)));
    // A stop that cannot be reached gets a search too, which tells the reason.
    for (const arrival of arrivals.size > 0 ? arrivals : [undefined]) {
      const passesNode = arrival !== undefined && !unchanged.includes(arrival);
      const route = searchFor((target) => arrival === undefined || wayAfter(graph, target) === arrival, { passesNode });
      offer(arrival ?? 0, route, query);
    }
  };
}
