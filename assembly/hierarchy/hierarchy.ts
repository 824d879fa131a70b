// A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016): the part that depends on topology alone.
//
// Nodes go by rank. A rank's row is its arcs to higher ranks, highest first. Their heads are all ancestors in the
// elimination tree, and the last is the parent. Where a row is the row before it less the last arc, the two belong to
// one chain and share one list of heads. Separators make long chains, on which all work is dense and runs on SIMD.
import { Values } from "../values";

@unmanaged
@final
export class Row {
  firstArc: i32;
  /** Where its heads start. */
  list: i32;
  /** -1 at a root. */
  parent: i32;
  depth: u16;
  degree: u16;
}

/** i32 slots for each rank in `Hierarchy.rows`. */
@shared export const ROW_SLOTS = 4;

@shared
@unmanaged
@final
export class Hierarchy {
  nodeCount: i32;
  arcCount: i32;
  listLength: i32;
  /** The greatest depth, plus 1. */
  height: i32;
  triangleCount: f64;

  /** A postorder of the elimination tree. */
  nodeOfRank: Values<i32>;
  rankOfNode: Values<i32>;
  rows: Values<i32>;
  heads: Values<i32>;
  headDepths: Values<u16>;

  /** For each rank, where the arcs that come up to it start in `lowers`; and one more for the end. */
  lowerStarts: Values<i32>;
  /** A tail and an arc each, in order of tail. */
  lowers: Values<i32>;
  /**
   * For each edge that is no loop, in order of arc: its arc times 2, plus 1 if it leads down; its way; its ends' XOR.
   */
  inputs: Values<i32>;
  inputCount: i32;

  /** Only while it is built: a slot for each rank in both. */
  marks: Values<i32>;
  spare: Values<i32>;

  /** Scratch of `SCRATCH_LANES` lanes, for work that does not pause. `laneLength` is `height` and some more. */
  scratch: Values<i32>;
  laneLength: i32;
  /** The labels of `storeCount` targets, two lanes each. */
  store: Values<i32>;
  storeCount: i32;

  @inline row(rank: i32): Row {
    return changetype<Row>(this.rows.addressOf(rank * ROW_SLOTS));
  }

  @inline lane<T>(index: i32): Values<T> {
    return changetype<Values<T>>(this.scratch.addressOf(index * this.laneLength));
  }

  /** Whether the next rank belongs to the same chain. */
  @inline continues(rank: i32): bool {
    return this.row(rank).parent == rank + 1 && this.row(rank + 1).list == this.row(rank).list;
  }

  /** Where in its row a rank has the arc to `head`. */
  @inline positionOf(rank: i32, head: i32): i32 {
    const heads = this.heads.from(this.row(rank).list);
    let first = 0;
    for (let count = <i32>this.row(rank).degree; count > 1; count -= count >> 1) {
      first += select(count >> 1, 0, heads[first + (count >> 1)] >= head);
    }
    return first;
  }
}

@shared export const SCRATCH_LANES = 8;
