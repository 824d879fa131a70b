// The heights of a mesh. Each polygon keeps the triangles that it was merged from.
import { greater, lesser, Values } from "../search/values";
import { cross, lengthOf } from "./mesh";

/** x, y and the height of three corners, anticlockwise. */
@shared export const TRIANGLE_SLOTS = 9;

@shared
@unmanaged
@final
export class Surface {
  /** Missing if the mesh is level. */
  triangles: Values<f64>;
  /** Where each polygon's triangles start, and then where all end. */
  starts: Values<i32>;
  /** The height of a level mesh. */
  level: f64;
  /** The last span that `findSpan` found. */
  spanEnd: f64;

  @inline triangle(index: i32): Values<f64> {
    return this.triangles.from(TRIANGLE_SLOTS * index);
  }
}

/** Twice the area between a point and the edge that starts at a corner. It is negative outside. */
@inline function areaAt(triangle: Values<f64>, corner: i32, x: f64, y: f64): f64 {
  const a = triangle.from(3 * corner);
  const b = triangle.from(3 * ((corner + 1) % 3));
  return cross(b[0] - a[0], b[1] - a[1], x - a[0], y - a[1]);
}

@inline function edgeLengthAt(triangle: Values<f64>, corner: i32): f64 {
  const a = triangle.from(3 * corner);
  const b = triangle.from(3 * ((corner + 1) % 3));
  return lengthOf(b[0] - a[0], b[1] - a[1]);
}

/** A point just outside has the height of the rim. */
export function heightIn(triangle: Values<f64>, x: f64, y: f64): f64 {
  const a = greater(areaAt(triangle, 1, x, y), 0.0);
  const b = greater(areaAt(triangle, 2, x, y), 0.0);
  const c = greater(areaAt(triangle, 0, x, y), 0.0);
  const total = a + b + c;
  return total > 0
    ? triangle[2] + (b * (triangle[5] - triangle[2]) + c * (triangle[8] - triangle[2])) / total
    : triangle[2];
}

export function heightAt(surface: Surface, polygon: i32, x: f64, y: f64): f64 {
  if (!surface.triangles.exists) return surface.level;
  let best = surface.starts[polygon];
  let deepest: f64 = -Infinity;
  for (let index = best, end = surface.starts[polygon + 1]; index < end && deepest < 0; index++) {
    const triangle = surface.triangle(index);
    const depth = lesser(areaAt(triangle, 0, x, y), lesser(areaAt(triangle, 1, x, y), areaAt(triangle, 2, x, y)));
    if (depth <= deepest) continue;
    deepest = depth;
    best = index;
  }
  return heightIn(surface.triangle(best), x, y);
}

/**
 * Finds the triangle of a polygon that carries a line farthest, from some distance along it on. Returns -1 if none does,
 * and otherwise sets `spanEnd`. The line starts at x and y, and has a unit direction.
 */
export function findSpan(
  surface: Surface,
  polygon: i32,
  x: f64,
  y: f64,
  unitX: f64,
  unitY: f64,
  from: f64,
  tolerance: f64,
): i32 {
  let best = -1;
  surface.spanEnd = from + tolerance;
  for (let index = surface.starts[polygon], end = surface.starts[polygon + 1]; index < end; index++) {
    const triangle = surface.triangle(index);
    let isInside = true;
    let leaves: f64 = Infinity;
    for (let corner = 0; corner < 3 && isInside; corner++) {
      const area = areaAt(triangle, corner, x + unitX * from, y + unitY * from);
      const edgeLength = edgeLengthAt(triangle, corner);
      const a = triangle.from(3 * corner);
      const b = triangle.from(3 * ((corner + 1) % 3));
      const rate = cross(b[0] - a[0], b[1] - a[1], unitX, unitY);
      isInside = area >= -8 * tolerance * edgeLength;
      // A line that runs along an edge does not leave by it.
      if (rate < -8 * tolerance) leaves = lesser(leaves, from - area / rate);
    }
    if (!isInside || leaves <= surface.spanEnd) continue;
    surface.spanEnd = leaves;
    best = index;
  }
  return best;
}
