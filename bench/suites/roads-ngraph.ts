import { race } from "../harness/race.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, fastestExact, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { boldestNgraphSide, ngraphOf, ngraphSide } from "../sides/ngraph.js";
import { wayfareSide } from "../sides/wayfare.js";

export default function roadsNgraph(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const course = roadCourse(graph, settings, 20);
  const ngraph = ngraphOf(course.network);
  const sides = [
    wayfareSide(graph, "dijkstra"),
    wayfareSide(graph, "auto"),
    ngraphSide(ngraph, "aStar"),
    ...(["aStar", "nba", "aGreedy"] as const).map((finder) => boldestNgraphSide(ngraph, finder, course)),
  ];
  const [dijkstra, auto, ...finders] = race(course, sides, settings.rounds);
  graph.dispose();
  return [
    advantage(`dijkstra, ${course.name}`, dijkstra, finders[0], { target: 15, aim: 25 }),
    {
      ...advantage(`auto, ${course.name}`, auto, fastestExact(finders), { target: 8, aim: 20 }),
      details: finders.map((finder) => advantage("each finder", auto, finder)),
    },
  ];
}
