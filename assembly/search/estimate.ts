// Lower bounds on the cost that remains, from geometry.
//
// Every node has a position in three dimensions: graphs in the plane or on the globe, square cells at (x, y, 0) and
// hexes in cube coordinates. A goal is a box of positions, with a radius and a cost. The bound is the least, over all
// goals, of `scale × max(0, distance − radius) + cost`; it is consistent if no edge is cheaper than `scale × distance`.
import { greater, lesser, Values } from "../values";

/** √2 as a float32, so that sums of steps are exact. */
export const DIAGONAL: f64 = 1.41421353816986083984375;

@shared export enum Metric {
  Straight,
  Octile,
  Manhattan,
  Hex,
}

export enum Bound {
  /** Always 0. */
  None,
  /** One goal that is a point; the search loops work this out in line. */
  Point,
  General,
}

/** Up to this many ends are a goal each; more share one box. */
const SEPARATE_GOALS = 8;
/** float64 slots in `Estimate.goals`: three groups (targets, aims, links) of eight goals of eight slots. */
@shared export const GOAL_SLOTS = 192;

@unmanaged
@final
export class Position {
  x: f64;
  y: f64;
  z: f64;
}

@unmanaged
@final
class Goal {
  minX: f64;
  minY: f64;
  minZ: f64;
  maxX: f64;
  maxY: f64;
  maxZ: f64;
  radius: f64;
  cost: f64;
}

/** The length of a move by non-negative amounts along each axis. */
@inline export function lengthIn(metric: Metric, dx: f64, dy: f64, dz: f64): f64 {
  if (metric == Metric.Straight) return sqrt(dx * dx + dy * dy + dz * dz);
  if (metric == Metric.Octile) return greater(dx, dy) + (DIAGONAL - 1) * lesser(dx, dy);
  return metric == Metric.Manhattan ? dx + dy : greater(greater(dx, dy), dz);
}

@inline function gap(value: f64, least: f64, most: f64): f64 {
  return greater(greater(least - value, value - most), 0);
}

@shared
@unmanaged
@final
export class Estimate {
  goals: Values<f64>;
  goalCount: i32;
  bound: Bound;
  metric: Metric;
  scale: f64;
  /** For `Bound.Point`: the goal, its cell on a square grid, and its cost. */
  x: f64;
  y: f64;
  z: f64;
  cellX: i32;
  cellY: i32;
  cost: f64;
  /** For landmarks: what they say of the ends, and the least of the ends' own costs. */
  limits: Values<f32>;
  leastEndCost: f64;

  @inline private goal(index: i32): Goal {
    return changetype<Goal>(this.goals.addressOf(index << 3));
  }

  reset(metric: Metric, scale: f64): void {
    this.metric = metric;
    this.scale = scale;
    this.goalCount = 0;
    this.bound = Bound.None;
  }

  /** Adds goal number `index` of a group of `groupSize`, which share a radius. */
  add(at: Position, radius: f64, cost: f64, index: i32, groupSize: i32): void {
    if (index == 0 || groupSize <= SEPARATE_GOALS) {
      const fresh = this.goal(this.goalCount++);
      fresh.minX = fresh.maxX = this.x = at.x;
      fresh.minY = fresh.maxY = this.y = at.y;
      fresh.minZ = fresh.maxZ = this.z = at.z;
      fresh.radius = radius;
      fresh.cost = this.cost = cost;
      this.cellX = <i32>at.x;
      this.cellY = <i32>at.y;
      this.bound = this.goalCount == 1 && radius == 0 && this.metric != Metric.Hex ? Bound.Point : Bound.General;
      return;
    }
    const box = this.goal(this.goalCount - 1);
    box.minX = min(box.minX, at.x);
    box.minY = min(box.minY, at.y);
    box.minZ = min(box.minZ, at.z);
    box.maxX = max(box.maxX, at.x);
    box.maxY = max(box.maxY, at.y);
    box.maxZ = max(box.maxZ, at.z);
    box.cost = min(box.cost, cost);
    this.bound = Bound.General;
  }

  /** The bound at a position; 0 without goals. */
  at(position: Position): f64 {
    let least: f64 = this.goalCount ? Infinity : 0;
    for (let i = 0; i < this.goalCount; i++) {
      const goal = this.goal(i);
      const dx = gap(position.x, goal.minX, goal.maxX);
      const dy = gap(position.y, goal.minY, goal.maxY);
      const dz = gap(position.z, goal.minZ, goal.maxZ);
      least = lesser(least, this.scale * greater(lengthIn(this.metric, dx, dy, dz) - goal.radius, 0) + goal.cost);
    }
    return least;
  }

  /** The bound for `Bound.Point` on a graph. */
  @inline toPoint(position: Position): f64 {
    const dx = position.x - this.x;
    const dy = position.y - this.y;
    const dz = position.z - this.z;
    return this.scale * sqrt(dx * dx + dy * dy + dz * dz) + this.cost;
  }

  /** The bound for `Bound.Point` on square cells. */
  @inline toCell(x: i32, y: i32): f64 {
    const dx = abs(x - this.cellX);
    const dy = abs(y - this.cellY);
    const bend = select<f64>(DIAGONAL - 2, 0, this.metric == Metric.Octile);
    return this.scale * (<f64>(dx + dy) + bend * <f64>lesser(dx, dy)) + this.cost;
  }
}
