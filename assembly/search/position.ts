// Every node has a position in three dimensions: graphs in the plane or on the globe, square cells at (x, y, 0), and
// hexes in cube coordinates.
import { greater, lesser, Values } from "./values";

/** √2 as a float32, so that sums of steps are exact. */
export const DIAGONAL: f64 = 1.41421353816986083984375;

/** A way to measure the distance between two positions. */
export enum Norm {
  Euclidean,
  Octile,
  Manhattan,
  Hex,
}

@shared
@unmanaged
export class Position {
  x: f64;
  y: f64;
  z: f64;

  @inline set(x: f64, y: f64, z: f64): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** The coordinate on axis 0, 1 or 2. */
  @inline along(axis: i32): f64 {
    return changetype<Values<f64>>(this)[axis];
  }

  @inline copy(other: Position): void {
    this.set(other.x, other.y, other.z);
  }

  @inline squaredDistanceTo(other: Position): f64 {
    const dx = this.x - other.x;
    const dy = this.y - other.y;
    const dz = this.z - other.z;
    return dx * dx + dy * dy + dz * dz;
  }

  /** The straight line through space. */
  @inline distanceTo(other: Position): f64 {
    return sqrt(this.squaredDistanceTo(other));
  }
}

/** The length of a move. Except for `Norm.Euclidean`, its amounts along the axes must not be negative. */
@inline export function lengthIn(norm: Norm, dx: f64, dy: f64, dz: f64): f64 {
  if (norm == Norm.Euclidean) return sqrt(dx * dx + dy * dy + dz * dz);
  if (norm == Norm.Octile) return greater(dx, dy) + (DIAGONAL - 1) * lesser(dx, dy);
  return norm == Norm.Manhattan ? dx + dy : greater(greater(dx, dy), dz);
}

/** The straight line between two positions; on hexes, the number of steps. */
export function straightLine(norm: Norm, a: Position, b: Position): f64 {
  return lengthIn(norm == Norm.Hex ? Norm.Hex : Norm.Euclidean, abs(a.x - b.x), abs(a.y - b.y), abs(a.z - b.z));
}
