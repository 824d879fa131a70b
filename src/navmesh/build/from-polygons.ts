// Makes a mesh of outlines and obstacles.
import { checkFields, checkFiniteAmount, checkList } from "../../base/checks.js";
import { WayfareError } from "../../base/errors.js";
import { POLYGONS, type PolygonList } from "../../records/handover.js";
import { boxOf, clippedNear, extentOf, type Ring, toleranceIn } from "../plane.js";
import { type Blueprint, checkExtent, checkPolygonList } from "../blueprint.js";
import type { MeshPolygons } from "../types.js";
import { merged } from "./merge.js";
import { offset } from "./offset.js";
import { checkPolygon, ringOf, wallsOf } from "./rings.js";
import { groundOf, triangulate } from "./triangulate.js";

export const checkRadius = (radius: unknown = 0): number => checkFiniteAmount(radius, "radius");

/** An outline that is clockwise is a hole. */
export function blueprintOfRings(outlines: readonly Ring[], obstacles: readonly Ring[], radius: number): Blueprint {
  const box = checkExtent(boxOf(outlines.flat()));
  const groundIn = (rings: readonly Ring[], without: readonly Ring[], cause: string): PolygonList => {
    const ground = rings.length > 0 ? groundOf(triangulate(rings, without, toleranceIn(box))) : undefined;
    if (ground?.twins.length) return ground;
    throw new WayfareError("invalid-input", `There is no ground to walk on${cause}`);
  };
  const whole = groundIn(
    outlines,
    obstacles.map((ring) => clippedNear(ring, box)),
    obstacles.length > 0 ? " outside the obstacles" : "",
  );
  const inner = (): Ring[] => (2 * radius < extentOf(box) ? offset(wallsOf(whole), -radius) : []);
  return { polygons: merged(radius > 0 ? groundIn(inner(), [], ` with a radius of ${radius}`) : whole), radius };
}

export function blueprintOfPolygons(fields: MeshPolygons & { [POLYGONS]?: PolygonList }): Blueprint {
  const { outlines, obstacles = [], radius } = checkFields(fields, ["outlines", "obstacles", "radius"], "fromPolygons");
  if (fields[POLYGONS]) return { polygons: merged(checkPolygonList(fields[POLYGONS])), radius: 0 };
  const ringsOf = (polygons: MeshPolygons["outlines"], name: string): Ring[] =>
    Array.from(checkList(polygons, name), (polygon, i) =>
      ringOf(checkPolygon(polygon, undefined, `${name}[${i}]`), undefined, `${name}[${i}]`),
    );
  return blueprintOfRings(ringsOf(outlines, "outlines"), ringsOf(obstacles, "obstacles"), checkRadius(radius));
}
