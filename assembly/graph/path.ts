// The edges and step costs of a path over a graph.
import { directedEdge, edgeOf, isBackward, reversedIf } from "../search/edges";
import { Frontier } from "../search/frontier";
import { PathBuffer, Stage } from "../search/path";
import { TARGET } from "../search/state";
import { lesser } from "../search/values";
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

/**
 * A state records only its parent node, so this finds the arc that was taken: the cheapest, and the first of equals.
 */
@inline export function cheapestArc(filter: GraphFilter, adjacency: Adjacency, node: i32, neighbor: i32): i32 {
  if (adjacency.degree(node) > HUB_DEGREE) return cheapestArcOfHub(filter, adjacency, node, neighbor);
  return scanArcs(filter, adjacency, node, neighbor);
}

/** Writes the directed edges between a path's nodes. */
export function findEdges(filter: GraphFilter, path: PathBuffer): bool {
  if (path.stage > Stage.Edges) return true;
  const adjacency = filter.graph.outgoing;
  const nodes = path.nodes;
  const edges = path.edges;
  const first = path.doneCount;
  const end = path.sliceEnd(path.length - 1);
  for (let step = first; step < end; step++) edges[step] = cheapestArc(filter, adjacency, nodes[step], nodes[step + 1]);
  // In a loop without branches, the cache misses overlap.
  for (let step = first; step < end; step++) edges[step] = adjacency.directedEdges[edges[step]];
  return path.endSlice(Stage.Edges, end, path.length - 1);
}

/** Turns a path's directed edges into edges, and writes their step costs. */
export function writeStepCosts(filter: GraphFilter, path: PathBuffer, stage: Stage): bool {
  if (path.stage > stage) return true;
  const graph = filter.graph;
  const edges = path.edges;
  const first = path.doneCount;
  const end = path.sliceEnd(path.length - 1);
  let least = first ? path.leastStepCost : Infinity;
  for (let index = first; index < end; index++) {
    const directed = edges[index];
    const edge = edgeOf(directed);
    const cost = filter.costOf(edge, graph.cost[edge]);
    edges[index] = edge;
    path.step(index).set(!isBackward(directed), cost, graph.length[edge], filter.durationOf(edge));
    least = lesser(cost, least);
  }
  path.leastStepCost = least;
  path.sumSteps(first, end);
  return path.endSlice(stage, end, path.length - 1);
}

/** A cycle in a cheapest path costs less than rounding, so it has a step that cheap. */
@inline export function mayHaveCycle(search: GraphSearch): bool {
  return search.path.leastStepCost <= search.bestCost * <f64>search.path.length * 1.2e-7;
}

/** Notes each node's last index in the path, as its `parentId`. */
function noteLastVisits(side: Frontier, path: PathBuffer): bool {
  if (path.stage > Stage.LastVisits) return true;
  const end = path.sliceEnd(path.length);
  for (let index = path.doneCount; index < end; index++) {
    side.mark(path.nodes[index], TARGET);
    side.state(path.nodes[index]).parentId = index;
  }
  path.keptCount = 0;
  return path.endSlice(Stage.LastVisits, end, path.length);
}

/** Leaves each node as the path does on its last visit. The edges become directed ones again. */
function keepLastVisits(side: Frontier, path: PathBuffer): bool {
  if (path.stage > Stage.Cycles) return true;
  const nodes = path.nodes;
  const end = path.sliceEnd(path.length);
  let kept = path.keptCount;
  let index = path.doneCount;
  for (; index < end; index++, kept++) {
    index = side.state(nodes[index]).parentId;
    nodes[kept] = nodes[index];
    if (index < path.length - 1) path.edges[kept] = directedEdge(path.edges[index], path.step(index).forward == 0);
  }
  path.keptCount = kept;
  if (!path.endSlice(Stage.Cycles, index, path.length)) return false;
  path.length = kept;
  return true;
}

/** Whether a path has just got its step costs, and they show that it has no cycle. */
@inline export function lacksCycles(search: GraphSearch): bool {
  return search.path.stage == Stage.LastVisits && !mayHaveCycle(search);
}

/** Leaves a path without cycles, and its step costs to be written again. It spoils the parents in the main frontier. */
export function dropCycles(search: GraphSearch): bool {
  return noteLastVisits(search.main, search.path) && keepLastVisits(search.main, search.path);
}

/** Cuts the cycles out of a path that was put together from pieces, and has step costs. */
export function cutCycles(search: GraphSearch): bool {
  return (
    lacksCycles(search) || (dropCycles(search) && writeStepCosts(search.filter, search.path, Stage.FinalStepCosts))
  );
}

/** `writeStepCosts` without a pause. */
export function writeEdgeCosts(filter: GraphFilter, path: PathBuffer): void {
  path.runAtOnce(Stage.StepCosts);
  writeStepCosts(filter, path, Stage.StepCosts);
}

/** `cutCycles` without a pause, after `writeEdgeCosts`, for a search that has not used its main frontier. */
export function removeCycles(search: GraphSearch): void {
  if (mayHaveCycle(search)) search.main.clear();
  cutCycles(search);
}
