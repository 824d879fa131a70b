import { getNavMeshPositionsAndIndices, init, NavMeshQuery } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { readLine, type MeshCourse, type Spot } from "../harness/meshes.js";
import type { Side } from "../harness/race.js";
import type { Triangles } from "../maps/triangles.js";

/** Its default of 256 polygons would cut long paths short. The ends are on the mesh, so it need not look far. */
const PATH_OPTIONS = { maxPathPolys: 1024, halfExtents: { x: 0.05, y: 0.5, z: 0.05 } };

export interface Baked {
  /** What Recast made, to load elsewhere. */
  triangles: { positions: number[]; indices: number[] };
  sideOn(course: MeshCourse): Side<Spot[]>;
  dispose(): void;
}

/** Bakes one tile with Recast's defaults, but for the size of a voxel and no limit on edges, for the fewest polygons. */
export async function bake({ positions, indices }: Triangles, voxel: number): Promise<Baked> {
  await init();
  const result = generateSoloNavMesh(positions, indices, { cs: voxel, maxEdgeLen: 0 });
  if (!result.success) throw new Error(`recast-navigation could not bake the level: ${result.error}`);
  const { navMesh } = result;
  // With a node for each polygon, no search runs out of them.
  const query = new NavMeshQuery(navMesh, { maxNodes: navMesh.getTile(0).header()!.polyCount() + 1 });
  const baked = getNavMeshPositionsAndIndices(navMesh);
  return {
    triangles: { positions: baked[0], indices: baked[1] },
    sideOn: (course) => ({
      name: "recast-navigation",
      peer: true,
      run: ({ from, to }) => query.computePath(course.spots[from], course.spots[to], PATH_OPTIONS).path,
      read: (path, trip) => readLine(course, trip, path),
    }),
    dispose() {
      query.destroy();
      navMesh.destroy();
    },
  };
}
