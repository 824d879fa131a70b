// The CH-potentials heuristic (Strasser and Zeitz, 2021): the least cost to the targets under a metric, worked out for
// a node when A* first asks. It is a lower bound under all weights that are no lower, whatever is avoided.
import { Endpoints } from "../search/query";
import { Values } from "../search/values";
import { Scratch } from "./hierarchy";
import { BACKWARD, findLabel, labelCosts, labelRanks, leastLane } from "./label";
import { Metric } from "./metric";

const UNTOUCHED: f32 = -Infinity;

@shared
@unmanaged
@final
export class Potentials {
  /** Each rank's potential. Until that is known, minus the cost straight down to a target. All -Infinity at first. */
  values: Values<f32>;
  touched: Values<i32>;
  touchedCount: i32;
  metric: Metric;
  /** The factor on the metric's costs. */
  scale: f64;

  @inline private isKnown(rank: i32): bool {
    return reinterpret<i32>(this.values[rank]) >= 0;
  }

  @inline private set(rank: i32, value: f32): void {
    if (this.values[rank] == UNTOUCHED) this.touched[this.touchedCount++] = rank;
    this.values[rank] = value;
  }

  setGoals(targets: Endpoints): void {
    const costs = labelCosts(this.metric.hierarchy, BACKWARD);
    const ranks = labelRanks(this.metric.hierarchy, BACKWARD);
    while (this.touchedCount > 0) this.values[this.touched[--this.touchedCount]] = UNTOUCHED;
    for (let i = 0; i < targets.count; i++) {
      const own = <f32>min(targets.costs[i] / this.scale, 1e30);
      for (let depth = findLabel(this.metric, targets.nodes[i], BACKWARD); depth >= 0; depth--) {
        if (costs[depth] + own < -this.values[ranks[depth]]) this.set(ranks[depth], -(costs[depth] + own));
      }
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

  @inline at(node: i32): f64 {
    const rank = this.metric.hierarchy.rankOfNode[node];
    if (!this.isKnown(rank)) this.descendTo(rank);
    return this.scale * <f64>this.values[rank];
  }

  /** Loads what `at` will read first, and returns a sum that keeps the compiler from dropping those loads. */
  @inline prefetch(node: i32): i32 {
    const hierarchy = this.metric.hierarchy;
    const rank = hierarchy.rankOfNode[node];
    const arcs = hierarchy.arcsOf(rank);
    const weight = this.metric.up.weights[arcs.firstArc];
    return reinterpret<i32>(this.values[rank]) + hierarchy.headsOf(arcs)[0] + reinterpret<i32>(weight);
  }
}
