// The edges and figures of a path over a graph.
import { Search, Space } from "../search/search";
import { Adjacency } from "./graph";
import { avoidsEdge } from "./spaces";

/** What an edge costs under the search's rules. */
export function edgeCost(search: Search, edge: i32, arcCost: f32): f64 {
  if (search.space == Space.PlainGraph) return <f64>arcCost;
  return avoidsEdge(search.rules, edge) ? Infinity : search.rules.profile.costOf(search.graph, edge, arcCost);
}

/** What an edge costs now under the search's rules; Infinity if it is closed to them. */
export function costOfEdge(search: Search, edge: i32): f64 {
  return edgeCost(search, edge, search.graph.arcCostOf(edge));
}

@inline export function durationOfEdge(search: Search, edge: i32): f64 {
  const graph = search.graph;
  return search.space == Space.PlainGraph
    ? <f64>graph.length[edge] / <f64>graph.speedOf(edge)
    : search.rules.profile.durationOf(graph, edge);
}

/** The cheapest arc from a node to a neighbour; the first of equals. */
@inline export function cheapestArc(search: Search, adjacency: Adjacency, node: i32, neighbor: i32): i32 {
  let best = -1;
  let bestCost: f64 = Infinity;
  for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
    const arc = adjacency.arc(index);
    if (arc.head != neighbor) continue;
    const cost =
      search.space == Space.PlainGraph ? <f64>arc.cost : edgeCost(search, adjacency.ways[index] >> 1, arc.cost);
    if (cost < bestCost) {
      best = index;
      bestCost = cost;
    }
  }
  return best;
}

/** Turns the ways in `trail.edges` into edges, and writes their figures. */
export function measureWays(search: Search): void {
  const graph = search.graph;
  const trail = search.trail;
  trail.resetSums();
  for (let step = 0; step < trail.length - 1; step++) {
    const way = trail.edges[step];
    const edge = way >> 1;
    const cost = search.space == Space.PlainGraph ? <f64>graph.cost[edge] : edgeCost(search, edge, graph.cost[edge]);
    trail.edges[step] = edge;
    trail.setStep(step, !(way & 1), cost, <f64>graph.length[edge], durationOfEdge(search, edge));
  }
}

/** Finds the edges between the trail's nodes, and their figures. */
export function measureGraphTrail(search: Search): void {
  const trail = search.trail;
  const adjacency = search.graph.outgoing;
  const nodes = trail.states;
  const ways = trail.edges;
  for (let step = 0; step < trail.length - 1; step++)
    ways[step] = cheapestArc(search, adjacency, nodes[step], nodes[step + 1]);
  for (let step = 0; step < trail.length - 1; step++) ways[step] = adjacency.ways[ways[step]];
  measureWays(search);
}
