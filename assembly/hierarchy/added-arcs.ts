// The few edges that have been added since a hierarchy was contracted, as one arc for each direction of travel. A path
// is then legs through the hierarchy, with such arcs between them.
import { Values } from "../search/values";
import { Hierarchy, StoredLabel } from "./hierarchy";

/** There are always fewer than this, so that a set of them is one word. */
@shared export const ADDED_ARC_LIMIT = 64;

@unmanaged
@final
export class AddedArc {
  tail: i32;
  head: i32;
  directedEdge: i32;
  /** The added arc that follows on the cheapest path to the targets; -1 for none. */
  next: i32;
}

/** i32 slots in an `AddedArc`. */
@shared export const ADDED_ARC_SLOTS = 4;

@inline export function bitOf(index: i32): u64 {
  return (<u64>1) << index;
}

@shared
@unmanaged
@final
export class AddedArcs {
  arcs: Values<i32>;
  count: i32;
  /** For each arc, the forward label of its head and the backward label of its tail. */
  labels: Values<i32>;
  /** For each arc, the cost of the leg to its tail from the head of each arc. */
  legs: Values<f32>;
  /** The arcs whose labels and legs are out of date. */
  private stale: u64;

  /** Scratch, for each arc: the cost of the leg from the source to its tail, and of all the rest from there. */
  fromSource: Values<f32>;
  toTargets: Values<f32>;
  /** The first arc on the path that the last query found; -1 for none. */
  first: i32;

  @inline arc(index: i32): AddedArc {
    return this.arcs.record<AddedArc>(index);
  }

  @inline labelOf(hierarchy: Hierarchy, index: i32, backward: bool): StoredLabel {
    return changetype<StoredLabel>(this.labels.from((2 * index + <i32>backward) * 2 * hierarchy.scratchLength));
  }

  @inline legsTo(index: i32): Values<f32> {
    return this.legs.from(index * ADDED_ARC_LIMIT);
  }

  /** Notes that the weight of an upward arc of a rank has changed, and with it maybe the labels of its descendants. */
  noteChange(hierarchy: Hierarchy, rank: i32): void {
    const depth = <i32>hierarchy.arcsOf(rank).depth;
    for (let i = 0; i < this.count; i++) {
      // Beyond a label's end there may be any rank, which at worst costs an update.
      const isBelow = this.labelOf(hierarchy, i, false).rankAt(depth) == rank;
      if (isBelow || this.labelOf(hierarchy, i, true).rankAt(depth) == rank) this.stale |= bitOf(i);
    }
  }

  append(directedEdge: i32, tail: i32, head: i32): void {
    const arc = this.arc(this.count);
    arc.directedEdge = directedEdge;
    arc.tail = tail;
    arc.head = head;
    this.stale |= bitOf(this.count++);
  }

  /** The first arc that is out of date, which the caller must update; -1 if there is none. */
  takeStale(): i32 {
    const index = <i32>ctz(this.stale);
    if (index >= this.count) return -1;
    this.stale ^= bitOf(index);
    return index;
  }

  @inline isStale(index: i32): bool {
    return (this.stale & bitOf(index)) != 0;
  }
}
