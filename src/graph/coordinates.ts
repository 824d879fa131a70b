import { invalid } from "../base/errors.js";
import { MAX_FLOAT32 } from "../base/limits.js";
import type { Point } from "../search/types.js";

/** Whether a value can be the x or the y of a node or a point. */
export function isCoordinate(value: unknown, axis: "x" | "y", geographic: boolean): value is number {
  return typeof value === "number" && Math.abs(value) <= (!geographic ? MAX_FLOAT32 : axis === "x" ? 360 : 90);
}

export function checkCoordinate(value: unknown, axis: "x" | "y", geographic: boolean, owner: string): number {
  if (isCoordinate(value, axis, geographic)) return value;
  const degrees = axis === "x" ? "a longitude from -360 to 360" : "a latitude from -90 to 90";
  throw invalid(`The ${axis} of ${owner}`, geographic ? degrees : "a number from -3.4e38 to 3.4e38", value);
}

/** Whether two points are one but for rounding, as where a point snaps to both lanes of a street. */
export function areOnePoint(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) <= 1e-11 * (Math.abs(a.x) + Math.abs(a.y) + 1);
}
