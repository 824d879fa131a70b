// Draws the triangles of a navigation mesh, seen from above.
import type { Point } from "wayfare";
import type { NavMesh } from "wayfare/navmesh";
import { COLOURS, type Stage } from "../stage.js";

/** Canvases draw many short paths faster than one long one. */
const BATCH = 200;

/** Each is closed: its first corner comes again at its end. */
export function trianglesOf(mesh: NavMesh): Point[][] {
  const { positions, indices } = mesh.triangles();
  const corners = Array.from(indices, (i) => ({
    x: positions[3 * i],
    y: positions[3 * i + 1],
    z: positions[3 * i + 2],
  }));
  return Array.from({ length: corners.length / 3 }, (_, i) => [...corners.slice(3 * i, 3 * i + 3), corners[3 * i]]);
}

export function paintGround(stage: Stage, triangles: Point[][]): void {
  // One by one, since floors may lie above each other, and would then be filled as holes.
  for (const triangle of triangles) stage.fill([triangle], COLOURS.cell);
  for (let i = 0; i < triangles.length; i += BATCH) stage.stroke(triangles.slice(i, i + BATCH), COLOURS.line, 1);
}
