// The CH-potentials heuristic (Strasser and Zeitz, 2021): the least cost to the targets under a metric, worked out for
// a node when A* first asks. It is a lower bound under all weights that are no lower, whatever is avoided.
//
// Weights that are a mix of several metrics are bounded by the same mix of their potentials.
import { Endpoints } from "../search/query";
import { Values } from "../search/values";
import { Scratch, UpwardArcs } from "./hierarchy";
import { BACKWARD, findLabel, labelCosts, labelRanks, leastLane } from "./label";
import { Metric } from "./metric";
import { addTarget, clearTargets, settleAdded } from "./via-added";

const UNTOUCHED: f32 = -Infinity;
/** From this many arcs on, a rank takes its arcs four at a time. With fewer it takes four terms at a time. */
const MANY_ARCS = 16;

/** The slots that each rank takes in `Potentials.values`. */
export function slotsForTerms(termCount: i32): i32 {
  return termCount == 1 ? 1 : (termCount + 3) & ~3;
}

/** One metric of a mix, in a linked list. */
@shared
@unmanaged
@final
export class Term {
  metric: Metric;
  /** The factor on the metric's costs. */
  scale: f64;
  /** Scratch, as long as the hierarchy's: the potentials of the heads of the chain at hand. */
  headValues: Values<f32>;
  next: Term;
  /** The metric's upward weights, which `setGoals` looks up. */
  weights: Values<f32>;
}

@shared
@unmanaged
@final
export class Potentials {
  /**
   * For each rank, a slot for each term with its potential. Until that is known, minus the cost straight down to a
   * target. All -Infinity at first. They are cleared four at a time, so they need padding.
   */
  values: Values<f32>;
  touched: Values<i32>;
  touchedCount: i32;
  firstTerm: Term;
  termCount: i32;
  private stride: i32;
  /** Those of the first term. */
  private metric: Metric;
  private scale: f64;

  @inline private isKnown(slot: i32): bool {
    return reinterpret<i32>(this.values[slot]) >= 0;
  }

  @inline private set(slot: i32, value: f32): void {
    if (this.values[slot] == UNTOUCHED) this.touched[this.touchedCount++] = slot;
    this.values[slot] = value;
  }

  @inline private offer(rank: i32, termIndex: i32, cost: f32): void {
    const slot = rank * this.stride + termIndex;
    if (cost < -this.values[slot]) this.set(slot, -cost);
  }

  /** The tail of each added arc is a target too, whose own cost is that of the rest of the way. */
  private setGoalsOfTerm(term: Term, termIndex: i32, targets: Endpoints): void {
    const metric = term.metric;
    const hierarchy = metric.hierarchy;
    const added = metric.added;
    const costs = labelCosts(hierarchy, BACKWARD);
    const ranks = labelRanks(hierarchy, BACKWARD);
    term.weights = metric.up.weights;
    clearTargets(added);
    for (let i = 0; i < targets.count; i++) {
      const own = <f32>min(targets.costs[i] / (term.scale * <f64>this.termCount), 1e30);
      for (let depth = findLabel(metric, targets.nodes[i], BACKWARD); depth >= 0; depth--) {
        this.offer(ranks[depth], termIndex, costs[depth] + own);
      }
      addTarget(metric, own);
    }
    settleAdded(metric, Infinity);
    for (let i = 0; i < added.count; i++) {
      const label = added.labelOf(hierarchy, i, BACKWARD);
      for (let depth = hierarchy.depthOf(added.arc(i).tail); depth >= 0; depth--) {
        this.offer(label.rankAt(depth), termIndex, label.costAt(depth) + added.toTargets[i]);
      }
    }
  }

  setGoals(targets: Endpoints): void {
    this.metric = this.firstTerm.metric;
    this.scale = this.firstTerm.scale;
    this.stride = slotsForTerms(this.termCount);
    while (this.touchedCount > 0) this.values.setVector(this.touched[--this.touchedCount] & ~3, f32x4.splat(UNTOUCHED));
    for (let i = 0, term = this.firstTerm; i < this.termCount; i++, term = term.next) {
      this.setGoalsOfTerm(term, i, targets);
    }
  }

  /** Works out a rank and its ancestors, from the top down. Along a chain the heads' potentials stay side by side. */
  private descendTo(rank: i32): void {
    const hierarchy = this.metric.hierarchy;
    const allWeights = this.metric.up.weights;
    const values = this.values;
    const stack = hierarchy.scratchArray<i32>(Scratch.Indexes);
    const headValues = hierarchy.scratchArray<f32>(Scratch.Values);
    let height = 0;
    for (; rank >= 0 && !this.isKnown(rank); rank = hierarchy.arcsOf(rank).parent) stack[height++] = rank;
    for (let firstHead = -1, gathered = 0; height > 0;) {
      rank = stack[--height];
      const arcs = hierarchy.arcsOf(rank);
      const count = <i32>arcs.count;
      const weights = allWeights.from(arcs.firstArc);
      const heads = hierarchy.headsOf(arcs);
      if (arcs.firstHead != firstHead) gathered = 0;
      firstHead = arcs.firstHead;
      for (; gathered < count; gathered++) headValues[gathered] = values[heads[gathered]];
      headValues.setVector(count, f32x4.splat(Infinity));
      let least = f32x4.splat(-values[rank]);
      for (let i = 0; i < count; i += 4) least = f32x4.pmin(least, f32x4.add(weights.vector(i), headValues.vector(i)));
      this.set(rank, leastLane(least));
    }
  }

