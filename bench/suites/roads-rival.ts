import { race } from "../harness/race.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { RivalGraph } from "../rival/graph.js";
import { rivalSide } from "../sides/rival.js";
import { wayfareSide } from "../sides/wayfare.js";

/** WebAssembly against the same algorithms in tuned JavaScript. */
export default function roadsRival(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const course = roadCourse(graph, settings);
  const rival = baseline(settings, () => new RivalGraph(course.network));
  const rows = (["dijkstra", "astar"] as const).map((algorithm) => {
    const [ours, theirs] = race(
      course,
      [wayfareSide(graph, algorithm), rival && rivalSide(rival, algorithm)],
      settings.rounds,
    );
    return advantage(`${algorithm}, ${course.name}`, ours, theirs, { target: 1.5, aim: 2 });
  });
  graph.dispose();
  return rows;
}
