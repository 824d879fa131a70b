// Partial customization: after a few edge weights have changed, works out again just the arcs that depend on them.
import { edgeOf } from "../search/edges";
import { removeRoot, ROOT, siftUp } from "../search/heap";
import { lesser } from "../search/values";
import { arcOf, directedArc, isDownward } from "./hierarchy";
import { Metric, Unpacking } from "./metric";

// A key of the queue names an upward arc and a direction. Its tail comes first, so that an arc comes up after all that
// it is made of.

@inline function keyOfArc(tail: i32, index: i32, downward: bool): u64 {
  return ((<u64>tail) << 32) | (<u64>((index << 1) | (<i32>downward)));
}

@inline function tailOfKey(key: u64): i32 {
  return <i32>(key >>> 32);
}

/** Which of the tail's upward arcs it is. */
@inline function indexOfKey(key: u64): i32 {
  return (<i32>key) >> 1;
}

@inline function isKeyDownward(key: u64): bool {
  return <bool>(key & 1);
}

/** Returns false if the queue is full. */
@inline function enqueue(metric: Metric, tail: i32, index: i32, downward: bool): bool {
  if (metric.heapSize == metric.heapCapacity) return false;
  siftUp(metric.heap, ROOT + metric.heapSize++, keyOfArc(tail, index, downward));
  return true;
}

/** Notes that an edge's weight has changed. Returns false if there are too many changes. */
export function enqueueEdge(metric: Metric, edge: i32): bool {
  const hierarchy = metric.hierarchy;
  const topology = hierarchy.topology;
  const from = hierarchy.rankOfNode[topology.tails[edge]];
  const to = hierarchy.rankOfNode[topology.heads[edge]];
  if (from == to) return true;
  const tail = min(from, to);
  return enqueue(metric, tail, hierarchy.indexOfHead(tail, max(from, to)), topology.isDirected && from > to);
}

/** Working out an arc counts as looking at this many, at least. */
@shared export const LEAST_LOOKED = 16;

/** Works out an arc from its edges and its lower triangles. Returns about how many arcs it looked at. */
function recompute(metric: Metric, tail: i32, head: i32, arc: i32, downward: bool): i32 {
  const hierarchy = metric.hierarchy;
  const unpacking = metric.arcs(downward).unpacking(arc);
  const weights = metric.arcs(downward).weights;
  const oppositeWeights = metric.arcs(!downward).weights;
  let least: f32 = Infinity;
  for (let i = hierarchy.inputStarts[tail]; i < hierarchy.inputStarts[tail + 1]; i++) {
    const input = hierarchy.inputEdge(i);
    if (input.directedArc != directedArc(arc, downward)) continue;
    const weight = metric.edgeWeights[edgeOf(input.directedEdge)];
    if (!(weight < least)) continue;
    least = weight;
    unpacking.setEdge(input);
  }

  // A lower triangle is a rank that is in the downward arcs of both ends.
  const starts = hierarchy.downwardStarts;
  const tailEnd = starts[tail + 1];
  const headEnd = starts[head + 1];
  let ofTail = starts[tail];
  let ofHead = starts[head];
  // The head may have far more of them, so a binary search skips those below the tail's first.
  for (let count = headEnd - ofHead; ofTail < tailEnd && count > 1; count -= count >> 1) {
    const isBelow = hierarchy.downwardArc(ofHead + (count >> 1)).lowerRank <= hierarchy.downwardArc(ofTail).lowerRank;
    ofHead += select(count >> 1, 0, isBelow);
  }
  const looked = 2 * (tailEnd - ofTail);
  while (ofTail < tailEnd && ofHead < headEnd) {
    const a = hierarchy.downwardArc(ofTail);
    const b = hierarchy.downwardArc(ofHead);
    ofTail += <i32>(a.lowerRank <= b.lowerRank);
    ofHead += <i32>(a.lowerRank >= b.lowerRank);
    if (a.lowerRank == b.lowerRank && oppositeWeights[a.arc] + weights[b.arc] < least) {
      least = oppositeWeights[a.arc] + weights[b.arc];
      unpacking.setShortcut(a.arc, b.arc);
    }
  }
  weights[arc] = least;
  return looked + LEAST_LOOKED;
}

/**
 * Enqueues the arcs that a changed arc is, or was, part of. `weight` is the lesser of its old and new weight. Returns
 * false if there is no room.
 */
