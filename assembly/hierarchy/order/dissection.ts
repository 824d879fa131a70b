// Nested dissection (George, 1973): rank a small separator above the parts that it leaves, and do the same in each
// part. The order depends on topology and coordinates alone. Most exports work on a range of nodes, so that the
// facade can pause. It passes the ranges in turn, from 0 on.
import { Values } from "../../search/values";
import { Topology } from "../topology";

/** Parts up to this size are ordered by least degree instead. */
@shared export const SMALL_PART = 24;

/** The indexes from `first` up to, but without, `end`. */
@unmanaged
@final
class Range {
  first: i32;
  end: i32;
}

@unmanaged
@final
export class PlanePoint {
  x: f32;
  y: f32;
}

/** The piece of the graph that is being cut, with its nodes numbered from 0. */
@shared
@unmanaged
@final
export class Part {
  /** Its nodes have the ranks from here on. */
  firstRank: i32;
  size: i32;
  /** Where each node's neighbours start, and where the last one's end. */
  starts: Values<i32>;
  neighbors: Values<i32>;
  /** Each node's x and y in a plane. */
  points: Values<f32>;
  /** 1 for the nodes of the best separator so far. */
  separator: Values<u8>;
  queue: Values<i32>;
  queueLength: i32;
  marks: Values<i32>;

  @inline pointOf(node: i32): PlanePoint {
    return this.points.record<PlanePoint>(node);
  }
}

@shared
@unmanaged
@final
export class Dissection {
  part: Part;
  /** The order so far. Each part that waits has a range of ranks. */
  nodeOfRank: Values<i32>;
  rankOfNode: Values<i32>;
  /** A range of `neighbors` for each node, without direction, loops or repeats. */
  ranges: Values<i32>;
  neighbors: Values<i32>;
  peeledCount: i32;
  /** The range of ranks of each part that waits. */
  waiting: Values<i32>;
  waitingCount: i32;
  /** While a part is split: its nodes outside the separator, and the seed and first index of the component at hand. */
  restSize: i32;
  seed: i32;
  componentStart: i32;

  @inline rangeOf(node: i32): Range {
    return this.ranges.record<Range>(node);
  }

  @inline wait(firstRank: i32, size: i32): void {
    const ranks = this.waiting.record<Range>(this.waitingCount++);
    ranks.first = firstRank;
    ranks.end = firstRank + size;
  }
}

/** Gives the nodes in the queue the ranks from `firstRank` on. */
export function rankQueue(dissection: Dissection, firstRank: i32, first: i32, end: i32): void {
  const nodes = dissection.part.queue;
  for (let i = first; i < end; i++) {
    dissection.nodeOfRank[firstRank + i] = nodes[i];
    dissection.rankOfNode[nodes[i]] = firstRank + i;
  }
}

/** Copies a topology in, with each neighbour once. All marks must be -1. */
export function copyNeighbors(dissection: Dissection, topology: Topology, first: i32, end: i32): void {
  const marks = dissection.part.marks;
  for (let node = first, count = first > 0 ? dissection.rangeOf(first - 1).end : 0; node < end; node++) {
    dissection.nodeOfRank[node] = dissection.rankOfNode[node] = node;
    dissection.rangeOf(node).first = count;
    for (let index = topology.starts[node]; index < topology.starts[node + 1]; index++) {
      const neighbor = topology.neighbors[index];
      if (marks[neighbor] == node) continue;
      marks[neighbor] = node;
      dissection.neighbors[count++] = neighbor;
    }
    dissection.rangeOf(node).end = count;
  }
}

const PEELED = -2;

/** Replaces each peeled neighbour of a node by that one's other neighbour. */
@inline function bridge(dissection: Dissection, node: i32): void {
  const neighbors = dissection.neighbors;
  const marks = dissection.part.marks;
  let count = dissection.rangeOf(node).first;
  marks[node] = node;
  for (let i = count, end = dissection.rangeOf(node).end; i < end; i++) {
    let other = neighbors[i];
    // With one neighbour this comes to the node itself.
    const around = dissection.rangeOf(other);
    if (marks[other] == PEELED) other = node ^ neighbors[around.first] ^ neighbors[around.end - 1];
    if (marks[other] == node) continue;
    marks[other] = node;
    neighbors[count++] = other;
  }
  dissection.rangeOf(node).end = count;
}

/**
 * Gives the next lowest ranks to nodes with at most two neighbours, but never to two side by side, so that a chain
 * becomes a shallow tree. Road networks shrink to about half. It queues the other nodes. The range is one of ranks, and
 * all marks must be -1.
 */
export function peel(dissection: Dissection, firstRank: i32, endRank: i32): void {
  const part = dissection.part;
  const neighbors = dissection.neighbors;
  const marks = part.marks;
  for (let rank = firstRank; rank < endRank; rank++) {
    const node = dissection.nodeOfRank[rank];
    const start = dissection.rangeOf(node).first;
    const end = dissection.rangeOf(node).end;
    if (
      end - start > 2 ||
      (end > start && (marks[neighbors[start]] == PEELED || marks[neighbors[end - 1]] == PEELED))
    ) {
      part.queue[part.queueLength++] = node;
    } else {
      marks[node] = PEELED;
      dissection.nodeOfRank[dissection.peeledCount++] = node;
    }
  }
}

