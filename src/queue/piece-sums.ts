import type { PackedRoute } from "../search/packed-route.js";
import { type Steps, StepSlot } from "../search/steps.js";

/** A piece of a route, as it is after edits. */
export interface PieceSums {
  isLegal: boolean;
  cost: number;
  distance: number;
  duration: number;
}

export function sumsOf(steps: Steps, isLegal: boolean): PieceSums {
  const sums = { isLegal, cost: 0, distance: 0, duration: 0 };
  for (let step = 0; step < steps.count; step++) {
    sums.cost += steps.get(step, StepSlot.Cost);
    sums.distance += steps.get(step, StepSlot.Distance);
    sums.duration += steps.get(step, StepSlot.Duration);
  }
  return sums;
}

/** Sets a route's own sums, unless a piece is illegal. */
export function addUp(route: PackedRoute, pieces: readonly PieceSums[]): void {
  if (!pieces.every(({ isLegal }) => isLegal)) return;
  route.cost = route.distance = route.duration = 0;
  for (const { cost, distance, duration } of pieces) {
    route.cost += cost;
    route.distance += distance;
    route.duration += duration;
  }
  route.cost += route.endCost;
}
