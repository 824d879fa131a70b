// Finds paths over added arcs: Dijkstra's algorithm on those arcs alone, backward, with a table of the legs between
// them.
import { edgeOf } from "../search/edges";
import { lesser } from "../search/values";
import { AddedArcs, bitOf } from "./added-arcs";
import { BACKWARD, costToStored, findLabel, FORWARD, storeLabel } from "./label";
import { fillInfinity, Metric } from "./metric";

@inline function weightOf(metric: Metric, index: i32): f32 {
  return metric.edgeWeights[edgeOf(metric.added.arc(index).directedEdge)];
}

/** Works out the labels and legs of one arc that is out of date. Returns false if there was none. */
export function updateAddedArc(metric: Metric): bool {
  const hierarchy = metric.hierarchy;
  const added = metric.added;
  const index = added.takeStale();
  if (index < 0) return false;
  const arc = added.arc(index);
  storeLabel(hierarchy, FORWARD, findLabel(metric, arc.head, FORWARD), added.labelOf(hierarchy, index, FORWARD));
  storeLabel(hierarchy, BACKWARD, findLabel(metric, arc.tail, BACKWARD), added.labelOf(hierarchy, index, BACKWARD));
  for (let other = 0; other < added.count; other++) {
    if (added.isStale(other)) continue;
    added.legsTo(other)[index] = costToStored(hierarchy, FORWARD, added.labelOf(hierarchy, other, BACKWARD));
    added.legsTo(index)[other] = costToStored(hierarchy, BACKWARD, added.labelOf(hierarchy, other, FORWARD));
  }
  return true;
}

export function clearTargets(added: AddedArcs): void {
  fillInfinity(added.toTargets, added.count);
  for (let i = 0; i < added.count; i++) added.arc(i).next = -1;
}

/** Adds the target whose label is in the scratch. */
export function addTarget(metric: Metric, ownCost: f32): void {
  const hierarchy = metric.hierarchy;
  const added = metric.added;
  for (let i = 0; i < added.count; i++) {
    const leg = costToStored(hierarchy, BACKWARD, added.labelOf(hierarchy, i, FORWARD));
    added.toTargets[i] = lesser(added.toTargets[i], weightOf(metric, i) + leg + ownCost);
  }
}

/** Follows `addTarget`, and lets paths go on over further arcs. `toTargets` is then exact where it is below `limit`. */
export function settleAdded(metric: Metric, limit: f32): void {
  const added = metric.added;
  const costs = added.toTargets;
  let open = bitOf(added.count) - 1;
  for (let settled = -1; ; open ^= bitOf(settled)) {
    let nearest = -1;
    let least = limit;
    for (let rest = open; rest; rest &= rest - 1) {
      const i = <i32>ctz(rest);
      if (settled >= 0) {
        const cost = weightOf(metric, i) + added.legsTo(settled)[i] + costs[settled];
        if (cost < costs[i]) {
          costs[i] = cost;
          added.arc(i).next = settled;
        }
      }
      if (costs[i] < least) least = costs[(nearest = i)];
    }
    if (nearest < 0) return;
    settled = nearest;
  }
}

/** The leg to an arc from the source whose label is in the scratch. */
export function legFromSource(metric: Metric, index: i32): f32 {
  return costToStored(metric.hierarchy, FORWARD, metric.added.labelOf(metric.hierarchy, index, BACKWARD));
}

/** The least cost between the nodes whose labels are in the scratch, given the `least` without added arcs. */
export function costViaAdded(metric: Metric, least: f32): f32 {
  const added = metric.added;
  clearTargets(added);
  addTarget(metric, 0);
  settleAdded(metric, least);
  for (let i = 0; i < added.count; i++) {
    if (added.toTargets[i] >= least) continue;
    const cost = legFromSource(metric, i) + added.toTargets[i];
    if (cost >= least) continue;
    least = cost;
    added.first = i;
  }
  return least;
}
