// A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016): the part that depends on topology alone.
//
// Nodes go by rank. A rank's upward arcs lead to higher ranks, highest first. Their heads are all ancestors in the
// elimination tree, and the last is the parent. If a rank has the same heads as the rank before it, less the last, the
// two belong to one chain and share one list of heads. Separators make long chains, where all work is dense and SIMD.
import { Values } from "../search/values";
import { Topology } from "./topology";

@unmanaged
@final
export class UpwardArcs {
  firstArc: i32;
  /** Where the list of their heads starts. */
  firstHead: i32;
  /** -1 at a root. */
  parent: i32;
  depth: u16;
  count: u16;
}

/** An upward arc as its head sees it. */
@unmanaged
@final
export class DownwardArc {
  lowerRank: i32;
  arc: i32;
}

/** An edge of the topology, as a part of the arc between its ends. */
@unmanaged
@final
export class InputEdge {
  /** -1 once the edge has been retired. */
  directedArc: i32;
  /** In the direction of that arc. */
  directedEdge: i32;
  /** The XOR of its two nodes, which gives either from the other. */
  ends: i32;
}

/** A node's label in blocks of four depths: the ranks of those ancestors, then their costs. */
@unmanaged
@final
export class StoredLabel {
  /** `depth` is a multiple of 4. */
  @inline ranksFrom(depth: i32): Values<i32> {
    return changetype<Values<i32>>(this).from(depth << 1);
  }

  @inline costsFrom(depth: i32): Values<f32> {
    return changetype<Values<f32>>(this.ranksFrom(depth).from(4));
  }

  @inline rankAt(depth: i32): i32 {
    return this.ranksFrom(depth & ~3)[depth & 3];
  }

  @inline costAt(depth: i32): f32 {
    return this.costsFrom(depth & ~3)[depth & 3];
  }
}

/** i32 slots in an `UpwardArcs`, a `DownwardArc` and an `InputEdge`. */
@shared export const UPWARD_ARCS_SLOTS = 4;
@shared export const DOWNWARD_ARC_SLOTS = 2;
@shared export const INPUT_EDGE_SLOTS = 3;

/**
 * The arrays of `Hierarchy.scratch`. Each of the two labels has the first three, the backward one after the forward.
 */
export enum Scratch {
  LabelCosts,
  LabelRanks,
  LabelPredecessors,
  /** A value, and two indexes, for each head of the chain at hand or each ancestor. */
  Values = 6,
  Indexes,
  OtherIndexes,
}

@shared export const SCRATCH_ARRAYS = 9;

/** An arc and a direction in one word: twice the arc, plus 1 if it is travelled downward. */
@inline export function directedArc(arc: i32, downward: bool): i32 {
  return (arc << 1) | (<i32>downward);
}

@inline export function arcOf(directed: i32): i32 {
  return directed >> 1;
}

@inline export function isDownward(directed: i32): bool {
  return <bool>(directed & 1);
}

@shared
@unmanaged
@final
export class Hierarchy {
  topology: Topology;
  /** The topology's. Nodes that are added later have only a rank and its `UpwardArcs`. */
  nodeCount: i32;
  arcCount: i32;
  headCount: i32;
  /** The greatest depth, plus 1. */
  height: i32;
  triangleCount: f64;

  nodeOfRank: Values<i32>;
  rankOfNode: Values<i32>;
  upwardArcs: Values<i32>;
  heads: Values<i32>;
  headDepths: Values<u16>;

  /** Each rank's downward arcs, in order of lower rank. The starts have one more slot, for the end. */
  downwardStarts: Values<i32>;
  downwardArcs: Values<i32>;
  /** In the same way, the edges between each rank and higher ones. */
  inputStarts: Values<i32>;
  inputEdges: Values<i32>;

  /** Only while it is built: a slot for each rank in both. */
  marks: Values<i32>;
  spare: Values<i32>;

  /** `SCRATCH_ARRAYS` arrays for work that does not pause. `scratchLength` is `height` and some padding. */
  scratch: Values<i32>;
  scratchLength: i32;
  /** Up to `storeCapacity` targets. Each has a label, twice `scratchLength` long, and a cost for each added arc. */
  store: Values<i32>;
  storeCapacity: i32;
  /** The nodes between which the last query found its path. */
  source: i32;
  target: i32;

  @inline arcsOf(rank: i32): UpwardArcs {
    return this.upwardArcs.record<UpwardArcs>(rank);
  }

  @inline depthOf(node: i32): i32 {
    return <i32>this.arcsOf(this.rankOfNode[node]).depth;
  }

  @inline headsOf(arcs: UpwardArcs): Values<i32> {
    return this.heads.from(arcs.firstHead);
  }

  @inline downwardArc(index: i32): DownwardArc {
    return this.downwardArcs.record<DownwardArc>(index);
  }

  @inline inputEdge(index: i32): InputEdge {
    return this.inputEdges.record<InputEdge>(index);
  }

  @inline scratchArray<T>(index: i32): Values<T> {
    return changetype<Values<T>>(this.scratch.addressOf(index * this.scratchLength));
  }

  /** Whether the next rank belongs to the same chain. */
  @inline chainContinues(rank: i32): bool {
    return this.arcsOf(rank).parent == rank + 1 && this.arcsOf(rank + 1).firstHead == this.arcsOf(rank).firstHead;
  }

  /** Which of a rank's upward arcs leads to `head`. */
  @inline indexOfHead(rank: i32, head: i32): i32 {
    const heads = this.headsOf(this.arcsOf(rank));
    let first = 0;
    for (let count = <i32>this.arcsOf(rank).count; count > 1; count -= count >> 1) {
      first += select(count >> 1, 0, heads[first + (count >> 1)] >= head);
    }
    return first;
  }

  @inline arcBetween(rank: i32, head: i32): i32 {
    return this.arcsOf(rank).firstArc + this.indexOfHead(rank, head);
  }
}
