// One step of one agent among others. Agents move one after another, and each sees where the earlier ones now stand. So
// whatever ORCA asks for, a move can be held to one that leaves no two too deep in each other.
import { lengthOf } from "../../navmesh/mesh";
import { greater, lesser } from "../../search/values";
import { Phase } from "../agents";
import { hasArrived } from "./arrival";
import { Body, BodyFlag, probeOf } from "./body";
import { glide, haltBody } from "./follow";
import { navigate } from "./navigate";
import { CORE, findNeighbors, isStacked, neighborAt } from "./neighbors";
import { avoid } from "./orca";
import { Pedestrians } from "./pedestrians";
import { prefer, updateDodge } from "./preference";
import { settleRank, shareOfAvoiding } from "./right-of-way";
import { VelocityProgram } from "./velocity-program";

/** In the times that an agent takes to walk its radius: how far it looks ahead, and how long it remembers being slow. */
const HORIZON: f64 = 5;
const MEMORY: f64 = 5;
/** On ground that costs less, an agent goes no faster than it does at this cost. */
@shared export const LEAST_WALKED_COST: f64 = 0.0625;

/** Those on one spot count as lying a little apart, each in a direction that follows from its id. */
function partCoincident(id: i32, count: i32): void {
  for (let i = 0; i < count; i++) {
    const neighbor = neighborAt(i);
    if (neighbor.distance > 1e-6 * neighbor.radius) continue;
    const scale = 1e-16 * neighbor.radius;
    neighbor.x = scale * (<f64>(neighbor.id * 0xc13fa9a9) - <f64>(id * 0xc13fa9a9));
    neighbor.y = scale * (<f64>(neighbor.id * 0x91e10da5) - <f64>(id * 0x91e10da5));
    neighbor.distance = lengthOf(neighbor.x, neighbor.y);
  }
}

function keepsApart(dx: f64, dy: f64, count: i32): bool {
  for (let i = 0; i < count; i++) {
    const neighbor = neighborAt(i);
    const least = lesser(neighbor.distance, CORE * neighbor.radius) - 1e-6 * neighbor.radius;
    if (!isStacked(neighbor) && lengthOf(neighbor.x - dx, neighbor.y - dy) < least) return false;
  }
  return true;
}

function chooseVelocity<Ground>(ground: Ground, body: Body, program: VelocityProgram, count: i32, seconds: f64): void {
  const stride = program.maxSpeed * seconds;
  const pace = program.maxSpeed / body.radius;
  ground.addWalls(body, program, seconds);
  for (let i = 0; i < count; i++) {
    const neighbor = neighborAt(i);
    const gap = neighbor.distance - CORE * neighbor.radius;
    if (gap < stride && !isStacked(neighbor))
      program.addLimit(neighbor.x / neighbor.distance, neighbor.y / neighbor.distance, gap, seconds);
  }
  const recovery = lesser(2 * pace, 1 / seconds);
  for (let i = 0; i < count; i++) {
    const share = shareOfAvoiding(body, neighborAt(i).body);
    if (share > 0 && !(body.isAtRest && neighborAt(i).body.isAtRest))
      avoid(program, body, neighborAt(i), share, lesser(pace / HORIZON, recovery), recovery);
  }
}

/** Makes a move, unless a wall turns it into a neighbour. */
function move<Ground>(ground: Ground, body: Body, program: VelocityProgram, count: i32, seconds: f64): void {
  const before = probeOf(body);
  const isFree = ground.slide(body, program.x * seconds, program.y * seconds);
  if (!isFree && !keepsApart(body.x - before.x, body.y - before.y, count)) body.standAt(before);
  body.velocityX = <f32>((body.x - before.x) / seconds);
  body.velocityY = <f32>((body.y - before.y) / seconds);
  body.flags = isFree && !program.isAtWall ? body.flags & ~BodyFlag.AtWall : body.flags | BodyFlag.AtWall;
}

export function steer<Ground>(ground: Ground, crowd: Pedestrians, id: i32, seconds: f64): void {
  const agents = crowd.agents;
  const body = crowd.body(id);
  const speed = <f64>agents.speeds[id] / greater(ground.costAt(body), LEAST_WALKED_COST);
  const stride = speed * seconds;
  if (body.linkLeft == 0 && agents.isMoving(id) && !navigate(ground, crowd, id, stride))
    haltBody(crowd, id, Phase.Waiting);
  if (body.linkLeft > 0) {
    glide(body, <f64>agents.speeds[id] * seconds);
    return;
  }
  const count = findNeighbors(crowd, id, stride + crowd.longestStride);
  if (count > 0 && neighborAt(0).distance < body.radius) partCoincident(id, count);
  if (agents.isMoving(id) && hasArrived(crowd, id, count)) haltBody(crowd, id, Phase.Settled);
  const isMoving = agents.isMoving(id);
  const distance = isMoving ? lengthOf(body.targetX - body.x, body.targetY - body.y) : 0;
  const towardX = distance > 0 ? (body.targetX - body.x) / distance : 0;
  const towardY = distance > 0 ? (body.targetY - body.y) / distance : 0;
  const strideInRadii = stride / body.radius;
  body.headingX = <f32>towardX;
  body.headingY = <f32>towardY;
  settleRank(crowd, body, <i32>agents.phases[id] >= Phase.Waiting, count, <f32>strideInRadii);

  const program = prefer(body, count, distance, speed, seconds);
  chooseVelocity(ground, body, program, count, seconds);
  move(ground, body, program, count, seconds);
  updateDodge(body, speed);

  // Going back to its path is ground lost.
  const headway = body.flags & BodyFlag.Astray ? -speed : body.velocityX * towardX + body.velocityY * towardY;
  const lost = distance > 0 ? lesser(greater(1 - headway / lesser(speed, distance / seconds), 0.0), 2.0) : 0;
  body.frustration += <f32>((lost - body.frustration) * lesser(strideInRadii / MEMORY, 1.0));
}
