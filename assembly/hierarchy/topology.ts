// What a hierarchy is built over: numbered nodes and edges, with no costs. It need not be a map's own graph.
import { edgeOf, isBackward, reversedIf } from "../search/edges";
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
  /** Where each node's edges start in the next two arrays, and where the last node's end. Two more slots are scratch. */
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

/** Lists each node's edges, by a counting sort. They are in order of id; if directed, the outgoing ones come first. */
export function indexTopology(topology: Topology): void {
  const starts = topology.starts;
  const end = topology.edgeCount << 1;
  const stride = topology.isDirected ? 2 : 1;
  starts.fillBytes(0, topology.nodeCount + 2);
  for (let directed = 0; directed < end; directed++) {
    starts[topology.tailOf(directed) + 2] += <i32>!topology.isLoop(directed);
  }
  for (let node = 0; node < topology.nodeCount; node++) starts[node + 2] += starts[node + 1];
  for (let first = 0; first < stride; first++) {
    for (let directed = first; directed < end; directed += stride) {
      if (topology.isLoop(directed)) continue;
      const node = topology.tailOf(directed);
      const index = starts[node + 1];
      starts[node + 1] = index + 1;
      topology.directedEdges[index] = directed;
      topology.neighbors[index] = topology.tailOf(reversedIf(directed, true));
    }
  }
}
