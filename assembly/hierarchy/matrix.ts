// The costs between many sources and many targets, from one label for each.
import { lesser, Values } from "../search/values";
import { ADDED_ARC_LIMIT } from "./added-arcs";
import { Hierarchy, StoredLabel } from "./hierarchy";
import { BACKWARD, costToStored, findLabel, FORWARD, leastLane, storeLabel } from "./label";
import { fillInfinity, Metric } from "./metric";
import { addTarget, clearTargets, legFromSource, settleAdded } from "./via-added";

/** A stored target's `toTargets`, which its label follows. */
@inline function viaAddedOf(hierarchy: Hierarchy, target: i32): Values<f32> {
  return changetype<Values<f32>>(hierarchy.store.from(target * (ADDED_ARC_LIMIT + 2 * hierarchy.scratchLength)));
}

@inline function labelOf(hierarchy: Hierarchy, target: i32): StoredLabel {
  return changetype<StoredLabel>(viaAddedOf(hierarchy, target).from(ADDED_ARC_LIMIT));
}

/** Puts `count` targets, from `first` on, in the store. */
export function storeTargets(metric: Metric, nodes: Values<i32>, first: i32, count: i32): void {
  const hierarchy = metric.hierarchy;
  const added = metric.added;
  for (let target = 0; target < count; target++) {
    storeLabel(hierarchy, BACKWARD, findLabel(metric, nodes[first + target], BACKWARD), labelOf(hierarchy, target));
    clearTargets(added);
    addTarget(metric, 0);
    settleAdded(metric, Infinity);
    for (let i = 0; i < added.count; i += 4) viaAddedOf(hierarchy, target).setVector(i, added.toTargets.vector(i));
  }
}

/** Sets the source for `costToTarget`. */
export function startRow(metric: Metric, source: i32): void {
  const added = metric.added;
  findLabel(metric, source, FORWARD);
  fillInfinity(added.fromSource, added.count);
  for (let i = 0; i < added.count; i++) added.fromSource[i] = legFromSource(metric, i);
}

@inline export function costToTarget(metric: Metric, target: i32): f32 {
  const hierarchy = metric.hierarchy;
  const added = metric.added;
  const cost = costToStored(hierarchy, FORWARD, labelOf(hierarchy, target));
  if (added.count == 0) return cost;
  let least = f32x4.splat(cost);
  for (let i = 0, rest = viaAddedOf(hierarchy, target); i < added.count; i += 4) {
    least = f32x4.pmin(least, f32x4.add(added.fromSource.vector(i), rest.vector(i)));
  }
  return leastLane(least);
}

/** Writes the costs from a source to the first `count` stored targets. */
export function fillMatrixRow(metric: Metric, source: i32, count: i32, row: Values<f32>): void {
  startRow(metric, source);
  for (let target = 0; target < count; target++) row[target] = costToTarget(metric, target);
}

/** Lowers such a row by the paths that first take a step of some cost, to the node `next`. */
export function relaxMatrixRow(metric: Metric, step: f32, next: i32, count: i32, row: Values<f32>): void {
  startRow(metric, next);
  for (let target = 0; target < count; target++) row[target] = lesser(row[target], step + costToTarget(metric, target));
}
