import { spread } from "../harness/grids.js";
import { PAIRS, preparedSide } from "../harness/prepared.js";
import { race, type Query, type Side } from "../harness/race.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, fastestExact, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { boldestNgraphSide, ngraphOf } from "../sides/ngraph.js";

const PEER_PAIRS = 12;

/** Answers all of `others` before each timed call, so that the cache is as a long run of new pairs would leave it. */
function amid(side: Side, others: Query[]): Side {
  return { ...side, before: () => others.forEach((query) => side.run(query)) };
}

/** Both sides are timed on the same pairs: a sample of all lengths, since the peer is slow. */
export default function preparedNgraph(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const all = roadCourse(graph, settings, PAIRS);
  const sample = { ...all, queries: spread(all.queries, settings.quick ? 2 : PEER_PAIRS) };
  const others = all.queries.filter((query) => !sample.queries.includes(query));
  graph.prepare();
  const costSide: Side<number> = {
    name: "wayfare findCost, prepared",
    run: ({ from, to }) => graph.findCost(from, to),
    read: (cost, { from, to }) => ({ nodes: graph.findPath(from, to).nodes, cost }),
  };
  const sides = [preparedSide(graph), costSide];
  const onAll = race(all, sides, settings.rounds);
  const onSample = race(
    sample,
    sides.map((side) => amid(side, others)),
    settings.rounds,
  );
  graph.dispose();

  const ngraph = ngraphOf(all.network);
  const finders = (["aStar", "nba", "aGreedy"] as const).map((finder) => boldestNgraphSide(ngraph, finder, sample));
  const peer = fastestExact(race(sample, finders, 1));
  const goals = [
    { target: 500, aim: 1000 },
    { target: 2000, aim: 4000 },
  ];
  return ["findPath", "findCost"].map((call, i) => ({
    ...advantage(`${call}, prepared, ${all.name}`, onSample[i], peer, goals[i]),
    details: [advantage(`all ${all.queries.length} pairs`, onAll[i], { ...onSample[i], name: "the sample" })],
  }));
}
