import createGraph, { type Graph, type Node } from "ngraph.graph";
import type * as NgraphPath from "ngraph.path";
import { isExact, type Course, type Side } from "../harness/race.js";
import type { Network } from "../maps/network.js";
import { costPerDistance, distanceBetween, pointsOf } from "../rival/points.js";
import { loadAlone } from "./load.js";

/** A link's data is its cost and a node has none, which is the least that ngraph can be asked to hold. */
type Ngraph = Graph<unknown, number>;
type Finder = "aStar" | "aGreedy" | "nba";

/** Shares of the map's mean cost per distance to try as the estimate's scale, boldest first. */
const BOLDNESS = [1.05, 1.02, 1, 0.99, 0.97, 0.94, 0.9, 0.8];

export function ngraphOf({ nodeCount, from, to, cost }: Network): Ngraph {
  const graph = createGraph<unknown, number>();
  for (let node = 0; node < nodeCount; node++) graph.addNode(node);
  cost.forEach((value, edge) => graph.addLink(from[edge], to[edge], value));
  return graph;
}

/** `aStar` without a heuristic is ngraph.path's Dijkstra. */
export function ngraphSide(
  graph: Ngraph,
  finder: Finder,
  heuristic?: (a: Node, b: Node) => number,
): Side<Node<unknown>[]> {
  const { find } = loadAlone<typeof NgraphPath>("ngraph.path")[finder](graph, {
    oriented: true,
    distance: (_from, _to, link) => link.data,
    heuristic,
  });
  return {
    name: `ngraph.path ${heuristic ? finder : "Dijkstra"}`,
    peer: true,
    run: ({ from, to }) => find(from, to),
    read(path, { from }) {
      const nodes = path.map(({ id }) => id as number);
      return { nodes: nodes[0] === from ? nodes : nodes.reverse() };
    },
  };
}

/**
 * The finder with the boldest straight-line estimate under which it answers this course exactly, even one that other
 * queries would fool. Failing that it gets the safe estimate, and the race counts its inexact answers.
 */
export function boldestNgraphSide(graph: Ngraph, finder: Finder, course: Course & { network: Network }): Side {
  const points = pointsOf(course.network);
  const { least, mean } = costPerDistance(course.network, points);
  const estimate = { scale: least };
  const side = ngraphSide(
    graph,
    finder,
    (a, b) => estimate.scale * distanceBetween(points, a.id as number, b.id as number),
  );
  for (const share of BOLDNESS.filter((share) => share * mean > least)) {
    estimate.scale = share * mean;
    if (isExact(course, side)) return side;
  }
  estimate.scale = least;
  return side;
}
