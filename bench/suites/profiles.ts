import { Graph, type Algorithm, type Path } from "wayfare";
import { raceApart, type Course, type Entry, type Query, type Side } from "../harness/race.js";
import { loadGraph, roadCourse, stepCostOn, type RoadCourse } from "../harness/roads.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { seededRandom } from "../maps/random.js";
import { RivalGraph } from "../rival/graph.js";
import { wayfareSide } from "../sides/wayfare.js";

/** The queries go round this many different weights. */
const PROFILES = 30;

type Columns = Record<"money" | "comfort", Float32Array>;

interface WeightedQuery extends Query {
  weights: Record<"cost" | keyof Columns, number>;
  stepCost(from: number, to: number): number;
}

/** The same pairs, each with other weights than the one before. Small whole weights keep every total exact in float32. */
function weightedCourse(fixed: RoadCourse, { money, comfort }: Columns): Course {
  const { network } = fixed;
  const profiles = Array.from({ length: Math.min(PROFILES, fixed.queries.length) }, (_, i) => {
    const weights = { cost: 1 + (i % 2), money: 1 + (i % 3), comfort: 1 + (i % 5) };
    const cost = network.cost.map(
      (cost, edge) => weights.cost * cost + weights.money * money[edge] + weights.comfort * comfort[edge],
    );
    const edges = { ...network, cost };
    return { weights, rival: new RivalGraph(edges), stepCost: stepCostOn(edges) };
  });
  const queries = fixed.queries.map(({ from, to }, i): WeightedQuery => {
    const { weights, rival, stepCost } = profiles[i % PROFILES];
    return { from, to, weights, optimal: rival.findPath(from, to, "dijkstra").cost, stepCost };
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

/** Adds up the nodes that the side expands, over all rounds, as its answers are checked. */
function counting(course: Course, side: Side<Path>): { entry: Entry; expanded: number } {
  const counter = {
    entry: [course, { ...side, read }] satisfies Entry,
    expanded: 0,
  };
  function read(path: Path): Path {
    counter.expanded += path.expanded;
    return path;
  }
  return counter;
}

/** Other costs make another search, so the sides are compared by the time for each node expanded. */
export default function profiles(settings: Settings): Row[] {
  const plain = loadGraph(settings);
  const fixed = roadCourse(plain, settings);
  const random = seededRandom(2);
  const column = (): Float32Array => fixed.network.cost.map((cost) => Math.floor(cost * random()));
  const columns = { money: column(), comfort: column() };
  const graph = new Graph({ ...fixed.network, columns });
  const weighted = weightedCourse(fixed, columns);

  const rows = (["dijkstra", "astar", "bidirectional"] as const).map((algorithm) => {
    const counters = [
      counting(weighted, weightedSide(graph, algorithm)),
      baseline(settings, () =>
        counting(fixed, { ...wayfareSide(plain, algorithm), name: `${algorithm} on one fixed cost` }),
      ),
    ];
    const rounds = roundsOf(settings, { atMost: 2 });
    const [ours, theirs] = raceApart(
      counters.map((counter) => counter?.entry),
      rounds,
    ).map((timing, i): Measure => {
      const expandedPerQuery = (counters[i]?.expanded ?? NaN) / (rounds * fixed.queries.length);
      return { ...timing, value: timing.value / expandedPerQuery };
    });
    return overhead(`${algorithm}, new weights, a node of ${fixed.name}`, ours, theirs, { target: 1.5 });
  });
  plain.dispose();
  graph.dispose();
  return rows;
}
