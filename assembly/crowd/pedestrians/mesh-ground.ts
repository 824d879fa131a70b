// A navigation mesh as ground to walk on. It is a body's centre that stays on it.
import { cross, lengthOf, Mesh, MeshLink } from "../../navmesh/mesh";
import { heightAt, Surface } from "../../navmesh/surface";
import { placeIn, slide, walk, Walker } from "../../navmesh/walk";
import { greater, lesser } from "../../search/values";
import { BLOCKED, Body, OUT_OF_REACH, probeOf, Waypoint } from "./body";
import { VelocityProgram } from "./velocity-program";

/** No polygon has this id, so a walk to it visits all that its line touches. */
const NOWHERE = i32.MAX_VALUE;

@shared
@unmanaged
@final
export class MeshGround {
  mesh: Mesh;
  surface: Surface;
  walker: Walker;
  heightTolerance: f64;

  @inline get isUniform(): bool {
    return true;
  }

  @inline costAt(_body: Body): f64 {
    return 1;
  }

  /** How far a body is inside its polygon; negative outside. */
  roomOf(body: Body): f64 {
    const mesh = this.mesh;
    const polygon = mesh.polygon(body.place);
    let room: f64 = Infinity;
    for (let slot = polygon.end - 1, next = polygon.first; next < polygon.end; slot = next++) {
      const edgeX = mesh.xOf(next) - mesh.xOf(slot);
      const edgeY = mesh.yOf(next) - mesh.yOf(slot);
      const area = cross(edgeX, edgeY, body.x - mesh.xOf(slot), body.y - mesh.yOf(slot));
      room = lesser(area / lengthOf(edgeX, edgeY), room);
    }
    return room;
  }

  /** Gives a body a polygon that its x and y lie in. */
  enter(body: Body, polygon: i32): void {
    body.place = polygon;
    body.base = this.mesh.polygon(polygon).base;
    body.room = <f32>(0.99 * this.roomOf(body));
    body.height = heightAt(this.surface, body.base, body.x, body.y);
  }

  @inline private walkerAt(body: Body): Walker {
    const walker = this.walker;
    walker.x = body.x;
    walker.y = body.y;
    walker.polygon = body.place;
    return walker;
  }

  private followWalker(body: Body): void {
    body.x = this.walker.x;
    body.y = this.walker.y;
    this.enter(body, this.walker.polygon);
  }

  /** Makes a move that stays within the body's polygon for sure. Returns false if it may not. */
  @inline private moveWithin(body: Body, x: f64, y: f64, length: f64): bool {
    if (length >= body.room) return false;
    body.room -= <f32>length;
    body.x = x;
    body.y = y;
    if (this.surface.triangles.exists) body.height = heightAt(this.surface, body.base, x, y);
    return true;
  }

  /** A line along a wall may lead to several floors. This puts the walker on the one nearest to a height. */
  private chooseFloor(body: Body, x: f64, y: f64, height: f64): void {
    const mesh = this.mesh;
    const walker = this.walker;
    let best = walker.polygon;
    let least = abs(heightAt(this.surface, mesh.polygon(best).base, x, y) - height);
    if (!(least > this.heightTolerance)) return;
    walk(mesh, this.walkerAt(body), x, y, NOWHERE);
    for (let i = 0; i < mesh.visitedCount; i++) {
      const polygon = mesh.visited[i];
      if (placeIn(mesh, walker, polygon, x, y) > 4 * mesh.tolerance) continue;
      const miss = abs(heightAt(this.surface, mesh.polygon(polygon).base, x, y) - height);
      if (miss < least) best = polygon;
      least = lesser(miss, least);
    }
    placeIn(mesh, walker, best, x, y);
  }

  walk(body: Body, x: f64, y: f64, height: f64, reach: f64): f64 {
    const length = lengthOf(x - body.x, y - body.y);
    if (reach < length) {
      x = body.x + ((x - body.x) * reach) / length;
      y = body.y + ((y - body.y) * reach) / length;
      height = body.height + ((height - body.height) * reach) / length;
    }
    if (!this.moveWithin(body, x, y, lesser(length, reach))) {
      const getsThere = walk(this.mesh, this.walkerAt(body), x, y, -1);
      if (getsThere && this.surface.triangles.exists) this.chooseFloor(body, x, y, height);
      this.followWalker(body);
      if (!getsThere) return BLOCKED;
    }
    return reach < length ? OUT_OF_REACH : reach - length;
  }

  sees(body: Body, x: f64, y: f64, height: f64): bool {
    const probe = probeOf(body);
    if (this.walk(probe, x, y, height, Infinity) < 0) return false;
    return !(abs(probe.height - height) > greater(<f64>body.radius, this.heightTolerance));
  }

  slide(body: Body, dx: f64, dy: f64): bool {
    const x = body.x + dx;
    const y = body.y + dy;
    if (this.moveWithin(body, x, y, lengthOf(dx, dy))) return true;
    slide(this.mesh, this.walkerAt(body), x, y);
    this.followWalker(body);
    return body.x == x && body.y == y;
  }

  /** The walls of its polygon that it stands beside. `slide` sees to all others. */
  addWalls(body: Body, program: VelocityProgram, seconds: f64): void {
    if (body.room > program.maxSpeed * seconds) return;
    const mesh = this.mesh;
    const polygon = mesh.polygon(body.place);
    for (let slot = polygon.end - 1, next = polygon.first; next < polygon.end; slot = next++) {
      if (mesh.slot(slot).twin >= 0) continue;
      const edgeX = mesh.xOf(next) - mesh.xOf(slot);
      const edgeY = mesh.yOf(next) - mesh.yOf(slot);
      const x = body.x - mesh.xOf(slot);
      const y = body.y - mesh.yOf(slot);
      const length = lengthOf(edgeX, edgeY);
      const along = (x * edgeX + y * edgeY) / length;
      if (along > mesh.tolerance && along < length - mesh.tolerance)
        program.addWall(edgeY / length, -edgeX / length, cross(edgeX, edgeY, x, y) / length, seconds);
    }
  }

  /** The open links are listed in order of id. */
  private linkTo(waypoint: Waypoint): MeshLink | null {
    for (let first = 0, end = this.mesh.linkCount; first < end;) {
      const middle = (first + end) >> 1;
      const link = this.mesh.link(middle);
      if (link.id == waypoint.link) return link;
      if (link.id < waypoint.link) first = middle + 1;
      else end = middle;
    }
    return null;
  }

  costOfLink(_from: Waypoint, to: Waypoint): f64 {
    const link = this.linkTo(to);
    return link ? link.cost : Infinity;
  }

  land(body: Body, waypoint: Waypoint): void {
    this.enter(body, <i32>changetype<MeshLink>(this.linkTo(waypoint)).exitPolygon);
  }
}
