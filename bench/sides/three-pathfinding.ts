import { BufferAttribute, BufferGeometry, Vector3 } from "three";
// Its main entry is an ES5 build, which loads three.js in a deprecated way.
import { Pathfinding } from "three-pathfinding/dist/three-pathfinding.modern.mjs";
import { readLine, type MeshCourse, type Spot } from "../harness/meshes.js";
import type { Side } from "../harness/race.js";
import type { Triangles } from "../maps/triangles.js";

const ZONE = "level";
/** The peer finds no triangle for some points on a wall. These are the moves tried to take such a point inside. */
const NUDGES = [
  [0, 0],
  [2, 1],
  [-1, 2],
  [-2, -1],
  [1, -2],
].map(([x, z]) => new Vector3(x, 0, z).multiplyScalar(0.002));

export const { createZone } = Pathfinding;

export function geometryOf({ positions, indices }: Triangles): BufferGeometry {
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

/** It is not charged for finding a trip's group, which a game can keep, nor for taking the ends inside. */
export function threePathfindingSide(triangles: Triangles, course: MeshCourse): Side<Vector3[] | null> {
  const zone = createZone(geometryOf(triangles));
  const finder = new Pathfinding();
  finder.setZoneData(ZONE, zone);

  function inside({ x, y, z }: Spot, group: number): Vector3 | undefined {
    const tries = NUDGES.map((nudge) => new Vector3(x, y, z).add(nudge));
    return tries.find((point) => finder.getClosestNode(point, ZONE, group, true));
  }

  function plan(from: Spot, to: Spot): { start: Vector3; goal: Vector3; group: number } {
    for (const group of zone.groups.keys()) {
      const start = inside(from, group);
      const goal = start && inside(to, group);
      if (goal) return { start, goal, group };
    }
    return { start: new Vector3().copy(from), goal: new Vector3().copy(to), group: 0 };
  }

  const plans = new Map(course.queries.map((query) => [query, plan(course.spots[query.from], course.spots[query.to])]));
  return {
    name: "three-pathfinding",
    peer: true,
    run(query) {
      const { start, goal, group } = plans.get(query)!;
      return finder.findPath(start, goal, ZONE, group);
    },
    read(path, query) {
      // Its paths leave out the start. Now and then one goes through a wall, and so is too short: that is a failure.
      const line = readLine(course, query, path ? [plans.get(query)!.start, ...path] : []);
      return (line.walked ?? 0) < query.optimal - course.tolerance ? { nodes: [] } : line;
    },
  };
}
