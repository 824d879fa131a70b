// Straight moves over a mesh.
import { greater, lesser } from "../search/values";
import { cross, lengthOf, Mesh } from "./mesh";

/** A point on a mesh, and what it met last. */
@shared
@unmanaged
@final
export class Walker {
  x: f64;
  y: f64;
  polygon: i32;
  /** The unit normal of the wall that stopped it, which points into the mesh. */
  normalX: f64;
  normalY: f64;
}

/** A move slides along no more walls than this. */
const MAX_SLIDES = 16;

/** The share of an edge at which it is nearest to a point. Both are relative to the edge's start. */
@inline export function shareNearest(edgeX: f64, edgeY: f64, x: f64, y: f64): f64 {
  const share = (x * edgeX + y * edgeY) / (edgeX * edgeX + edgeY * edgeY);
  return share > 0 ? lesser(share, 1.0) : 0;
}

export function distanceToEdge(mesh: Mesh, slot: i32, next: i32, x: f64, y: f64): f64 {
  const edgeX = mesh.xOf(next) - mesh.xOf(slot);
  const edgeY = mesh.yOf(next) - mesh.yOf(slot);
  const share = shareNearest(edgeX, edgeY, x - mesh.xOf(slot), y - mesh.yOf(slot));
  return lengthOf(mesh.xOf(slot) + share * edgeX - x, mesh.yOf(slot) + share * edgeY - y);
}

/** Puts a walker on the point of a polygon that is nearest to another, and returns how far that is. */
export function placeIn(mesh: Mesh, walker: Walker, id: i32, x: f64, y: f64): f64 {
  const polygon = mesh.polygon(id);
  walker.x = x;
  walker.y = y;
  walker.polygon = id;
  let isInside = true;
  for (let slot = polygon.end - 1, next = polygon.first; next < polygon.end && isInside; slot = next++)
    isInside =
      cross(mesh.xOf(next) - mesh.xOf(slot), mesh.yOf(next) - mesh.yOf(slot), x - mesh.xOf(slot), y - mesh.yOf(slot)) >=
      0;
  if (isInside) return 0;
  // All edges count: of two in one line, rounding may put a point outside just the one that it is far from.
  let least: f64 = Infinity;
  for (let slot = polygon.end - 1, next = polygon.first; next < polygon.end; slot = next++) {
    const edgeX = mesh.xOf(next) - mesh.xOf(slot);
    const edgeY = mesh.yOf(next) - mesh.yOf(slot);
    const share = shareNearest(edgeX, edgeY, x - mesh.xOf(slot), y - mesh.yOf(slot));
    const nearX = share == 1 ? mesh.xOf(next) : mesh.xOf(slot) + share * edgeX;
    const nearY = share == 1 ? mesh.yOf(next) : mesh.yOf(slot) + share * edgeY;
    const distance = lengthOf(nearX - x, nearY - y);
    if (distance >= least) continue;
    least = distance;
    walker.x = nearX;
    walker.y = nearY;
  }
  return least;
}

/** Visits a polygon and those round it that a point lies on too, within a margin. Returns how many slots they have. */
export function visitAround(mesh: Mesh, id: i32, x: f64, y: f64, margin: f64): i32 {
  let slotCount = 0;
  mesh.touchesWall = false;
  mesh.beginVisit();
  mesh.enlist(id);
  for (let done = 0; done < mesh.visitedCount; done++) {
    const polygon = mesh.polygon(mesh.visited[done]);
    slotCount += polygon.end - polygon.first;
    for (let slot = polygon.end - 1, next = polygon.first; next < polygon.end; slot = next++) {
      const twin = mesh.slot(slot).twin;
      if (distanceToEdge(mesh, slot, next, x, y) > margin) continue;
      if (twin >= 0) mesh.enlist(mesh.slot(twin).polygon);
      else mesh.touchesWall = true;
    }
  }
  return slotCount;
}

