// Between the points that users give, and points seen from above with a height.
import { checkObject } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import { MAX_MESH_COORDINATE } from "../base/limits.js";
import type { Point } from "../search/types.js";

/** A mesh that is not from triangles has no heights. */
export const UPS = [undefined, "y", "z"] as const;
export type Up = (typeof UPS)[number];

/** A height of NaN stands for any floor. */
export interface PlanPoint {
  x: number;
  y: number;
  height: number;
}

export const isCoordinate = (value: unknown): value is number =>
  typeof value === "number" && Math.abs(value) <= MAX_MESH_COORDINATE;

export function checkCoordinate(value: unknown, where: string): number {
  if (isCoordinate(value)) return value + 0;
  throw invalid(where, "a number from -1e12 to 1e12", value);
}

/** A copy with the coordinates that count. Where z is up, it may be left out. */
export function checkPoint(point: unknown, up: Up, where: string): Point {
  if (typeof point !== "object" || Array.isArray(point)) throw invalid(where, up ? "{ x, y, z }" : "{ x, y }", point);
  const { x, y, z } = checkObject(point as Point, where);
  const hasZ = up === "y" || (up === "z" && z !== undefined);
  if (!isCoordinate(x) || !isCoordinate(y) || (hasZ && !isCoordinate(z)))
    for (const [axis, value] of Object.entries({ x, y, z })) checkCoordinate(value, `The ${axis} of ${where}`);
  if (!up && z) throw invalid(`The z of ${where}`, "0 or missing, as this mesh has only x and y", z);
  return hasZ ? { x, y, z } : { x, y };
}

/** The axes are taken in turn, so what is anticlockwise from above stays so. */
export function toPlan({ x, y, z = NaN }: Point, up: Up): PlanPoint {
  return up === "y" ? { x: z, y: x, height: y } : { x, y, height: z };
}

export function fromPlan(x: number, y: number, height: number, up: Up): Point {
  return up === "y" ? { x: y, y: height, z: x } : up === "z" ? { x, y, z: height } : { x, y };
}
