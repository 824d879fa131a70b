// The CH-potentials heuristic (Strasser and Zeitz, 2021): the least cost to the targets under a metric, worked out for
// a node when A* first asks. It is a lower bound under all weights that are no lower, whatever is avoided.
//
// Weights that are a mix of several metrics are bounded by the same mix of each arc's weights. That is tighter than a
// mix of potentials, since all metrics must then take the same arcs.
import { Endpoints } from "../search/query";
import { Values } from "../search/values";
import { Hierarchy, Scratch } from "./hierarchy";
import { BACKWARD, findLabel, findMixedLabel, labelCosts, labelRanks, leastLane } from "./label";
import { Term } from "./mix";
import { addTarget, clearTargets, settleAdded } from "./via-added";

const UNTOUCHED: f32 = -Infinity;

@shared
@unmanaged
@final
export class Potentials {
  /** Each rank's potential. Until that is known, minus the cost straight down to a target. All -Infinity at first. */
  values: Values<f32>;
  touched: Values<i32>;
  touchedCount: i32;
  firstTerm: Term;
  /** The factor on the whole mix. */
  scale: f64;
  private hierarchy: Hierarchy;

  @inline private isKnown(rank: i32): bool {
    return reinterpret<i32>(this.values[rank]) >= 0;
  }

  @inline private set(rank: i32, value: f32): void {
    if (this.values[rank] == UNTOUCHED) this.touched[this.touchedCount++] = rank;
    this.values[rank] = value;
  }

  @inline private offer(rank: i32, cost: f32): void {
    if (cost < -this.values[rank]) this.set(rank, -cost);
  }

  private addTarget(node: i32, own: f32): void {
    const first = this.firstTerm;
    const costs = labelCosts(this.hierarchy, BACKWARD);
    const ranks = labelRanks(this.hierarchy, BACKWARD);
    for (let depth = findMixedLabel(first, node); depth >= 0; depth--) this.offer(ranks[depth], costs[depth] + own);
    for (let i = 0, term = first; i <= first.laterCount && first.metric.added.count > 0; i++, term = term.next) {
      if (first.laterCount > 0) findLabel(term.metric, node, BACKWARD);
      addTarget(term.metric, i == 0 ? own : 0);
    }
  }

  /** The tail of an added arc is a target too, whose own cost is that of the rest of the way. */
  private addTail(index: i32): void {
    const hierarchy = this.hierarchy;
    const added = this.firstTerm.metric.added;
    for (let depth = hierarchy.depthOf(added.arc(index).tail); depth >= 0; depth--) {
      let cost: f32 = 0;
      for (let i = 0, term = this.firstTerm; i <= this.firstTerm.laterCount; i++, term = term.next) {
        const ofTerm = term.metric.added;
        cost += term.share * (ofTerm.labelOf(hierarchy, index, BACKWARD).costAt(depth) + ofTerm.toTargets[index]);
      }
      this.offer(added.labelOf(hierarchy, index, BACKWARD).rankAt(depth), cost);
    }
  }

  setGoals(targets: Endpoints): void {
    const first = this.firstTerm;
    this.hierarchy = first.metric.hierarchy;
    while (this.touchedCount > 0) this.values[this.touched[--this.touchedCount]] = UNTOUCHED;
    for (let i = 0, term = first; i <= first.laterCount; i++, term = term.next) clearTargets(term.metric.added);
    for (let i = 0; i < targets.count; i++)
      this.addTarget(targets.nodes[i], <f32>min(targets.costs[i] / this.scale, 1e30));
    for (let i = 0, term = first; i <= first.laterCount; i++, term = term.next) settleAdded(term.metric, Infinity);
    for (let i = 0; i < first.metric.added.count; i++) this.addTail(i);
  }

  /** Works out a rank and its ancestors, from the top down. Along a chain the heads' potentials stay side by side. */
  private descendTo(rank: i32): void {
    const hierarchy = this.hierarchy;
    const terms = this.firstTerm;
    const weights = terms.metric.up.weights;
    const values = this.values;
    const stack = hierarchy.scratchArray<i32>(Scratch.Indexes);
    const headValues = hierarchy.scratchArray<f32>(Scratch.Values);
    let height = 0;
    for (; rank >= 0 && !this.isKnown(rank); rank = hierarchy.arcsOf(rank).parent) stack[height++] = rank;
    for (let firstHead = -1, gathered = 0; height > 0;) {
      rank = stack[--height];
      const arcs = hierarchy.arcsOf(rank);
      const count = <i32>arcs.count;
      const heads = hierarchy.headsOf(arcs);
      if (arcs.firstHead != firstHead) gathered = 0;
      firstHead = arcs.firstHead;
      for (; gathered < count; gathered++) headValues[gathered] = values[heads[gathered]];
      headValues.setVector(count, f32x4.splat(Infinity));
      let least = f32x4.splat(-values[rank]);
      for (let i = 0, arc = arcs.firstArc; i < count; i += 4, arc += 4) {
        least = f32x4.pmin(least, f32x4.add(terms.addLater(weights.vector(arc), arc, false), headValues.vector(i)));
      }
      this.set(rank, leastLane(least));
    }
  }

  @inline at(node: i32): f64 {
    const rank = this.hierarchy.rankOfNode[node];
    if (!this.isKnown(rank)) this.descendTo(rank);
    return this.scale * <f64>this.values[rank];
  }

  /** Loads what `at` will read first, and returns a sum that keeps the compiler from dropping those loads. */
  @inline prefetch(node: i32): i32 {
    const hierarchy = this.hierarchy;
    const rank = hierarchy.rankOfNode[node];
    const arcs = hierarchy.arcsOf(rank);
    let sum = reinterpret<i32>(this.values[rank]) + hierarchy.headsOf(arcs)[0];
    for (let i = 0, term = this.firstTerm; i <= this.firstTerm.laterCount; i++, term = term.next) {
      sum += reinterpret<i32>(term.metric.up.weights[arcs.firstArc]);
    }
    return sum;
  }
}
