// A graph: one column for each field of its edges, and the arcs that leave and enter each node.
import { Components } from "./components";
import { TurnTables } from "./turns/tables";
import { edgeOf, isBackward } from "../search/edges";
import { Position } from "../search/position";
import { lowerBound, Values } from "../search/values";

/** Bits of `Graph.flags`. */
@shared export enum EdgeFlag {
  Closed = 1,
  Removed = 2,
  /** The cost was given, and does not follow the duration. */
  OwnCost = 4,
  /** The length was not given and there are no coordinates, so it follows a given cost. */
  LengthIsCost = 8,
  /** No point snaps to it. */
  Unsnappable = 16,
}

/** One direction of an edge. Head and cost lie side by side because the search reads both. */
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

/** A node's arcs lie together, in order of edge. Between two nodes' arcs there may be unused slots. */
@shared
@unmanaged
@final
export class Adjacency {
  /** For each node, its first arc and the one after its last. */
  ranges: Values<i32>;
  /** Two words for each arc. */
  arcs: Values<i32>;
  /** For each arc its edge, directed away from the node. In a slot that is kept free for a node, that node inverted. */
  directedEdges: Values<i32>;
  /** Slots in use, with those between nodes. */
  slotCount: i32;
  /** For each node, how many of its arcs belong to removed edges. Missing until an edge is removed. */
  removedCounts: Values<i32>;

  @inline first(node: i32): i32 {
    return this.ranges[node << 1];
  }

  @inline end(node: i32): i32 {
    return this.ranges[(node << 1) + 1];
  }

  @inline degree(node: i32): i32 {
    return this.end(node) - this.first(node);
  }

  @inline setRange(node: i32, first: i32, end: i32): void {
    this.ranges[node << 1] = first;
    this.ranges[(node << 1) + 1] = end;
  }

  /** Adds the next slot to a node's range, and returns it. */
  @inline extend(node: i32): i32 {
    const end = this.end(node);
    this.ranges[(node << 1) + 1] = end + 1;
    return end;
  }

  @inline arc(index: i32): Arc {
    return this.arcs.record<Arc>(index);
  }

  @inline edge(index: i32): i32 {
    return edgeOf(this.directedEdges[index]);
  }

  /** The index of one of a node's arcs. */
  indexOf(node: i32, directed: i32): i32 {
    return this.first(node) + lowerBound(this.directedEdges.from(this.first(node)), this.degree(node), directed);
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
  /** Missing until there are turn rules. */
  turns: TurnTables;
  nodeCount: i32;
  edgeCount: i32;
  directed: bool;
  geographic: bool;
  /** At least the greatest number of arcs of one node. */
  maxDegree: i32;
  /** x, y and z of each node, if there are coordinates. Geographic ones are metres from the Earth's centre. */
  positions: Values<f64>;
  /** The same for the points of shapes. */
  bends: Values<f64>;
  /** For each edge, its first bend and the one after its last. Missing while all edges are straight. */
  bendRanges: Values<i32>;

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
    return this.positions.record<Position>(node);
  }

  @inline bendCountOf(edge: i32): i32 {
    return this.bendRanges.exists ? this.bendRanges[(edge << 1) + 1] - this.bendRanges[edge << 1] : 0;
  }

  @inline bendOf(edge: i32, index: i32): Position {
    return this.bends.record<Position>(this.bendRanges[edge << 1] + index);
  }

  /** An edge has one straight segment more than it has bends. */
  @inline startOfSegment(edge: i32, segment: i32): Position {
    return segment == 0 ? this.positionOf(this.from[edge]) : this.bendOf(edge, segment - 1);
  }

  @inline endOfSegment(edge: i32, segment: i32): Position {
    return segment == this.bendCountOf(edge) ? this.positionOf(this.to[edge]) : this.bendOf(edge, segment);
  }

  @inline tailOf(directed: i32): i32 {
    return select(this.to, this.from, isBackward(directed))[edgeOf(directed)];
  }

  @inline headOf(directed: i32): i32 {
    return select(this.from, this.to, isBackward(directed))[edgeOf(directed)];
  }

  @inline isRemoved(edge: i32): bool {
    return (this.flags[edge] & EdgeFlag.Removed) != 0;
  }

  @inline speedOf(edge: i32): f32 {
    return this.speed.exists ? this.speed[edge] : 1;
  }

  /** The cost that an edge's arcs carry. */
  @inline arcCostOf(edge: i32): f32 {
    const isClosed = (this.flags[edge] & (EdgeFlag.Closed | EdgeFlag.Removed)) != 0;
    return isClosed || this.speedOf(edge) == 0 || this.length[edge] == Infinity ? Infinity : this.cost[edge];
  }

  /** Merges the components of an edge's ends, if there are components yet. */
  @inline connect(edge: i32): void {
    if (this.components.accuracy) this.components.join(this.from[edge], this.to[edge]);
  }
}

export function arcCostOf(graph: Graph, edge: i32): f32 {
  return graph.arcCostOf(edge);
}
