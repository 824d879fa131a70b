// Takes an agent along its waypoints and links, with no regard for others.
import { lesser } from "../../search/values";
import { Phase } from "../agents";
import { BLOCKED, Body, GroundRoute } from "./body";
import { Pedestrians } from "./pedestrians";

export function haltBody(crowd: Pedestrians, id: i32, phase: Phase): void {
  crowd.agents.halt(id, phase);
  if (phase == Phase.Settled) crowd.settledCounts[crowd.agents.goals[id]]++;
}

/** Starts on the link to a waypoint, from wherever the body stands. Returns false if that is closed. */
export function takeLink<Ground>(ground: Ground, body: Body, route: GroundRoute, index: i32): bool {
  const exit = route.waypoint(index);
  const cost = ground.costOfLink(route.waypoint(index - 1), exit);
  if (cost == Infinity) return false;
  const shown = cost > 0 ? 1.0 : 0.0;
  body.linkLeft = cost;
  body.linkX = <f32>(shown * (body.x - exit.x));
  body.linkY = <f32>(shown * (body.y - exit.y));
  body.linkHeight = <f32>(shown * (body.height - exit.height));
  body.x = exit.x;
  body.y = exit.y;
  ground.land(body, exit);
  return true;
}

/** Goes on along a link, for a cost of at most `reach`. Returns what is left of that. */
export function glide(body: Body, reach: f64): f64 {
  const used = lesser(reach, body.linkLeft);
  const share = <f32>(1 - used / body.linkLeft);
  body.linkLeft -= used;
  body.linkX *= share;
  body.linkY *= share;
  body.linkHeight *= share;
  return reach - used;
}

/** Even one that has been stopped finishes the link that it is on. */
export function follow<Ground>(ground: Ground, crowd: Pedestrians, id: i32, seconds: f64): void {
  const body = crowd.body(id);
  const route = crowd.routeOf(id);
  for (let reach = <f64>crowd.agents.speeds[id] * seconds; ; body.cursor++) {
    if (body.linkLeft > 0) reach = glide(body, reach);
    if (body.linkLeft > 0 || !crowd.agents.isMoving(id)) return;
    if (body.cursor == route.count) return haltBody(crowd, id, Phase.Settled);
    const next = route.waypoint(body.cursor);
    if (next.isWalkedTo) reach = ground.walk(body, next.x, next.y, next.height, reach);
    else if (!takeLink(ground, body, route, body.cursor)) reach = BLOCKED;
    if (reach == BLOCKED) haltBody(crowd, id, Phase.Waiting);
    if (reach < 0) return;
    body.height = next.height;
  }
}
