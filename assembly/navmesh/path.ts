// Writes out the path that a search has found, with a point wherever it turns or its slope changes.
import { greater, lesser, Values } from "../search/values";
import { cross, lengthOf, Mesh } from "./mesh";
import { MeshSearch } from "./search";
import { findSpan, heightAt, heightIn, Surface } from "./surface";
import { walk, Walker } from "./walk";

@unmanaged
@final
class Waypoint {
  x: f64;
  y: f64;
  height: f64;
  /** The index of the link that leads here, or -1. */
  link: f64;
  /** In the mesh without obstacles. */
  polygon: f64;
}

@shared export const MESH_PATH_SLOTS = 5;

@shared
@unmanaged
@final
export class MeshPath {
  surface: Surface;
  walker: Walker;
  waypoints: Values<f64>;
  /** It may pass `capacity`, and then the path must be written again. */
  count: i32;
  capacity: i32;
  tolerance: f64;
  /** Heights that differ by no more than this are the same. */
  heightTolerance: f64;

  @inline at(index: i32): Waypoint {
    return this.waypoints.record<Waypoint>(index);
  }

  /** Whether the last point lies on the line from the one before it to a new one. */
  private isPassedOnWayTo(x: f64, y: f64, height: f64): bool {
    if (this.count < 2 || this.at(this.count - 1).link >= 0) return false;
    const before = this.at(this.count - 2);
    const last = this.at(this.count - 1);
    const length = lengthOf(x - before.x, y - before.y);
    const share = ((last.x - before.x) * (x - before.x) + (last.y - before.y) * (y - before.y)) / (length * length);
    const aside = cross(x - before.x, y - before.y, last.x - before.x, last.y - before.y) / length;
    const above = last.height - before.height - share * (height - before.height);
    return share >= 0 && share <= 1 && abs(aside) <= this.tolerance / 16 && abs(above) <= this.heightTolerance;
  }

  add(x: f64, y: f64, height: f64, polygon: i32, link: i32 = -1): void {
    if (this.count > this.capacity) return;
    if (link < 0 && this.count > 0) {
      const last = this.at(this.count - 1);
      if (last.x == x && last.y == y && abs(last.height - height) <= this.heightTolerance) return;
      if (this.isPassedOnWayTo(x, y, height)) this.count--;
    }
    if (this.count++ == this.capacity) return;
    const waypoint = this.at(this.count - 1);
    waypoint.x = x;
    waypoint.y = y;
    waypoint.height = height;
    waypoint.link = link;
    waypoint.polygon = polygon;
  }
}

/** How far along a line, which starts at x and y, it must have gone from a polygon into the next one. */
function lastCrossing(mesh: Mesh, id: i32, next: i32, x: f64, y: f64, unitX: f64, unitY: f64): f64 {
  const polygon = mesh.polygon(id);
  let last: f64 = -Infinity;
  for (let slot = polygon.first; slot < polygon.end; slot++) {
    if (mesh.slot(slot).twin < 0 || mesh.beyond(slot) != next) continue;
    const startX = mesh.xOf(slot) - x;
    const startY = mesh.yOf(slot) - y;
    const endX = mesh.xOf(polygon.after(slot)) - x;
    const endY = mesh.yOf(polygon.after(slot)) - y;
    const startLeft = cross(unitX, unitY, startX, startY);
    const endLeft = cross(unitX, unitY, endX, endY);
    if (abs(startLeft) <= mesh.tolerance) last = greater(last, unitX * startX + unitY * startY);
    if (abs(endLeft) <= mesh.tolerance) last = greater(last, unitX * endX + unitY * endY);
    if (lesser(abs(startLeft), abs(endLeft)) > mesh.tolerance && startLeft * endLeft < 0) return Infinity;
  }
  return last;
}

/** Adds a straight line from a root, with a point for each triangle that it leaves. */
function addLine(search: MeshSearch, path: MeshPath, from: i32, toX: f64, toY: f64, toPolygon: i32): void {
  const base = search.base;
  const surface = path.surface;
  const walker = path.walker;
  const x = (walker.x = search.root(from).x);
  const y = (walker.y = search.root(from).y);
  const length = lengthOf(toX - x, toY - y);
  const endPolygon = search.live.polygon(toPolygon).base;
  let done: f64 = 0;
  if (surface.triangles.exists && length > 0) {
    const unitX = (toX - x) / length;
    const unitY = (toY - y) / length;
    walker.polygon = search.live.polygon(search.root(from).polygon).base;
    walk(base, walker, toX, toY, endPolygon);
    base.keepWayTo(walker.polygon);
    for (let i = 0, doneX = x, doneY = y; i < base.visitedCount; i++) {
      const polygon = base.visited[i];
      // A polygon that the line only touches on its way may run on beside it, at another height.
      const isLast = i + 1 == base.visitedCount;
      const limit = isLast
        ? length
        : lesser(length, lastCrossing(base, polygon, base.visited[i + 1], x, y, unitX, unitY));
      while (done < limit - base.tolerance) {
        const span = findSpan(surface, polygon, x, y, unitX, unitY, done, base.tolerance);
        if (span < 0) break;
        path.add(doneX, doneY, heightIn(surface.triangle(span), doneX, doneY), polygon);
        done = lesser(surface.spanEnd, limit);
        if (done >= length - 16 * base.tolerance) done = length;
        doneX = done == length ? toX : x + unitX * done;
        doneY = done == length ? toY : y + unitY * done;
        path.add(doneX, doneY, heightIn(surface.triangle(span), doneX, doneY), polygon);
      }
    }
  }
  if (done < length) path.add(toX, toY, heightAt(surface, endPolygon, toX, toY), endPolygon);
}

/** The path to the best goal, or else to the nearest point. Returns the index of its source. */
export function writeMeshPath(search: MeshSearch, path: MeshPath, isToGoal: bool): i32 {
  const live = search.live;
  const last = isToGoal ? search.bestRoot : search.nearRoot;
  // The search is over, so its intervals are free to hold the roots in order.
  const chain = changetype<Values<i32>>(search.intervals);
  let count = 0;
  for (let id = last; id >= 0; id = search.root(id).parent) chain[count++] = id;
  path.count = 0;
  for (let i = count - 1; i >= 0; i--) {
    const root = search.root(chain[i]);
    const link = root.state - live.slotCount;
    const polygon = live.polygon(root.polygon).base;
    if (link >= 0)
      addLine(search, path, root.parent, live.link(link).x, live.link(link).y, <i32>live.link(link).polygon);
    if (link < 0 && root.parent >= 0) addLine(search, path, root.parent, root.x, root.y, root.polygon);
    else path.add(root.x, root.y, heightAt(path.surface, polygon, root.x, root.y), polygon, max(link, -1));
  }
  if (isToGoal) {
    const goal = search.end(search.bestGoal);
    addLine(search, path, last, goal.x, goal.y, <i32>goal.polygon);
  } else {
    const walker = path.walker;
    walker.x = search.root(last).x;
    walker.y = search.root(last).y;
    walker.polygon = search.root(last).polygon;
    walk(live, walker, search.nearX, search.nearY, -1);
    addLine(search, path, last, walker.x, walker.y, walker.polygon);
  }
  return chain[count - 1];
}
