// The edges and step costs of a path over a graph.
import { directedEdge, edgeOf, isBackward, reversedIf } from "../search/edges";
import { PathBuffer } from "../search/path";
import { TARGET } from "../search/state";
import { GraphFilter } from "./filter";
import { Adjacency } from "./graph";
import { GraphSearch } from "./search";

/** From a node with more arcs than this, it may be faster to look back from the neighbour. */
const HUB_DEGREE = 32;

@inline function scanArcs(filter: GraphFilter, adjacency: Adjacency, node: i32, neighbor: i32): i32 {
  let best = -1;
  let bestCost: f64 = Infinity;
  for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
    if (adjacency.arc(index).head != neighbor) continue;
    const cost = filter.costOfArc(adjacency, index);
    if (cost < bestCost) {
      best = index;
      bestCost = cost;
    }
  }
  return best;
}

function cheapestArcOfHub(filter: GraphFilter, adjacency: Adjacency, hub: i32, neighbor: i32): i32 {
  const back = filter.graph.adjacency(adjacency == filter.graph.outgoing);
  if (back.degree(neighbor) >= adjacency.degree(hub)) return scanArcs(filter, adjacency, hub, neighbor);
  return adjacency.indexOf(hub, reversedIf(back.directedEdges[scanArcs(filter, back, neighbor, hub)], true));
}

/** A state records only its parent node, so this finds the arc that was taken: the cheapest, and the first of equals. */
@inline export function cheapestArc(filter: GraphFilter, adjacency: Adjacency, node: i32, neighbor: i32): i32 {
  if (adjacency.degree(node) > HUB_DEGREE) return cheapestArcOfHub(filter, adjacency, node, neighbor);
  return scanArcs(filter, adjacency, node, neighbor);
}

/** Writes the directed edges between a path's nodes. */
export function findEdges(filter: GraphFilter, path: PathBuffer): void {
  const adjacency = filter.graph.outgoing;
  const nodes = path.nodes;
  const edges = path.edges;
  for (let step = 0; step < path.length - 1; step++)
    edges[step] = cheapestArc(filter, adjacency, nodes[step], nodes[step + 1]);
  // In a loop without branches, the cache misses overlap.
  for (let step = 0; step < path.length - 1; step++) edges[step] = adjacency.directedEdges[edges[step]];
}

/** Turns a path's directed edges into edges, and writes their step costs. */
export function writeEdgeCosts(filter: GraphFilter, path: PathBuffer): void {
  const graph = filter.graph;
  const edges = path.edges;
  const count = path.length - 1;
  for (let index = 0; index < count; index++) {
    const directed = edges[index];
    const edge = edgeOf(directed);
    edges[index] = edge;
    path
      .step(index)
      .set(!isBackward(directed), filter.costOf(edge, graph.cost[edge]), graph.length[edge], filter.durationOf(edge));
  }
  path.sumSteps();
}

/** A cycle in a cheapest path costs less than rounding, so it has a step that cheap. */
function mayHaveCycle(path: PathBuffer, bestCost: f64): bool {
  const rounding = bestCost * <f64>path.length * 1.2e-7;
  let count = 0;
  for (let index = 0; index < path.length - 1; index++) count += <i32>(path.step(index).cost <= rounding);
  return count > 0;
}

/**
 * Cuts the cycles out of a path that was put together from pieces, and has step costs. It may use up the main frontier.
 */
export function removeCycles(search: GraphSearch): void {
  const path = search.path;
  if (!mayHaveCycle(path, search.bestCost)) return;
  const side = search.main;
  const nodes = path.nodes;
  // Each node's `parentId` notes its last index in the path.
  side.clear();
  for (let i = 0; i < path.length; i++) {
    side.mark(nodes[i], TARGET);
    side.state(nodes[i]).parentId = i;
  }
  let length = 0;
  for (let i = side.state(nodes[0]).parentId; ; i = side.state(nodes[i + 1]).parentId) {
    nodes[length] = nodes[i];
    if (i == path.length - 1) break;
    path.edges[length++] = directedEdge(path.edges[i], path.step(i).forward == 0);
  }
  path.length = length + 1;
  writeEdgeCosts(search.filter, path);
}
