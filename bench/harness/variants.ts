// A course's trips on a changed map, where the published lengths no longer hold.
import { Grid } from "wayfare";
import { below, seededRandom, type Random } from "../maps/random.js";
import { withCost, type Tiles } from "../maps/tiles.js";
import { gridCourse, type GridCourse } from "./grids.js";
import type { Query } from "./race.js";

/** Sums in float32 drift further over mixed costs than over cells that cost 1. */
const TOLERANCE = 0.05;
const MOST_DRAWS = 100;

/** The reference for a changed map: a search without heuristic, jumps or clusters. Answers are also walked. */
export function leastCost(grid: Grid, from: number, to: number | number[]): number {
  return grid.findCost(from, to, { algorithm: "dijkstra" });
}

export function weightedCourse(name: string, tiles: Tiles, queries: Query[]): GridCourse {
  return { ...gridCourse(name, tiles, queries), tolerance: TOLERANCE };
}

/** The same trips on other tiles, with a one-way link if given. */
export function variantOf(
  { name, queries }: GridCourse,
  tiles: Tiles,
  link?: { from: number; to: number; cost: number },
): GridCourse {
  const grid = new Grid(tiles);
  if (link) grid.addLink(link.from, link.to, link.cost);
  const trips = queries.map(({ from, to }) => ({ from, to, optimal: leastCost(grid, from, to) }));
  grid.dispose();
  const course = weightedCourse(name, tiles, trips);
  if (!link) return course;
  return {
    ...course,
    stepCost: (from, to, query) =>
      from === link.from && to === link.to ? link.cost : course.stepCost(from, to, query),
  };
}

/** Different random open cells, none of them an end of a trip. */
export function randomCells({ name, tiles, queries }: GridCourse, count: number, random: Random): number[] {
  const { costs } = tiles;
  const ends = new Set(queries.flatMap(({ from, to }) => [from, to]));
  const cells = new Set<number>();
  for (let draws = 0; cells.size < count; draws++) {
    if (draws > MOST_DRAWS * costs.length) throw new Error(`${name} has fewer than ${count} free cells`);
    const cell = below(random, costs.length);
    if (costs[cell] < Infinity && !ends.has(cell)) cells.add(cell);
  }
  return [...cells];
}

/** The first course that `draw` makes in which every trip has a path. */
export function drawConnected<Drawn extends GridCourse>(draw: (random: Random) => Drawn): Drawn {
  const random = seededRandom(3);
  for (let draws = 1; ; draws++) {
    const course = draw(random);
    if (course.queries.every(({ optimal }) => optimal < Infinity)) return course;
    if (draws === MOST_DRAWS) throw new Error(`Every draw cuts a trip on ${course.name}`);
  }
}

/** The same trips after random cells have become walls. */
export function withRandomWalls(course: GridCourse, count: number): GridCourse & { walls: number[] } {
  return drawConnected((random) => {
    const walls = randomCells(course, count, random);
    return { ...variantOf(course, withCost(course.tiles, walls, Infinity)), walls };
  });
}
