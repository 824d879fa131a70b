import { DirectedGraph } from "graphology";
import shortestPath from "graphology-shortest-path";
import type { Side } from "../harness/race.js";
import type { Network } from "../maps/network.js";
import { costPerDistance, distanceBetween, pointsOf } from "../rival/points.js";

/** Its A* with the admissible straight-line heuristic. Its bidirectional Dijkstra is several times slower on roads. */
export function graphologySide(network: Network): Side<string[] | null> {
  const graph = new DirectedGraph();
  for (let node = 0; node < network.nodeCount; node++) graph.addNode(node);
  network.cost.forEach((weight, edge) => graph.addEdge(network.from[edge], network.to[edge], { weight }));
  const points = pointsOf(network);
  const scale = costPerDistance(network, points).least;
  const heuristic = (node: string, target: string): number => scale * distanceBetween(points, +node, +target);
  return {
    name: "graphology A*",
    peer: true,
    run: ({ from, to }) => shortestPath.astar.bidirectional(graph, String(from), String(to), "weight", heuristic),
    read: (path) => ({ nodes: path?.map(Number) ?? [] }),
  };
}
