import { Graph, type Path } from "wayfare";
import { PAIRS } from "../harness/prepared.js";
import { race, type Query, type Side } from "../harness/race.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { overhead, type Goal, type Row } from "../harness/rows.js";
import { baseline, ifSupported, type Settings } from "../harness/suite.js";
import { wayfareSide } from "../sides/wayfare.js";

/** Throws unless each alternative keeps to the default limits. */
function checkAlternatives(graph: Graph, paths: Path[], { from, to, optimal }: Query): void {
  paths.forEach((path, index) => {
    const { nodes, steps, cost, distance } = path;
    const overlaps = paths.slice(0, index).some((earlier) => {
      const edges = new Set(earlier.edges);
      return steps.reduce((sum, step) => sum + (edges.has(step.edge) ? step.distance : 0), 0) > 0.7001 * distance;
    });
    const isLegal = nodes[0] === from && nodes.at(-1) === to && graph.costOf(path) === cost;
    if (isLegal && !overlaps && cost <= 1.3001 * optimal && new Set(nodes).size === nodes.length) return;
    throw new Error(`Alternative ${index} from ${from} to ${to} breaks a limit`);
  });
}

/** It notes how many paths each query got. */
function alternativesSide(name: string, graph: Graph, counts: Map<Query, number>): Side<Path[]> {
  return {
    name,
    run: ({ from, to }) => graph.findAlternatives(from, to),
    read(paths, query) {
      checkAlternatives(graph, paths, query);
      counts.set(query, paths.length);
      return paths[0];
    },
  };
}

/** The long trips are the half that cost most. */
function successRow(work: string, counts: Map<Query, number>, least: number, goal?: Goal): Row {
  const trips = [...counts].sort(([a], [b]) => a.optimal - b.optimal).slice(counts.size >> 1);
  const served = trips.filter(([, count]) => count >= least).length;
  const ours = { name: "served", value: served, unit: "trips" };
  const theirs = { name: "long trips", value: trips.length, unit: "trips" };
  return { work, ours, theirs, ratio: served / trips.length, bound: "at least", ...goal };
}

export default function routesAlternatives(settings: Settings): Row[] {
  const plain = loadGraph(settings);
  const course = roadCourse(plain, settings, PAIRS);
  const prepared = new Graph(course.network);
  prepared.prepare();
  const rows = [prepared, plain].flatMap((graph) => {
    const state = graph === prepared ? "prepared" : "unprepared";
    const goal = (figures: Goal): Goal => (graph === prepared ? figures : {});
    const counts = new Map<Query, number>();
    const side = ifSupported(
      settings,
      () => "findAlternatives" in graph,
      () => alternativesSide(`findAlternatives, ${state}`, graph, counts),
    );
    const [ours, theirs] = race(course, [side, baseline(settings, () => wayfareSide(plain, "auto"))], settings.rounds);
    const where = `${state}, ${course.name}`;
    const time = overhead(`3 alternatives, ${where}`, ours, theirs, goal({ target: 1, aim: 0.2 }));
    if (settings.build) return [time];
    const second = successRow(`a second route, ${where}`, counts, 2, goal({ target: 0.7, aim: 0.9 }));
    return [time, second, successRow(`a third route, ${where}`, counts, 3)];
  });
  plain.dispose();
  prepared.dispose();
  return rows;
}
