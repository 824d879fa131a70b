import { NavMesh } from "wayfare/navmesh";
import { meshCourse, meshLevels, spotOf, type Level } from "../harness/meshes.js";
import { race } from "../harness/race.js";
import { advantage, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { bake } from "../sides/recast-navigation.js";
import { meshSide } from "../sides/wayfare-mesh.js";

/** Recast bakes with about so many voxels across a level. */
const VOXELS = { quick: 300, full: 1200 };

function widthOf({ triangles }: Level): number {
  const xs = triangles.positions.filter((_, i) => i % 3 === 0).sort();
  return xs.at(-1)! - xs[0];
}

/**
 * Baking moves the walls, so the trips' ends are put back on the ground, and those that it has parted are left out.
 * wayfare's lengths stand in for the published ones: a shorter path from Detour ends the benchmark.
 */
export default async function meshesBaked(settings: Settings): Promise<Row[]> {
  const rows: Row[] = [];
  for (const level of meshLevels(settings)) {
    const baked = await bake(level.triangles, widthOf(level) / VOXELS[settings.quick ? "quick" : "full"]);
    const mesh = NavMesh.fromTriangles(baked.triangles);
    const trips = level.trips.flatMap((trip) => {
      const [from, to] = [trip.from, trip.to].map((end) => spotOf(mesh.closestPoint(end)));
      const optimal = mesh.findCost(from, to);
      return optimal > 0 && optimal < Infinity ? [{ from, to, optimal }] : [];
    });
    const course = meshCourse(`${level.name} as Recast bakes it`, trips);
    const prepared = NavMesh.fromTriangles(baked.triangles);
    prepared.prepare();
    const sides = [
      meshSide(mesh, course),
      meshSide(prepared, course, "wayfare, prepared"),
      baseline(settings, () => baked.sideOn(course)),
    ];
    const [plain, quick, theirs] = race(course, sides, settings.rounds);
    for (const made of [mesh, prepared, baked]) made.dispose();
    rows.push(advantage(`findPath, ${course.name}`, plain, theirs, { target: 1, aim: 3 }));
    rows.push(advantage(`findPath, prepared, ${course.name}`, quick, theirs));
  }
  return rows;
}
