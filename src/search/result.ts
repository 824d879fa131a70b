// Reads what a finished attempt has found.
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { Attempt } from "./attempt.js";
import { borrow, privateCopy } from "./copies.js";
import { addParts, fillWithinEdge, pathWithinEdge, withSnaps } from "./edge-parts.js";
import { type Endpoint, endpointAt } from "./endpoints.js";
import { endCountOf, type PathQuery } from "./query.js";
import type { Route } from "./route.js";
import type { Snap } from "./types.js";

/** Own costs of more than this many times the cost of the steps take ten or more of float32's 24 bits. */
const BLURRING_FACTOR = 1024;
/** The share of such a cost that rounding may have hidden. */
const BLURRED_SHARE = 2 ** -16;

/** The target that a found path ends at. With `within`, it may end short of one, or at one for the sake of another. */
function targetOf({ space: { search }, targets, targetOffset }: Attempt, lastNode: number): Endpoint | undefined {
  const target = endpointAt(targets, lastNode);
  return target && target.cost - targetOffset === search.arrivalCost ? target : undefined;
}

/** Where some ends have snapped to, if that is one place. */
function soleSnapOf(endpoints: readonly Endpoint[]): Snap | undefined {
  const snap = endpoints[0]?.snap;
  const isSame = (other: Snap | undefined): boolean =>
    other?.point.x === snap!.point.x && other.point.y === snap!.point.y;
  return snap && endpoints.every((endpoint) => isSame(endpoint.snap)) ? snap : undefined;
}

/**
 * Puts the path into an empty route that has the attempt's status. One of up to `borrowedLength` nodes is not copied,
 * and is good only until the next search or allocation.
 */
export function fillRoute(route: Route, attempt: Attempt, hasEdges: boolean, borrowedLength: number): Route {
  const { space } = attempt;
  const { search } = space;
  const isFound = route.status === "found";
  const closest = attempt.closestPart;
  route.epoch = attempt.epoch;
  if (closest?.start) {
    route.partial = true;
    fillWithinEdge(route, pathWithinEdge(closest.start.part!, closest.part, closest.start.ownCost)!);
    return withSnaps(route, closest.start.snap, soleSnapOf(attempt.leaves));
  }
  if (search.bestState < 0) {
    if (isFound) return fillWithinEdge(route, attempt.withinEdge!);
    return withSnaps(route, soleSnapOf(attempt.roots), soleSnapOf(attempt.leaves));
  }

  const { path } = search;
  const { length, runCount } = path;
  const take = length <= borrowedLength && !space.layout ? borrow : privateCopy;
  const nodes = (route.nodes = take(Int32Array, path.nodes.view, length));
  const source = endpointAt(attempt.sources, nodes[0])!;
  const target = isFound ? targetOf(attempt, nodes[length - 1]) : undefined;
  const lastPart = target?.part ?? closest?.part;
  // `addParts` copies the steps anyway.
  const takeSteps = (source.part ?? lastPart) ? borrow : take;
  if (hasEdges) route.edges = takeSteps(Int32Array, path.edges.view, length - 1);
  const costs = path.stepCosts.view;
  if (runCount < 0) route.stepCosts = takeSteps(Float64Array, costs, (length - 1) * STEP_SLOTS);
  else if (runCount > 1) route.costRuns = take(Float64Array, costs, 2 * runCount);
  else if (runCount === 1) route.uniformCost = costs[1];
  route.partial = !isFound;
  route.distance = path.distance;
  route.duration = path.duration;
  route.endCost = source.ownCost + (isFound ? (target?.ownCost ?? search.arrivalCost + attempt.targetOffset) : 0);
  route.cost = path.cost + route.endCost;
  if (isFound) attempt.checkedCost();
  for (let i = 0; space.layout && i < length; i++) nodes[i] = space.nodeOf!(nodes[i]);
  withSnaps(route, source.snap, target ? target.snap : soleSnapOf(attempt.leaves));
  return addParts(route, source.part, lastPart);
}

/**
 * If the path's ends cost so much more than other ends that float32 had too few digits left for its steps, this is the
 * query without those others. It comes to the same status.
 */
export function narrowedForPrecision(attempt: Attempt, query: PathQuery): PathQuery | undefined {
  const { path, bestState, arrivalCost, query: asked } = attempt.space.search;
  const { maxCost, maxExpanded } = query.options;
  const isFound = attempt.status === "found";
  if (!asked.wantsPath || bestState < 0) return undefined;
  if (maxExpanded < Infinity || (!isFound && maxCost < Infinity)) return undefined;
  const sourceCost = endpointAt(attempt.sources, path.nodes.view[0])!.ownCost;
  const lastNode = path.nodes.view[path.length - 1];
  const targetCost = isFound ? (targetOf(attempt, lastNode)?.ownCost ?? arrivalCost + attempt.targetOffset) : 0;
  const excess = sourceCost - attempt.sourceOffset + Math.max(targetCost - attempt.targetOffset, 0);
  if (excess <= BLURRING_FACTOR * (path.cost || 1)) return undefined;
  // An end that costs a little less may have lost by rounding alone.
  const margin = path.cost + excess * BLURRED_SHARE;
  const from = query.from.filter(({ cost }) => cost >= sourceCost - margin);
  const to = query.to.filter(({ cost }) => cost >= targetCost - margin);
  return from.length + to.length < endCountOf(query) ? { ...query, from, to } : undefined;
}
