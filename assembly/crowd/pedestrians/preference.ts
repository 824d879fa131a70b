// The velocity that an agent would like, before walls and neighbours rule some out.
import { lengthOf } from "../../navmesh/mesh";
import { greater, lesser } from "../../search/values";
import { Body, BodyFlag } from "./body";
import { isStacked, neighborAt } from "./neighbors";
import { VelocityProgram } from "./velocity-program";

/** The tangent of the angle by which an agent that is held up keeps to its side, which breaks all symmetry. */
const SWERVE: f64 = 0.5;
/** The same for one that dodges. */
const DODGE: f64 = 4;
/** In radii: an agent at rest puts up with overlaps that add up to this. */
const FRICTION: f64 = 0.05;
/** Two that are stacked push each other apart so many times as hard, or those around would hold them together. */
const STACKED_STIFFNESS: f64 = 8;
/** Keeps a preferred velocity within the greatest speed, though its heading is float32. */
const INSIDE_DISC: f64 = 0.999999;

/** The tangent of the angle by which an agent turns from its heading. */
function swerveOf(body: Body, distance: f64, count: i32): f64 {
  if (body.flags & BodyFlag.DodgesLeft) return DODGE;
  if (body.flags & BodyFlag.DodgesRight) return -DODGE;
  if (body.flags & (BodyFlag.Pushed | BodyFlag.AtWall | BodyFlag.Astray) || distance < 2 * body.radius) return 0;
  return count > 0 && neighborAt(0).distance < 3 * neighborAt(0).radius ? lesser(<f64>body.frustration, SWERVE) : 0;
}

/** One that a push does not move tries the left, then the right, and then straight on again. */
export function updateDodge(body: Body, speed: f64): void {
  const before = body.flags;
  const isPushed = (before & BodyFlag.Pushed) != 0;
  if (isPushed && !(before & BodyFlag.AtWall && lengthOf(body.velocityX, body.velocityY) < 0.2 * speed)) return;
  body.flags &= ~(BodyFlag.DodgesLeft | BodyFlag.DodgesRight);
  if (!isPushed || before & BodyFlag.DodgesRight) return;
  body.flags |= before & BodyFlag.DodgesLeft ? BodyFlag.DodgesRight : BodyFlag.DodgesLeft;
}

function preferHeading(body: Body, swerve: f64, wanted: f64, speed: f64): VelocityProgram {
  const scale = (INSIDE_DISC * wanted) / sqrt(1 + swerve * swerve);
  const x = body.headingX - swerve * body.headingY;
  const y = body.headingY + swerve * body.headingX;
  return VelocityProgram.start(scale * x, scale * y, speed);
}

/** Those at rest ease apart as if on springs, with friction. Under ORCA a packed crowd would never stop stirring. */
function preferRoom(body: Body, count: i32, speed: f64, seconds: f64): VelocityProgram {
  let x: f64 = 0;
  let y: f64 = 0;
  for (let i = 0; i < count; i++) {
    const neighbor = neighborAt(i);
    const share = greater(neighbor.radius / neighbor.distance - 1, 0.0) * (isStacked(neighbor) ? STACKED_STIFFNESS : 1);
    x -= share * neighbor.x;
    y -= share * neighbor.y;
  }
  const force = lengthOf(x, y);
  if (force <= FRICTION * body.radius) return VelocityProgram.start(0, 0, speed);
  const scale = lesser(lesser((2 * speed) / body.radius, 0.25 / seconds), (INSIDE_DISC * speed) / force);
  return VelocityProgram.start(scale * x, scale * y, speed);
}

/** Starts the program of a body that has `count` neighbours, and is at a distance from its target. */
export function prefer(body: Body, count: i32, distance: f64, speed: f64, seconds: f64): VelocityProgram {
  if (body.isAtRest) return preferRoom(body, count, speed, seconds);
  const wanted = body.flags & BodyFlag.Pushed ? speed : lesser(speed, distance / seconds);
  return preferHeading(body, swerveOf(body, distance, count), wanted, speed);
}
