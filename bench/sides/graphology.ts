import { DirectedGraph } from "graphology";
import shortestPath from "graphology-shortest-path";
import type { Side } from "../harness/race.js";
import type { Network } from "../maps/network.js";
import { costPerDistance, distanceBetween, pointsOf } from "../rival/points.js";

/** Its bidirectional Dijkstra, and its A* with the safe straight-line estimate. */
export function graphologySides(network: Network): Side<string[] | null>[] {
  const graph = new DirectedGraph();
  for (let node = 0; node < network.nodeCount; node++) graph.addNode(node);
  network.cost.forEach((weight, edge) => graph.addEdge(network.from[edge], network.to[edge], { weight }));
  const points = pointsOf(network);
  const scale = costPerDistance(network, points).least;
  const estimate = (node: string, target: string): number => scale * distanceBetween(points, +node, +target);
  const read = (path: string[] | null): { nodes: number[] } => ({ nodes: path?.map(Number) ?? [] });
  const { dijkstra, astar } = shortestPath;
  return [
    {
      name: "graphology Dijkstra",
      peer: true,
      run: ({ from, to }) => dijkstra.bidirectional(graph, String(from), String(to), "weight"),
      read,
    },
    {
      name: "graphology A*",
      peer: true,
      run: ({ from, to }) => astar.bidirectional(graph, String(from), String(to), "weight", estimate),
      read,
    },
  ];
}
