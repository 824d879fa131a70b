import { Grid, PathQueue, type Path } from "wayfare";
import { gridCourse, randomQueries } from "../harness/grids.js";
import { timeJobs, type Job } from "../harness/jobs.js";
import { collectGarbage } from "../harness/memory.js";
import type { Query } from "../harness/race.js";
import { checkPaths } from "../harness/requests.js";
import { overhead, type Goal, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { generateRooms, generateScatter, type Tiles } from "../maps/tiles.js";

/** Both sides hold every path until all are found. */
const SIDES: Record<string, (grid: Grid, queries: Query[]) => (Path | undefined)[]> = {
  "the queue"(grid, queries) {
    const queue = new PathQueue(grid);
    const requests = queries.map(({ from, to }) => queue.request(from, to));
    while (queue.pending > 0) queue.update({ ms: 2 });
    return requests.map(({ path }) => path);
  },
  "a findPath loop": (grid, queries) => queries.map(({ from, to }) => grid.findPath(from, to)),
};

function batchRow(name: string, tiles: Tiles, settings: Settings, goal?: Goal): Row {
  const { quick, rounds } = settings;
  const count = quick ? 200 : 10_000;
  const course = gridCourse(`${tiles.width}×${tiles.height} ${name}`, tiles, randomQueries(tiles, count / 20));
  const queries = Array.from({ length: count }, (_, i) => course.queries[i % course.queries.length]);
  let grid: Grid;
  const jobOf = (side: string): Job<(Path | undefined)[]> => ({
    name: side,
    sample: { count, of: "queries" },
    reset() {
      grid = new Grid(tiles);
      SIDES[side](grid, course.queries);
      collectGarbage();
    },
    run: () => SIDES[side](grid, queries),
    finish(paths) {
      checkPaths(course, side, paths);
      grid.dispose();
    },
  });
  const [queue, loop] = timeJobs([jobOf("the queue"), baseline(settings, () => jobOf("a findPath loop"))], rounds);
  return overhead(`${count.toLocaleString("en-US")} requests, ${course.name}`, queue, loop, goal);
}

/** What the queue adds to the searches, on the pool's map and on two where they take only microseconds. */
export default function queueOverhead(settings: Settings): Row[] {
  return [
    batchRow("with 25% walls", generateScatter(256, 0.25), settings, { target: 1.2 }),
    batchRow("rooms", generateRooms(256, 16), settings, { target: 1.2 }),
    batchRow("rooms", generateRooms(48, 16), settings),
  ];
}
