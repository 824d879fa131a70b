// What edits of a grid or a mesh mean for the agents on it.
import { greater, lesser, Values } from "../../search/values";
import { probeOf } from "./body";
import { takeLink } from "./follow";
import { GridGround } from "./grid-ground";
import { MeshGround } from "./mesh-ground";
import { Pedestrians } from "./pedestrians";

@inline function meetsBox(box: Values<f64>, ax: f64, ay: f64, bx: f64, by: f64): bool {
  if (greater(ax, bx) < box[0] || greater(ay, by) < box[1] || lesser(ax, bx) > box[2] || lesser(ay, by) > box[3])
    return false;
  const aside = (box[0] + box[2] - 2 * ax) * (by - ay) - (box[1] + box[3] - 2 * ay) * (bx - ax);
  return abs(aside) <= (box[2] - box[0]) * abs(by - ay) + (box[3] - box[1]) * abs(bx - ax);
}

function meetsEdits(crowd: Pedestrians, ax: f64, ay: f64, bx: f64, by: f64): bool {
  if (!meetsBox(crowd.editedBoxes, ax, ay, bx, by)) return false;
  for (let i = 1; i <= crowd.editedCount; i++) if (meetsBox(crowd.editedBoxes.from(4 * i), ax, ay, bx, by)) return true;
  return false;
}

function isNearEdits(crowd: Pedestrians, id: i32): bool {
  const body = crowd.body(id);
  const route = crowd.routeOf(id);
  for (let index = body.cursor, x = body.x, y = body.y; index < route.count; index++) {
    const to = route.waypoint(index);
    if (meetsEdits(crowd, x, y, to.x, to.y)) return true;
    x = to.x;
    y = to.y;
  }
  return false;
}

/** Marks the agents whose routes come near the edited areas. */
export function markSuspects(crowd: Pedestrians): void {
  for (let id = 0; id < crowd.agents.count; id++)
    if (crowd.agents.isMoving(id) && !crowd.isSuspect[id]) crowd.isSuspect[id] = <u8>isNearEdits(crowd, id);
}

function isOpenAhead<Ground>(ground: Ground, crowd: Pedestrians, id: i32): bool {
  const route = crowd.routeOf(id);
  const first = crowd.body(id).cursor;
  const probe = probeOf(crowd.body(id));
  for (let index = first; index < route.count; index++) {
    const to = route.waypoint(index);
    // With avoidance, the cursor stays at the end of a link that has been taken.
    const isWalked = to.isWalkedTo || (index == first && crowd.avoids);
    if (isWalked ? ground.walk(probe, to.x, to.y, to.height, Infinity) < 0 : !takeLink(ground, probe, route, index))
      return false;
    probe.height = to.height;
  }
  return true;
}

/** Whether a moving agent can walk what is left of its route. */
export function isOpenOnGrid(ground: GridGround, crowd: Pedestrians, id: i32): bool {
  return isOpenAhead(ground, crowd, id);
}

export function isOpenOnMesh(ground: MeshGround, crowd: Pedestrians, id: i32): bool {
  return isOpenAhead(ground, crowd, id);
}

export function isInWall(ground: GridGround, crowd: Pedestrians, id: i32): bool {
  return !ground.filter.allows(crowd.body(id).place, true);
}

/** Obstacles replace polygons. Returns whether a body lies well inside the one that now has its polygon's id. */
export function keepsPolygon(ground: MeshGround, crowd: Pedestrians, id: i32): bool {
  const body = crowd.body(id);
  if (<u32>body.place >= <u32>ground.mesh.polygonCount) return false;
  const polygon = ground.mesh.polygon(body.place);
  if (polygon.end == 0 || polygon.base != body.base || ground.roomOf(body) <= 4 * ground.mesh.tolerance) return false;
  ground.enter(body, body.place);
  return true;
}
