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
  const byEdges = store.directedEdgesOf(node, true).map((directed) => directed ^ 1);
  return byEdges.concat(store.turns.prefixesAt(node)).filter(isOpen);
}

/** A source is one state. A target is each state of its node, with the turn into its part of an edge. */
export function statesOf(
  store: GraphStore,
  endpoint: Endpoint,
  filter: GraphFilterStruct,
  isTarget: boolean,
): Endpoint[] {
  const { graph } = store;
  const { node, cost, part } = endpoint;
  const directed = part && directedEdge(part.at.edge, !part.forward);
  if (!isTarget) return [directed === undefined ? endpoint : { ...endpoint, state: kernel.stateOf(graph, directed) }];
  const endpoints: Endpoint[] = [{ ...endpoint, state: node }];
  for (const arrival of arrivalsAt(store, node, filter)) {
    const delay = directed === undefined ? 0 : kernel.delayOfTurn(graph, arrival, directed);
    const turn = { delay, cost: kernel.costOfDelay(filter, delay) };
    const state = kernel.stateOf(graph, arrival);
    if (delay < Infinity)
      endpoints.push({ ...endpoint, state, cost: cost + turn.cost, part: part && { ...part, turn } });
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