  /** Works out a rank from the potentials of its heads, four terms at a time. */
  @inline private relaxFewArcs(rank: i32, arcs: UpwardArcs, heads: Values<i32>): void {
    const stride = this.stride;
    const termCount = this.termCount;
    for (let first = 0, a = this.firstTerm; first < termCount; first += 4) {
      const b = select(a.next, a, first + 1 < termCount);
      const c = select(b.next, b, first + 2 < termCount);
      const d = select(c.next, c, first + 3 < termCount);
      const values = this.values.from(first);
      let least = f32x4.neg(values.vector(rank * stride));
      for (let i = 0, arc = arcs.firstArc; i < <i32>arcs.count; i++, arc++) {
        const weights = f32x4(a.weights[arc], b.weights[arc], c.weights[arc], d.weights[arc]);
        least = f32x4.pmin(least, f32x4.add(weights, values.vector(heads[i] * stride)));
      }
      this.set(rank * stride + first, 0);
      values.setVector(rank * stride, least);
      a = d.next;
    }
  }

  /** The same, term by term. The `headValues` of so many heads have been `gathered`. */
  private relaxManyArcs(rank: i32, arcs: UpwardArcs, heads: Values<i32>, gathered: i32): void {
    const stride = this.stride;
    const count = <i32>arcs.count;
    for (let index = 0, term = this.firstTerm; index < this.termCount; index++, term = term.next) {
      const weights = term.weights.from(arcs.firstArc);
      const values = this.values.from(index);
      const headValues = term.headValues;
      for (let i = gathered; i < count; i++) headValues[i] = values[heads[i] * stride];
      headValues.setVector(count, f32x4.splat(Infinity));
      let least = f32x4.splat(-values[rank * stride]);
      for (let i = 0; i < count; i += 4) least = f32x4.pmin(least, f32x4.add(weights.vector(i), headValues.vector(i)));
      this.set(rank * stride + index, leastLane(least));
    }
  }

  /** `descendTo` for all terms, in one walk. */
  private descendInMix(rank: i32): void {
    const hierarchy = this.metric.hierarchy;
    const stack = hierarchy.scratchArray<i32>(Scratch.Indexes);
    let height = 0;
    for (; rank >= 0 && !this.isKnown(rank * this.stride); rank = hierarchy.arcsOf(rank).parent) stack[height++] = rank;
    for (let firstHead = -1, gathered = 0; height > 0;) {
      rank = stack[--height];
      const arcs = hierarchy.arcsOf(rank);
      if (<i32>arcs.count < MANY_ARCS) {
        this.relaxFewArcs(rank, arcs, hierarchy.headsOf(arcs));
        continue;
      }
      this.relaxManyArcs(rank, arcs, hierarchy.headsOf(arcs), arcs.firstHead == firstHead ? gathered : 0);
      firstHead = arcs.firstHead;
      gathered = <i32>arcs.count;
    }
  }

  private mixAt(rank: i32): f64 {
    const first = rank * this.stride;
    if (!this.isKnown(first)) this.descendInMix(rank);
    let sum: f64 = 0;
    for (let i = 0, term = this.firstTerm; i < this.termCount; i++, term = term.next) {
      sum += term.scale * <f64>this.values[first + i];
    }
    return sum;
  }

  @inline at(node: i32): f64 {
    const rank = this.metric.hierarchy.rankOfNode[node];
    if (this.termCount > 1) return this.mixAt(rank);
    if (!this.isKnown(rank)) this.descendTo(rank);
    return this.scale * <f64>this.values[rank];
  }

  /** Loads what `at` will read first, and returns a sum that keeps the compiler from dropping those loads. */
  @inline prefetch(node: i32): i32 {
    const hierarchy = this.metric.hierarchy;
    const rank = hierarchy.rankOfNode[node];
    const arcs = hierarchy.arcsOf(rank);
    let sum = reinterpret<i32>(this.values[rank * this.stride]) + hierarchy.headsOf(arcs)[0];
    for (let i = 0, term = this.firstTerm; i < this.termCount; i++, term = term.next) {
      sum += reinterpret<i32>(term.weights[arcs.firstArc]);
    }
    return sum;
  }
}
