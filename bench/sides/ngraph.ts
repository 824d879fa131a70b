import createGraph, { type Graph, type Node } from "ngraph.graph";
import type * as NgraphPath from "ngraph.path";
import { check, type Course, type Side } from "../harness/race.js";
import type { Edges, Network } from "../maps/network.js";
import { costPerDistance, distanceBetween, pointsOf } from "../rival/points.js";
import { loadAlone } from "./load.js";

/** A link's data is its cost and a node has none, which is the least that ngraph can be asked to hold. */
type Ngraph = Graph<unknown, number>;
type Finder = "aStar" | "aGreedy" | "nba";

/** The heuristic's scale is a share of the map's mean cost per distance. Shares are tried from this one downwards. */
const BOLDEST_SHARE = 1.05;
const SHARE_STEP = 0.01;

export function ngraphOf({ nodeCount, from, to, cost }: Edges): Ngraph {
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
 * The finder with the boldest straight-line heuristic under which it answers this course exactly, even one that other
 * queries would fool. Failing that it gets the admissible heuristic, and the race counts its inexact answers.
 */
export function boldestNgraphSide(graph: Ngraph, finder: Finder, course: Course & { network: Network }): Side {
  const { network, queries } = course;
  const points = pointsOf(network);
  const { least, mean } = costPerDistance(network, points);
  const heuristic = { scale: BOLDEST_SHARE * mean };
  const side = ngraphSide(
    graph,
    finder,
    (a, b) => heuristic.scale * distanceBetween(points, a.id as number, b.id as number),
  );
  // Goes round the queries until all in a row are exact. A query that fails is tried again at once with a lower scale.
  for (let next = 0, exact = 0; exact < queries.length && heuristic.scale > least;) {
    const query = queries[next % queries.length];
    if (check(course, side, query, side.run(query))) {
      next++;
      exact++;
    } else {
      heuristic.scale = Math.max(least, heuristic.scale - SHARE_STEP * mean);
      exact = 0;
    }
  }
  return side;
}
