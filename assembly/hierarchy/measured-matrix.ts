// The costs between many sources and many targets, each with a measure of its path.
import { edgeOf } from "../search/edges";
import { Values } from "../search/values";
import { ADDED_ARC_LIMIT, AddedArcs } from "./added-arcs";
import { BACKWARD, FORWARD, leastLane } from "./label";
import { cheapestMeeting, MeasuredLabel, Measures } from "./measures";
import { fillInfinity } from "./metric";
import { addTarget, clearTargets, legFromSource, settleAdded } from "./via-added";

/** Some targets, and the row of one source. */
@shared
@unmanaged
@final
export class MeasuredBlock {
  measures: Measures;
  targets: Values<i32>;
  count: i32;
  /** A label for each target, and then the source's. */
  labels: Values<i32>;
  /** For each target and added arc: the cost from the arc's tail on, and the added arc that follows. */
  addedCosts: Values<f32>;
  addedNexts: Values<i32>;
  rowCosts: Values<f32>;
  rowMeasures: Values<f32>;

  @inline label(index: i32): MeasuredLabel {
    return this.measures.labelIn(this.labels, index);
  }
}

export function storeMeasuredTargets(block: MeasuredBlock): void {
  const metric = block.measures.metric;
  const added = metric.added;
  for (let target = 0; target < block.count; target++) {
    block.measures.findLabel(block.targets[target], BACKWARD, block.label(target));
    if (added.count == 0) continue;
    clearTargets(added);
    addTarget(metric, 0);
    settleAdded(metric, Infinity);
    const first = target * ADDED_ARC_LIMIT;
    for (let i = 0; i < added.count; i += 4) block.addedCosts.setVector(first + i, added.toTargets.vector(i));
    for (let i = 0; i < added.count; i++) block.addedNexts[first + i] = added.arc(i).next;
  }
}

/** The first added arc of the cheapest path that takes any, if that costs less than `limit`; else -1. */
function firstAddedArc(added: AddedArcs, rest: Values<f32>, limit: f32): i32 {
  let sums = f32x4.splat(limit);
  for (let i = 0; i < added.count; i += 4)
    sums = f32x4.pmin(sums, f32x4.add(added.fromSource.vector(i), rest.vector(i)));
  const least = leastLane(sums);
  if (least == limit) return -1;
  let first = 0;
  while (added.fromSource[first] + rest[first] != least) first++;
  return first;
}

function measureViaAdded(block: MeasuredBlock, first: i32, target: i32): f32 {
  const measures = block.measures;
  let from = block.label(block.count);
  let sum: f32 = 0;
  for (let index = first; index >= 0; index = block.addedNexts[target * ADDED_ARC_LIMIT + index]) {
    sum += measures.between(from, measures.addedLabel(index, BACKWARD));
    sum += measures.ofEdge(edgeOf(measures.metric.added.arc(index).directedEdge));
    from = measures.addedLabel(index, FORWARD);
  }
  return sum + measures.between(from, block.label(target));
}

/** Lowers the row by the paths that first take a step of some cost and measure, to the node `next`. */
export function relaxMeasuredRow(block: MeasuredBlock, stepCost: f32, stepMeasure: f32, next: i32): void {
  const measures = block.measures;
  const added = measures.metric.added;
  const source = block.label(block.count);
  measures.findLabel(next, FORWARD, source);
  fillInfinity(added.fromSource, added.count);
  for (let i = 0; i < added.count; i++) added.fromSource[i] = legFromSource(measures.metric, i);
  for (let target = 0; target < block.count; target++) {
    const label = block.label(target);
    const depth = cheapestMeeting(source.stored, label.stored);
    const direct = depth < 0 ? <f32>Infinity : source.stored.costAt(depth) + label.stored.costAt(depth);
    const rest = block.addedCosts.from(target * ADDED_ARC_LIMIT);
    const first = added.count > 0 ? firstAddedArc(added, rest, direct) : -1;
    const cost = stepCost + (first < 0 ? direct : added.fromSource[first] + rest[first]);
    if (cost >= block.rowCosts[target]) continue;
    block.rowCosts[target] = cost;
    block.rowMeasures[target] =
      stepMeasure + (first < 0 ? measures.via(source, label, depth) : measureViaAdded(block, first, target));
  }
}
