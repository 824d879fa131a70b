// Checks the agents of a loaded save, so that no bytes can lead the kernel astray.
import { Body, GroundRoute, NO_LINK, Waypoint } from "./body";
import { Pedestrians } from "./pedestrians";

function hasAmounts(body: Body): bool {
  const place = body.x + body.y + body.height + body.targetX + body.targetY;
  const motion = body.linkLeft + body.linkX + body.linkY + body.linkHeight + body.velocityX + body.velocityY;
  const steering = body.headingX + body.headingY + body.range + body.frustration + body.patience;
  return abs(place) + abs(motion + steering) < f32.MAX_VALUE && body.linkLeft >= 0;
}

/** Whether a body is sound, but for its place and size. Its waypoints must lie within a box. */
export function admitBody(crowd: Pedestrians, id: i32, minX: f64, minY: f64, maxX: f64, maxY: f64): bool {
  if (!hasAmounts(crowd.body(id))) return false;
  if (!crowd.agents.routes[id]) return !crowd.agents.isMoving(id);
  const route = crowd.routeOf(id);
  const byteCount = <u64>offsetof<GroundRoute>() + <u64>offsetof<Waypoint>() * <u64>route.count;
  if (route.count < 1 || <u64>route.byteCount < byteCount || !route.waypoint(0).isWalkedTo) return false;
  for (let index = 0; index < route.count; index++) {
    const at = route.waypoint(index);
    const isInside = at.x >= minX && at.y >= minY && at.x <= maxX && at.y <= maxY;
    if (!isInside || !isFinite(at.height) || !(at.link >= NO_LINK)) return false;
  }
  return <u32>crowd.body(id).cursor < <u32>route.count + <u32>!crowd.avoids;
}
