// The ends of a search: what to aim at, when it has arrived, and where to go if it cannot.
import { Estimate, lengthIn, Metric, Position } from "./estimate";
import { Frontier } from "./frontier";
import { Ends, Guide, Search } from "./search";
import { CLOSED, NO_PARENT, OPEN, TARGET } from "./state";

/** Flags or unflags the components of the sources. */
function flagSources(search: Search, on: bool): void {
  for (let i = 0; i < search.sources.count; i++) search.components.flag(search.sources.nodes[i], on);
}

/** Whether there is no target, or none that shares a component with a source. */
export function areSeparated(search: Search): bool {
  const targets = search.targets;
  if (search.within >= 0 || search.floods) return false;
  let joined = false;
  flagSources(search, true);
  for (let i = 0; i < targets.count && !joined; i++) joined = search.components.isFlagged(targets.nodes[i]);
  flagSources(search, false);
  return !joined;
}

@inline function aimAt(search: Search, index: i32): Position {
  return changetype<Position>(search.aims.addressOf(index << 2));
}

@inline function aimCost(search: Search, index: i32): f64 {
  return search.aims[(index << 2) + 3];
}

/** The straight line from a position to an aim; on hexes, the number of steps. */
export function nearnessToAim(search: Search, a: Position, index: i32): f64 {
  const b = aimAt(search, index);
  const metric = search.metric == Metric.Hex ? Metric.Hex : Metric.Straight;
  return lengthIn(metric, abs(a.x - b.x), abs(a.y - b.y), abs(a.z - b.z));
}

/** Points an estimate at some ends. */
export function aim(search: Search, side: Frontier, ends: Ends): void {
  aimStraight(search, side.estimate, ends);
  if (search.guide == Guide.Potentials) search.potentials.aim(search.customization, ends, search.guideScale);
  if (search.guide != Guide.Landmarks) return;
  const estimate = side.estimate;
  search.landmarks.aim(ends, side.reversed, estimate.limits);
  estimate.leastEndCost = Infinity;
  for (let i = 0; i < ends.count; i++) estimate.leastEndCost = min(estimate.leastEndCost, ends.costs[i]);
}

/** The bound that landmarks give at a node. */
@inline export function landmarkBound(search: Search, side: Frontier, node: i32): f64 {
  const bound = <f64>search.landmarks.bound(node, side.reversed, side.estimate.limits);
  return search.weight * search.guideScale * bound + side.estimate.leastEndCost;
}

function aimStraight(search: Search, estimate: Estimate, ends: Ends): void {
  estimate.reset(search.metric, search.scale * search.weight);
  if (search.scale == 0) return;
  for (let i = 0; i < ends.count; i++) estimate.add(search.positionOf(ends.nodes[i]), 0, ends.costs[i], i, ends.count);
  if (search.within < 0 && ends.count > 0) return;
  // The most that a straight line of length 1 can measure in the metric, rounded up.
  const stretch = search.metric == Metric.Octile ? 1.0824 : search.metric == Metric.Manhattan ? 1.4143 : 1;
  for (let i = 0; i < search.aimCount; i++) {
    estimate.add(aimAt(search, i), max(search.within, 0) * stretch, aimCost(search, i), i, search.aimCount);
  }
}

/** Makes a node aim number `index`. */
export function setAim(search: Search, index: i32, node: i32, cost: f64): void {
  memory.copy(
    changetype<usize>(aimAt(search, index)),
    changetype<usize>(search.positionOf(node)),
    offsetof<Position>(),
  );
  search.aims[(index << 2) + 3] = cost;
  search.aimedNode = node;
}

/** What it costs to end at a node; Infinity unless it is a target or near enough to one. */
export function arrivalCostAt(search: Search, node: i32): f64 {
  let least = search.targets.costOf(node);
  if (search.within < 0) return least;
  const position = search.positionOf(node);
  for (let i = 0; i < search.aimCount; i++) {
    if (nearnessToAim(search, position, i) <= search.within) least = min(least, aimCost(search, i));
  }
  return least;
}

/** Offers the path to a state, if it may end there. */
export function arrive(search: Search, id: i32): void {
  const state = search.main.state(id);
  if (state.marks & TARGET || search.within >= 0)
    search.offer(id, state.cost + arrivalCostAt(search, id >> search.stateShift));
}

/** The reached state nearest to an aim, and among those the cheapest; -1 if there is none. */
export function closestState(search: Search): i32 {
  const frontier = search.main;
  let best = -1;
  let bestNearness: f64 = Infinity;
  let bestCost: f64 = Infinity;
  for (let i = 0; i < frontier.touchedCount; i++) {
    const id = frontier.touched[i];
    const state = frontier.state(id);
    const settled = (state.marks & CLOSED) != 0 || ((state.marks & OPEN) != 0 && state.parentId == NO_PARENT);
    if (!settled || state.cost > search.maxCost) continue;
    const position = search.positionOf(id >> search.stateShift);
    for (let k = 0; k < search.aimCount; k++) {
      const distance = nearnessToAim(search, position, k);
      if (distance < bestNearness || (distance == bestNearness && state.cost < bestCost)) {
        best = id;
        bestNearness = distance;
        bestCost = state.cost;
      }
    }
  }
  return best;
}
