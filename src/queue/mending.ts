// Mends a long path that edits have cut, by a short search around the cut.
import { areEqual } from "../base/lists.js";
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { End, Options, PathQuery } from "../search/query.js";
import { type Route, stepCountOf } from "../search/route.js";
import { Figure } from "../search/steps.js";

/** A detour may start so many nodes before the cut, and end so many after it. The nearest may have been closed too. */
const MARGINS = [8, 32, 128];
const WIDEST_MARGIN = 128;

/** Whether a detour is shorter than the route. The turns where the two meet would not be paid for. */
export function isMendable(route: Route, { turnCost }: Options): boolean {
  return stepCountOf(route) > 2 * WIDEST_MARGIN && turnCost === 0;
}

/** `cut` is the index of a node next to an illegal step. */
export function detourQuery({ nodes }: Route, cut: number, options: Options): PathQuery {
  const endsAt = (side: number): End[] =>
    MARGINS.map((margin) => ({ at: nodes[Math.max(Math.min(cut + side * margin, nodes.length - 1), 0)], cost: 0 }));
  const unlimited = { maxCost: Infinity, maxExpanded: Infinity, closest: false, within: undefined, footprint: false };
  return { from: endsAt(-1), to: endsAt(1), options: { ...options, ...unlimited, algorithm: "auto" } };
}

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
  const reach = WIDEST_MARGIN + detour.length;
  let leaves = Math.max(cut - reach, 0);
  while (leaves < cut && !indexInDetour.has(nodes[leaves])) leaves++;
  const from = indexInDetour.get(nodes[leaves]) ?? Infinity;
  for (let rejoins = Math.min(cut + reach, nodes.length - 1); rejoins >= cut; rejoins--) {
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
  const joined = new (own.constructor as new (length: number) => Values)(
    before.length + (to - from) * slots + after.length,
  );
  joined.set(before);
  joined.set(detour.subarray(from * slots, to * slots), before.length);
  joined.set(after, joined.length - after.length);
  return joined;
}

/**
 * The route with a detour around a cut; `undefined` if that changes nothing, as when one of its ends is cut. Every
 * step costs Infinity, until it is given its figures.
 */
export function withDetour(route: Route, cut: number, detour: Route): Route | undefined {
  const junctions = junctionsOf(route, cut, detour);
  if (!junctions) return undefined;
  const mended: Route = { ...route, stepCosts: undefined, costRuns: undefined, uniformCost: Infinity };
  mended.nodes = splice(route.nodes, detour.nodes, junctions, 1, 0);
  if (route.edges.length > 0) {
    const skipped = route.start ? 1 : 0;
    const stepCosts = splice(route.stepCosts!, detour.stepCosts ?? route.stepCosts!, junctions, STEP_SLOTS, skipped);
    mended.stepCosts = stepCosts.map((value, slot) => (slot % STEP_SLOTS === Figure.Forward ? value : Infinity));
    mended.edges = splice(route.edges, detour.edges, junctions, 1, skipped);
  }
  return areEqual(mended.nodes, route.nodes) && areEqual(mended.edges, route.edges) ? undefined : mended;
}
