// What edits of a grid or a mesh mean for the agents on it.
import { fitsAt } from "../../grid/layer";
import { greater, lesser, Values } from "../../search/values";
import { Phase } from "../agents";
import { Body, probeOf } from "./body";
import { haltBody, takeLink } from "./follow";
import { GridGround } from "./grid-ground";
import { MeshGround } from "./mesh-ground";
import { Pedestrians } from "./pedestrians";

/** How far an agent is moved out of a wall that has been built on it, in cells. */
const MAX_EVICTION = 16;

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

/** The last waypoint whose leg comes near an edit; -1 if none does. */
function lastNearEdits(crowd: Pedestrians, id: i32): i32 {
  const body = crowd.body(id);
  const route = crowd.routeOf(id);
  for (let index = route.count - 1; index >= body.cursor; index--) {
    const to = route.waypoint(index);
    const x = index > body.cursor ? route.waypoint(index - 1).x : body.x;
    const y = index > body.cursor ? route.waypoint(index - 1).y : body.y;
    if (meetsEdits(crowd, x, y, to.x, to.y)) return index;
  }
  return -1;
}

function isOpenAhead<Ground>(ground: Ground, crowd: Pedestrians, id: i32): bool {
  const last = lastNearEdits(crowd, id);
  if (last < 0) return true;
  const route = crowd.routeOf(id);
  const first = crowd.body(id).cursor;
  const probe = probeOf(crowd.body(id));
  for (let index = first; index <= last; index++) {
    const to = route.waypoint(index);
    // With avoidance, the cursor stays at the end of a link that has been taken.
    const isWalked = to.isWalkedTo || (index == first && crowd.avoids);
    if (isWalked ? ground.walk(probe, to.x, to.y, to.height, Infinity) < 0 : !takeLink(ground, probe, route, index))
      return false;
    probe.height = to.height;
  }
  return true;
}

function checkMembers<Ground>(ground: Ground, crowd: Pedestrians, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const id = crowd.members[i];
    if (crowd.agents.isMoving(id) && !isOpenAhead(ground, crowd, id)) haltBody(crowd, id, Phase.Waiting);
  }
}

/** Halts the members from `first` up to `end` whose routes the edited areas have broken. */
export function checkGridRoutes(ground: GridGround, crowd: Pedestrians, first: i32, end: i32): void {
  checkMembers(ground, crowd, first, end);
}

export function checkMeshRoutes(ground: MeshGround, crowd: Pedestrians, first: i32, end: i32): void {
  checkMembers(ground, crowd, first, end);
}

/** The nearest cell that a body in a wall fits in; -1 if it is in none, or there is no such cell near. */
export function refugeOf(ground: GridGround, crowd: Pedestrians, id: i32): i32 {
  const filter = ground.filter;
  const grid = filter.grid;
  const body = crowd.body(id);
  if (filter.allowsBlockedStart || fitsAt(filter.layer, body.place)) return -1;
  let best = -1;
  let least: f64 = Infinity;
  for (let y = grid.yOf(body.place) - MAX_EVICTION, lastY = y + 2 * MAX_EVICTION; y <= lastY; y++) {
    for (let x = grid.xOf(body.place) - MAX_EVICTION, lastX = x + 2 * MAX_EVICTION; x <= lastX; x++) {
      const squared = (x - body.x) * (x - body.x) + (y - body.y) * (y - body.y);
      if (squared >= least || !grid.contains(x, y) || !filter.canEnter(x, y)) continue;
      least = squared;
      best = grid.cellAt(x, y);
    }
  }
  return best;
}

/** Obstacles replace polygons. Returns whether a body lies well inside the one that now has its polygon's id. */
export function keepsPolygon(ground: MeshGround, crowd: Pedestrians, id: i32): bool {
  const body: Body = crowd.body(id);
  if (<u32>body.place >= <u32>ground.mesh.polygonCount) return false;
  const polygon = ground.mesh.polygon(body.place);
  if (polygon.end == 0 || polygon.base != body.base || ground.roomOf(body) <= 4 * ground.mesh.tolerance) return false;
  ground.enter(body, body.place);
  return true;
}
