// A second figure of a hierarchy's paths, such as their length. An arc's measure follows from what it unpacks to, and
// is worked out when a path first takes it.
import { edgeOf } from "../search/edges";
import { Values } from "../search/values";
import { directedArc, Hierarchy, StoredLabel } from "./hierarchy";
import { findLabelWithPredecessors, labelPredecessors, leastLane, storeLabel } from "./label";
import { Metric } from "./metric";

/** Stands for a measure that is not yet worked out. */
@shared export const UNMEASURED = -1;
/** A `MeasuredLabel` takes so many times `scratchLength` slots. */
@shared export const MEASURED_LABEL_ARRAYS = 4;

/** A stored label, then for each depth its predecessor, then the measure of the path to it. */
@unmanaged
@final
export class MeasuredLabel {
  @inline get stored(): StoredLabel {
    return changetype<StoredLabel>(this);
  }

  @inline predecessors(hierarchy: Hierarchy): Values<i32> {
    return changetype<Values<i32>>(this).from(2 * hierarchy.scratchLength);
  }

  @inline measures(hierarchy: Hierarchy): Values<f32> {
    return changetype<Values<f32>>(this).from(3 * hierarchy.scratchLength);
  }
}

@shared
@unmanaged
@final
export class Measures {
  metric: Metric;
  /** For each edge, and for each directed arc. */
  ofEdges: Values<f32>;
  ofArcs: Values<f32>;
  /** For each added arc, the forward label of its head and the backward label of its tail. */
  addedLabels: Values<i32>;

  @inline labelIn(labels: Values<i32>, index: i32): MeasuredLabel {
    return changetype<MeasuredLabel>(labels.from(index * MEASURED_LABEL_ARRAYS * this.metric.hierarchy.scratchLength));
  }

  @inline addedLabel(index: i32, backward: bool): MeasuredLabel {
    return this.labelIn(this.addedLabels, 2 * index + <i32>backward);
  }

  /**
   * A hierarchy's path may go round a cycle that costs nothing, which only unpacking it all would show. So an edge that
   * is free but has a measure gives NaN, and so does every sum that holds it.
   */
  ofEdge(edge: i32): f32 {
    const measure = this.ofEdges[edge];
    return this.metric.edgeWeights[edge] == 0 && measure > 0 ? NaN : measure;
  }

  /** The arc's weight must be finite. The recursion goes no deeper than the elimination tree. */
  ofArc(arc: i32, downward: bool): f32 {
    const slot = directedArc(arc, downward && this.metric.hierarchy.topology.isDirected);
    if (this.ofArcs[slot] != <f32>UNMEASURED) return this.ofArcs[slot];
    const parts = this.metric.arcs(downward).unpacking(arc);
    const measure = parts.isShortcut
      ? this.ofArc(parts.arcToTail, !downward) + this.ofArc(parts.arcToHead, downward)
      : this.ofEdge(edgeOf(parts.directedEdge));
    this.ofArcs[slot] = measure;
    return measure;
  }

  /** The measure between a label's node and its ancestor at some depth, whose cost must be finite. */
  @inline toAncestor(label: MeasuredLabel, backward: bool, depth: i32): f32 {
    const known = label.measures(this.metric.hierarchy)[depth];
    return known != <f32>UNMEASURED ? known : this.measureAncestor(label, backward, depth);
  }

  private measureAncestor(label: MeasuredLabel, backward: bool, depth: i32): f32 {
    const hierarchy = this.metric.hierarchy;
    const before = label.predecessors(hierarchy)[depth];
    const arc = hierarchy.arcBetween(label.stored.rankAt(before), label.stored.rankAt(depth));
    const known = label.measures(hierarchy)[before];
    const toBefore = known != <f32>UNMEASURED ? known : this.measureAncestor(label, backward, before);
    const measure = toBefore + this.ofArc(arc, backward);
    label.measures(hierarchy)[depth] = measure;
    return measure;
  }

  /** The measure of the path that meets at some depth. */
  @inline via(forward: MeasuredLabel, backward: MeasuredLabel, depth: i32): f32 {
    return this.toAncestor(forward, false, depth) + this.toAncestor(backward, true, depth);
  }

  /** The measure of the cheapest path between the nodes of two labels, which must have one. */
  between(forward: MeasuredLabel, backward: MeasuredLabel): f32 {
    return this.via(forward, backward, cheapestMeeting(forward.stored, backward.stored));
  }

  /** Writes a node's label, and also leaves it in the scratch. */
  findLabel(node: i32, backward: bool, into: MeasuredLabel): void {
    const hierarchy = this.metric.hierarchy;
    const start = findLabelWithPredecessors(this.metric, node, backward);
    storeLabel(hierarchy, backward, start, into.stored);
    for (let depth = 0; depth < start; depth += 4) {
      into.predecessors(hierarchy).setVector(depth, labelPredecessors(hierarchy, backward).vector(depth));
      into.measures(hierarchy).setVector(depth, f32x4.splat(<f32>UNMEASURED));
    }
    into.measures(hierarchy)[start] = 0;
  }
}

/** The depth at which two labels meet most cheaply, the deepest of equals; -1 if they do not. */
@inline export function cheapestMeeting(forward: StoredLabel, backward: StoredLabel): i32 {
  let least = f32x4.splat(f32.MAX_VALUE);
  // Both hold 1 more than a depth, so that 0 stands for none.
  let best = i32x4.splat(0);
  let depths = i32x4(1, 2, 3, 4);
  for (let depth = 0; ; depth += 4) {
    const shared = i32x4.eq(forward.ranksFrom(depth).vector(0), backward.ranksFrom(depth).vector(0));
    let sum = f32x4.add(forward.costsFrom(depth).vector(0), backward.costsFrom(depth).vector(0));
    if (!i32x4.all_true(shared)) {
      sum = v128.bitselect(sum, f32x4.splat(Infinity), shared);
      best = i32x4.max_s(best, v128.and(depths, f32x4.le(sum, least)));
      least = f32x4.pmin(least, sum);
      break;
    }
    best = i32x4.max_s(best, v128.and(depths, f32x4.le(sum, least)));
    least = f32x4.pmin(least, sum);
    depths = i32x4.add(depths, i32x4.splat(4));
  }
  best = v128.and(best, f32x4.eq(least, f32x4.splat(leastLane(least))));
  best = i32x4.max_s(best, i32x4.shuffle(best, best, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.max_s(best, i32x4.shuffle(best, best, 1, 0, 3, 2)), 0) - 1;
}

/** Must follow every change to the metric, and the clearing of `ofArcs`. */
export function labelAddedArcs(measures: Measures): void {
  const added = measures.metric.added;
  for (let i = 0; i < added.count; i++) {
    measures.findLabel(added.arc(i).head, false, measures.addedLabel(i, false));
    measures.findLabel(added.arc(i).tail, true, measures.addedLabel(i, true));
  }
}

/** Forgets every arc whose path may change with an edge of this node: the upward arcs of it and of its ancestors. */
export function forgetArcsAbove(measures: Measures, node: i32): void {
  const hierarchy = measures.metric.hierarchy;
  for (let rank = hierarchy.rankOfNode[node]; rank >= 0; rank = hierarchy.arcsOf(rank).parent) {
    const arcs = hierarchy.arcsOf(rank);
    const slots = measures.ofArcs.from(directedArc(arcs.firstArc, false));
    for (let i = 0, count = 2 * <i32>arcs.count; i < count; i++) slots[i] = <f32>UNMEASURED;
  }
}
