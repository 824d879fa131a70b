// A weighted sum of several metrics of one hierarchy, which is worked out for an arc when it is read.
import { Metric } from "./metric";

/** One metric of a mix, in a linked list. */
@shared
@unmanaged
@final
export class Term {
  metric: Metric;
  /** The factor on the metric's weights, above 0 and at most 1. The first term's is 1. */
  share: f32;
  /** How many terms come after this one. */
  laterCount: i32;
  next: Term;

  /** Adds the later terms to this one's `weights` of the four arcs from `arc` on. */
  @inline addLater(weights: v128, arc: i32, downward: bool): v128 {
    for (let count = this.laterCount, term = this.next; count > 0; count--, term = term.next) {
      weights = f32x4.add(weights, f32x4.mul(f32x4.splat(term.share), term.metric.arcs(downward).weights.vector(arc)));
    }
    return weights;
  }
}
