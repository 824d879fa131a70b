// `closest` for goals that are points: the nearest point of any edge that a finished search has reached.
import { edgeOf, isBackward } from "../search/edges";
import { distanceToGoals, isReached } from "../search/goals";
import { Position } from "../search/position";
import { Query } from "../search/query";
import { costOfEdge } from "./filter";
import { positionAlong, projectOntoEdge, projectOntoStretch, withTolerance } from "./geometry";
import { GraphSearch } from "./search";
import { GraphSpace } from "./spaces";
import { arrivalOf, costOfDelay, delayOfTurn, nodeOfState } from "./turns/turns";

/** The best place so far at which to end. */
@shared
@unmanaged
@final
export class ClosestPoint {
  /** The limit, with no leeway: a path that it cuts short costs exactly this. */
  maxCost: f64;
  /** To the nearest goal. */
  chord: f64;
  cost: f64;
  /** -1 while the best is a node. */
  directedEdge: i32;
  /** From the edge's `from` end. */
  fraction: f64;
  /** Of the turn into that edge. */
  delay: f64;
}

/**
 * Looks for a better end inside an edge, which is entered at a fraction of its length, at a cost. Returns whether it
 * has found one.
 */
export function considerSegment(
  search: GraphSearch,
  best: ClosestPoint,
  directed: i32,
  start: f64,
  startCost: f64,
): bool {
  const graph = search.graph;
  const query = search.query;
  const edge = edgeOf(directed);
  const edgeCost = costOfEdge(search.filter, edge);
  if (edgeCost == Infinity || startCost > best.maxCost) return false;
  const sign: f64 = isBackward(directed) ? -1 : 1;
  const affordable = edgeCost > 0 ? (best.maxCost - startCost) / edgeCost : 1;
  const farthest = max(min(start + sign * affordable, 1), 0);
  const position = changetype<Position>(memory.data(offsetof<Position>(), 8));
  let isBetter = false;
  for (let i = 0; i < query.goalCount; i++) {
    const goal = query.goal(i);
    if (goal.node >= 0) continue;
    // Along a straight edge, what is nearest within reach is as near as can be to its nearest point.
    const nearest = graph.bendCountOf(edge)
      ? projectOntoStretch(graph, edge, min(start, farthest), max(start, farthest), goal, position)
      : projectOntoEdge(graph, edge, goal, position);
    const wanted = sign * (nearest - start);
    const share = max(min(wanted, affordable), 0);
    const fraction = share == wanted ? nearest : start + sign * share;
    // Reached nodes have been looked at. A path may still run up to one that it cannot enter.
    const node = fraction == 0 ? graph.from[edge] : fraction == 1 ? graph.to[edge] : -1;
    if (node >= 0 && isReached(search, search.main.state(node))) continue;
    if (share != wanted) positionAlong(graph, edge, fraction, position);
    const chord = position.distanceTo(goal);
    const cost = startCost + share * edgeCost;
    if (chord > withTolerance(best.chord, goal)) continue;
    if (cost >= best.cost && withTolerance(chord, goal) >= best.chord) continue;
    best.chord = chord;
    best.cost = cost;
    best.directedEdge = directed;
    best.fraction = fraction;
    best.delay = 0;
    isBetter = true;
  }
  return isBetter;
}

function hasPointGoal(query: Query): bool {
  for (let i = 0; i < query.goalCount; i++) if (query.goal(i).node < 0) return true;
  return false;
}

/** Starts from the search's closest node, and looks along the edges that leave all reached nodes. */
export function findClosestPoint(search: GraphSearch, best: ClosestPoint, hasTurns: bool): void {
  const side = search.main;
  const graph = search.graph;
  const adjacency = graph.outgoing;
  const closest = search.bestState;
  best.directedEdge = -1;
  if (!hasPointGoal(search.query)) return;
  best.chord = closest < 0 ? Infinity : distanceToGoals(changetype<GraphSpace>(search), nodeOfState(graph, closest));
  best.cost = closest < 0 ? Infinity : side.state(closest).cost;
  for (let i = 0; i < side.touchedCount; i++) {
    const state = side.touched[i];
    if (!isReached(search, side.state(state))) continue;
    const node = nodeOfState(graph, state);
    for (let index = adjacency.first(node); index < adjacency.end(node); index++) {
      const directed = adjacency.directedEdges[index];
      const delay = hasTurns ? delayOfTurn(graph, arrivalOf(graph, state), directed) : 0;
      const cost = side.state(state).cost + costOfDelay(search.filter, delay);
      if (delay == Infinity || !considerSegment(search, best, directed, <f64>isBackward(directed), cost)) continue;
      search.bestState = state;
      best.delay = delay;
    }
  }
}
