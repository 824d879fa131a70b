// What a turn costs, and the states of a search under turn rules. A state is an arrival. Those at rest come first, so
// that their ids are their nodes'. Then come the edges, then the prefixes.
import { edgeOf } from "../../search/edges";
import { GraphFilter } from "../filter";
import { Graph } from "../graph";
import { AT_REST, TurnTable } from "./tables";

/** On a directed graph, no edge is taken backward. */
@inline export function shiftOf(graph: Graph): i32 {
  return <i32>graph.directed;
}

@inline export function firstPrefixState(graph: Graph): i32 {
  return graph.nodeCount + ((graph.edgeCount << 1) >> shiftOf(graph));
}

/** For an arrival that is not at rest. */
@inline export function stateOf(graph: Graph, arrival: i32): i32 {
  return arrival < 0 ? firstPrefixState(graph) + ~arrival : graph.nodeCount + (arrival >> shiftOf(graph));
}

@inline export function arrivalOf(graph: Graph, state: i32): i32 {
  if (state < graph.nodeCount) return AT_REST;
  const prefix = state - firstPrefixState(graph);
  return prefix < 0 ? (state - graph.nodeCount) << shiftOf(graph) : ~prefix;
}

/** The directed edge by which a state that is not at rest was entered. */
@inline export function edgeOfState(graph: Graph, state: i32): i32 {
  return graph.turns.edgeOf(arrivalOf(graph, state));
}

export function nodeOfState(graph: Graph, state: i32): i32 {
  return state < graph.nodeCount ? state : graph.headOf(edgeOfState(graph, state));
}

/** Whether two one-way edges between the same nodes run along one line, the second back along the first. */
function areTwins(graph: Graph, first: i32, second: i32): bool {
  const count = graph.bendCountOf(first);
  if (count != graph.bendCountOf(second)) return false;
  for (let i = 0; i < count; i++) {
    if (graph.bendOf(first, i).squaredDistanceTo(graph.bendOf(second, count - 1 - i)) > 0) return false;
  }
  return first != second && (count > 0 || graph.from[first] != graph.to[first]);
}

/** `goesBack` says whether `next` ends where `last` began. */
@inline export function isUTurnIf(graph: Graph, goesBack: bool, last: i32, next: i32): bool {
  return goesBack && (graph.directed ? areTwins(graph, edgeOf(last), edgeOf(next)) : next == (last ^ 1));
}

export function isUTurn(graph: Graph, last: i32, next: i32): bool {
  return isUTurnIf(graph, graph.headOf(next) == graph.tailOf(last), last, next);
}

/** The delay at a junction with a table. `usual` holds unless the turn has one of its own. */
export function delayIn(graph: Graph, table: TurnTable, arrival: i32, next: i32, usual: f32): f64 {
  const own = table.find(graph.turns.edgeOf(arrival), next);
  const added = arrival < 0 ? table.find(arrival, next) : null;
  return <f64>((own && own.delay >= 0 ? own.delay : usual) + (added ? added.delay : 0));
}

export function arrivalIn(graph: Graph, table: TurnTable, arrival: i32, next: i32): i32 {
  let entry = table.find(arrival, next);
  if (!entry && arrival < 0) entry = table.find(graph.turns.edgeOf(arrival), next);
  return entry ? entry.next : next;
}

/** The delay of going on by a directed edge. */
export function delayOfTurn(graph: Graph, arrival: i32, next: i32): f64 {
  if (arrival == AT_REST) return 0;
  const usual = isUTurn(graph, graph.turns.edgeOf(arrival), next) ? graph.turns.uTurnCost : 0;
  const table = graph.turns.tableOf(graph.tailOf(next));
  return table ? delayIn(graph, table, arrival, next, usual) : <f64>usual;
}

/** Whether a rule of its own forbids a turn between two directed edges. */
export function isBanned(graph: Graph, last: i32, next: i32): bool {
  const table = graph.turns.tableOf(graph.tailOf(next));
  return table ? delayIn(graph, table, last, next, 0) == Infinity : false;
}

/** The arrival at that edge's other end. */
export function arrivalAfter(graph: Graph, arrival: i32, next: i32): i32 {
  const table = arrival != AT_REST ? graph.turns.tableOf(graph.tailOf(next)) : null;
  return table ? arrivalIn(graph, table, arrival, next) : next;
}

/** A ban holds whatever the weights. */
@inline export function costOfDelay(filter: GraphFilter, delay: f64): f64 {
  return filter.isActive && delay < Infinity ? delay * (filter.costWeight + filter.durationWeight) : delay;
}
