import { Graph, type Path } from "wayfare";
import { PAIRS } from "../harness/prepared.js";
import { race, type Course, type Query, type Side } from "../harness/race.js";
import { linkEdges } from "../harness/reference.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import type { Edges } from "../maps/network.js";
import { below, oneOf, seededRandom } from "../maps/random.js";

const NAMES = ["duration", "length", "toll"] as const;
const SPEEDS = [8, 12, 16, 25];
/** The share of edges that have a toll, which follows their length. */
const TOLLED = 0.2;
/** Of sums in float32. */
const RELATIVE_ERROR = 1e-5;

type ByColumn<Value> = Record<(typeof NAMES)[number], Value>;
type Trip = Query & { weights: ByColumn<number> };

function weightedSide(name: string, graph: Graph): Side<Path> {
  return {
    name,
    run: ({ from, to, weights }: Trip) => graph.findPath(from, to, { profile: { weights } }),
    read: (path) => path,
  };
}

function weightedStepCost(edges: Edges, columns: ByColumn<Float32Array>): Course["stepCost"] {
  const { lastEdge, previousEdge } = linkEdges(edges);
  return (tail, head, { weights }: Trip) => {
    let least = Infinity;
    for (let edge = lastEdge[tail]; edge >= 0; edge = previousEdge[edge]) {
      if (edges.to[edge] !== head) continue;
      const cost = NAMES.reduce((sum, name) => sum + weights[name] * columns[name][edge], 0);
      least = Math.min(least, cost);
    }
    return least;
  };
}

/** Each column is prepared by itself, and every query mixes all three in its own way. */
export default function preparedWeights(settings: Settings): Row[] {
  const roads = loadGraph(settings);
  const { name, network } = roadCourse(roads, settings, 0);
  roads.dispose();
  const random = seededRandom(6);
  const { cost: length, ...layout } = network;
  const speed = length.map(() => oneOf(random, SPEEDS));
  const toll = length.map((value) => (random() < TOLLED ? value : 0));
  const columns = { duration: length.map((value, edge) => value / speed[edge]), length, toll };
  const [prepared, plain] = [0, 1].map(() => new Graph({ ...layout, length, speed, columns: { toll } }));
  for (const column of NAMES) prepared.prepare({ profile: { weights: { [column]: 1 } } });

  // The columns count alike on average, and one may count up to ten times as much as another.
  const means = NAMES.map((column) => columns[column].reduce((sum, value) => sum + value) / length.length);
  const queries = Array.from({ length: settings.quick ? 3 : PAIRS }, (): Trip => {
    const [from, to] = [below(random, network.nodeCount), below(random, network.nodeCount)];
    const [duration, length, toll] = means.map((mean) => (1 + 9 * random()) / mean);
    const weights = { duration, length, toll };
    return { from, to, weights, optimal: plain.findCost(from, to, { profile: { weights }, algorithm: "dijkstra" }) };
  });
  const tolerance = RELATIVE_ERROR * Math.max(...queries.map(({ optimal }) => optimal));
  const course = { name, queries, tolerance, stepCost: weightedStepCost(network, columns) };
  const sides = [
    weightedSide("own weights, prepared", prepared),
    baseline(settings, () => weightedSide("unprepared", plain)),
  ];
  const [ours, theirs] = race(course, sides, settings.rounds);
  plain.dispose();
  prepared.dispose();
  return [advantage(`own weights over 3 prepared columns, ${name}`, ours, theirs, { target: 3, aim: 10 })];
}
