// All that never changes about a mesh.
import { invalid, WayfareError } from "../base/errors.js";
import { checkLimit, MAX_MESH_POINTS } from "../base/limits.js";
import type { PolygonList } from "../records/handover.js";
import { isCoordinate, type Up } from "./axes.js";
import { areaOf, type Box, boxOf, cross, extentOf, lengthOf, toleranceIn } from "./plane.js";

/** That of a level mesh, or else the triangles of each polygon in turn, as the kernel's `Surface` has them. */
export type Heights = number | { starts: Int32Array; triangles: Float64Array };

export interface Blueprint {
  polygons: PolygonList;
  /** Obstacles are grown by this. */
  radius: number;
  up?: Up;
  heights?: Heights;
}

/** Ground of no width is left to the caller, who can name the cause. */
export function checkExtent(box: Box): Box {
  const extent = extentOf(box);
  if (extent > 0 && extent < 1e-9) throw invalid("The width of a mesh", "at least 1e-9", extent);
  return box;
}

/** What is wrong with a polygon, if anything. */
function faultOf(
  { starts, points, twins }: PolygonList,
  next: Int32Array,
  polygon: number,
  tolerance: number,
): string | undefined {
  const [first, end] = [starts[polygon], starts[polygon + 1]];
  const isAt = (slot: number, other: number): boolean =>
    points[2 * slot] === points[2 * other] && points[2 * slot + 1] === points[2 * other + 1];
  let turning = 0;
  for (let slot = first; slot < end; slot++) {
    const [at, after, twin] = [next[slot], next[next[slot]], twins[slot]];
    const [inX, inY] = [points[2 * at] - points[2 * slot], points[2 * at + 1] - points[2 * slot + 1]];
    const [outX, outY] = [points[2 * after] - points[2 * at], points[2 * after + 1] - points[2 * at + 1]];
    if (isAt(slot, at)) return "has a vertex twice in a row";
    const turn = cross(inX, inY, outX, outY);
    if (turn < -tolerance * (lengthOf(inX, inY) + lengthOf(outX, outY))) return "is not convex and anticlockwise";
    turning += Math.abs(Math.atan2(turn, inX * outX + inY * outY));
    const isJoined = twins[twin] === slot && (twin < first || twin >= end) && isAt(twin, at) && isAt(next[twin], slot);
    if (twin !== -1 && !isJoined) return "has a neighbour that does not share its edge";
  }
  if (turning > 3 * Math.PI) return "is not convex and anticlockwise";
  return areaOf(points.subarray(2 * first, 2 * end)) >= -tolerance * tolerance
    ? undefined
    : "is not convex and anticlockwise";
}

/** For polygons from a file. A search relies on all that this checks. */
export function checkPolygonList(list: PolygonList): PolygonList {
  const { starts, points, twins } = list;
  const refusal = (problem: string): WayfareError => new WayfareError("invalid-input", problem);
  checkLimit(starts.length - 1, 2 * MAX_MESH_POINTS, "polygons");
  if (twins.length === 0) throw refusal("There is no ground to walk on");
  const next = new Int32Array(twins.length).map((_, slot) => slot + 1);
  for (let polygon = 0; polygon < starts.length - 1; polygon++) {
    if (starts[polygon + 1] - starts[polygon] < 3) throw refusal(`Polygon ${polygon} has fewer than 3 vertices`);
    if (!points.subarray(2 * starts[polygon], 2 * starts[polygon + 1]).every(isCoordinate))
      throw refusal(`Polygon ${polygon} has a coordinate that is not a number from -1e12 to 1e12`);
    next[starts[polygon + 1] - 1] = starts[polygon];
  }
  const tolerance = toleranceIn(checkExtent(boxOf(points)));
  for (let polygon = 0; polygon < starts.length - 1; polygon++) {
    const fault = faultOf(list, next, polygon, tolerance);
    if (fault) throw refusal(`Polygon ${polygon} ${fault}`);
  }
  return list;
}
