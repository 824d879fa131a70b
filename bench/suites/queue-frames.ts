import { Grid, PathQueue, type Graph } from "wayfare";
import { gridCourse, type GridCourse } from "../harness/grids.js";
import type { Course } from "../harness/race.js";
import { edgesOfTiles, leastCosts } from "../harness/reference.js";
import { checkPaths, type Request } from "../harness/requests.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { inTurn, pauseTurn } from "../harness/turns.js";
import { generatePatches } from "../maps/tiles.js";

const BUDGET_MS = 2;
const FRAMES_PER_TURN = 50;
const MOST_FRAMES = 500;

/** Times every update, the first included. Requests are added between frames so that the backlog never runs out. */
function frameRow(map: Graph | Grid, course: Course, frames: number): Row {
  const queue = new PathQueue(map);
  const requests: Request[] = [];
  const times: number[] = [];
  inTurn(() => {
    // On a busy machine, a quick run's frames may all go into the first search.
    while (times.length < frames || (queue.pending === requests.length && times.length < MOST_FRAMES)) {
      while (queue.pending < 200) requests.push(...course.queries.map(({ from, to }) => queue.request(from, to)));
      const start = performance.now();
      queue.update({ ms: BUDGET_MS });
      times.push(performance.now() - start);
      if (times.length % FRAMES_PER_TURN === 0) pauseTurn();
    }
  });
  const answered = requests.slice(0, requests.length - queue.pending).map(({ path }) => path);
  if (answered.length === 0) throw new Error(`The queue answered nothing on ${course.name}`);
  checkPaths(course, "the queue", answered);
  map.dispose();

  times.sort((a, b) => a - b);
  const sample = { count: times.length, of: "frames", rounds: 1 } as const;
  const budget: Measure = { name: "the budget", value: BUDGET_MS, unit: "ms", sample };
  const at = (share: number): Measure => ({
    ...budget,
    name: "update",
    value: times[Math.ceil(share * times.length) - 1],
  });
  return {
    ...overhead(`update({ ms: ${BUDGET_MS} }), 95th percentile, ${course.name}`, at(0.95), budget, { target: 1.25 }),
    details: [overhead("median", at(0.5), budget), overhead("longest", at(1), budget)],
  };
}

/** From a corner to cells of the far edge. */
function patchesCourse(size: number): GridCourse {
  const tiles = generatePatches(size);
  const least = leastCosts(edgesOfTiles(tiles, 8), 0);
  const targets = Array.from({ length: 8 }, (_, i) => size * size - 1 - (i * size) / 8);
  const queries = targets.map((to) => ({ from: 0, to, optimal: least[to] }));
  return { ...gridCourse("cost patches", tiles, queries), tolerance: 0.05 };
}

/** An update keeps to its time under a backlog of long searches, on maps that do not change. */
export default function queueFrames(settings: Settings): Row[] {
  const [size, frames] = settings.quick ? [64, 20] : [512, 500];
  const patches = patchesCourse(size);
  const onGrid = frameRow(new Grid(patches.tiles), patches, frames);
  const graph = loadGraph(settings);
  return [onGrid, frameRow(graph, roadCourse(graph, settings, 8), frames)];
}
