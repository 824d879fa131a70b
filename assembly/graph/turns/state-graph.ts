// Writes out the states of a search under turn rules as a plain graph, with an edge for each turn. Those edges are in
// the order of the road that they lead into. Removed roads have none.
import { directedEdge, edgeOf, reversedIf } from "../../search/edges";
import { lesser, Values } from "../../search/values";
import { costOfEdge, GraphFilter } from "../filter";
import { EdgeFlag, Graph } from "../graph";
import { AT_REST } from "./tables";
import { arrivalAfter, arrivalOf, costOfDelay, delayOfTurn, edgeOfState, stateOf } from "./turns";

/** Until there is room for them, turns are only counted. */
@inline function addTurn(roads: Graph, into: Graph, from: i32, arrival: i32, directed: i32): void {
  const turn = into.edgeCount++;
  if (!into.from.exists) return;
  into.from[turn] = from;
  into.to[turn] = stateOf(roads, arrivalAfter(roads, arrival, directed));
  into.flags[turn] = <u8>EdgeFlag.OwnCost;
}

function addTurnsInto(roads: Graph, into: Graph, directed: i32): void {
  const node = roads.tailOf(directed);
  const adjacency = roads.adjacency(true);
  const table = roads.turns.tableOf(node);
  addTurn(roads, into, node, AT_REST, directed);
  for (let index = adjacency.first(node); index < adjacency.end(node); index++) {
    const last = reversedIf(adjacency.directedEdges[index], true);
    if (!roads.isRemoved(edgeOf(last))) addTurn(roads, into, stateOf(roads, last), last, directed);
  }
  for (let i = 0; table && i < table.prefixCount; i++)
    addTurn(roads, into, stateOf(roads, table.prefixes[i]), table.prefixes[i], directed);
}

/** Adds the turns into a range of roads, until there are more than `most`. `ends` gets the count after each road. */
export function listTurns(roads: Graph, into: Graph, ends: Values<i32>, most: i32, first: i32, end: i32): void {
  for (let edge = first; edge < end && into.edgeCount <= most; edge++) {
    if (!roads.isRemoved(edge)) {
      addTurnsInto(roads, into, directedEdge(edge, false));
      if (!roads.directed) addTurnsInto(roads, into, directedEdge(edge, true));
    }
    ends[edge] = into.edgeCount;
  }
}

@inline function delayAt(roads: Graph, states: Graph, turn: i32): f64 {
  return delayOfTurn(roads, arrivalOf(roads, states.from[turn]), edgeOfState(roads, states.to[turn]));
}

/** Gives a range of turns the cost and the length of their road, with their delay. */
export function weighTurns(filter: GraphFilter, states: Graph, first: i32, end: i32): void {
  const roads = filter.graph;
  for (let turn = first; turn < end; turn++) {
    const edge = edgeOf(edgeOfState(roads, states.to[turn]));
    const cost = costOfEdge(filter, edge) + costOfDelay(filter, delayAt(roads, states, turn));
    states.cost[turn] = cost < Infinity ? lesser(<f32>cost, f32.MAX_VALUE) : Infinity;
    states.length[turn] = roads.length[edge];
  }
}

export function measureTurns(filter: GraphFilter, states: Graph, isDuration: bool, into: Values<f32>): void {
  const roads = filter.graph;
  for (let turn = 0; turn < states.edgeCount; turn++) {
    const edge = edgeOf(edgeOfState(roads, states.to[turn]));
    into[turn] = isDuration ? <f32>(filter.durationOf(edge) + delayAt(roads, states, turn)) : roads.length[edge];
  }
}
