// When an agent among others has arrived.
import { lengthOf } from "../../navmesh/mesh";
import { Phase } from "../agents";
import { Body, BodyFlag, GroundRoute } from "./body";
import { neighborAt } from "./neighbors";
import { Pedestrians } from "./pedestrians";
import { CONTACT, STUCK } from "./right-of-way";

/** The share of a disc that the agents settled in it cover. */
const PACKING: f64 = 0.6;
/** In radii: how much farther from its goal an agent will settle after each setback, and at most. */
const SHORTFALL_STEP = 3;
const MAX_SHORTFALL = 12;

/** Whether an agent touches one that stands: any, or one that has settled at the same goal. */
function touchesStanding(crowd: Pedestrians, id: i32, neighborCount: i32, atItsGoal: bool): bool {
  const agents = crowd.agents;
  for (let i = 0; i < neighborCount; i++) {
    const neighbor = neighborAt(i);
    if (neighbor.distance > CONTACT * neighbor.radius || <i32>agents.phases[neighbor.id] > Phase.Settled) continue;
    if (!atItsGoal || (agents.phases[neighbor.id] == Phase.Settled && agents.goals[neighbor.id] == agents.goals[id]))
      return true;
  }
  return false;
}

/** The length of what is left of a route, if that is at most `limit`; else Infinity. */
function lengthAhead(body: Body, route: GroundRoute, limit: f64): f64 {
  if (body.flags & BodyFlag.Astray) return Infinity;
  let at = route.waypoint(body.cursor);
  const squared = (at.x - body.x) * (at.x - body.x) + (at.y - body.y) * (at.y - body.y);
  if (squared > limit * limit) return Infinity;
  let length = sqrt(squared);
  for (let index = body.cursor + 1; index < route.count && length <= limit; index++) {
    const next = route.waypoint(index);
    length += next.isWalkedTo ? lengthOf(next.x - at.x, next.y - at.y) : Infinity;
    at = next;
  }
  return length <= limit ? length : Infinity;
}

/** An agent has arrived at its goal, or among those who have settled round it, or as near as others let it get. */
export function hasArrived(crowd: Pedestrians, id: i32, neighborCount: i32): bool {
  const body = crowd.body(id);
  const route = crowd.routeOf(id);
  const isHeldUp = body.frustration > STUCK / 2;
  const settledCount = crowd.settledCounts[crowd.agents.goals[id]];
  // Most are far from it, and need not read their routes.
  const isFar = abs(body.targetX - body.x) + abs(body.targetY - body.y) > 3 * body.radius;
  if (!isFar && lengthAhead(body, route, (isHeldUp ? 1 : 0.05) * body.radius) < Infinity) return true;
  if (settledCount > 0 && touchesStanding(crowd, id, neighborCount, true)) {
    const rim = body.radius * (1 + sqrt((settledCount + 1) / PACKING));
    if (body.setbacks > 0 || lengthAhead(body, route, (isHeldUp ? 1.25 : 1) * rim) < Infinity) return true;
  }
  const shortfall = <f64>min(SHORTFALL_STEP * body.setbacks, MAX_SHORTFALL) * body.radius;
  return (
    shortfall > 0 && lengthAhead(body, route, shortfall) < Infinity && touchesStanding(crowd, id, neighborCount, false)
  );
}
