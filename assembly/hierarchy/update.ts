// Brings a customization up to date after a few edges have changed, by working out again just the arcs that they reach.
import { removeRoot, ROOT, siftUp } from "../search/heap";
import { lesser } from "../values";
import { Customization } from "./customize";

/** Arcs come up in order of tail, after all that they are made of. Returns false if there is no room. */
@inline function enqueue(custom: Customization, tail: i32, position: i32, downward: i32): bool {
  if (custom.heapSize == custom.heapRoom) return false;
  siftUp(custom.heap, ROOT + custom.heapSize++, ((<u64>tail) << 32) | (<u64>((position << 1) | downward)));
  return true;
}

/** Reads an edge's cost again. Returns false if there are too many changes. */
export function noteEdge(custom: Customization, edge: i32): bool {
  const hierarchy = custom.hierarchy;
  const graph = custom.graph;
  const before = custom.edgeCosts[edge];
  const from = hierarchy.rankOfNode[graph.from[edge]];
  const to = hierarchy.rankOfNode[graph.to[edge]];
  custom.readCost(edge);
  if (from == to || custom.edgeCosts[edge] == before) return true;
  return enqueue(
    custom,
    min(from, to),
    hierarchy.positionOf(min(from, to), max(from, to)),
    <i32>(graph.directed && from > to),
  );
}

/** Works out an arc from its edges and its lower triangles. Returns how many arcs it looked at. */
function recompute(custom: Customization, tail: i32, head: i32, arc: i32, downward: i32): i32 {
  const hierarchy = custom.hierarchy;
  const adjacency = custom.graph.adjacency(downward == 1);
  const into = custom.lanes(downward);
  const weights = into.weights;
  const legs = custom.lanes(downward ^ 1).weights;
  const node = hierarchy.nodeOfRank[tail];
  const other = hierarchy.nodeOfRank[head];
  let least: f32 = Infinity;
  let firstPart = 0;
  let secondPart = node ^ other;
  for (let index = adjacency.first(node); index < adjacency.end(node); index++) {
    if (adjacency.arc(index).head != other || !(custom.edgeCosts[adjacency.ways[index] >> 1] < least)) continue;
    least = custom.edgeCosts[adjacency.ways[index] >> 1];
    firstPart = ~(adjacency.ways[index] ^ downward);
  }

  const lowers = hierarchy.lowers;
  const starts = hierarchy.lowerStarts;
  const end = starts[tail + 1] << 1;
  const otherEnd = starts[head + 1] << 1;
  let own = starts[tail] << 1;
  let theirs = starts[head] << 1;
  // The head may have far more arcs from below, of which only those from the tail's subtree can match.
  for (let count = (otherEnd - theirs) >> 1; own < end && count > 1; count -= count >> 1) {
    theirs += select(count & ~1, 0, lowers[theirs + (count & ~1)] <= lowers[own]);
  }
  const looked = end - own;
  while (own < end && theirs < otherEnd) {
    const a = lowers[own];
    const b = lowers[theirs];
    if (a == b && legs[lowers[own + 1]] + weights[lowers[theirs + 1]] < least) {
      least = legs[(firstPart = lowers[own + 1])] + weights[(secondPart = lowers[theirs + 1])];
    }
    own += (<i32>(a <= b)) << 1;
    theirs += (<i32>(a >= b)) << 1;
  }
  weights[arc] = least;
  into.parts[arc << 1] = firstPart;
  into.parts[(arc << 1) + 1] = secondPart;
  return looked + 16;
}

/** Enqueues the arcs for which a changed arc, at `weight` before or after, is or was part of a cheapest way. */
function spread(custom: Customization, tail: i32, position: i32, downward: i32, weight: f32): bool {
  const hierarchy = custom.hierarchy;
  const row = hierarchy.row(tail);
  const heads = hierarchy.heads.from(row.list);
  const head = heads[position];
  const opposite = custom.graph.directed ? downward ^ 1 : 0;
  const others = custom.lanes(opposite).weights.from(row.firstArc);
  const theirs = hierarchy.heads.from(hierarchy.row(head).list);
  const above = custom.lanes(opposite).weights.from(hierarchy.row(head).firstArc);
  for (let i = 0, k = 0; i < position; i++) {
    while (theirs[k] != heads[i]) k++;
    const sum = weight + others[i];
    if (sum <= above[k] && sum < Infinity && !enqueue(custom, head, k, opposite)) return false;
  }
  const weights = custom.lanes(downward).weights;
  for (let i = position + 1, list = -1, k = 0; i < <i32>row.degree; i++) {
    const below = hierarchy.row(heads[i]);
    const sum = weight + others[i];
    if (below.list != list) k = hierarchy.positionOf(heads[i], head);
    list = below.list;
    if (sum <= weights[below.firstArc + k] && sum < Infinity && !enqueue(custom, heads[i], k, downward)) return false;
  }
  return true;
}

/** Works through the noted changes. Returns false if that takes more than `budget`, and all must be customized anew. */
export function applyNotes(custom: Customization, budget: i32): bool {
  const hierarchy = custom.hierarchy;
  const heap = custom.heap;
  for (let last = u64.MAX_VALUE; custom.heapSize > 0;) {
    const key = heap[ROOT];
    removeRoot(heap, ROOT + --custom.heapSize);
    if (key == last || budget < 0) continue;
    last = key;
    const tail = <i32>(key >>> 32);
    const position = (<i32>key) >> 1;
    const downward = (<i32>key) & 1;
    const row = hierarchy.row(tail);
    const weights = custom.lanes(downward).weights;
    const arc = row.firstArc + position;
    const before = weights[arc];
    budget -= recompute(custom, tail, hierarchy.heads[row.list + position], arc, downward) + <i32>row.degree;
    if (weights[arc] != before && !spread(custom, tail, position, downward, lesser(before, weights[arc]))) budget = -1;
  }
  return budget >= 0;
}
