// Runs the race off the page's thread. The benchmark's own `race` warms up, times and checks the sides.
import { Graph, Grid } from "wayfare";
import { type Course, type Query, race } from "../../../../bench/harness/race.js";
import { generateTown } from "../../../../bench/maps/network.js";
import { below, seededRandom } from "../../../../bench/maps/random.js";
import { canStep, generateMaze, generateRooms, generateScatter, type Tiles } from "../../../../bench/maps/tiles.js";
import { RivalGraph } from "../../../../bench/rival/graph.js";
import { RivalGrid } from "../../../../bench/rival/grid.js";
import { rivalSide } from "../../../../bench/sides/rival.js";
import { wayfareSide } from "../../../../bench/sides/wayfare.js";
import { type CourseName, HEATS, type Result, SIDE, TOWN_SIDE } from "./card.js";

const QUERIES = 16;
const ROUNDS = 5;
const RIVALS = ["dijkstra", "astar"] as const;
/** Both sides sum diagonals in float32. */
const TOLERANCE = 0.05;

interface Track {
  map: Graph | Grid;
  rival: RivalGraph | RivalGrid;
  stepCost: Course["stepCost"];
}

function gridTrack(tiles: Tiles): Track {
  const map = new Grid(tiles);
  function stepCost(from: number, to: number): number {
    const [a, b] = [map.pointOf(from), map.pointOf(to)];
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    return length < 2 && canStep(tiles, a.x, a.y, b.x - a.x, b.y - a.y) ? length : Infinity;
  }
  return { map, rival: new RivalGrid(tiles), stepCost };
}

function roadTrack(): Track {
  const town = generateTown(TOWN_SIDE);
  const pairOf = (from: number, to: number): number => from * town.nodeCount + to;
  const costs = new Map(Array.from(town.cost, (cost, edge) => [pairOf(town.from[edge], town.to[edge]), cost]));
  return {
    map: new Graph(town),
    rival: new RivalGraph(town),
    stepCost: (from, to) => costs.get(pairOf(from, to)) ?? Infinity,
  };
}

const TRACKS: Record<CourseName, () => Track> = {
  Rooms: () => gridTrack(generateRooms(SIDE, 16)),
  Maze: () => gridTrack(generateMaze(SIDE, 4)),
  "Scattered walls": () => gridTrack(generateScatter(SIDE, 0.25)),
  Roads: roadTrack,
};

/** Random pairs that have a path, with the costs that the JavaScript side finds. */
function queriesOn({ map, rival }: Track): Query[] {
  const random = seededRandom(1);
  const queries: Query[] = [];
  while (queries.length < QUERIES) {
    const [from, to] = [below(random, map.nodeCount), below(random, map.nodeCount)];
    const optimal = from === to ? Infinity : rival.findPath(from, to, "astar").cost;
    if (optimal < Infinity) queries.push({ from, to, optimal });
  }
  return queries;
}

for (const name of Object.keys(TRACKS) as CourseName[]) {
  const track = TRACKS[name]();
  const course = { name, queries: queriesOn(track), tolerance: TOLERANCE, stepCost: track.stepCost };
  const ours = HEATS.map((heat) => wayfareSide(track.map, heat.ours));
  const theirs = RIVALS.map((algorithm) => rivalSide(track.rival, algorithm));
  const times = race(course, [...ours, ...theirs], ROUNDS).map(({ value }) => value);
  const heats = HEATS.map((heat, i) => ({ ours: times[i], theirs: times[ours.length + RIVALS.indexOf(heat.theirs)] }));
  track.map.dispose();
  postMessage({ course: name, heats, queries: QUERIES } satisfies Result);
}
