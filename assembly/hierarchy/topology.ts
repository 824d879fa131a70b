// What a hierarchy is built over: numbered nodes and edges, with no costs. It need not be a map's own graph.
import { directedEdge, edgeOf, isBackward, reversedIf } from "../search/edges";
import { Position } from "../search/position";
import { Values } from "../search/values";

@shared
@unmanaged
@final
export class Topology {
  nodeCount: i32;
  edgeCount: i32;
  isDirected: bool;
  /** The ends of each edge. A loop plays no part, so making an edge a loop leaves it out. */
  tails: Values<i32>;
  heads: Values<i32>;

  // The rest is needed only until the hierarchy is built.

  /** x, y and z of each node, if known. They help to find separators. */
  positions: Values<f64>;
  /** Whether the positions lie on a globe around the origin. */
  isGeographic: bool;
  /**
   * Where each node's edges start in the next two arrays, and where the last node's end. Two more slots are scratch.
   */
  starts: Values<i32>;
  /** A node's edges in both directions, each directed away from it; and the nodes at their other ends. */
  directedEdges: Values<i32>;
  neighbors: Values<i32>;

  @inline positionOf(node: i32): Position {
    return this.positions.record<Position>(node);
  }

  @inline tailOf(directed: i32): i32 {
    return select(this.heads, this.tails, isBackward(directed))[edgeOf(directed)];
  }

  @inline isLoop(directed: i32): bool {
    return this.tails[edgeOf(directed)] == this.heads[edgeOf(directed)];
  }
}

// A counting sort lists each node's edges: `countEdges`, `accumulate` and `indexEdges`, on starts that are 0.

export function countEdges(topology: Topology, first: i32, end: i32): void {
  for (let directed = first << 1; directed < end << 1; directed++) {
    topology.starts[topology.tailOf(directed) + 2] += <i32>!topology.isLoop(directed);
  }
}

/** Adds each of some values to the next. */
export function accumulate(values: Values<i32>, first: i32, end: i32): void {
  for (let i = first; i < end; i++) values[i + 1] += values[i];
}

/** Lists some edges at their nodes. If they are directed, one pass lists the outgoing and another the `incoming`. */
export function indexEdges(topology: Topology, incoming: bool, first: i32, end: i32): void {
  const starts = topology.starts;
  const stride = topology.isDirected ? 2 : 1;
  for (let directed = directedEdge(first, incoming); directed < end << 1; directed += stride) {
    if (topology.isLoop(directed)) continue;
    const node = topology.tailOf(directed);
    const index = starts[node + 1];
    starts[node + 1] = index + 1;
    topology.directedEdges[index] = directed;
    topology.neighbors[index] = topology.tailOf(reversedIf(directed, true));
  }
}
