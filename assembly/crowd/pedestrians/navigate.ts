// Keeps an agent to its route while others push it about.
import { lengthOf } from "../../navmesh/mesh";
import { shareNearest } from "../../navmesh/walk";
import { greater, lesser } from "../../search/values";
import { Body, BodyFlag, GroundRoute, Waypoint } from "./body";
import { takeLink } from "./follow";
import { Pedestrians } from "./pedestrians";
import { STUCK } from "./right-of-way";

/** An agent looks about once in so many steps. It is a power of two. */
const LOOK_EVERY = 8;
/** One that is astray heads for a point of its path that is so many radii ahead. */
const LEAD: f64 = 4;

function steerFor(body: Body, x: f64, y: f64): void {
  body.targetX = x;
  body.targetY = y;
}

/** Heads for a waypoint. A turn is taken a little wide, since on a mesh its waypoint is the very corner of a wall. */
export function headFor(body: Body, route: GroundRoute, index: i32): void {
  const at = route.waypoint(index);
  body.cursor = index;
  body.flags &= ~BodyFlag.Astray;
  steerFor(body, at.x, at.y);
  if (index + 1 == route.count || !route.waypoint(index + 1).isWalkedTo) return;
  const next = route.waypoint(index + 1);
  const before = lengthOf(at.x - body.x, at.y - body.y);
  const after = lengthOf(at.x - next.x, at.y - next.y);
  const x = (at.x - body.x) / before + (at.x - next.x) / after;
  const y = (at.y - body.y) / before + (at.y - next.y) / after;
  const length = lengthOf(x, y);
  if (length > 1e-3) steerFor(body, at.x + (0.5 * body.radius * x) / length, at.y + (0.5 * body.radius * y) / length);
}

@inline function seesWaypoint<Ground>(ground: Ground, body: Body, route: GroundRoute, index: i32): bool {
  const waypoint = route.waypoint(index);
  return waypoint.isWalkedTo && ground.sees(body, waypoint.x, waypoint.y, waypoint.height);
}

/** Steers for the point at a share of a leg. Returns whether that is in sight. */
function steerAlong<Ground>(ground: Ground, body: Body, from: Waypoint, to: Waypoint, share: f64): bool {
  steerFor(body, from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
  return ground.sees(body, body.targetX, body.targetY, from.height + share * (to.height - from.height));
}

/** For one that a wall holds up. Returns false if it sees neither its waypoint nor the way to it. */
function findWayBack<Ground>(ground: Ground, body: Body, route: GroundRoute): bool {
  const to = route.waypoint(body.cursor);
  if (ground.sees(body, to.x, to.y, to.height)) {
    body.flags &= ~BodyFlag.Astray;
    steerFor(body, to.x, to.y);
    return true;
  }
  if (body.cursor == 0 || !to.isWalkedTo) return false;
  const from = route.waypoint(body.cursor - 1);
  const share = shareNearest(to.x - from.x, to.y - from.y, body.x - from.x, body.y - from.y);
  const ahead = lesser(share + (LEAD * body.radius) / lengthOf(to.x - from.x, to.y - from.y), 1.0);
  body.flags |= BodyFlag.Astray;
  return steerAlong(ground, body, from, to, ahead) || steerAlong(ground, body, from, to, share);
}

@inline function hasPassed(body: Body, route: GroundRoute): bool {
  const at = route.waypoint(body.cursor);
  const from = route.waypoint(max(body.cursor - 1, 0));
  return (body.x - at.x) * (at.x - from.x) + (body.y - at.y) * (at.y - from.y) >= 0;
}

/** Updates the target of a moving agent. `stride` is how far it goes in a step. Returns false if it is lost. */
export function navigate<Ground>(ground: Ground, crowd: Pedestrians, id: i32, stride: f64): bool {
  const body = crowd.body(id);
  const route = crowd.routeOf(id);
  const distance = lengthOf(body.targetX - body.x, body.targetY - body.y);
  const isNear = distance <= greater(2.0 * body.radius, stride);
  const looks = ((crowd.stepCount + id) & (LOOK_EVERY - 1)) == 0;
  if (!isNear && !looks) return true;
  const cursor = body.cursor;
  if (cursor + 1 < route.count && !route.waypoint(cursor + 1).isWalkedTo) {
    const mouth = route.waypoint(cursor);
    if (isNear && !(body.flags & BodyFlag.Astray) && ground.sees(body, mouth.x, mouth.y, mouth.height)) {
      if (distance > stride && body.frustration < STUCK / 2) return true;
      if (!takeLink(ground, body, route, cursor + 1)) return false;
      headFor(body, route, cursor + 1);
      return true;
    }
  }
  // Where costs differ, a short cut may be the slower way.
  let next = cursor + 1;
  if (isNear || ground.isUniform || body.frustration > STUCK / 2 || hasPassed(body, route)) {
    if (next < route.count && seesWaypoint(ground, body, route, next)) next++;
    while (ground.isUniform && next > cursor + 1 && next < route.count && seesWaypoint(ground, body, route, next))
      next++;
  }
  if (next > cursor + 1) headFor(body, route, next - 1);
  else if (distance < stride / 2 || (looks && body.flags & (BodyFlag.AtWall | BodyFlag.Astray)))
    return findWayBack(ground, body, route);
  return true;
}
