// A graph: one column for each field of its edges, and the arcs that leave and enter each node.
import { Components } from "../components";
import { Position } from "../search/estimate";
import { Values } from "../values";

/** Bits of `Graph.flags`. */
@shared export enum EdgeFlag {
  Closed = 1,
  Removed = 2,
  /** The cost was given, and does not follow the duration. */
  OwnCost = 4,
  /** The length was not given and there are no coordinates, so it follows a given cost. */
  LengthIsCost = 8,
}

/** One way along an edge. Head and cost lie side by side because the search reads both. */
@unmanaged
@final
export class Arc {
  head: i32;
  /** Infinity if the edge is closed. */
  cost: f32;

  @inline get next(): Arc {
    return changetype<Arc>(changetype<usize>(this) + offsetof<Arc>());
  }
}

/** A node's arcs lie together, in order of edge. A node that gains one moves them to the end. */
@shared
@unmanaged
@final
export class Adjacency {
  /** For each node, its first arc and the one after its last. */
  ranges: Values<i32>;
  /** Two words for each arc. */
  arcs: Values<i32>;
  /** For each arc its way: twice its edge, plus 1 if it leaves the edge's `to` end. */
  ways: Values<i32>;
  /** Slots in use, gaps included. */
  arcCount: i32;

  @inline first(node: i32): i32 {
    return this.ranges[node << 1];
  }

  @inline end(node: i32): i32 {
    return this.ranges[(node << 1) + 1];
  }

  @inline arc(index: i32): Arc {
    return changetype<Arc>(this.arcs.addressOf(index << 1));
  }
}

@shared
@unmanaged
@final
export class Graph {
  outgoing: Adjacency;
  /** Unused if the graph is undirected. */
  incoming: Adjacency;
  components: Components;
  nodeCount: i32;
  edgeCount: i32;
  directed: bool;
  geographic: bool;
  maxDegree: i32;
  /** x, y and z of each node, if there are coordinates. Geographic ones are metres from the Earth's centre. */
  positions: Values<f64>;

  from: Values<i32>;
  to: Values<i32>;
  flags: Values<u8>;
  cost: Values<f32>;
  length: Values<f32>;
  /** Missing while every speed is 1. */
  speed: Values<f32>;
  /** Missing while every edge serves every mode. */
  modes: Values<u32>;
  /** The named columns, `extraCount` values for each edge. */
  extras: Values<f32>;
  extraCount: i32;

  @inline adjacency(reversed: bool): Adjacency {
    return reversed && this.directed ? this.incoming : this.outgoing;
  }

  @inline positionOf(node: i32): Position {
    return changetype<Position>(this.positions.addressOf(node * 3));
  }

  @inline speedOf(edge: i32): f32 {
    return this.speed.exists ? this.speed[edge] : 1;
  }

  /** The cost that an edge's arcs carry. */
  @inline arcCostOf(edge: i32): f32 {
    const shut = (this.flags[edge] & (EdgeFlag.Closed | EdgeFlag.Removed)) != 0;
    return shut || this.speedOf(edge) == 0 || this.length[edge] == Infinity ? Infinity : this.cost[edge];
  }
}

export function arcCostOf(graph: Graph, edge: i32): f32 {
  return graph.arcCostOf(edge);
}
