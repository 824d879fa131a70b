import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Graph, type Path } from "wayfare";
import { readDimacs } from "wayfare/formats";
import { PAIRS } from "../harness/prepared.js";
import { race, type Course, type Query, type Side } from "../harness/race.js";
import { linkEdges } from "../harness/reference.js";
import { edgesOf, loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { generateTown, isAvenue, type Edges, type Network } from "../maps/network.js";
import { below, oneOf, seededRandom } from "../maps/random.js";

const NAMES = ["duration", "length", "toll"] as const;
/** Bremen's files are in metres and milliseconds. Roads that allow 70 km/h get a toll, and none is below 5. */
const [TOLLED_SPEED, LEAST_SPEED] = [70 / 3.6, 5 / 3.6];
/** Of sums in float32. */
const RELATIVE_ERROR = 1e-5;

type ByColumn<Value> = Record<(typeof NAMES)[number], Value>;
type Trip = Query & { weights: ByColumn<number> };

/** A road's `cost` is its length, and so is its toll if it has one. */
interface Roads {
  name: string;
  network: Edges & Partial<Network>;
  speed: Float32Array;
  hasToll(edge: number): boolean;
}

function bremen(data: string): Roads {
  const [network, { cost: times }] = ["dist", "time"].map((file) => {
    const graph = readDimacs(readFileSync(join(data, "roads", `bremen_${file}.gr`)));
    const edges = edgesOf(graph);
    graph.dispose();
    return edges;
  });
  const speed = network.cost.map((length, edge) => Math.max((1000 * length) / (times[edge] || 1), LEAST_SPEED));
  return { name: "Bremen", network, speed, hasToll: (edge) => speed[edge] >= TOLLED_SPEED };
}

/** Avenues are twice as fast, and have a toll. */
function city(side: number): Roads {
  const network = generateTown(side);
  const hasToll = (edge: number): boolean => isAvenue(side, network.from[edge], network.to[edge]);
  return { name: "a city", network, speed: network.cost.map((_, edge) => (hasToll(edge) ? 20 : 10)), hasToll };
}

/** Each edge draws its own speed and toll, so the columns' cheapest paths have little in common. */
function noise(settings: Settings): Roads {
  const graph = loadGraph(settings);
  const { name, network } = roadCourse(graph, settings, 0);
  graph.dispose();
  const random = seededRandom(6);
  const speed = network.cost.map(() => oneOf(random, [8, 12, 16, 25]));
  return { name: `${name}, random columns`, network, speed, hasToll: () => random() < 0.2 };
}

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
function rowOf({ name, network, speed, hasToll }: Roads, settings: Settings): Row {
  const { cost: length, ...layout } = network;
  const toll = length.map((value, edge) => (hasToll(edge) ? value : 0));
  const columns = { duration: length.map((value, edge) => value / speed[edge]), length, toll };
  const [prepared, plain] = [0, 1].map(() => new Graph({ ...layout, length, speed, columns: { toll } }));
  for (const column of NAMES) prepared.prepare({ profile: { weights: { [column]: 1 } } });

  // The columns count alike on average, and in a query one may count up to ten times as much as another.
  const units = NAMES.map((column) => length.length / columns[column].reduce((sum, value) => sum + value));
  const random = seededRandom(7);
  const queries: Trip[] = [];
  while (queries.length < (settings.quick ? 3 : PAIRS)) {
    const [from, to] = [below(random, network.nodeCount), below(random, network.nodeCount)];
    const [duration, length, toll] = units.map((unit) => (1 + 9 * random()) * unit);
    const weights = { duration, length, toll };
    const optimal = plain.findCost(from, to, { profile: { weights }, algorithm: "dijkstra" });
    if (optimal < Infinity) queries.push({ from, to, weights, optimal });
  }
  const tolerance = RELATIVE_ERROR * Math.max(...queries.map(({ optimal }) => optimal));
  const course = { name, queries, tolerance, stepCost: weightedStepCost(network, columns) };
  const sides = [
    weightedSide("own weights, prepared", prepared),
    baseline(settings, () => weightedSide("unprepared", plain)),
  ];
  const [ours, theirs] = race(course, sides, settings.rounds);
  plain.dispose();
  prepared.dispose();
  return advantage(`own weights over 3 prepared columns, ${name}`, ours, theirs, { target: 3, aim: 10 });
}

export default function preparedWeights(settings: Settings): Row[] {
  const { data, quick } = settings;
  const maps = [city(quick ? 30 : 150), ...(data ? [bremen(data)] : []), ...(quick ? [] : [noise(settings)])];
  return maps.map((roads) => rowOf(roads, settings));
}
