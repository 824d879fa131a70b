// Lower bounds on the cost from a point or an interval to the goals.
//
// Straight lines lead to the goals, and to the start of each link that is cheaper than the line that it spans. Landmarks
// (Goldberg and Harrelson, 2005) have their distance to each vertex of the mesh without obstacles, which obstacles can
// only lengthen.
import { greater, lesser, Values } from "../search/values";
import { cross, lengthOf, Mesh } from "./mesh";

/** With more targets than this, the last is a disc round all the others. */
@shared export const MAX_TARGETS = 8;
@shared export const TARGET_SLOTS = 3;
@shared export const MESH_LANDMARKS = 16;

@unmanaged
@final
class Target {
  x: f64;
  y: f64;
  /** At most the cost from there on. */
  cost: f64;
}

@shared
@unmanaged
@final
export class LandmarkTable {
  /** For each vertex, and then for the start of each link, its distances to the landmarks. */
  rows: Values<f32>;
}

@shared
@unmanaged
@final
export class MeshHeuristic {
  targets: Values<f64>;
  targetCount: i32;
  /** The box round the targets that share the last disc, and their least cost. */
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;
  leastCost: f64;

  table: LandmarkTable;
  /** Three rows like its own: the least and the greatest distances of the goals, and those of the goal in hand. */
  goalRows: Values<f32>;
  usesLandmarks: bool;
  /** What is added to their bound: the least cost of a goal, less what float32 may have lost. */
  landmarkOffset: f64;

  @inline target(index: i32): Target {
    return this.targets.record<Target>(index);
  }

  addTarget(x: f64, y: f64, cost: f64): void {
    const isShared = this.targetCount == MAX_TARGETS;
    const target = this.target(isShared ? MAX_TARGETS - 1 : this.targetCount++);
    this.minX = isShared ? lesser(this.minX, x) : x;
    this.minY = isShared ? lesser(this.minY, y) : y;
    this.maxX = isShared ? greater(this.maxX, x) : x;
    this.maxY = isShared ? greater(this.maxY, y) : y;
    this.leastCost = isShared ? lesser(this.leastCost, cost) : cost;
    target.x = 0.5 * (this.minX + this.maxX);
    target.y = 0.5 * (this.minY + this.maxY);
    target.cost = this.leastCost - lengthOf(this.maxX - target.x, this.maxY - target.y);
  }

  /** By the first `count` targets. */
  @inline fromPoint(x: f64, y: f64, count: i32): f64 {
    let least: f64 = Infinity;
    for (let i = 0; i < count; i++)
      least = lesser(least, lengthOf(this.target(i).x - x, this.target(i).y - y) + this.target(i).cost);
    return least;
  }

  /** Comes after the goals have been added. */
  addLinks(mesh: Mesh): void {
    const count = this.targetCount;
    // A path that takes a cheap link costs at least this from the start of the last one that it takes.
    let lastLeg: f64 = Infinity;
    for (let pass = 0; pass < 2; pass++) {
      for (let index = 0; index < mesh.linkCount; index++) {
        const link = mesh.link(index);
        if (link.cost >= lengthOf(link.exitX - link.x, link.exitY - link.y)) continue;
        const onward = this.fromPoint(link.exitX, link.exitY, count);
        const cost = link.cost + lesser(onward, lastLeg);
        if (pass == 0) lastLeg = lesser(lastLeg, link.cost + onward);
        else if (cost < this.fromPoint(link.x, link.y, count)) this.addTarget(link.x, link.y, cost);
      }
    }
  }

  /** From a root at x and y through an interval, whose ends are relative to the root. */
  @inline throughInterval(
    x: f64,
    y: f64,
    rightX: f64,
    rightY: f64,
    leftX: f64,
    leftY: f64,
    edgeX: f64,
    edgeY: f64,
  ): f64 {
    let least: f64 = Infinity;
    for (let i = 0; i < this.targetCount; i++) {
      let targetX = this.target(i).x - x;
      let targetY = this.target(i).y - y;
      const before = cross(edgeX, edgeY, targetX - rightX, targetY - rightY);
      if (before > 0) {
        // A target on the root's side of the edge is as far as its mirror image.
        const shift = (2 * before) / (edgeX * edgeX + edgeY * edgeY);
        targetX += edgeY * shift;
        targetY -= edgeX * shift;
      }
      const isRight = cross(rightX, rightY, targetX, targetY) < 0;
      const isPast = isRight || cross(leftX, leftY, targetX, targetY) > 0;
      const viaX = isPast ? (isRight ? rightX : leftX) : 0;
      const viaY = isPast ? (isRight ? rightY : leftY) : 0;
      least = lesser(least, lengthOf(viaX, viaY) + lengthOf(targetX - viaX, targetY - viaY) + this.target(i).cost);
    }
    return least;
  }

  /** By the landmarks alone. */
  @inline fromVertex(vertex: i32): f64 {
    if (vertex < 0) return -Infinity;
    const row = this.table.rows.from(vertex * MESH_LANDMARKS);
    let most = f32x4.splat(0);
    for (let k = 0; k < MESH_LANDMARKS; k += 4) {
      const own = row.vector(k);
      const gap = f32x4.pmax(
        f32x4.sub(this.goalRows.vector(k), own),
        f32x4.sub(own, this.goalRows.vector(MESH_LANDMARKS + k)),
      );
      most = f32x4.pmax(most, gap);
    }
    most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 2, 3, 0, 1));
    most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 1, 0, 3, 2));
    return <f64>f32x4.extract_lane(most, 0) + this.landmarkOffset;
  }

  beginGoal(): void {
    for (let k = 0; k < MESH_LANDMARKS; k++) this.goalRows[2 * MESH_LANDMARKS + k] = Infinity;
  }

  /** The shortest path from a landmark to the goal in hand ends with a straight line from something that it sees. */
  @inline noteSeen(row: i32, distance: f64): void {
    const own = this.goalRows.from(2 * MESH_LANDMARKS);
    for (let k = 0; k < MESH_LANDMARKS; k += 4) {
      const via = f32x4.add(this.table.rows.vector(row * MESH_LANDMARKS + k), f32x4.splat(<f32>distance));
      own.setVector(k, f32x4.pmin(own.vector(k), via));
    }
  }

  endGoal(isFirst: bool): void {
    const rows = this.goalRows;
    for (let k = 0; k < MESH_LANDMARKS; k++) {
      const own = rows[2 * MESH_LANDMARKS + k];
      rows[k] = isFirst ? own : lesser(rows[k], own);
      rows[MESH_LANDMARKS + k] = isFirst ? own : greater(rows[MESH_LANDMARKS + k], own);
    }
  }
}
