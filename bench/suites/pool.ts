import { availableParallelism } from "node:os";
import { Grid, type Path } from "wayfare";
import { createPool } from "wayfare/workers";
import { gridCourse, randomQueries } from "../harness/grids.js";
import { checkPaths } from "../harness/requests.js";
import { advantage, SKIPPED, type Measure, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { inTurnAsync, pauseTurn } from "../harness/turns.js";
import { generateScatter } from "../maps/tiles.js";

const SIZE = 2;

type Batch = [name: string, run: () => Path[] | Promise<Path[]>];

/** One batch on a pool that has started, against a plain loop. */
export default async function pool(settings: Settings): Promise<Row[]> {
  const { quick, rounds } = settings;
  const side = quick ? 64 : 256;
  const tiles = generateScatter(side, 0.25);
  const course = gridCourse(`${side}×${side}`, tiles, randomQueries(tiles, quick ? 500 : 10_000));
  const pairs = course.queries.map(({ from, to }) => [from, to] as const);
  const grid = new Grid(tiles);
  const workers = await createPool(grid, { size: SIZE });
  const batches: (Batch | undefined)[] = [
    baseline(settings, (): Batch => ["a findPath loop", () => pairs.map(([from, to]) => grid.findPath(from, to))]),
    ["pool.findPaths", () => workers.findPaths(pairs)],
    ["pool.findPath for each", () => Promise.all(pairs.map(([from, to]) => workers.findPath(from, to)))],
  ];
  const sample = { count: pairs.length, of: "queries", rounds } as const;
  const best = batches.map((batch): Measure =>
    batch ? { name: batch[0], value: Infinity, unit: "ms", sample } : SKIPPED,
  );
  async function runRound(isWarmUp: boolean): Promise<void> {
    for (const [i, batch] of batches.entries()) {
      if (!batch) continue;
      const [name, run] = batch;
      const start = performance.now();
      const paths = await run();
      if (!isWarmUp) best[i].value = Math.min(best[i].value, performance.now() - start);
      if (paths.length !== pairs.length) throw new Error(`${name} gave ${paths.length} of ${pairs.length} paths`);
      checkPaths(course, name, paths);
      pauseTurn();
    }
  }
  try {
    for (let round = 0; round <= rounds; round++) await inTurnAsync(() => runRound(round === 0));
  } finally {
    await workers.close();
    grid.dispose();
  }
  const [loop, ...pooled] = best;
  const work = `${course.name}, pool of ${SIZE}, ${availableParallelism()} cores`;
  return pooled.map((measure) => advantage(`${measure.name}, ${work}`, measure, loop, { target: 1.6 }));
}