/** Follows `peel`, for the nodes that it queued, and leaves them as the one part that waits. */
export function bridgePeeled(dissection: Dissection, first: i32, end: i32): void {
  for (let i = first; i < end; i++) bridge(dissection, dissection.part.queue[i]);
  dissection.waitingCount = 0;
  dissection.wait(dissection.peeledCount, dissection.part.queueLength);
}

/** Makes a waiting part the current one, and returns its size. `copyPart` must follow, unless it is small. */
export function takePart(dissection: Dissection): i32 {
  const part = dissection.part;
  const ranks = dissection.waiting.record<Range>(--dissection.waitingCount);
  part.firstRank = ranks.first;
  part.starts[0] = 0;
  return (part.size = dissection.restSize = ranks.end - ranks.first);
}

/** Fills in the current part, with no separator. */
export function copyPart(dissection: Dissection, first: i32, end: i32): void {
  const part = dissection.part;
  const neighbors = dissection.neighbors;
  const rankOfNode = dissection.rankOfNode;
  const firstRank = part.firstRank;
  const size = part.size;
  const own = part.neighbors;
  part.separator.from(first).fillBytes(0, end - first);
  for (let i = first, count = part.starts[first]; i < end; i++) {
    const node = dissection.nodeOfRank[firstRank + i];
    for (let k = dissection.rangeOf(node).first, last = dissection.rangeOf(node).end; k < last; k++) {
      const other = rankOfNode[neighbors[k]] - firstRank;
      own[count] = other;
      count += <i32>(<u32>other < <u32>size);
    }
    part.starts[i + 1] = count;
  }
}

// `queueSeparator`, `queueComponents`, `nameQueue` and `rankQueue` split the current part.

/** Puts the separator at the end of the queue. */
export function queueSeparator(dissection: Dissection, first: i32, end: i32): void {
  const part = dissection.part;
  for (let node = first; node < end; node++) if (part.separator[node]) part.queue[--dissection.restSize] = node;
  part.queueLength = dissection.seed = 0;
}

/** Queues the `restSize` other nodes breadth-first, and lets each component wait. */
export function queueComponents(dissection: Dissection, first: i32, end: i32): void {
  const part = dissection.part;
  const queue = part.queue;
  const taken = part.separator;
  const starts = part.starts;
  const neighbors = part.neighbors;
  let count = part.queueLength;
  for (let next = first; next < end; next++) {
    if (next == count) {
      while (taken[dissection.seed]) dissection.seed++;
      dissection.componentStart = count;
      taken[(queue[count++] = dissection.seed)] = 1;
    }
    for (let k = starts[queue[next]], last = starts[queue[next] + 1]; k < last; k++) {
      if (!taken[neighbors[k]]) taken[(queue[count++] = neighbors[k])] = 1;
    }
    const start = dissection.componentStart;
    if (next + 1 == count && next > start) dissection.wait(part.firstRank + start, count - start);
  }
  part.queueLength = count;
}

/** Turns the part's own numbers in the queue into those of the topology. */
export function nameQueue(dissection: Dissection, first: i32, end: i32): void {
  const part = dissection.part;
  for (let i = first; i < end; i++) part.queue[i] = dissection.nodeOfRank[part.firstRank + part.queue[i]];
}

/**
 * Orders a small part by least degree, with a node's neighbours as bits. Those outside the part share the upper bits.
 */
export function orderSmallPart(dissection: Dissection): void {
  const part = dissection.part;
  const size = part.size;
  const around = changetype<Values<u64>>(memory.data(SMALL_PART << 3, 8));
  for (let i = 0; i < size; i++) {
    const node = dissection.nodeOfRank[part.firstRank + i];
    around[i] = 0;
    for (let k = dissection.rangeOf(node).first; k < dissection.rangeOf(node).end; k++) {
      const other = <u32>(dissection.rankOfNode[dissection.neighbors[k]] - part.firstRank);
      const bit = <u64>(other < <u32>size ? other : SMALL_PART + (other % (64 - SMALL_PART)));
      around[i] |= (<u64>1) << bit;
    }
  }
  for (let left = (1 << size) - 1, count = 0; left; count++) {
    let best = ctz(left);
    for (let rest = left; rest; rest &= rest - 1)
      best = select(ctz(rest), best, popcnt(around[ctz(rest)]) < popcnt(around[best]));
    left ^= 1 << best;
    part.queue[count] = dissection.nodeOfRank[part.firstRank + best];
    for (let rest = (<i32>around[best]) & left; rest; rest &= rest - 1) {
      around[ctz(rest)] = (around[ctz(rest)] | around[best]) & ~(<u64>((1 << best) | (rest & -rest)));
    }
  }
  rankQueue(dissection, part.firstRank, 0, size);
}
