// Splices a detour into a stretch of a route.
import { areEqual } from "../base/lists.js";
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { MapCore } from "../search/core.js";
import type { Options } from "../search/query.js";
import type { Route } from "../search/route.js";
import { StepSlot } from "../search/steps.js";

/** A detour that is so many times as long as the stretch may double back beyond it. A new search does better. */
const LONGEST_SHARE = 2;

/** Where a route and a detour part, and where they meet again: the index of the node in each. */
interface Junctions {
  leaves: number;
  rejoins: number;
  from: number;
  to: number;
}

/** The outermost ones, so that no loop is left where the detour doubles back. `undefined` if it does not fit. */
function junctionsOf({ nodes }: Route, cut: number, { nodes: detour }: Route): Junctions | undefined {
  const indexInDetour = new Map(Array.from(detour, (node, i) => [node, i]));
  let leaves = 0;
  while (leaves < cut && !indexInDetour.has(nodes[leaves])) leaves++;
  const from = indexInDetour.get(nodes[leaves]) ?? Infinity;
  for (let rejoins = nodes.length - 1; rejoins >= cut; rejoins--) {
    const to = indexInDetour.get(nodes[rejoins]) ?? -1;
    if (to >= from) return { leaves, rejoins, from, to };
  }
  return undefined;
}

/** Both arrays have so many `slots` a step. `own` has `skipped` steps before the one that leaves the first node. */
function splice<Values extends Int32Array | Float64Array>(
  own: Values,
  detour: Values,
  { leaves, rejoins, from, to }: Junctions,
  slots: number,
  skipped: number,
): Values {
  const [before, after] = [own.subarray(0, (leaves + skipped) * slots), own.subarray((rejoins + skipped) * slots)];
  const length = before.length + (to - from) * slots + after.length;
  const joined = new (own.constructor as new (length: number) => Values)(length);
  joined.set(before);
  joined.set(detour.subarray(from * slots, to * slots), before.length);
  joined.set(after, length - after.length);
  return joined;
}

/** Makes a step pay for a turn if and only if it makes one, after the step before it. */
function chargeTurn(route: Route, step: number, options: Options, core: MapCore): void {
  const pair = { ...route, nodes: route.nodes.subarray(Math.max(step - 1, 0), step + 2), endCost: 0 };
  const withTurns = step > 0 ? { ...options, heading: undefined } : options;
  const turns = core.costOf(pair, withTurns) - core.costOf(pair, { ...options, turnCost: 0 }) > options.turnCost / 2;
  const costs = route.stepCosts!.subarray(step * STEP_SLOTS);
  costs[StepSlot.Cost] = costs[StepSlot.Duration] + (turns ? options.turnCost : 0);
}

/**
 * The route with a detour around a cut; `undefined` if nothing changes, as when one of the route's ends is cut.
 * Its sums and step costs are yet to be updated.
 */
export function withDetour(
  route: Route,
  cut: number,
  detour: Route,
  options: Options,
  core: MapCore,
): Route | undefined {
  const junctions = junctionsOf(route, cut, detour);
  if (!junctions || detour.nodes.length > LONGEST_SHARE * route.nodes.length) return undefined;
  const { leaves, from, to } = junctions;
  const skipped = route.start ? 1 : 0;
  const mended: Route = { ...route, stepCosts: undefined, costRuns: undefined, uniformCost: Infinity };
  mended.nodes = splice(route.nodes, detour.nodes, junctions, 1, 0);
  if (route.edges.length > 0) mended.edges = splice(route.edges, detour.edges, junctions, 1, skipped);
  // Only directions and turns do not follow from the map.
  if (route.stepCosts && (route.edges.length > 0 || options.turnCost > 0))
    mended.stepCosts = splice(route.stepCosts, detour.stepCosts ?? route.stepCosts, junctions, STEP_SLOTS, skipped);
  if (mended.stepCosts && options.turnCost > 0)
    for (const step of [leaves, leaves + to - from]) chargeTurn(mended, step, options, core);
  return areEqual(mended.nodes, route.nodes) && areEqual(mended.edges, route.edges) ? undefined : mended;
}
