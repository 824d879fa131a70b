// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011). Each neighbour rules out half of
// the plane of velocities: those that would lead to a collision within a time horizon, unless the other gave way alone.
import { cross, lengthOf } from "../../navmesh/mesh";
import { Body } from "./body";
import { Neighbor } from "./neighbors";
import { VelocityProgram } from "./velocity-program";

/**
 * The agent makes `share` of the change that the two need. `urgency` is 1 over the time horizon, and `recovery` 1 over
 * the time in which two that overlap are to part.
 */
@inline export function avoid(
  program: VelocityProgram,
  body: Body,
  neighbor: Neighbor,
  share: f64,
  urgency: f64,
  recovery: f64,
): void {
  const x = neighbor.x;
  const y = neighbor.y;
  const radius = neighbor.radius;
  const closingX = <f64>(body.velocityX - neighbor.body.velocityX);
  const closingY = <f64>(body.velocityY - neighbor.body.velocityY);
  const overlaps = neighbor.distance <= radius;
  const rate = overlaps ? recovery : urgency;
  // From the centre of the disc that cuts off the cone of collisions.
  const fromX = closingX - rate * x;
  const fromY = closingY - rate * y;
  const along = fromX * x + fromY * y;
  const squared = fromX * fromX + fromY * fromY;
  let normalX: f64, normalY: f64, change: f64;
  if (overlaps || (along < 0 && along * along > radius * radius * squared)) {
    const length = lengthOf(fromX, fromY);
    if (length == 0) return;
    normalX = fromX / length;
    normalY = fromY / length;
    change = rate * radius - length;
  } else {
    const distanceSquared = neighbor.distance * neighbor.distance;
    const leg = copysign(sqrt(distanceSquared - radius * radius), cross(x, y, fromX, fromY));
    normalX = -(x * radius + y * leg) / distanceSquared;
    normalY = (x * leg - y * radius) / distanceSquared;
    change = -(closingX * normalX + closingY * normalY);
  }
  program.add(normalX, normalY, body.velocityX * normalX + body.velocityY * normalY + share * change);
}
