import type { Graph, Grid } from "wayfare";
import { wayfareSide } from "../sides/wayfare.js";
import { race, type Course, type Side } from "./race.js";
import type { Measure } from "./rows.js";
import { baseline, type Settings } from "./suite.js";

/** Enough pairs that a query does not find its own nodes in the cache from the round before. */
export const PAIRS = 240;

export function preparedSide(map: Graph | Grid): Side {
  const side = wayfareSide(map, "auto");
  return { ...side, name: `${side.name}, prepared` };
}

/** The unit in which work on a prepared graph is counted. */
export function meanDijkstra(graph: Graph, course: Course, settings: Settings): Measure {
  const side = baseline(settings, () => wayfareSide(graph, "dijkstra"));
  return { ...race(course, [side], settings.rounds)[0], name: "a Dijkstra" };
}
