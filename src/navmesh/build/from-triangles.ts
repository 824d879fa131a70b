// Makes a mesh of triangles in space, whose floors may lie above each other.
import { checkChoice, checkFields, checkFiniteAmount, checkList, isBelow } from "../../base/checks.js";
import { invalid, WayfareError } from "../../base/errors.js";
import { checkLimit, MAX_MESH_POINTS } from "../../base/limits.js";
import { TRIANGLE_SLOTS } from "../../kernel/generated/bindings.js";
import { checkCoordinate, isCoordinate } from "../axes.js";
import type { Blueprint, Heights } from "../blueprint.js";
import { boxOf, extentOf, magnitudeOf, toleranceIn } from "../plane.js";
import type { MeshTriangles } from "../types.js";
import { type Merged, merged } from "./merge.js";
import { PointSet } from "./point-set.js";
import { Soup } from "./soup.js";
import { stitch } from "./stitch.js";

const USUAL_TOLERANCE = 1e-4;
/** A few steps of float32. */
const FLOAT32_NOISE = 2 ** -21;
/** A triangle that is no wider than this share of the tolerance covers no ground. */
const THIN = 1 / 16;

/** x and y as seen from above, and the height, of each corner. */
function checkCorners({ positions, indices, up }: MeshTriangles): Float64Array {
  const vertexCount = checkList(positions, "positions").length / 3;
  if (!Number.isInteger(vertexCount)) throw invalid("The length of positions", "a multiple of 3", positions.length);
  const count = indices ? checkList(indices, "indices").length : vertexCount;
  if (count % 3 !== 0)
    throw invalid(
      indices ? "The length of indices" : "Without indices, the count of vertices",
      "a multiple of 3",
      count,
    );
  checkLimit(count / 3, MAX_MESH_POINTS, "triangles");
  const axes = up === "z" ? [0, 1, 2] : [2, 0, 1];
  const corners = new Float64Array(3 * count);
  for (let corner = 0; corner < count; corner++) {
    const vertex = indices ? indices[corner] : corner;
    if (!isBelow(vertex, vertexCount))
      throw invalid(`Each index of triangle ${Math.floor(corner / 3)}`, `a whole number below ${vertexCount}`, vertex);
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[3 * vertex + axes[axis]];
      if (!isCoordinate(value))
        checkCoordinate(value, `The ${"xyz"[axes[axis]]} of vertex ${vertex}, in triangle ${Math.floor(corner / 3)},`);
      corners[3 * corner + axis] = value + 0;
    }
  }
  return corners;
}

function soupOf(corners: Float64Array, { positions, indices, tolerance: given, maxStep = 0 }: MeshTriangles): Soup {
  const box = boxOf(corners, 0, corners.length / 3, 3);
  const usual = Math.max(
    USUAL_TOLERANCE * Math.min(extentOf(box), 1),
    FLOAT32_NOISE * Math.min(magnitudeOf(box), 1024 * extentOf(box)),
  );
  const tolerance = Math.max(
    given === undefined ? usual : checkFiniteAmount(given, "tolerance"),
    64 * toleranceIn(box),
    Number.MIN_VALUE,
  );
  const soup = new Soup(
    new PointSet(tolerance, corners.length / 9),
    Math.max(checkFiniteAmount(maxStep, "maxStep"), tolerance),
  );
  // Each of the given vertices is looked up once. These have 1 added.
  const known = new Int32Array(positions.length / 3);
  const vertexAt = (at: number): number =>
    (known[indices ? indices[at / 3] : at / 3] ||=
      soup.vertexAt(soup.points.add(corners[at], corners[at + 1]), corners[at + 2]) + 1) - 1;
  for (let at = 0; at < corners.length; at += 9)
    soup.add(vertexAt(at), vertexAt(at + 3), vertexAt(at + 6), THIN * tolerance);
  return soup;
}

/** Sorts the triangles by the polygons that they are parts of. */
function heightsOf(soup: Soup, points: Float64Array, { starts: slots, wholeOf }: Merged): Heights {
  const { corners, heights } = soup;
  if (corners.every((vertex) => heights[vertex] === heights[corners[0]])) return heights[corners[0]];
  const starts = new Int32Array(slots.length);
  for (const whole of wholeOf) starts[whole]++;
  for (let polygon = 1; polygon < starts.length; polygon++) starts[polygon] += starts[polygon - 1];
  const triangles = new Float64Array(TRIANGLE_SLOTS * wholeOf.length);
  for (let triangle = wholeOf.length - 1; triangle >= 0; triangle--) {
    for (
      let corner = 3 * triangle, at = TRIANGLE_SLOTS * --starts[wholeOf[triangle]];
      corner < 3 * triangle + 3;
      corner++
    ) {
      triangles[at++] = points[2 * corner];
      triangles[at++] = points[2 * corner + 1];
      triangles[at++] = heights[corners[corner]];
    }
  }
  return { starts, triangles };
}

export function blueprintOfTriangles(fields: MeshTriangles): Blueprint {
  const { up = "y" } = checkFields(fields, ["positions", "indices", "up", "tolerance", "maxStep"], "fromTriangles");
  checkChoice(up, ["y", "z"], "up");
  const corners = checkCorners(fields);
  if (corners.length === 0) throw new WayfareError("invalid-input", "There are no triangles");
  const soup = soupOf(corners, fields);
  if (soup.corners.length === 0) {
    const advice = `if ${up === "y" ? "z" : "y"} is up, set the option up`;
    throw new WayfareError("invalid-input", `No triangle covers any ground, with ${up} as up`, {
      option: "up",
      advice,
    });
  }
  const twins = stitch(soup);
  const points = new Float64Array(2 * twins.length);
  for (let corner = 0, { values } = soup.points; corner < twins.length; corner++) {
    points[2 * corner] = values[2 * soup.pointOf(corner)];
    points[2 * corner + 1] = values[2 * soup.pointOf(corner) + 1];
  }
  const starts = new Int32Array(twins.length / 3 + 1);
  for (let triangle = 0; triangle < starts.length; triangle++) starts[triangle] = 3 * triangle;
  const polygons = merged({ starts, points, twins });
  return { polygons, radius: 0, up, heights: heightsOf(soup, points, polygons) };
}
