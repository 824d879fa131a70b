import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Graph } from "wayfare";
import { readDimacs } from "wayfare/formats";
import { timeJobs, type Job } from "../harness/jobs.js";
import { advantage, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import { baseline, ifSupported, roundsOf, type Settings } from "../harness/suite.js";
import { generateTown } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";
import { yenByFindPath } from "../rival/yen.js";

const COUNT = 10;

function load({ data, quick }: Settings): [name: string, graph: Graph] {
  if (data) return ["Bremen", readDimacs(readFileSync(join(data, "roads", "bremen_dist.gr")))];
  return ["generated town", new Graph(generateTown(quick ? 30 : 100))];
}

/** Random pairs that have a path. Both sides must give the same costs. */
export default function routesShortest(settings: Settings): Row[] {
  const [map, graph] = load(settings);
  const random = seededRandom(1);
  const pairs: [number, number][] = [];
  while (pairs.length < (settings.quick ? 2 : LEAST_SAMPLE)) {
    const [from, to] = [below(random, graph.nodeCount), below(random, graph.nodeCount)];
    if (graph.isReachable(from, to)) pairs.push([from, to]);
  }
  let expected: string[] | undefined;
  const jobOf = (name: string, find: (from: number, to: number) => { cost: number }[]): Job<number[][]> => ({
    name,
    sample: { count: pairs.length, of: "queries" },
    run: () => pairs.map(([from, to]) => find(from, to).map(({ cost }) => cost)),
    finish(costs) {
      const lists = costs.map(String);
      const wrong = (expected ??= lists).findIndex((list, i) => list !== lists[i]);
      if (wrong >= 0) throw new Error(`${name} gave ${lists[wrong]} for ${pairs[wrong]}, not ${expected[wrong]}`);
    },
  });
  const jobs = [
    ifSupported(
      settings,
      () => "findShortestPaths" in graph,
      () => jobOf("findShortestPaths", (from, to) => graph.findShortestPaths(from, to, COUNT)),
    ),
    baseline(settings, () => jobOf("Yen on findPath", (from, to) => yenByFindPath(graph, from, to, COUNT))),
  ];
  const [ours, theirs] = timeJobs(jobs, roundsOf(settings, { atMost: 1 })).map((measure) => ({
    ...measure,
    value: measure.value / pairs.length,
  }));
  graph.dispose();
  return [advantage(`${COUNT} shortest paths, ${map}`, ours, theirs, { target: 10, aim: 50 })];
}
