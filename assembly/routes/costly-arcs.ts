// Finds the arcs that are long enough to be an alternative by themselves, with no node on the way.
import { GraphFilter } from "../graph/filter";
import { Values } from "../search/values";

@shared
@unmanaged
@final
export class CostlyArcs {
  tails: Values<i32>;
  tailCount: i32;
  directedEdges: Values<i32>;
  capacity: i32;
}

/** Lists the open arcs from the tails that cost more than `least`, as far as there is room. Returns how many exist. */
export function listCostlyArcs(filter: GraphFilter, list: CostlyArcs, least: f64): i32 {
  const adjacency = filter.graph.outgoing;
  let count = 0;
  for (let i = 0; i < list.tailCount; i++) {
    for (let index = adjacency.first(list.tails[i]), end = adjacency.end(list.tails[i]); index < end; index++) {
      const cost = filter.costOfArc(adjacency, index);
      if (cost <= least || cost == Infinity) continue;
      if (count < list.capacity) list.directedEdges[count] = adjacency.directedEdges[index];
      count++;
    }
  }
  return count;
}
