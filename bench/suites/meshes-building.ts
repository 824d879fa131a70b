import { NavMesh } from "wayfare/navmesh";
import { timeJobs, type Job } from "../harness/jobs.js";
import { meshCourse, meshLevels, type Level, type Spot, type Trip } from "../harness/meshes.js";
import { check, race, type Side } from "../harness/race.js";
import { advantage, overhead, type Measure, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import { baseline, type Settings } from "../harness/suite.js";
import { oneOf, seededRandom } from "../maps/random.js";
import { createZone, geometryOf } from "../sides/three-pathfinding.js";
import { meshSide } from "../sides/wayfare-mesh.js";

/** An obstacle is a square that reaches this far from its middle. A trip's ends lie REACH to either side. */
const HALF = 1;
const REACH = 4;
const DETOUR = 2 * (HALF + Math.hypot(REACH - HALF, HALF));

/** A trip whose length depends on its obstacle, so that a stale answer is a wrong one. */
type Site = Trip & { obstacle: Spot[] };

/** Sites lie round the ends of the level's trips, wherever the way past one side of the obstacle is clear. */
function findSites(mesh: NavMesh, { trips }: Level, count: number): Site[] {
  const random = seededRandom(2);
  const sites: Site[] = [];
  while (sites.length < count) {
    const { from: near } = oneOf(random, trips);
    const [x, z] = [near.x, near.z].map((value) => value + REACH * (2 * random() - 1));
    const at = (across: number, along: number): Spot => ({ x: x + across, y: 0, z: z + along });
    const obstacle = [at(-HALF, HALF), at(HALF, HALF), at(HALF, -HALF), at(-HALF, -HALF)];
    const [from, to] = [at(-REACH, 0), at(REACH, 0)];
    const loop = [from, obstacle[0], obstacle[1], to];
    const isOnMesh = (spot: Spot): boolean => {
      const closest = mesh.closestPoint(spot);
      return Math.hypot(closest.x - spot.x, closest.z! - spot.z) < 1e-9;
    };
    if (loop.every(isOnMesh) && loop.every((spot, i) => !mesh.raycast(loop.at(i - 1)!, spot).hit))
      sites.push({ from, to, optimal: DETOUR, obstacle });
  }
  return sites;
}

function timeObstacles(level: Level, { quick, rounds }: Settings): Measure {
  const mesh = NavMesh.fromTriangles(level.triangles);
  const sites = findSites(mesh, level, quick ? 20 : LEAST_SAMPLE);
  const course = meshCourse(level.name, sites);
  const plain = meshSide(mesh, course, "addObstacle and findPath");
  let last: { id: number; site: Site } | undefined;
  const side: Side = {
    ...plain,
    before() {
      if (!last) return;
      mesh.removeObstacle(last.id);
      // Work that the removal puts off is done here, untimed.
      mesh.findCost(last.site.from, last.site.to);
    },
    run(query) {
      const site = sites[query.from / 2];
      last = { id: mesh.addObstacle(site.obstacle), site };
      return plain.run(query);
    },
  };
  const [measure] = race(course, [side], rounds);
  mesh.dispose();
  return measure;
}

function timeBuilding({ name, triangles, trips }: Level, settings: Settings): Measure[] {
  const course = meshCourse(name, trips.slice(0, 10));
  const ours: Job<NavMesh> = {
    name: "fromTriangles",
    run: () => NavMesh.fromTriangles(triangles),
    finish(mesh) {
      const side = meshSide(mesh, course);
      for (const query of course.queries) check(course, side, query, side.run(query));
      mesh.dispose();
    },
  };
  const theirs = baseline(settings, (): Job => {
    const geometry = geometryOf(triangles);
    return { name: "three-pathfinding's createZone", run: () => createZone(geometry) };
  });
  return timeJobs([ours, theirs], settings.rounds);
}

/** An obstacle costs what it changes, not the size of the mesh, so its target is for the largest level. */
export default function meshesBuilding(settings: Settings): Row[] {
  const levels = [...meshLevels(settings)];
  return levels.flatMap((level) => {
    const [ours, theirs] = timeBuilding(level, settings);
    const goal = level === levels.at(-1) ? { target: 1 / 100, aim: 1 / 1000 } : {};
    return [
      advantage(`fromTriangles, ${level.name}`, ours, theirs, { target: 2, aim: 10 }),
      overhead(`add an obstacle, then a short query, ${level.name}`, timeObstacles(level, settings), ours, goal),
    ];
  });
}
