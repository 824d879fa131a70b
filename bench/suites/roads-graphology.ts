import { race } from "../harness/race.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { graphologySides } from "../sides/graphology.js";
import { wayfareSide } from "../sides/wayfare.js";

export default function roadsGraphology(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const course = roadCourse(graph, settings, 6);
  const [auto, ...peers] = race(
    course,
    [wayfareSide(graph, "auto"), ...graphologySides(course.network)],
    settings.rounds,
  );
  graph.dispose();
  return peers.map((peer) => advantage(`auto, ${course.name}`, auto, peer));
}
