import type { Query } from "../harness/race.js";
import { linkEdges } from "../harness/reference.js";
import { checkPaths } from "../harness/requests.js";
import { loadGraph, networkOf, roadsName, stepCostOn } from "../harness/roads.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import { roundsOf, type Settings } from "../harness/suite.js";
import { inTurn, pauseTurn } from "../harness/turns.js";
import type { Network } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";
import { RivalGraph } from "../rival/graph.js";

/** Pairs that are one or two edges apart. */
function shortQueries(network: Network, count: number): Query[] {
  const { lastEdge } = linkEdges(network);
  const rival = new RivalGraph(network);
  const random = seededRandom(1);
  return Array.from({ length: count }, () => {
    const edge = below(random, network.cost.length);
    const [from, via] = [network.from[edge], network.to[edge]];
    const next = lastEdge[via] < 0 ? from : network.to[lastEdge[via]];
    const to = next === from ? via : next;
    return { from, to, optimal: rival.findPath(from, to, "dijkstra").cost };
  });
}

/** `setColumn` leaves little work to the next query. Each call doubles or halves all costs, so a stale answer is wrong. */
export function queryAfterSetColumn(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const network = networkOf(graph, graph.geographic);
  const name = roadsName(settings);
  const queries = shortQueries(network, settings.quick ? 4 : LEAST_SAMPLE);
  const versions = [2, 1].map((factor) => {
    const cost = network.cost.map((old) => factor * old);
    return { factor, cost, stepCost: stepCostOn({ ...network, cost }) };
  });

  function runRound(): { editMs: number; queryMs: number } {
    let [editMs, queryMs] = [0, 0];
    queries.forEach(({ from, to, optimal }, i) => {
      const { factor, cost, stepCost } = versions[i % 2];
      const start = performance.now();
      graph.setColumn("cost", cost);
      const edited = performance.now();
      const path = graph.findPath(from, to);
      queryMs += performance.now() - edited;
      editMs += edited - start;
      const course = { name, queries: [{ from, to, optimal: factor * optimal }], tolerance: 0, stepCost };
      checkPaths(course, "a query after setColumn", [path]);
      pauseTurn();
    });
    return { editMs, queryMs };
  }

  graph.findPath(queries[0].from, queries[0].to);
  const rounds = roundsOf(settings, { atMost: 2 });
  const results = Array.from({ length: rounds }, () => inTurn(runRound));
  graph.dispose();
  const count = queries.length;
  const best = (name: string, of: "queries" | "edits", times: number[]): Measure => ({
    name,
    value: Math.min(...times) / count,
    unit: "ms",
    sample: { count, of, rounds },
  });
  const query = best(
    "a short query",
    "queries",
    results.map(({ queryMs }) => queryMs),
  );
  const edit = best(
    "the setColumn",
    "edits",
    results.map(({ editMs }) => editMs),
  );
  return [overhead(`a short query after setColumn, ${name}`, query, edit, { target: 3 })];
}
