import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Graph } from "wayfare";
import { readDimacs } from "wayfare/formats";
import { generateTown, type Edges, type Network } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";
import { RivalGraph } from "../rival/graph.js";
import type { Course } from "./race.js";
import { linkEdges } from "./reference.js";
import { LEAST_SAMPLE } from "./samples.js";
import type { Settings } from "./suite.js";

export interface RoadCourse extends Course {
  network: Network;
}

export function roadsName({ data }: Settings): string {
  return data ? "New York" : "generated town";
}

/** The road map, read as a user would. */
export function readGraph({ data, quick }: Settings): Graph {
  if (!data) return new Graph(generateTown(quick ? 60 : 400));
  const path = join(data, "roads", "NY-rebuilt");
  return readDimacs(readFileSync(`${path}.gr.gz`), { coordinates: readFileSync(`${path}.co.gz`), geographic: true });
}

let saved: Uint8Array | undefined;

/** As `readGraph`, but a quick run reads the files only once. */
export function loadGraph(settings: Settings): Graph {
  if (saved) return Graph.fromBytes(saved);
  const graph = readGraph(settings);
  if (settings.quick) saved = graph.toBytes();
  return graph;
}

/** Random pairs on the graph from `loadGraph`. The rival's Dijkstra gives their costs, which must be met exactly. */
export function roadCourse(graph: Graph, settings: Settings, pairs = LEAST_SAMPLE): RoadCourse {
  const network = networkOf(graph, Boolean(settings.data));
  const rival = new RivalGraph(network);
  const random = seededRandom(1);
  const queries = Array.from({ length: settings.quick ? 3 : pairs }, () => {
    const [from, to] = [below(random, network.nodeCount), below(random, network.nodeCount)];
    return { from, to, optimal: rival.findPath(from, to, "dijkstra").cost };
  });
  return { name: roadsName(settings), network, queries, tolerance: 0, stepCost: stepCostOn(network) };
}

export function edgesOf(graph: Graph): Edges {
  const { nodeCount, edgeCount } = graph;
  const [from, to, cost] = [new Int32Array(edgeCount), new Int32Array(edgeCount), new Float32Array(edgeCount)];
  for (let edge = 0; edge < edgeCount; edge++) {
    ({ from: from[edge], to: to[edge], cost: cost[edge] } = graph.getEdge(edge));
  }
  return { nodeCount, from, to, cost };
}

export function networkOf(graph: Graph, geographic: boolean): Network {
  const { nodeCount } = graph;
  const [x, y] = [new Float64Array(nodeCount), new Float64Array(nodeCount)];
  for (let node = 0; node < nodeCount; node++) ({ x: x[node], y: y[node] } = graph.pointOf(node)!);
  return { ...edgesOf(graph), x, y, geographic };
}

/** Looks steps up in a linked list of each node's edges. */
export function stepCostOn(edges: Edges): (from: number, to: number) => number {
  const { to, cost } = edges;
  const { lastEdge, previousEdge } = linkEdges(edges);
  return (tail, head) => {
    let least = Infinity;
    for (let edge = lastEdge[tail]; edge >= 0; edge = previousEdge[edge]) {
      if (to[edge] === head) least = Math.min(least, cost[edge]);
    }
    return least;
  };
}
