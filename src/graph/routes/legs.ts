// Puts a route together from legs: stretches of whole edges between two nodes.
import { checkTotal } from "../../base/limits.js";
import { type PathBufferStruct, STEP_SLOTS } from "../../kernel/generated/bindings.js";
import type { NodeCore } from "../../search/core.js";
import { addParts, withSnaps } from "../../search/edge-parts.js";
import type { Endpoint } from "../../search/endpoints.js";
import { emptyRoute, type Route } from "../../search/route.js";

export interface Leg {
  nodes: Int32Array;
  edges: Int32Array;
  /** As in a `Route`. */
  stepCosts: Float64Array;
}

export const costOfStep = (stepCosts: Float64Array, step: number): number => stepCosts[step * STEP_SLOTS + 1];
export const distanceOfStep = (stepCosts: Float64Array, step: number): number => stepCosts[step * STEP_SLOTS + 2];
const durationOfStep = (stepCosts: Float64Array, step: number): number => stepCosts[step * STEP_SLOTS + 3];

/** A copy of the path that a search has extracted. */
export function copyLeg({ nodes, edges, stepCosts, length }: PathBufferStruct): Leg {
  return {
    nodes: nodes.copy(length),
    edges: edges.copy(length - 1),
    stepCosts: stepCosts.copy((length - 1) * STEP_SLOTS),
  };
}

/** The first `stepCount` steps of a leg, and then another leg, which starts where those end. */
export function joinLegs(first: Leg, second: Leg, stepCount = first.edges.length): Leg {
  const total = stepCount + second.edges.length;
  const [nodes, edges] = [new Int32Array(total + 1), new Int32Array(total)];
  const stepCosts = new Float64Array(total * STEP_SLOTS);
  nodes.set(first.nodes.subarray(0, stepCount));
  nodes.set(second.nodes, stepCount);
  edges.set(first.edges.subarray(0, stepCount));
  edges.set(second.edges, stepCount);
  stepCosts.set(first.stepCosts.subarray(0, stepCount * STEP_SLOTS));
  stepCosts.set(second.stepCosts, stepCount * STEP_SLOTS);
  return { nodes, edges, stepCosts };
}

/** An empty route over a map as it is now. */
export function routeOn({ geometry, places }: NodeCore, expanded: number, methods: number): Route {
  return Object.assign(emptyRoute("found", expanded, methods, geometry), { epoch: places.epoch });
}

/** Makes an empty route take a leg between two endpoints. Throws if it costs more than float32 can hold. */
export function fillLeg(route: Route, start: Endpoint, { nodes, edges, stepCosts }: Leg, end: Endpoint): Route {
  let [cost, distance, duration] = [0, 0, 0];
  for (let step = 0; step < edges.length; step++) {
    cost += costOfStep(stepCosts, step);
    distance += distanceOfStep(stepCosts, step);
    duration += durationOfStep(stepCosts, step);
  }
  const endCost = start.ownCost + end.ownCost;
  Object.assign(route, { nodes, edges, stepCosts, cost: cost + endCost, distance, duration, endCost });
  checkTotal(addParts(route, start.part, end.part).cost);
  return withSnaps(route, start.snap, end.snap);
}