function propagate(metric: Metric, tail: i32, index: i32, downward: bool, weight: f32): bool {
  const hierarchy = metric.hierarchy;
  const arcs = hierarchy.arcsOf(tail);
  const heads = hierarchy.headsOf(arcs);
  const head = heads[index];
  const opposite = hierarchy.topology.isDirected && !downward;
  const siblingWeights = metric.arcs(opposite).weights.from(arcs.firstArc);
  // The triangles whose third rank is above the head.
  const headsOfHead = hierarchy.headsOf(hierarchy.arcsOf(head));
  const weightsOfHead = metric.arcs(opposite).weights.from(hierarchy.arcsOf(head).firstArc);
  for (let i = 0, k = 0; i < index; i++) {
    while (headsOfHead[k] != heads[i]) k++;
    const sum = weight + siblingWeights[i];
    if (sum <= weightsOfHead[k] && sum < Infinity && !enqueue(metric, head, k, opposite)) return false;
  }
  // Those whose third rank is between the tail and the head.
  const weights = metric.arcs(downward).weights;
  for (let i = index + 1, firstHead = -1, k = 0; i < <i32>arcs.count; i++) {
    const between = hierarchy.arcsOf(heads[i]);
    const sum = weight + siblingWeights[i];
    if (between.firstHead != firstHead) k = hierarchy.indexOfHead(heads[i], head);
    firstHead = between.firstHead;
    if (sum <= weights[between.firstArc + k] && sum < Infinity && !enqueue(metric, heads[i], k, downward)) return false;
  }
  return true;
}

/** An arc as it was before it was worked out again. */
@unmanaged
@final
class JournalEntry extends Unpacking {
  tail: i32;
  directedArc: i32;
  weight: f32;
}

/** i32 slots in a `JournalEntry`. */
@shared export const JOURNAL_SLOTS = 5;

function writeJournal(metric: Metric, tail: i32, arc: i32, downward: bool): void {
  if (metric.journalSize++ >= metric.journalCapacity) return;
  const entry = metric.journal.record<JournalEntry>(metric.journalSize - 1);
  entry.copy(metric.arcs(downward).unpacking(arc));
  entry.tail = tail;
  entry.directedArc = directedArc(arc, downward);
  entry.weight = metric.arcs(downward).weights[arc];
}

/** Puts back all arcs in a journal that had room for them. */
export function undoJournal(metric: Metric): void {
  for (let changedTail = -1; metric.journalSize > 0;) {
    const entry = metric.journal.record<JournalEntry>(--metric.journalSize);
    const arcs = metric.arcs(isDownward(entry.directedArc));
    arcs.weights[arcOf(entry.directedArc)] = entry.weight;
    arcs.unpacking(arcOf(entry.directedArc)).copy(entry);
    if (entry.tail != changedTail) metric.added.noteChange(metric.hierarchy, (changedTail = entry.tail));
  }
}

/**
 * Works on the queue until it is empty or about `budget` arcs have been looked at. Returns how many that were; or -1 if
 * the queue is full, and a full customization must follow.
 */
export function customizePartially(metric: Metric, budget: i32): i32 {
  const hierarchy = metric.hierarchy;
  const heap = metric.heap;
  let looked = 0;
  for (let last = u64.MAX_VALUE, changedTail = -1; metric.heapSize > 0 && looked < budget;) {
    const key = heap[ROOT];
    removeRoot(heap, ROOT + --metric.heapSize);
    if (key == last) continue;
    last = key;
    const tail = tailOfKey(key);
    const index = indexOfKey(key);
    const downward = isKeyDownward(key);
    const arcs = hierarchy.arcsOf(tail);
    const weights = metric.arcs(downward).weights;
    const arc = arcs.firstArc + index;
    const before = weights[arc];
    if (metric.journalCapacity) writeJournal(metric, tail, arc, downward);
    looked += recompute(metric, tail, hierarchy.headsOf(arcs)[index], arc, downward) + <i32>arcs.count;
    if (weights[arc] == before) continue;
    if (!propagate(metric, tail, index, downward, lesser(before, weights[arc]))) return -1;
    if (tail != changedTail) metric.added.noteChange(hierarchy, (changedTail = tail));
  }
  return looked;
}
