import type { Point } from "wayfare";
import type { NavMesh } from "wayfare/navmesh";
import { readLine, spotOf, type MeshCourse } from "../harness/meshes.js";
import type { Side } from "../harness/race.js";

/** A path makes its points when first read, so that is timed too. */
export function meshSide(mesh: NavMesh, course: MeshCourse, name = "wayfare"): Side<{ points: Point[]; cost: number }> {
  const ends = course.spots.map((spot): Point => (mesh.up ? spot : { x: spot.x, y: spot.z }));
  return {
    name,
    run({ from, to }) {
      const { points, cost } = mesh.findPath(ends[from], ends[to]);
      return { points, cost };
    },
    read: ({ points, cost }, query) => ({ ...readLine(course, query, points.map(spotOf)), cost }),
  };
}
