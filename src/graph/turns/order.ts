// Orders the states of a graph with turn rules for a hierarchy, by the order of their streets.
import { asShare, type Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { type Arena, KernelArray } from "../../kernel/memory.js";
import { copyInSlices, inSlices } from "../../kernel/slices.js";
import { edgeOf } from "../../search/directed-edge.js";
import { findOrder } from "../hierarchy/order.js";
import { indexTopology } from "../hierarchy/topology.js";
import type { GraphStore } from "../store.js";
import { mostTurnsOf } from "./state-graph.js";
import { layoutOf } from "./states.js";

/** The states at rest come first, as no turn leads into them. The others follow by a counting sort. */
function* sortStates({ graph, nodeCount }: GraphStore, streets: Int32Array, streetOrder: Int32Array): Work<Int32Array> {
  const order = new Int32Array(layoutOf(graph).firstPrefix + graph.turns.prefixCount);
  const nextRank = new Int32Array(streets.length);
  const streetOf = (state: number): number => streets[edgeOf(kernel.edgeOfState(graph, state))];
  const forEach = (count: number, visit: (index: number) => unknown): Work =>
    inSlices(count, (first, end) => {
      for (let index = first; index < end; index++) visit(index);
    });
  yield* forEach(order.length, (state) => state < nodeCount || nextRank[streetOf(state)]++);
  let rank = nodeCount;
  yield* forEach(streets.length, (i) => {
    const count = nextRank[streetOrder[i]];
    nextRank[streetOrder[i]] = rank;
    rank += count;
  });
  yield* forEach(order.length, (state) => (order[state < nodeCount ? state : nextRank[streetOf(state)]++] = state));
  return order;
}

/** `undefined` if there are no small separators. No node, edge or sequence may come or go meanwhile. */
export function* orderStates(arena: Arena, roads: GraphStore): Work<Int32Array | undefined> {
  const { graph, edgeCount } = roads;
  const topology = new kernel.TopologyStruct(arena);
  const streets = new KernelArray(arena, Int32Array).resize(edgeCount);
  const most = mostTurnsOf(roads);
  const join = (): Work =>
    inSlices(edgeCount, (first, end) => kernel.joinStreets(graph, streets, topology, most, first, end));
  topology.nodeCount = edgeCount;
  topology.isGeographic = graph.geographic;
  if (graph.positions.exists) topology.positions.resize(3 * edgeCount);
  yield* inSlices(edgeCount, (first, end) => kernel.findStreets(graph, streets, topology, first, end));
  yield* join();
  if (topology.edgeCount > most) return undefined;
  for (const ends of [topology.tails, topology.heads]) ends.resize(topology.edgeCount);
  topology.edgeCount = 0;
  yield* join();
  yield* indexTopology(topology);
  const streetOrder = yield* asShare(findOrder(topology), 0, 0.95);
  return streetOrder && (yield* sortStates(roads, yield* copyInSlices(streets, edgeCount), streetOrder));
}
