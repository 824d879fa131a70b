// Where the search of an agent that stands on a graph starts.
import type { GraphCore } from "../../graph/core.js";
import * as kernel from "../../kernel/generated/bindings.js";
import type { GraphFilterStruct, TrafficStruct } from "../../kernel/generated/bindings.js";
import { edgeOf, isBackward } from "../../search/directed-edge.js";
import type { End } from "../../search/query.js";

/** Between a share of a directed edge, in the direction of travel, and a fraction of the edge. It works both ways. */
export const fractionOf = (directed: number, share: number): number => (isBackward(directed) ? 1 - share : share);

/** An agent on an edge that has been closed finishes that, so its search starts at the next node. */
export function startOf(
  { store, places }: GraphCore,
  traffic: TrafficStruct,
  id: number,
  filter: GraphFilterStruct,
): End[] {
  const directed = traffic.places.view[id];
  if (directed < 0) return [{ at: ~directed, cost: 0 }];
  if (kernel.costOfEdge(filter, edgeOf(directed)) === Infinity) return [{ at: store.headOf(directed), cost: 0 }];
  const fraction = fractionOf(directed, kernel.shareOfDriver(traffic, id));
  const starts = [{ edge: edgeOf(directed), fraction }];
  if (store.graph.directed && kernel.isParked(traffic, id)) {
    for (const other of store.directedEdgesOf(store.headOf(directed)))
      if (kernel.isUTurn(store.graph, directed, other)) starts.push({ edge: edgeOf(other), fraction: 1 - fraction });
  }
  return starts.map((start) => ({ at: places.locate(start, "The agent's place"), cost: 0 }));
}
