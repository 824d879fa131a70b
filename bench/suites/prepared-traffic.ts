import { Graph, type Path } from "wayfare";
import { timeJobs, type Job } from "../harness/jobs.js";
import { meanDijkstra, PAIRS } from "../harness/prepared.js";
import { checkPaths } from "../harness/requests.js";
import { loadGraph, roadCourse, stepCostOn, type RoadCourse } from "../harness/roads.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import { roundsOf, type Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";

/** A new cost for one edge, or for all. */
type Change = { edge: number; cost: number } | Float32Array;

function apply(graph: Graph, change: Change): void {
  if (change instanceof Float32Array) graph.setColumn("cost", change);
  else graph.setEdge(change.edge, { cost: change.cost });
}

/**
 * The mean time of a change and the query after it. The changes add up, and an unprepared twin replays them to check.
 */
function timeChanges(graph: Graph, course: RoadCourse, changes: Change[], rounds: number): Measure {
  const { network, queries } = course;
  const answers: Path[][] = [];
  const job: Job<Path[]> = {
    name: "change and findPath",
    // A change of all costs is a large job: it customizes the whole hierarchy.
    sample: { count: changes.length, of: changes[0] instanceof Float32Array ? "jobs" : "queries" },
    reset() {
      apply(graph, network.cost);
      graph.findPath(queries[0].from, queries[0].to);
    },
    run: () =>
      changes.map((change, i) => {
        apply(graph, change);
        return graph.findPath(queries[i].from, queries[i].to);
      }),
    finish: (paths) => void answers.push(paths),
  };
  const [measure] = timeJobs([job], rounds);

  const twin = new Graph(network);
  const cost = network.cost.slice();
  const stepCost = stepCostOn({ ...network, cost });
  changes.forEach((change, i) => {
    apply(twin, change);
    if (change instanceof Float32Array) cost.set(change);
    else cost[change.edge] = change.cost;
    const { from, to } = queries[i];
    const optimal = twin.findCost(from, to, { algorithm: "dijkstra" });
    checkPaths(
      { ...course, stepCost, queries: [{ from, to, optimal }] },
      measure.name,
      answers.map((paths) => paths[i]),
    );
  });
  twin.dispose();
  return { ...measure, value: measure.value / changes.length };
}

/** What it takes to bring a prepared graph up to date, in Dijkstras. */
export default function preparedTraffic(settings: Settings): Row[] {
  const rounds = roundsOf(settings, { repeat: 2 });
  const graph = loadGraph(settings);
  const course = roadCourse(graph, settings, PAIRS);
  const dijkstra = meanDijkstra(graph, course, settings);
  graph.prepare();
  const { cost } = course.network;
  const random = seededRandom(4);
  const columns = course.queries.slice(0, 8).map(() => cost.map((old) => Math.ceil(old * (1 + random()))));
  const singles = course.queries.map((_, i) => {
    const edge = below(random, cost.length);
    return { edge, cost: Math.ceil(cost[edge] * (i % 2 ? 0.5 : 3)) };
  });
  const [all, one] = [columns, singles].map((changes) => timeChanges(graph, course, changes, rounds));
  graph.dispose();
  return [
    overhead(`all costs changed, then a query, ${course.name}`, all, dijkstra, { target: 3.5, aim: 2 }),
    overhead(`one edge changed, then a query, ${course.name}`, one, dijkstra, { target: 1 / 50 }),
  ];
}
