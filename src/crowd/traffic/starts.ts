// Where the search of an agent that stands on a graph starts.
import type { GraphCore } from "../../graph/core.js";
import * as kernel from "../../kernel/generated/bindings.js";
import type { GraphFilterStruct, TrafficStruct } from "../../kernel/generated/bindings.js";
import { edgeOf, isBackward } from "../../search/directed-edge.js";
import type { End, Options } from "../../search/query.js";

/** Between a share of a directed edge, in the direction of travel, and a fraction of the edge. It works both ways. */
export const fractionOf = (directed: number, share: number): number => (isBackward(directed) ? 1 - share : share);

/**
 * An agent on an edge that has been closed finishes that, so its search starts at the next node. One that is parked may
 * take any edge that runs through its point.
 */
export function startOf(
  { store, places, snapper }: GraphCore,
  traffic: TrafficStruct,
  id: number,
  filter: GraphFilterStruct,
  options: Options,
): End[] {
  const directed = traffic.places.view[id];
  if (directed < 0) return [{ at: ~directed, cost: 0 }];
  if (kernel.costOfEdge(filter, edgeOf(directed)) === Infinity) {
    const onEdge = { edge: edgeOf(directed), fraction: fractionOf(directed, 1), epoch: places.epoch, hasArrived: true };
    return [{ at: { ...store.nodes.pointOf(store.headOf(directed))!, onEdge }, cost: 0 }];
  }
  const own = { edge: edgeOf(directed), fraction: fractionOf(directed, kernel.shareOfDriver(traffic, id)) };
  const ties = kernel.isParked(traffic, id)
    ? snapper.nearest(snapper.geometry.pointAlong(own.edge, own.fraction), options)
    : [];
  const others = ties.filter((snap) => snap.edge !== own.edge && snapper.nodeOf(snap) < 0);
  const starts = ties.some(({ edge }) => edge === own.edge) ? [own, ...others] : [own];
  return starts.map(({ edge, fraction }) => ({ at: places.locate({ edge, fraction }, "The agent's place"), cost: 0 }));
}
