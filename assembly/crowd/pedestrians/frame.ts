// Moves the agents of a grid or a mesh on in time.
import { greater } from "../../search/values";
import { follow } from "./follow";
import { GridGround } from "./grid-ground";
import { MeshGround } from "./mesh-ground";
import { Pedestrians, showBody } from "./pedestrians";
import { steer } from "./steer";

/** Moves the members from `first` up to `end`. Returns whether any is still on its way. */
function moveMembers<Ground>(ground: Ground, crowd: Pedestrians, first: i32, end: i32, seconds: f64): bool {
  const agents = crowd.agents;
  const rate = seconds > 0 ? 1 / seconds : 0;
  let isBusy = false;
  for (let i = first; i < end; i++) {
    const id = crowd.members[i];
    const body = crowd.body(id);
    const x = body.x + body.linkX;
    const y = body.y + body.linkY;
    const height = body.height + body.linkHeight;
    const wasMoving = agents.isMoving(id);
    if (crowd.avoids) steer(ground, crowd, id, seconds);
    else follow(ground, crowd, id, seconds);
    const isUnderWay = agents.isMoving(id) || body.linkLeft > 0;
    const dx = body.x + body.linkX - x;
    const dy = body.y + body.linkY - y;
    const scale = isUnderWay || (crowd.avoids && !wasMoving) ? rate : 0;
    isBusy = isBusy || isUnderWay || abs(dx) + abs(dy) > 1e-4 * body.radius;
    showBody(crowd, id);
    if (seconds == 0 && isUnderWay) continue;
    // Adding 0 turns -0 into 0.
    const rise = body.height + body.linkHeight - height;
    crowd.write(agents.velocities, id, dx * scale + 0, dy * scale + 0, rise * scale + 0);
  }
  return isBusy;
}

export function moveOnGrid(ground: GridGround, crowd: Pedestrians, first: i32, end: i32, seconds: f64): bool {
  return moveMembers(ground, crowd, first, end, seconds);
}

export function moveOnMesh(ground: MeshGround, crowd: Pedestrians, first: i32, end: i32, seconds: f64): bool {
  return moveMembers(ground, crowd, first, end, seconds);
}

/** Works out the members' typical radius and greatest speed. Returns the most radii that one walks in a second. */
export function surveyMembers(crowd: Pedestrians): f64 {
  let squares: f64 = 0;
  let pace: f64 = 0;
  crowd.greatestSpeed = 0;
  for (let i = 0; i < crowd.memberCount; i++) {
    const radius = <f64>crowd.body(crowd.members[i]).radius;
    const speed = <f64>crowd.agents.speeds[crowd.members[i]];
    squares += radius * radius;
    pace = greater(pace, speed / radius);
    crowd.greatestSpeed = greater(crowd.greatestSpeed, speed);
  }
  crowd.hash.typicalRadius = sqrt(squares / crowd.memberCount) * (1 + 1e-6);
  return pace;
}
