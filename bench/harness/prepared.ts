import type { Graph, Grid } from "wayfare";
import { wayfareSide } from "../sides/wayfare.js";
import { race, type Course, type Side } from "./race.js";
import type { Measure } from "./rows.js";

/** Enough pairs that a query does not find its own nodes in the cache from the round before. */
export const PAIRS = 240;

export function preparedSide(map: Graph | Grid): Side {
  const side = wayfareSide(map, "auto");
  return { ...side, name: `${side.name}, prepared` };
}

/** The unit in which work on a prepared graph is counted. */
export function meanDijkstra(graph: Graph, course: Course, rounds: number): Measure {
  return { ...race(course, [wayfareSide(graph, "dijkstra")], rounds)[0], name: "a Dijkstra" };
}

export function timed<Result>(work: () => Result): [ms: number, result: Result] {
  const start = performance.now();
  const result = work();
  return [performance.now() - start, result];
}

/** The least of the times that `round` returns. */
export function bestOf(name: string, rounds: number, round: () => number): Measure {
  return { name, value: Math.min(...Array.from({ length: rounds }, round)), unit: "ms" };
}
