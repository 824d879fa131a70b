import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Graph } from "wayfare";
import { readDimacs } from "wayfare/formats";
import { meanDijkstra, PAIRS, preparedSide } from "../harness/prepared.js";
import { race, type Query } from "../harness/race.js";
import { leastCosts } from "../harness/reference.js";
import { edgesOf, stepCostOn } from "../harness/roads.js";
import { advantage, type Row } from "../harness/rows.js";
import { roundsOf, type Settings } from "../harness/suite.js";
import { generateTown } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";

function load({ data, quick }: Settings): [name: string, graph: Graph] {
  if (data) return ["Bremen", readDimacs(readFileSync(join(data, "roads", "bremen_dist.gr")))];
  const { nodeCount, from, to, cost } = generateTown(quick ? 60 : 200);
  return ["generated town", new Graph({ nodeCount, from, to, cost })];
}

/** Random pairs that have a path, on a graph that must be dissected without coordinates. */
export default function preparedNoCoordinates(settings: Settings): Row[] {
  const [name, graph] = load(settings);
  const edges = edgesOf(graph);
  const random = seededRandom(1);
  const queries: Query[] = [];
  while (queries.length < (settings.quick ? 20 : PAIRS)) {
    const [from, to] = [below(random, edges.nodeCount), below(random, edges.nodeCount)];
    const optimal = leastCosts(edges, from)[to];
    if (optimal < Infinity) queries.push({ from, to, optimal });
  }
  const course = { name, queries, tolerance: 0, stepCost: stepCostOn(edges) };
  const dijkstra = meanDijkstra(graph, course, settings);
  graph.prepare();
  const [ours] = race(course, [preparedSide(graph)], roundsOf(settings, { repeat: 10 }));
  graph.dispose();
  return [advantage(`findPath, prepared, ${name}, no coordinates`, ours, dijkstra, { target: 30 })];
}