/**
 * Moves a walker straight to a point, or as far as walls let it, and returns whether it got there. It
 * spreads through every portal that the line touches, so it may graze corners and walls.
 * Along a wall it may thus spread over several floors. `target` is the polygon to end in, or -1 for any.
 */
export function walk(mesh: Mesh, walker: Walker, toX: f64, toY: f64, target: i32): bool {
  const x = walker.x;
  const y = walker.y;
  const tolerance = mesh.tolerance;
  const length = lengthOf(toX - x, toY - y);
  mesh.beginVisit();
  mesh.enlist(walker.polygon);
  if (length == 0) return true;
  const unitX = (toX - x) / length;
  const unitY = (toY - y) / length;
  let reach: f64 = -Infinity;
  let steepest: f64 = Infinity;
  let stop = walker.polygon;
  let stopAt: f64 = 0;
  walker.normalX = -unitX;
  walker.normalY = -unitY;
  for (let done = 0; done < mesh.visitedCount; done++) {
    const id = mesh.visited[done];
    const polygon = mesh.polygon(id);
    for (let slot = polygon.end - 1, next = polygon.first; next < polygon.end; slot = next++) {
      // How far each end lies to the left of the line, and along it.
      const left = cross(unitX, unitY, mesh.xOf(slot) - x, mesh.yOf(slot) - y);
      const nextLeft = cross(unitX, unitY, mesh.xOf(next) - x, mesh.yOf(next) - y);
      if (lesser(left, nextLeft) > tolerance || greater(left, nextLeft) < -tolerance) continue;
      const along = unitX * (mesh.xOf(slot) - x) + unitY * (mesh.yOf(slot) - y);
      const gain = unitX * (mesh.xOf(next) - x) + unitY * (mesh.yOf(next) - y) - along;
      const rise = nextLeft - left;
      const enters = along + gain * (abs(left) <= tolerance ? 0 : (copysign(tolerance, left) - left) / rise);
      const leaves = along + gain * (abs(nextLeft) <= tolerance ? 1 : (copysign(tolerance, nextLeft) - left) / rise);
      const far = greater(enters, leaves);
      if (far >= length - tolerance) {
        if ((target < 0 || id == target) && placeIn(mesh, walker, id, toX, toY) <= 4 * tolerance) return true;
        if (lesser(enters, leaves) > length + tolerance) continue;
      }
      if (far < -tolerance) continue;
      const twin = mesh.slot(slot).twin;
      if (twin >= 0) {
        mesh.enlist(mesh.slot(twin).polygon, id);
        continue;
      }
      // Of the walls that meet where it stops, the one that it faces most squarely counts.
      const edgeLength = lengthOf(gain, rise);
      const facing = -rise / edgeLength;
      if (far < reach - 4 * tolerance || (far <= reach + 4 * tolerance && facing >= steepest)) continue;
      reach = far;
      steepest = facing;
      stop = id;
      stopAt = left * nextLeft < 0 ? along - (gain * left) / rise : far;
      walker.normalX = (mesh.yOf(slot) - mesh.yOf(next)) / edgeLength;
      walker.normalY = (mesh.xOf(next) - mesh.xOf(slot)) / edgeLength;
    }
  }
  stopAt = lesser(greater(stopAt, 0.0), length);
  placeIn(mesh, walker, stop, x + unitX * stopAt, y + unitY * stopAt);
  return false;
}

/** As `walk`, but at a wall the rest of the move goes on along it, unless that leads back. */
export function slide(mesh: Mesh, walker: Walker, toX: f64, toY: f64): void {
  const wholeX = toX - walker.x;
  const wholeY = toY - walker.y;
  for (let slides = 0; slides < MAX_SLIDES && !walk(mesh, walker, toX, toY, -1); slides++) {
    const along = cross(walker.normalX, walker.normalY, toX - walker.x, toY - walker.y);
    const moveX = -walker.normalY * along;
    const moveY = walker.normalX * along;
    if (abs(along) <= mesh.tolerance || moveX * wholeX + moveY * wholeY <= 0) return;
    toX = walker.x + moveX;
    toY = walker.y + moveY;
  }
}
