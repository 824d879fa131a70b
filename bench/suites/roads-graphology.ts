import { race } from "../harness/race.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, type Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { graphologySide } from "../sides/graphology.js";
import { wayfareSide } from "../sides/wayfare.js";

export default function roadsGraphology(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const course = roadCourse(graph, settings);
  const [auto, peer] = race(
    course,
    [wayfareSide(graph, "auto"), baseline(settings, () => graphologySide(course.network))],
    roundsOf(settings, { atMost: 1 }),
  );
  graph.dispose();
  return [advantage(`auto, ${course.name}`, auto, peer)];
}
