// Where a search is going: what its heuristic points at, when it has arrived, and where it goes if it cannot.
import { DistanceHeuristic } from "./heuristic";
import { Stage } from "./path";
import { lengthIn, Norm } from "./position";
import { Endpoints } from "./query";
import { Search } from "./search";
import { CLOSED, NO_PARENT, OPEN, State, TARGET } from "./state";

/** Fills in the positions of the goals that are nodes. */
export function locateGoals<S extends Search>(space: S): void {
  for (let i = 0; i < space.query.goalCount; i++) {
    const goal = space.query.goal(i);
    if (goal.node >= 0) goal.copy(space.positionOf(<i32>goal.node));
  }
}

/** Points a heuristic at some endpoints. `scale` is the lowest cost per distance, or 0 for no heuristic. */
export function setHeuristic<S extends Search>(
  space: S,
  heuristic: DistanceHeuristic,
  ends: Endpoints,
  scale: f64,
): void {
  const query = space.query;
  const norm = space.norm;
  heuristic.reset(norm, scale * query.heuristicWeight);
  if (scale == 0) return;
  for (let i = 0; i < ends.count; i++) heuristic.add(space.positionOf(ends.nodes[i]), 0, ends.costs[i], i, ends.count);
  if (query.within < 0 && ends.count > 0) return;
  // The most that a straight line of length 1 can measure in this norm, rounded up.
  const normFactor = norm == Norm.Octile ? 1.0824 : norm == Norm.Manhattan ? 1.4143 : 1;
  const radius = max(query.within, 0) * normFactor + lengthIn(norm, query.extent, query.extent, 0);
  for (let i = 0; i < query.goalCount; i++) {
    heuristic.add(query.goal(i), radius, query.goal(i).cost, i, query.goalCount);
  }
}

/** What it costs to end at a node; Infinity unless it is a target or `within` reach of a goal. */
export function arrivalCostAt<S extends Search>(space: S, node: i32): f64 {
  const query = space.query;
  let least = query.targets.costOf(node);
  if (query.within < 0) return least;
  const position = space.positionOf(node);
  for (let i = 0; i < query.goalCount; i++) {
    if (query.distanceTo(query.goal(i), space.norm, position) <= query.within) least = min(least, query.goal(i).cost);
  }
  return least;
}

/** Offers the path to a state, if it may end there. */
export function arrive<S extends Search>(space: S, id: i32): void {
  const state = space.main.state(id);
  if (state.marks & TARGET || space.query.within >= 0)
    space.offer(id, state.cost + arrivalCostAt(space, space.nodeOf(id)));
}

/** Whether a partial path may end in a state: it is closed or a source, and within `maxCost`. */
@inline export function isReached(search: Search, state: State): bool {
  const isFinal = (state.marks & CLOSED) != 0 || ((state.marks & OPEN) != 0 && state.parentId == NO_PARENT);
  return isFinal && state.cost <= search.query.maxCostToNode;
}

/** The straight line from a node to the nearest goal. */
export function distanceToGoals<S extends Search>(space: S, node: i32): f64 {
  const query = space.query;
  const position = space.positionOf(node);
  let least: f64 = Infinity;
  for (let i = 0; i < query.goalCount; i++) least = min(least, query.distanceTo(query.goal(i), space.norm, position));
  return least;
}

/** Makes `bestState`, which starts as -1, the reached state nearest to a goal, and among those the cheapest. */
export function findClosestState<S extends Search>(space: S): bool {
  const frontier = space.main;
  const path = space.path;
  const count = space.query.goalCount > 0 ? frontier.touchedCount : 0;
  const end = path.sliceEnd(count);
  let best = space.bestState;
  let bestDistance = best < 0 ? Infinity : distanceToGoals(space, space.nodeOf(best));
  let bestCost = best < 0 ? Infinity : frontier.state(best).cost;
  for (let i = path.doneCount; i < end; i++) {
    const id = frontier.touched[i];
    const state = frontier.state(id);
    if (!isReached(space, state)) continue;
    const distance = distanceToGoals(space, space.nodeOf(id));
    if (distance < bestDistance || (distance == bestDistance && state.cost < bestCost)) {
      best = id;
      bestDistance = distance;
      bestCost = state.cost;
    }
  }
  space.bestState = best;
  return path.endSlice(Stage.ClosestState, end, count);
}
