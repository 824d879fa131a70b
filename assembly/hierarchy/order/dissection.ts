// Nested dissection (George, 1973): rank a small separator above the parts that it leaves, and do the same in each
// part. The order depends on topology and coordinates alone. Each export is one short step, so that the facade can
// pause.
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
  nodeCount: i32;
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

  @inline rangeOf(node: i32): Range {
    return this.ranges.record<Range>(node);
  }

  @inline wait(firstRank: i32, size: i32): void {
    const ranks = this.waiting.record<Range>(this.waitingCount++);
    ranks.first = firstRank;
    ranks.end = firstRank + size;
  }

  /** Gives the ranks from `firstRank` on to some nodes. */
  rank(nodes: Values<i32>, count: i32, firstRank: i32): void {
    for (let i = 0; i < count; i++) {
      this.nodeOfRank[firstRank + i] = nodes[i];
      this.rankOfNode[nodes[i]] = firstRank + i;
    }
  }
}

/** Copies a topology in, with each neighbour once. */
export function copyNeighbors(dissection: Dissection, topology: Topology): void {
  const marks = dissection.part.marks;
  dissection.nodeCount = topology.nodeCount;
  marks.fillBytes(0xff, topology.nodeCount);
  for (let node = 0, count = 0; node < topology.nodeCount; node++) {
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
 * becomes a shallow tree. Returns how many there were. Road networks shrink to about half.
 */
export function peel(dissection: Dissection): i32 {
  const neighbors = dissection.neighbors;
  const marks = dissection.part.marks;
  const kept = dissection.part.queue;
  const first = dissection.peeledCount;
  let keptCount = 0;
  for (let rank = first; rank < dissection.nodeCount; rank++) marks[dissection.nodeOfRank[rank]] = -1;
  for (let rank = first; rank < dissection.nodeCount; rank++) {
    const node = dissection.nodeOfRank[rank];
    const start = dissection.rangeOf(node).first;
    const end = dissection.rangeOf(node).end;
    if (
      end - start > 2 ||
      (end > start && (marks[neighbors[start]] == PEELED || marks[neighbors[end - 1]] == PEELED))
    ) {
      kept[keptCount++] = node;
    } else {
      marks[node] = PEELED;
      dissection.nodeOfRank[dissection.peeledCount++] = node;
    }
  }
  for (let i = 0; i < keptCount; i++) bridge(dissection, kept[i]);
  dissection.rank(kept, keptCount, dissection.peeledCount);
  dissection.waitingCount = 0;
  dissection.wait(dissection.peeledCount, keptCount);
  return dissection.peeledCount - first;
}

/** Makes a waiting part the current one, with no separator, and returns its size. */
export function takePart(dissection: Dissection): i32 {
  const part = dissection.part;
  const neighbors = dissection.neighbors;
  const rankOfNode = dissection.rankOfNode;
  const ranks = dissection.waiting.record<Range>(--dissection.waitingCount);
  const firstRank = ranks.first;
  const size = ranks.end - firstRank;
  const own = part.neighbors;
  part.firstRank = firstRank;
  part.size = size;
  part.separator.fillBytes(0, size);
  let count = 0;
  for (let i = 0; i < size; i++) {
    const node = dissection.nodeOfRank[firstRank + i];
    part.starts[i] = count;
    for (let k = dissection.rangeOf(node).first, end = dissection.rangeOf(node).end; k < end; k++) {
      const other = rankOfNode[neighbors[k]] - firstRank;
      own[count] = other;
      count += <i32>(<u32>other < <u32>size);
    }
  }
  part.starts[size] = count;
  return size;
}

/** Ranks the separator at the top of the current part, and lets each component that it leaves wait. */
export function splitPart(dissection: Dissection): void {
  const part = dissection.part;
  const queue = part.queue;
  const taken = part.separator;
  const starts = part.starts;
  const neighbors = part.neighbors;
  for (let node = 0, end = part.size; node < part.size; node++) if (taken[node]) queue[--end] = node;
  for (let seed = 0, count = 0; seed < part.size; seed++) {
    if (taken[seed]) continue;
    const first = count;
    taken[(queue[count++] = seed)] = 1;
    for (let next = first; next < count; next++) {
      for (let k = starts[queue[next]], end = starts[queue[next] + 1]; k < end; k++) {
        if (!taken[neighbors[k]]) taken[(queue[count++] = neighbors[k])] = 1;
      }
    }
    if (count - first > 1) dissection.wait(part.firstRank + first, count - first);
  }
  for (let i = 0; i < part.size; i++) queue[i] = dissection.nodeOfRank[part.firstRank + queue[i]];
  dissection.rank(queue, part.size, part.firstRank);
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
  dissection.rank(part.queue, size, part.firstRank);
}
