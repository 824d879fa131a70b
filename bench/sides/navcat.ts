import * as navcat from "navcat";
import { readLine, type MeshCourse } from "../harness/meshes.js";
import type { Side } from "../harness/race.js";
import { mergedPolygons, type Triangles } from "../maps/triangles.js";

/** The ends are on the mesh, so it need not look far for them. */
const HALF_EXTENTS: navcat.Vec3 = [0.05, 0.5, 0.05];

/**
 * One tile, made as its manual says for external meshes. It gets merged polygons, such as its own generator makes: it
 * is faster on those, and a tile cannot link as many as Aurora has triangles.
 */
function navMeshOf(triangles: Triangles): navcat.NavMesh {
  const vertices = [...triangles.positions];
  const extremes = (pick: typeof Math.min): number[] =>
    [0, 1, 2].map((axis) => vertices.filter((_, i) => i % 3 === axis).reduce((a, b) => pick(a, b)));
  const bounds = [...extremes(Math.min), ...extremes(Math.max)] as navcat.Box3;
  const polygons = mergedPolygons(triangles).map((ring) => ({ vertices: ring, flags: 1, area: 0 }));
  const tilePolys = navcat.polygonsToNavMeshTilePolys(polygons, vertices, 0, bounds);

  const navMesh = navcat.createNavMesh();
  navMesh.origin = [bounds[0], bounds[1], bounds[2]];
  navMesh.tileWidth = bounds[3] - bounds[0];
  navMesh.tileHeight = bounds[5] - bounds[2];
  const tile = navcat.buildTile({
    ...tilePolys,
    ...navcat.polysToTileDetailMesh(tilePolys.polys),
    bounds,
    tileX: 0,
    tileY: 0,
    tileLayer: 0,
    cellSize: 0.05,
    cellHeight: 0.05,
    walkableHeight: 1,
    walkableRadius: 0,
    walkableClimb: 0.5,
  });
  navcat.addTile(navMesh, tile);
  return navMesh;
}

export function navcatSide(triangles: Triangles, course: MeshCourse): Side<navcat.StraightPathPoint[]> {
  const navMesh = navMeshOf(triangles);
  const ends = course.spots.map(({ x, y, z }): navcat.Vec3 => [x, y, z]);
  return {
    name: "navcat",
    peer: true,
    // Only the path is kept: a whole result holds every node of its search, which would burden the collector.
    run: ({ from, to }) =>
      navcat.findPath(navMesh, ends[from], ends[to], HALF_EXTENTS, navcat.DEFAULT_QUERY_FILTER).path,
    read: (path, query) =>
      readLine(
        course,
        query,
        path.map(({ position: [x, y, z] }) => ({ x, y, z })),
      ),
  };
}
