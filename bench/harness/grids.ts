import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Grid } from "wayfare";
import { readMovingAiMap, readMovingAiScenarios } from "wayfare/formats";
import { below, seededRandom } from "../maps/random.js";
import {
  canStep,
  generateMaze,
  generateOpen,
  generateRooms,
  generateScatter,
  type Moves,
  type Tiles,
} from "../maps/tiles.js";
import { RivalGrid } from "../rival/grid.js";
import { race, type Course, type Query, type Side } from "./race.js";
import { advantage, meanAdvantage, type Goal, type Measure, type Row } from "./rows.js";
import { LEAST_SAMPLE } from "./samples.js";
import type { Settings } from "./suite.js";

export interface GridCourse extends Course {
  tiles: Tiles;
}

type Point = { x: number; y: number };

const PUBLIC_MAPS = [
  "den520d",
  "brc202d",
  "lak303d",
  "ht_chantry",
  "AR0011SR",
  "Aftershock",
  "BigGameHunters",
  "Boston_0_512",
  "8room_000",
  "64room_000",
  "random512-25-0",
  "maze512-8-0",
];

const GENERATED_MAPS: Record<string, (size: number) => Tiles> = {
  open: (size) => generateOpen(size),
  "small rooms": (size) => generateRooms(size, 8),
  "large rooms": (size) => generateRooms(size, size / 8),
  "25% walls": (size) => generateScatter(size, 0.25),
  maze: (size) => generateMaze(size, 8),
};

export function gridCourse(name: string, tiles: Tiles, queries: Query[], moves: Moves = 8): GridCourse {
  const { width } = tiles;
  function stepCost(from: number, to: number): number {
    const [x, y] = [from % width, Math.floor(from / width)];
    const [dx, dy] = [(to % width) - x, Math.floor(to / width) - y];
    const steps = moves === 8 ? Math.max(Math.abs(dx), Math.abs(dy)) : Math.abs(dx) + Math.abs(dy);
    const isLegal = steps === 1 && canStep(tiles, x, y, dx, dy);
    return isLegal ? Math.hypot(dx, dy) * tiles.costs[to] : Infinity;
  }
  // Published lengths are rounded.
  return { name, tiles, queries, tolerance: 0.01, stepCost };
}

/** A query on a grid without walls, whose cost is known without a search. */
export function queryOnEmpty(width: number, from: Point, to: Point): Query {
  const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const optimal = Math.abs(dx - dy) + Math.SQRT2 * Math.min(dx, dy);
  return { from: from.y * width + from.x, to: to.y * width + to.x, optimal };
}

/** Random pairs that have a path, with the costs that the rival finds. */
export function randomQueries(tiles: Tiles, count: number): Query[] {
  const random = seededRandom(1);
  const rival = new RivalGrid(tiles);
  const queries: Query[] = [];
  while (queries.length < count) {
    const [from, to] = [below(random, tiles.costs.length), below(random, tiles.costs.length)];
    if (from === to || tiles.costs[from] === Infinity || tiles.costs[to] === Infinity) continue;
    const optimal = rival.findPath(from, to, "astar").cost;
    if (optimal < Infinity) queries.push({ from, to, optimal });
  }
  return queries;
}

/** The middle query of each of `count` equal shares, in order of length. */
function spread(queries: Query[], count: number): Query[] {
  const sorted = [...queries].sort((a, b) => a.optimal - b.optimal);
  return Array.from({ length: count }, (_, i) => sorted[Math.floor(((i + 0.5) * sorted.length) / count)]);
}

function readCourse(data: string, name: string, count: number): GridCourse {
  const path = join(data, "grids", `${name}.map`);
  const grid = readMovingAiMap(readFileSync(path));
  const { width, height } = grid;
  const costs = new Float32Array(width * height).map((_, cell) => grid.getCost(cell % width, Math.floor(cell / width)));
  grid.dispose();
  const queries = readMovingAiScenarios(readFileSync(`${path}.scen`)).map(({ from, to, optimal }) => ({
    from: from.y * width + from.x,
    to: to.y * width + to.x,
    optimal,
  }));
  return gridCourse(name, { width, height, costs }, spread(queries, count));
}

/** Each map gets `queriesPerMap`, or more if a row over all maps would otherwise have too few. */
export function* gridCourses({ data, quick }: Settings, queriesPerMap = 0): Generator<GridCourse> {
  const mapCount = (data ? PUBLIC_MAPS : Object.keys(GENERATED_MAPS)).length;
  const count = quick ? 3 : Math.max(queriesPerMap, Math.ceil(LEAST_SAMPLE / mapCount));
  if (data) {
    for (const name of PUBLIC_MAPS.slice(0, quick ? 4 : undefined)) yield readCourse(data, name, count);
    return;
  }
  for (const [name, generate] of Object.entries(GENERATED_MAPS)) {
    const tiles = generate(quick ? 96 : 512);
    yield gridCourse(name, tiles, spread(randomQueries(tiles, 3 * count), count));
  }
}

/** Makes a row of the two measures that `pick` takes from each map's timings, which are in the order of the sides. */
export type Compare = (
  work: string,
  pick: (timings: Measure[]) => [ours: Measure, theirs: Measure],
  goal?: Goal,
) => Row;

/** Races the sides on each benchmark grid, with queries spread over all lengths. */
export function raceOnGrids(
  settings: Settings,
  { queriesPerMap, rounds }: { queriesPerMap?: number; rounds: number },
  sidesOf: (grid: Grid, tiles: Tiles) => (Side | undefined)[],
): Compare {
  const results = Array.from(gridCourses(settings, queriesPerMap), (course) => {
    const grid = new Grid(course.tiles);
    const timings = race(course, sidesOf(grid, course.tiles), rounds);
    grid.dispose();
    return { name: course.name, timings };
  });
  return (work, pick, goal) => {
    const details = results.map(({ name, timings }) => advantage(name, ...pick(timings)));
    return meanAdvantage(`${work}, ${results.length} grids`, details, goal);
  };
}
