// Prefetching for a search under turn rules, whose frontier lists both states and the records of nodes.
import { Frontier } from "../../search/frontier";
import { GoalShape } from "../../search/heuristic";
import { BATCH, lastArc, LEAST_ARCS } from "../prefetch";
import { GraphSearch } from "../search";
import { firstPrefixState, stateOf } from "./turns";

function prefetchBatch(search: GraphSearch, side: Frontier, firstRecord: i32): void {
  const graph = search.graph;
  const adjacency = graph.adjacency(side.reversed);
  const touched = side.touched;
  const first = side.prefetchedCount;
  const end = (side.prefetchedCount = side.touchedCount);
  if (adjacency.slotCount < LEAST_ARCS) return;
  const other = search.isBidirectional ? search.otherSide(side) : side;
  const readsPositions = side.heuristic.shape != GoalShape.None;
  const lastState = firstPrefixState(graph) - 1;
  let sum = 0;
  // The entries of one kind stand for node 0 or the last edge in the loops of the other, which need no branch then.
  for (let i = first; i < end; i++) {
    const edge = max(min(touched[i], lastState) - graph.nodeCount, 0) >> (<i32>!graph.directed);
    const node = max(touched[i] - firstRecord, 0);
    sum += graph.from[edge] + graph.to[edge] + adjacency.first(node) + graph.turns.starts[node];
    if (side.reversed) sum += reinterpret<i32>(graph.cost[edge]);
  }
  for (let i = first; i < end; i++) {
    const last = lastArc(adjacency, max(touched[i] - firstRecord, 0));
    sum += adjacency.arc(last).head + adjacency.directedEdges[last];
  }
  for (let i = first; i < end; i++) {
    const node = touched[i] - firstRecord;
    if (node < 0) continue;
    for (let index = adjacency.first(node), stop = adjacency.end(node); index < stop; index++) {
      const head = adjacency.arc(index).head;
      const state = stateOf(graph, adjacency.directedEdges[index]);
      sum += side.state(state).marks + other.state(state).marks + side.state(firstRecord + head).marks;
      if (readsPositions) sum += <i32>reinterpret<i64>(graph.positionOf(head).x);
    }
  }
  side.prefetchSum = sum;
}

@inline export function prefetchTurns(search: GraphSearch, side: Frontier, firstRecord: i32): void {
  if (side.touchedCount - side.prefetchedCount >= 2 * BATCH) prefetchBatch(search, side, firstRecord);
}
