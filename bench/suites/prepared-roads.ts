import { Graph } from "wayfare";
import { timeJobs, type Job } from "../harness/jobs.js";
import { meanDijkstra, PAIRS, preparedSide } from "../harness/prepared.js";
import { race } from "../harness/race.js";
import { leastCosts } from "../harness/reference.js";
import { loadGraph, roadCourse, type RoadCourse } from "../harness/roads.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import { roundsOf, type Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";

const REFERENCE_ROWS = 10;

/** The first rows are checked against the reference search, and every twentieth cell of the rest against `findCost`. */
function timeMatrix(graph: Graph, { network }: RoadCourse, size: number, rounds: number): Measure {
  const random = seededRandom(3);
  const [sources, targets] = [0, 1].map(() => Array.from({ length: size }, () => below(random, graph.nodeCount)));
  const matrices: Float32Array[] = [];
  const [measure] = timeJobs([{ name: "matrix", run: () => matrices.push(graph.matrix(sources, targets)) }], rounds);
  sources.forEach((source, row) => {
    const least = row < REFERENCE_ROWS ? leastCosts(network, source) : undefined;
    targets.forEach((target, column) => {
      if (!least && (row + column) % 20 !== 0) return;
      const expected = least ? least[target] : graph.findCost(source, target);
      if (matrices.every((costs) => costs[row * size + column] === expected)) return;
      throw new Error(`matrix is wrong from ${source} to ${target}: expected ${expected}`);
    });
  });
  return measure;
}

/** What `prepare` and `matrix` take, in Dijkstras. */
export default function preparedRoads(settings: Settings): Row[] {
  const { quick, rounds } = settings;
  let graph = loadGraph(settings);
  const course = roadCourse(graph, settings, PAIRS);
  const dijkstra = meanDijkstra(graph, course, settings);
  const job: Job = {
    name: "prepare",
    reset() {
      graph.dispose();
      graph = new Graph(course.network);
    },
    // The first query is timed too, for whatever is put off until then.
    run() {
      graph.prepare();
      graph.findPath(course.queries[0].from, course.queries[0].to);
    },
  };
  const [prepare] = timeJobs([job], rounds);
  race(course, [preparedSide(graph)], 1);
  const size = quick ? 30 : 1000;
  const matrix = timeMatrix(graph, course, size, roundsOf(settings, { repeat: 3 }));
  graph.dispose();
  return [
    overhead(`prepare, ${course.name}`, prepare, dijkstra, { target: 600, aim: 200 }),
    overhead(`${size}×${size} matrix, ${course.name}`, matrix, dijkstra, { target: 20 }),
  ];
}
