import { availableParallelism } from "node:os";
import { Grid, type Path } from "wayfare";
import { createPool } from "wayfare/workers";
import { gridCourse, randomQueries } from "../harness/grids.js";
import { check } from "../harness/race.js";
import { advantage, type Measure, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { generateScatter } from "../maps/tiles.js";
import { wayfareSide } from "../sides/wayfare.js";

const SIZE = 2;

/** One batch on a pool that has started, against a plain loop. */
export default async function pool({ quick, rounds }: Settings): Promise<Row[]> {
  const side = quick ? 64 : 256;
  const tiles = generateScatter(side, 0.25);
  const course = gridCourse(`${side}×${side}`, tiles, randomQueries(tiles, quick ? 500 : 10_000));
  const pairs = course.queries.map(({ from, to }) => [from, to] as const);
  const grid = new Grid(tiles);
  const workers = await createPool(grid, { size: SIZE });
  const ways: [name: string, run: () => Path[] | Promise<Path[]>][] = [
    ["a findPath loop", () => pairs.map(([from, to]) => grid.findPath(from, to))],
    ["pool.findPaths", () => workers.findPaths(pairs)],
    ["pool.findPath for each", () => Promise.all(pairs.map(([from, to]) => workers.findPath(from, to)))],
  ];
  const best = ways.map(([name]): Measure => ({ name, value: Infinity, unit: "ms" }));
  try {
    // Round 0 warms up.
    for (let round = 0; round <= rounds; round++) {
      for (const [way, [name, run]] of ways.entries()) {
        const start = performance.now();
        const paths = await run();
        if (round > 0) best[way].value = Math.min(best[way].value, performance.now() - start);
        const reader = { ...wayfareSide(grid, "auto"), name };
        course.queries.forEach((query, i) => check(course, reader, query, paths[i]));
      }
    }
  } finally {
    await workers.close();
    grid.dispose();
  }
  const [loop, ...pooled] = best;
  const work = `${pairs.length} requests on ${course.name}, pool of ${SIZE}, ${availableParallelism()} cores`;
  return pooled.map((measure) => advantage(work, measure, loop, { target: 1.6 }));
}
