// The points of a navigation mesh, as they are typed and printed.
import { invalid } from "../../base/errors.js";
import { DECIMAL } from "../../base/text/decimal.js";
import type { Point } from "../../index.js";
import type { NavMesh } from "../../navmesh/index.js";

export function formatMeshPoint({ x, y, z }: Point): string {
  return (z === undefined ? [x, y] : [x, y, z]).map((value) => Number(value.toPrecision(10))).join();
}

/** The height may be left out only where it comes last. `where` is for messages. */
export function parseMeshPoint({ up }: NavMesh, text: string, where: string): Point {
  const parts = text.split(",").map((part) => part.trim());
  const [x, y, z] = parts.map(Number);
  if (parts.every((part) => DECIMAL.test(part))) {
    if (parts.length === 2 && up !== "y") return { x, y };
    if (parts.length === 3 && up !== undefined) return { x, y, z };
  }
  const wanted = { y: "x,y,z, where y is the height", z: "x,y or x,y,z", none: "x,y, since the mesh has no heights" };
  throw invalid(where, wanted[up ?? "none"], text);
}

/** A scenario has no heights. Where y is up, its y stands for z, on the floor that is nearest to the height 0. */
export function scenarioPoint({ up }: NavMesh, { x, y }: Point): Point {
  return up === "y" ? { x, y: 0, z: y } : { x, y };
}
