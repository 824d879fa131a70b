// Who gives way where ORCA alone would deadlock, as in a gap or a dead end. It is priority inheritance (Okumura,
// Machida, Défago and Tamura, 2022), in continuous space.
//
// An agent that is stuck gets a level above all who got stuck after it. It then walks on as if those were not there, and
// they back off. Whoever is pushed, or follows close behind, takes on the same level for as long as that lasts. So the
// push is passed on through a crowd, and a whole group gets through a gap in one go.
//
// A rank is a level, above a count of how many more times it may be passed on.
import { lengthOf } from "../../navmesh/mesh";
import { Body, BodyFlag } from "./body";
import { neighborAt } from "./neighbors";
import { Pedestrians } from "./pedestrians";

const IDLE = 0;
const WALKING = 1;
const HOP_BITS = 5;
const MAX_HOPS = (1 << HOP_BITS) - 1;
const TOP_LEVEL = 1 << 25;

/** An agent that has lost this share of its speed is stuck. */
export const STUCK: f32 = 0.8;
/** In the times that an agent takes to walk its radius: how long it keeps its level if it is stuck, or meets nobody. */
const PATIENCE: f32 = 40;
/** Agents touch if they are within this many sums of their radii. */
export const CONTACT: f64 = 1.25;

@inline function levelOf(rank: i32): i32 {
  return rank >> HOP_BITS;
}

/** Gives an agent a level if it is stuck. One that has not helped goes, so that a dead end is tried from both sides. */
function updateLevel(crowd: Pedestrians, body: Body, isOpposed: bool, stride: f32): void {
  if (body.level == 0) {
    if (body.frustration < STUCK) return;
    body.level = TOP_LEVEL - (crowd.levelCount++ & (TOP_LEVEL / 2 - 1));
    body.patience = PATIENCE;
  } else if (!(body.flags & BodyFlag.Pushed) && (body.frustration >= STUCK || !isOpposed)) {
    body.patience -= stride;
    if (body.patience >= 0) return;
    body.level = 0;
    body.setbacks = body.frustration >= STUCK ? body.setbacks + 1 : 0;
  } else {
    body.patience = PATIENCE;
  }
}

/**
 * Works out an agent's rank. If it must give way, its heading then leads away from the one that pushes it. `stride` is
 * how far it can walk in this step, in radii.
 */
export function settleRank(crowd: Pedestrians, body: Body, hasGoal: bool, neighborCount: i32, stride: f32): void {
  if (!hasGoal) body.level = body.setbacks = 0;
  let rank = (max(body.level, hasGoal ? WALKING : IDLE) << HOP_BITS) | MAX_HOPS;
  let pusher = -1;
  let isOpposed = false;
  for (let i = 0; i < neighborCount; i++) {
    const neighbor = neighborAt(i);
    if (neighbor.distance > CONTACT * neighbor.radius) continue;
    const other = neighbor.body;
    const alike = body.headingX * other.headingX + body.headingY * other.headingY;
    const isPushed = (other.flags & BodyFlag.Pushed) != 0;
    isOpposed = isOpposed || alike < 0 || isPushed;
    if (other.rank <= rank + 1 || (other.rank & MAX_HOPS) == 0) continue;
    const isInWay = neighbor.x * other.headingX + neighbor.y * other.headingY < -0.1 * neighbor.distance;
    if (!isInWay && (isPushed || alike < 0.5)) continue;
    rank = other.rank - 1;
    pusher = isInWay && (isPushed || alike < 0.5) ? i : -1;
  }
  body.rank = rank;
  body.flags = pusher < 0 ? body.flags & ~BodyFlag.Pushed : body.flags | BodyFlag.Pushed;
  if (hasGoal) updateLevel(crowd, body, isOpposed, stride);
  if (pusher < 0) return;
  // Away from it, and out of its way.
  const neighbor = neighborAt(pusher);
  const x = -neighbor.x / neighbor.distance - 0.5 * neighbor.body.headingX;
  const y = -neighbor.y / neighbor.distance - 0.5 * neighbor.body.headingY;
  const length = lengthOf(x, y);
  body.headingX = <f32>(x / length);
  body.headingY = <f32>(y / length);
}

/** How much of the avoiding is an agent's to do. */
@inline export function shareOfAvoiding(body: Body, other: Body): f64 {
  // One that is pushed into a corner can get out only if it is given room.
  if (body.isDodging != other.isDodging) return body.isDodging ? 0 : 1;
  const own = levelOf(body.rank);
  const others = levelOf(other.rank);
  if (own != others) return own < others ? 1 : own > WALKING ? 0 : 0.5;
  return own > WALKING && other.flags & BodyFlag.Pushed && other.rank < body.rank ? 0 : 0.5;
}
