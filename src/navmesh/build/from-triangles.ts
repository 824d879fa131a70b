// Makes a mesh of triangles in space, whose floors may lie above each other.
import { checkChoice, checkFields, checkFiniteAmount, checkList, isBelow } from "../../base/checks.js";
import { invalid, WayfareError } from "../../base/errors.js";
import { checkLimit, MAX_MESH_COORDINATE, MAX_MESH_POINTS } from "../../base/limits.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { GivenTrianglesStruct, SoupStruct, SurfaceStruct, TRIANGLE_SLOTS } from "../../kernel/generated/bindings.js";
import { navmeshModule } from "../../kernel/generated/modules.js";
import { start } from "../../kernel/instance.js";
import { Arena } from "../../kernel/memory.js";
import { checkCoordinate } from "../axes.js";
import { type Blueprint, checkExtent } from "../blueprint.js";
import { type Box, extentOf, magnitudeOf, toleranceIn } from "../plane.js";
import type { MeshTriangles } from "../types.js";
import { createMerger, runMerger } from "./merge.js";
import { growSoup, stitch } from "./stitch.js";

const USUAL_TOLERANCE = 1e-4;
/** A few steps of float32. */
const FLOAT32_NOISE = 2 ** -21;

/** What is no number becomes NaN, which the kernel finds. */
const numbersOf = (list: ArrayLike<unknown>): ArrayLike<number> =>
  ArrayBuffer.isView(list) && typeof list[0] === "number"
    ? (list as ArrayLike<number>)
    : Array.from(list, (value) => (typeof value === "number" ? value : NaN));

function refuseCorner({ positions, indices }: MeshTriangles, corner: number): void {
  const [vertex, triangle, count] = [indices ? indices[corner] : corner, Math.floor(corner / 3), positions.length / 3];
  if (!isBelow(vertex, count))
    throw invalid(`Each index of triangle ${triangle}`, `a whole number below ${count}`, vertex);
  for (let axis = 0; axis < 3; axis++)
    checkCoordinate(positions[3 * vertex + axis], `The ${"xyz"[axis]} of vertex ${vertex}, in triangle ${triangle},`);
}

function checkTriangles(arena: Arena, fields: MeshTriangles): GivenTrianglesStruct {
  const { positions, indices } = fields;
  const vertexCount = checkList(positions, "positions").length / 3;
  if (!Number.isInteger(vertexCount)) throw invalid("The length of positions", "a multiple of 3", positions.length);
  const count = indices ? checkList(indices, "indices").length : vertexCount;
  const counted = indices ? "The length of indices" : "Without indices, the count of vertices";
  if (count % 3 !== 0) throw invalid(counted, "a multiple of 3", count);
  if (count === 0) throw new WayfareError("invalid-input", "There are no triangles");
  checkLimit(count / 3, MAX_MESH_POINTS, "triangles");
  checkLimit(vertexCount, 3 * MAX_MESH_POINTS, "vertices");
  const given = new GivenTrianglesStruct(arena);
  given.positions.assign(numbersOf(positions));
  if (indices) given.indices.assign(numbersOf(indices));
  given.known.resize(vertexCount);
  given.positionCount = vertexCount;
  given.cornerCount = count;
  given.upAxis = fields.up === "z" ? 2 : 1;
  const fault = kernel.measureTriangles(given, MAX_MESH_COORDINATE);
  if (fault >= 0) refuseCorner(fields, fault);
  return given;
}

function toleranceOf(box: Box, given: number | undefined): number {
  const noise = FLOAT32_NOISE * Math.min(magnitudeOf(box), 1024 * extentOf(box));
  const usual = Math.max(USUAL_TOLERANCE * Math.min(extentOf(box), 1), noise);
  const wanted = given === undefined ? usual : checkFiniteAmount(given, "tolerance");
  return Math.max(wanted, 64 * toleranceIn(box), 1e-100);
}

function blueprintOfSoup(soup: SoupStruct): Pick<Blueprint, "polygons" | "heights"> {
  const count = soup.cornerCount / 3;
  const merger = createMerger(soup.arena, count, soup.cornerCount);
  const level = kernel.listTriangles(soup, merger.given);
  const polygons = runMerger(merger);
  if (!Number.isNaN(level)) return { polygons, heights: level };
  const surface = new SurfaceStruct(soup.arena);
  const [starts, triangles] = [
    surface.starts.resize(polygons.starts.length),
    surface.triangles.resize(TRIANGLE_SLOTS * count),
  ];
  kernel.writeSurface(soup, merger, surface);
  return { polygons, heights: { starts: starts.copy(starts.length), triangles: triangles.copy(triangles.length) } };
}

export function blueprintOfTriangles(fields: MeshTriangles): Blueprint {
  const names = ["positions", "indices", "up", "tolerance", "maxStep"];
  const { up = "y", tolerance, maxStep = 0 } = checkFields(fields, names, "fromTriangles");
  checkChoice(up, ["y", "z"], "up");
  start(navmeshModule);
  return Arena.scoped((arena) => {
    const [given, soup] = [checkTriangles(arena, fields), new SoupStruct(arena)];
    soup.tolerance = toleranceOf(checkExtent(given), tolerance);
    soup.maxStep = Math.max(checkFiniteAmount(maxStep, "maxStep"), soup.tolerance);
    growSoup(soup, Math.min(given.positionCount, given.cornerCount), given.cornerCount);
    kernel.weld(soup, given);
    if (soup.cornerCount > 0) stitch(soup, given);
    if (soup.cornerCount > 0) return { ...blueprintOfSoup(soup), radius: 0, up };
    const advice = `if ${up === "y" ? "z" : "y"} is up, set the option up`;
    throw new WayfareError("invalid-input", `No triangle covers any ground, with ${up} as up`, {
      option: "up",
      advice,
    });
  });
}
