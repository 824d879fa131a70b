// Lays a navigation mesh out on a stage, seen from above.
import type { Point } from "wayfare";
import type { NavMesh } from "wayfare/navmesh";
import { paintGround, trianglesOf } from "../mesh/ground.js";
import { boxAround, overlap } from "./geometry.js";
import { Projection } from "./projection.js";
import type { Scene } from "./scene.js";

export function meshScene(mesh: NavMesh): Scene {
  const { up } = mesh;
  const solid = trianglesOf(mesh);
  if (solid.length === 0) throw new Error("the mesh has no ground");
  const flattened = ({ x, y, z }: Point): Point => (up === "y" ? { x, y: -z! } : { x, y });
  const top = solid.flat().reduce((highest, corner) => Math.max(highest, corner[up ?? "z"]!), -Infinity);
  /** Above every floor, so that the highest is the nearest. */
  const lifted = ({ x, y }: Point): Point => (up === "y" ? { x, y: top, z: -y } : { x, y, z: top });

  const { width, height, toWorld, toMap } = new Projection(boxAround(solid.flat().map(flattened)), false);
  const projected = (point: Point): Point => toWorld(flattened(point));
  const triangles = solid.map((corners) => corners.map(projected));
  const boxes = triangles.map(boxAround);
  const note = up ? " It is seen from above, and a click takes the highest floor." : "";

  return {
    width,
    height,
    summary: `A navigation mesh.${note}`,
    hasDurations: false,
    paint(stage) {
      const view = stage.view();
      const inView = triangles.filter((_, i) => overlap(boxes[i], view));
      paintGround(stage, inView);
    },
    pick(at) {
      const place = mesh.closestPoint(lifted(toMap(at)));
      return { place, pin: projected(place), isWall: false };
    },
    lineOf: ({ points }) => points.map(projected),
  };
}
