import { Graph, type Algorithm, type Path } from "wayfare";
import { raceApart, type Course, type Query, type Side } from "../harness/race.js";
import { leastCosts } from "../harness/reference.js";
import { loadGraph, roadCourse, stepCostOn, type RoadCourse } from "../harness/roads.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { seededRandom } from "../maps/random.js";
import { wayfareSide } from "../sides/wayfare.js";

type Columns = Record<"money" | "comfort", Float32Array>;

interface WeightedQuery extends Query {
  weights: Record<"cost" | keyof Columns, number>;
  stepCost(from: number, to: number): number;
}

/** The same pairs, each with weights of its own. Small whole weights keep every total exact in float32. */
function weightedCourse(fixed: RoadCourse, { money, comfort }: Columns): Course {
  const { network } = fixed;
  const queries = fixed.queries.map(({ from, to }, i): WeightedQuery => {
    const weights = { cost: 1 + (i % 2), money: 1 + (i % 3), comfort: 1 + (i % 5) };
    const cost = network.cost.map(
      (cost, edge) => weights.cost * cost + weights.money * money[edge] + weights.comfort * comfort[edge],
    );
    const edges = { ...network, cost };
    return { from, to, weights, optimal: leastCosts(edges, from)[to], stepCost: stepCostOn(edges) };
  });
  return { ...fixed, queries, stepCost: (from, to, query: WeightedQuery) => query.stepCost(from, to) };
}

function weightedSide(graph: Graph, algorithm: Algorithm): Side<Path> {
  return {
    name: `wayfare ${algorithm} with weights`,
    run: ({ from, to, weights }: WeightedQuery) => graph.findPath(from, to, { algorithm, profile: { weights } }),
    read: (path) => path,
  };
}

/** Other costs make another search, so the sides are compared by the time for each node expanded. */
export default function profiles(settings: Settings): Row[] {
  const plain = loadGraph(settings);
  const fixed = roadCourse(plain, settings, 12);
  const random = seededRandom(2);
  const column = (): Float32Array => fixed.network.cost.map((cost) => Math.floor(cost * random()));
  const columns = { money: column(), comfort: column() };
  const graph = new Graph({ ...fixed.network, columns });
  const weighted = weightedCourse(fixed, columns);

  const rows = (["dijkstra", "astar", "bidirectional"] as const).map((algorithm) => {
    const entries: [Course, Side<Path>][] = [
      [weighted, weightedSide(graph, algorithm)],
      [fixed, { ...wayfareSide(plain, algorithm), name: `${algorithm} on one fixed cost` }],
    ];
    const [ours, theirs] = raceApart(entries, settings.rounds).map((timing, i): Measure => {
      const [{ queries }, side] = entries[i];
      const expanded = queries.reduce((sum, query) => sum + side.run(query).expanded, 0);
      return { ...timing, value: (timing.value * queries.length) / expanded };
    });
    return overhead(`${algorithm}, new weights, a node of ${fixed.name}`, ours, theirs, { target: 1.5 });
  });
  plain.dispose();
  graph.dispose();
  return rows;
}
