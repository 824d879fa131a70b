// The graph whose nodes are streets, joined where they meet. A street is all the edges between two nodes, and goes by
// the lowest of their ids. A separator of this graph is a cut of the roads, and so parts their states too (Buchhold,
// Wagner, Zeitz and Zündorf, 2020).
import { Topology } from "../../hierarchy/topology";
import { Values } from "../../search/values";
import { Adjacency, Graph } from "../graph";

function lowestEdge(roads: Graph, from: i32, to: i32, least: i32): i32 {
  const adjacency = roads.outgoing;
  for (let index = adjacency.first(from); index < adjacency.end(from); index++) {
    if (adjacency.arc(index).head == to && !roads.isRemoved(adjacency.edge(index)))
      return min(adjacency.edge(index), least);
  }
  return least;
}

/** Writes the street of each edge in a range, and its middle as a position. */
export function findStreets(roads: Graph, streets: Values<i32>, into: Topology, first: i32, end: i32): void {
  for (let edge = first; edge < end; edge++) {
    const from = roads.from[edge];
    const to = roads.to[edge];
    streets[edge] = lowestEdge(roads, to, from, lowestEdge(roads, from, to, edge));
    if (!roads.positions.exists) continue;
    const a = roads.positionOf(from);
    const b = roads.positionOf(to);
    into.positionOf(edge).set(0.5 * (a.x + b.x), 0.5 * (a.y + b.y), 0.5 * (a.z + b.z));
  }
}

/** Until there is room for them, pairs are only counted. */
function joinLater(
  roads: Graph,
  streets: Values<i32>,
  into: Topology,
  street: i32,
  adjacency: Adjacency,
  node: i32,
): void {
  for (let index = adjacency.first(node); index < adjacency.end(node); index++) {
    const other = adjacency.edge(index);
    if (other <= street || streets[other] != other || roads.isRemoved(other)) continue;
    const pair = into.edgeCount++;
    if (!into.tails.exists) continue;
    into.tails[pair] = street;
    into.heads[pair] = other;
  }
}

/** Joins each street in a range to the later ones that it meets, until there are more than `most` pairs. */
export function joinStreets(roads: Graph, streets: Values<i32>, into: Topology, most: i32, first: i32, end: i32): void {
  for (let edge = first; edge < end && into.edgeCount <= most; edge++) {
    if (streets[edge] != edge || roads.isRemoved(edge)) continue;
    for (let side = 0; side < 2; side++) {
      const node = side ? roads.to[edge] : roads.from[edge];
      joinLater(roads, streets, into, edge, roads.outgoing, node);
      if (roads.directed) joinLater(roads, streets, into, edge, roads.incoming, node);
    }
  }
}
