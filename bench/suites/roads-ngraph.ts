import { Graph } from "wayfare";
import { preparedSide } from "../harness/prepared.js";
import { race, type Side } from "../harness/race.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, fastestExact, type Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { boldestNgraphSide, ngraphOf, ngraphSide } from "../sides/ngraph.js";
import { wayfareSide } from "../sides/wayfare.js";

function costSide(graph: Graph): Side<number> {
  return {
    name: "wayfare findCost, prepared",
    run: ({ from, to }) => graph.findCost(from, to),
    read: (cost, { from, to }) => ({ nodes: graph.findPath(from, to).nodes, cost }),
  };
}

/** All rows but `dijkstra` share one baseline: the same timing of the peer's fastest exact finder, on the same pairs. */
export default function roadsNgraph(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const course = roadCourse(graph, settings);
  const prepared = new Graph(course.network);
  prepared.prepare();
  const ngraph = baseline(settings, () => ngraphOf(course.network));

  const [dijkstra, peerDijkstra] = race(
    course,
    [wayfareSide(graph, "dijkstra"), ngraph && ngraphSide(ngraph, "aStar")],
    roundsOf(settings, { atMost: 1 }),
  );
  // The unprepared side runs between the prepared ones, so that neither finds the other's nodes in the cache.
  const sides = [
    preparedSide(prepared),
    wayfareSide(graph, "auto"),
    costSide(prepared),
    ...(["aStar", "nba", "aGreedy"] as const).map((finder) => ngraph && boldestNgraphSide(ngraph, finder, course)),
  ];
  const [path, auto, cost, ...finders] = race(course, sides, roundsOf(settings, { atMost: 2, repeat: 3 }));
  graph.dispose();
  prepared.dispose();

  const peer = fastestExact(finders);
  const unprepared = { ...peer, name: `${peer.name}, which has no preparation` };
  return [
    advantage(`dijkstra, ${course.name}`, dijkstra, peerDijkstra, { target: 15, aim: 25 }),
    {
      ...advantage(`auto, ${course.name}`, auto, peer, { target: 8, aim: 20 }),
      details: finders.map((finder) => advantage("each finder", auto, finder)),
    },
    advantage(`findPath, prepared, ${course.name}`, path, unprepared, { target: 500, aim: 1000 }),
    advantage(`findCost, prepared, ${course.name}`, cost, unprepared, { target: 2000, aim: 4000 }),
  ];
}
