// Places and routes in terms of the states of a search under turn rules. The kernel's `turns.ts` has their layout. The
// graph's turns must have been refreshed.
import * as kernel from "../../kernel/generated/bindings.js";
import type { GraphFilterStruct, GraphStruct } from "../../kernel/generated/bindings.js";
import { directedEdge, edgeOf } from "../../search/directed-edge.js";
import type { Endpoint, StateLayout } from "../../search/endpoints.js";
import type { GraphStore } from "../store.js";

export function layoutOf({ nodeCount, edgeCount, directed }: GraphStruct): StateLayout {
  return { firstEdge: nodeCount, firstPrefix: nodeCount + (directed ? edgeCount : 2 * edgeCount) };
}

/** With a record for each node. */
export const stateCountOf = (graph: GraphStruct): number =>
  layoutOf(graph).firstPrefix + graph.turns.prefixCount + graph.nodeCount;

/** The ways in which a traveller can come to a node. */
export function arrivalsAt(store: GraphStore, node: number, filter: GraphFilterStruct): number[] {
  const { lastEdges } = store.graph.turns;
  const isOpen = (arrival: number): boolean =>
    kernel.costOfEdge(filter, edgeOf(arrival < 0 ? lastEdges.view[~arrival] : arrival)) < Infinity;
  const arrivals: number[] = [];
  for (const directed of store.directedEdgesOf(node, true)) if (isOpen(directed ^ 1)) arrivals.push(directed ^ 1);
  for (const prefix of store.turns.prefixesAt(node)) if (isOpen(prefix)) arrivals.push(prefix);
  return arrivals;
}

/** A source is one state. A target is each state of its node, with the turn into its part of an edge. */
export function statesOf(
  store: GraphStore,
  endpoint: Endpoint,
  filter: GraphFilterStruct,
  isTarget: boolean,
): Endpoint[] {
  const { graph } = store;
  // Spreading `endpoint` would take a tenth of a prepared query.
  const { node, cost, ownCost, part, snap } = endpoint;
  const directed = part ? directedEdge(part.at.edge, !part.forward) : -1;
  if (!isTarget) return [part ? { node, cost, ownCost, part, snap, state: kernel.stateOf(graph, directed) } : endpoint];
  const endpoints: Endpoint[] = [{ node, cost, ownCost, part, snap, state: node }];
  for (const arrival of arrivalsAt(store, node, filter)) {
    const delay = part ? kernel.delayOfTurn(graph, arrival, directed) : 0;
    if (delay === Infinity) continue;
    const turn = { delay, cost: kernel.costOfDelay(filter, delay) };
    const turned = part && { at: part.at, forward: part.forward, share: part.share, turn };
    endpoints.push({
      node,
      cost: cost + turn.cost,
      ownCost,
      part: turned,
      snap,
      state: kernel.stateOf(graph, arrival),
    });
  }
  return endpoints;
}

/** Follows a traveller along edges that join. */
export class Traveller {
  arrival: number = kernel.AT_REST;
  readonly #graph: GraphStruct;

  constructor(graph: GraphStruct) {
    this.#graph = graph;
  }

  /** Goes on by a directed edge, and returns the delay of the turn into it. */
  take(directed: number): number {
    const delay = kernel.delayOfTurn(this.#graph, this.arrival, directed);
    this.arrival = kernel.arrivalAfter(this.#graph, this.arrival, directed);
    return delay;
  }
}
