import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Grid, type Point } from "wayfare";
import { readMovingAiScenarios, readNavMesh } from "wayfare/formats";
import { NavMesh } from "wayfare/navmesh";
import { seededRandom } from "../maps/random.js";
import { generateOpen, generateRooms, pointOf, type Tiles } from "../maps/tiles.js";
import { trianglesInFile, trianglesOf, type Triangles } from "../maps/triangles.js";
import { randomQueries } from "./grids.js";
import type { Course, Query, Side } from "./race.js";
import { LEAST_SAMPLE } from "./samples.js";
import type { Settings } from "./suite.js";

/** A point with y up, as all the peers have it. */
export type Spot = Required<Point>;

export interface Trip {
  from: Spot;
  to: Spot;
  optimal: number;
}

/** A query's `from` and `to` are indices of `spots`. */
export interface MeshCourse extends Course {
  spots: Spot[];
}

export interface Level {
  name: string;
  triangles: Triangles;
  trips: Trip[];
  /** Makes wayfare's mesh of it. */
  load(): NavMesh;
}

/** The slowest peer would take minutes over all of Aurora's trips. */
const PUBLIC_MESHES = [
  { name: "Iron Harvest", file: "scene_mp_2p_01.mesh", scenarios: "scene_mp_2p_01.mesh.scen", count: Infinity },
  { name: "Aurora", file: "aurora.mesh", scenarios: "aurora.anyangle.scen", count: 400 },
];
const GENERATED_MESHES: Record<string, (size: number) => Tiles> = {
  open: (size) => generateOpen(size),
  rooms: (size) => generateRooms(size, 16),
};
const QUICK_TRIPS = 20;
/** Peers keep 32-bit coordinates, and three-pathfinding rounds them to hundredths. */
const TOLERANCE = 0.02;

/** A mesh without heights has y where the others have z. */
export const spotOf = ({ x, y, z }: Point): Spot => (z === undefined ? { x, y: 0, z: y } : { x, y, z });
const gapBetween = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.z - b.z);

export function meshCourse(name: string, trips: Trip[]): MeshCourse {
  return {
    name,
    spots: trips.flatMap(({ from, to }) => [from, to]),
    queries: trips.map(({ optimal }, i) => ({ from: 2 * i, to: 2 * i + 1, optimal })),
    tolerance: TOLERANCE,
    stepCost: () => Infinity,
  };
}

/** Measures a path from above. One that does not join the trip's ends counts as no path. */
export function readLine({ spots }: MeshCourse, { from, to }: Query, line: Spot[]): ReturnType<Side["read"]> {
  const isWhole =
    line.length > 0 && Math.max(gapBetween(line[0], spots[from]), gapBetween(line.at(-1)!, spots[to])) <= TOLERANCE;
  if (!isWhole) return { nodes: [] };
  return { nodes: [from, to], walked: line.slice(1).reduce((sum, spot, i) => sum + gapBetween(line[i], spot), 0) };
}

/** In a seeded order. */
function sample<Item>(items: Item[], count: number): Item[] {
  const random = seededRandom(1);
  const keyed = items.map((item) => ({ item, key: random() })).sort((a, b) => a.key - b.key);
  return keyed.slice(0, count).map(({ item }) => item);
}

function readLevel(folder: string, { name, file, scenarios, count }: (typeof PUBLIC_MESHES)[number]): Level {
  const text = readFileSync(join(folder, file), "utf8");
  const published = sample(readMovingAiScenarios(readFileSync(join(folder, scenarios))), count);
  const trips = published.map(({ from, to, optimal }) => ({ from: spotOf(from), to: spotOf(to), optimal }));
  return { name, triangles: trianglesInFile(text), trips, load: () => readNavMesh(text) };
}

/** No lengths are published for it, so wayfare's stand in. A shorter path from navcat ends the benchmark. */
function generateLevel(name: string, tiles: Tiles, count: number): Level {
  const grid = new Grid(tiles);
  const mesh = NavMesh.fromGrid(grid);
  const trips = randomQueries(tiles, count).map((query) => {
    const [from, to] = [pointOf(tiles, query.from), pointOf(tiles, query.to)];
    return { from: spotOf(from), to: spotOf(to), optimal: mesh.findCost(from, to) };
  });
  const { positions, indices } = mesh.triangles();
  const corners = Array.from(indices, (id) => [positions[3 * id], positions[3 * id + 1]] as const);
  const triangles = trianglesOf(Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(3 * i, 3 * i + 3)));
  mesh.dispose();
  grid.dispose();
  return { name, triangles, trips, load: () => NavMesh.fromTriangles(triangles) };
}

/** A small level and then a large one. A quick run has only the first. */
export function* meshLevels({ data, quick }: Settings): Generator<Level> {
  if (data) {
    const chosen = quick ? [{ ...PUBLIC_MESHES[0], count: QUICK_TRIPS }] : PUBLIC_MESHES;
    for (const entry of chosen) yield readLevel(join(data, "meshes"), entry);
    return;
  }
  for (const [name, generate] of Object.entries(GENERATED_MESHES).slice(0, quick ? 1 : undefined))
    yield generateLevel(name, generate(quick ? 96 : 512), quick ? QUICK_TRIPS : 2 * LEAST_SAMPLE);
}
