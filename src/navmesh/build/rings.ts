// Checks the polygons that users give, and finds the rings round a mesh.
import { checkList } from "../../base/checks.js";
import { WayfareError } from "../../base/errors.js";
import { checkLimit, MAX_MESH_POINTS } from "../../base/limits.js";
import type { PolygonList } from "../../records/handover.js";
import type { Point } from "../../search/types.js";
import { checkPoint, type PlanPoint, toPlan, type Up } from "../axes.js";
import { areaOf, boxOf, cross, type Ring, toleranceIn } from "../plane.js";
import { triangulate } from "./triangulate.js";

export function checkPolygon(polygon: readonly Point[], up: Up, name: string): Point[] {
  checkLimit(checkList(polygon, name).length, MAX_MESH_POINTS, "points");
  return Array.from(polygon, (point, i) => checkPoint(point, up, `${name}[${i}]`));
}

/** Whether an anticlockwise ring turns left at every vertex, and goes round once. */
function isConvex(points: readonly PlanPoint[]): boolean {
  let peaks = 0;
  for (let i = 0; i < points.length; i++) {
    const [a, b, c] = [points.at(i - 2)!, points.at(i - 1)!, points[i]];
    if (cross(b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y) <= 0) return false;
    if (b.y > a.y && b.y >= c.y) peaks++;
  }
  return peaks === 1;
}

/** The ring of a checked polygon, anticlockwise. It may touch itself, but not cross itself. */
export function ringOf(polygon: readonly Point[], up: Up, name: string): Ring {
  const refusal = (problem: string): WayfareError =>
    new WayfareError("invalid-input", `The polygon ${name} ${problem}`);
  if (polygon.length < 3) throw refusal(`has ${polygon.length} points, and needs 3 or more`);
  const points = polygon.map((point) => toPlan(point, up));
  const flatten = (): number[] => points.flatMap(({ x, y }) => [x, y]);
  if (areaOf(flatten()) < 0) points.reverse();
  const ring = flatten();
  if (isConvex(points)) return ring;
  const tolerance = toleranceIn(boxOf(ring));
  const { windings } = tolerance > 0 ? triangulate([ring], [], tolerance) : { windings: [0] };
  if (windings.some((winding) => winding !== 0 && winding !== 1)) throw refusal("crosses itself");
  if (!windings.includes(1)) throw refusal(up === "y" ? "has no area, seen from above" : "has no area");
  return ring;
}

/** The walls of a mesh, without the vertices at which they go straight on. */
export function wallsOf({ starts, points, twins }: PolygonList): Ring[] {
  const next = new Int32Array(twins.length).map((_, slot) => slot + 1);
  for (let polygon = 1; polygon < starts.length; polygon++) next[starts[polygon] - 1] = starts[polygon - 1];
  const isDone = new Uint8Array(twins.length);
  const rings: Ring[] = [];
  for (let first = 0; first < twins.length; first++) {
    const ring: number[] = [];
    for (let wall = first; twins[wall] < 0 && !isDone[wall];) {
      isDone[wall] = 1;
      const [x, y] = [points[2 * wall], points[2 * wall + 1]];
      for (wall = next[wall]; twins[wall] >= 0;) wall = next[twins[wall]];
      const [at, after] = [2 * wall, 2 * next[wall]];
      if (cross(points[at] - x, points[at + 1] - y, points[after] - x, points[after + 1] - y) !== 0)
        ring.push(points[at], points[at + 1]);
    }
    if (ring.length > 0) rings.push(ring);
  }
  return rings;
}
