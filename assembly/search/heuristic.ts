// The heuristic that needs no preparation: the distance to the nearest goal, times the lowest cost per distance.
//
// Goals are kept as boxes of positions, each with a radius and a cost. The heuristic is the least, over all boxes, of
// `scale × max(0, distance − radius) + cost`. It is consistent if no edge is cheaper than `scale × distance`.
import { DIAGONAL, lengthIn, Norm, Position } from "./position";
import { greater, lesser, Values } from "./values";

export enum GoalShape {
  /** The heuristic is 0. */
  None,
  /** One point, for which the search loops work the heuristic out in line. */
  Point,
  Boxes,
}

/** Up to this many goals have a box each; more share one. */
const SEPARATE_GOALS = 8;
/** float64 slots in `DistanceHeuristic.boxes`: three groups of eight boxes of eight slots. */
@shared export const GOAL_BOX_SLOTS = 192;

@unmanaged
@final
class GoalBox {
  minX: f64;
  minY: f64;
  minZ: f64;
  maxX: f64;
  maxY: f64;
  maxZ: f64;
  radius: f64;
  cost: f64;
}

@inline function gap(value: f64, least: f64, most: f64): f64 {
  return greater(greater(least - value, value - most), 0);
}

@shared
@unmanaged
@final
export class DistanceHeuristic {
  boxes: Values<f64>;
  boxCount: i32;
  shape: GoalShape;
  norm: Norm;
  scale: f64;
  /** For `GoalShape.Point`: the goal, its coordinates as whole numbers, and its cost. */
  x: f64;
  y: f64;
  z: f64;
  latticeX: i32;
  latticeY: i32;
  cost: f64;

  @inline private box(index: i32): GoalBox {
    return this.boxes.record<GoalBox>(index);
  }

  reset(norm: Norm, scale: f64): void {
    this.norm = norm;
    this.scale = scale;
    this.boxCount = 0;
    this.shape = GoalShape.None;
  }

  /** Adds goal number `index` of a group of `groupSize`, which share a radius. */
  add(at: Position, radius: f64, cost: f64, index: i32, groupSize: i32): void {
    if (index == 0 || groupSize <= SEPARATE_GOALS) {
      const added = this.box(this.boxCount++);
      added.minX = added.maxX = this.x = at.x;
      added.minY = added.maxY = this.y = at.y;
      added.minZ = added.maxZ = this.z = at.z;
      added.radius = radius;
      added.cost = this.cost = cost;
      this.latticeX = <i32>at.x;
      this.latticeY = <i32>at.y;
      this.shape = this.boxCount == 1 && radius == 0 && this.norm != Norm.Hex ? GoalShape.Point : GoalShape.Boxes;
      return;
    }
    const box = this.box(this.boxCount - 1);
    box.minX = min(box.minX, at.x);
    box.minY = min(box.minY, at.y);
    box.minZ = min(box.minZ, at.z);
    box.maxX = max(box.maxX, at.x);
    box.maxY = max(box.maxY, at.y);
    box.maxZ = max(box.maxZ, at.z);
    box.cost = min(box.cost, cost);
    this.shape = GoalShape.Boxes;
  }

  /** The heuristic at a position; 0 without goals. */
  at(position: Position): f64 {
    let least: f64 = this.boxCount ? Infinity : 0;
    for (let i = 0; i < this.boxCount; i++) {
      const box = this.box(i);
      const dx = gap(position.x, box.minX, box.maxX);
      const dy = gap(position.y, box.minY, box.maxY);
      const dz = gap(position.z, box.minZ, box.maxZ);
      least = lesser(least, this.scale * greater(lengthIn(this.norm, dx, dy, dz) - box.radius, 0) + box.cost);
    }
    return least;
  }

  /** `at` for `GoalShape.Point` and `Norm.Euclidean`. */
  @inline euclideanAt(position: Position): f64 {
    const distance = lengthIn(Norm.Euclidean, position.x - this.x, position.y - this.y, position.z - this.z);
    return this.scale * distance + this.cost;
  }

  /** `at` for `GoalShape.Point` and `Norm.Octile` or `Norm.Manhattan`. */
  @inline latticeAt(x: i32, y: i32): f64 {
    const dx = abs(x - this.latticeX);
    const dy = abs(y - this.latticeY);
    const diagonalGain = select<f64>(DIAGONAL - 2, 0, this.norm == Norm.Octile);
    return this.scale * (<f64>(dx + dy) + diagonalGain * <f64>lesser(dx, dy)) + this.cost;
  }
}
