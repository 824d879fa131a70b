// What the facade does to one body.
import { Phase } from "../agents";
import { Body, BodyFlag } from "./body";
import { GridGround } from "./grid-ground";
import { MeshGround } from "./mesh-ground";
import { headFor } from "./navigate";
import { Pedestrians, showBody } from "./pedestrians";

export function readBody(crowd: Pedestrians, id: i32, into: Body): void {
  memory.copy(changetype<usize>(into), changetype<usize>(crowd.body(id)), offsetof<Body>());
}

export function sizeBody(crowd: Pedestrians, id: i32, radius: f32, offset: f32): void {
  crowd.body(id).radius = radius;
  crowd.body(id).offset = offset;
}

/** A save numbers polygons in its own way. */
export function renumberPlace(crowd: Pedestrians, id: i32, place: i32): void {
  crowd.body(id).place = place;
}

function put(crowd: Pedestrians, id: i32, x: f64, y: f64): Body {
  const body = crowd.body(id);
  body.x = x;
  body.y = y;
  return body;
}

export function putOnGrid(crowd: Pedestrians, id: i32, x: f64, y: f64, cell: i32): void {
  put(crowd, id, x, y).place = cell;
  showBody(crowd, id);
}

export function putOnMesh(ground: MeshGround, crowd: Pedestrians, id: i32, x: f64, y: f64, polygon: i32): void {
  ground.enter(put(crowd, id, x, y), polygon);
  showBody(crowd, id);
}

/** An agent need not go to its first waypoint, which is the centre of its cell, if it sees the second. */
function setOff<Ground>(ground: Ground, crowd: Pedestrians, id: i32): void {
  const body = crowd.body(id);
  const route = crowd.routeOf(id);
  const second = route.waypoint(min(1, route.count - 1));
  crowd.agents.phases[id] = <u8>Phase.Moving;
  headFor(
    body,
    route,
    route.count > 1 && second.isWalkedTo && ground.sees(body, second.x, second.y, second.height) ? 1 : 0,
  );
}

/** Starts an agent on the route that it has just been given. */
export function setOffOnGrid(ground: GridGround, crowd: Pedestrians, id: i32): void {
  setOff(ground, crowd, id);
}

export function setOffOnMesh(ground: MeshGround, crowd: Pedestrians, id: i32): void {
  setOff(ground, crowd, id);
}

/** For one that has been stopped. On a link it goes on. */
export function stopBody(crowd: Pedestrians, id: i32): void {
  const body = crowd.body(id);
  body.flags &= ~BodyFlag.Astray;
  body.setbacks = 0;
  if (body.linkLeft == 0) crowd.write(crowd.agents.velocities, id, 0, 0, 0);
}
