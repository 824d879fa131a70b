// The edges and figures of a path over a graph.
import { Search, Space } from "../search/search";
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

/** The cheapest way from a node to a neighbour; the first of equals. If `reversed`, the cheapest way back from it. */
@inline export function cheapestWay(search: Search, node: i32, neighbor: i32, reversed: bool): i32 {
  const adjacency = search.graph.adjacency(reversed);
  let best = -1, bestCost: f64 = Infinity;
  for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
    if (adjacency.arc(index).head != neighbor) continue;
    const cost = edgeCost(search, adjacency.ways[index] >> 1, adjacency.arc(index).cost);
    if (cost < bestCost) {
      best = adjacency.ways[index];
      bestCost = cost;
    }
  }
  return best ^ <i32>reversed;
}

/** Writes one step of the trail: a way that is open. */
@inline export function measureWay(search: Search, step: i32, way: i32): void {
  const graph = search.graph, edge = way >> 1;
  const length = <f64>graph.length[edge];
  const plain = search.space == Space.PlainGraph;
  const duration = plain ? length / <f64>graph.speedOf(edge) : search.rules.profile.durationOf(graph, edge);
  search.trail.edges[step] = edge;
  search.trail.setStep(step, !(way & 1), edgeCost(search, edge, graph.cost[edge]), length, duration);
}

/** Finds the edges between the trail's nodes, and their figures. */
export function measureGraphTrail(search: Search): void {
  const trail = search.trail;
  trail.resetSums();
  for (let step = 0; step < trail.length - 1; step++) {
    measureWay(search, step, cheapestWay(search, trail.states[step], trail.states[step + 1], false));
  }
}
