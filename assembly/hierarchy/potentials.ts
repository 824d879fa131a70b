// CH potentials (Strasser and Zeitz, 2021): the least cost to the targets under a prepared profile, worked out for a
// node when A* first asks. It bounds the cost under every profile that is no cheaper, whatever is avoided.
import { Graph } from "../graph/graph";
import { Profile } from "../graph/profile";
import { Ends } from "../search/search";
import { lesser, Values } from "../values";
import { Customization } from "./customize";
import { climb, DOWNWARD } from "./label";

const UNTOUCHED: f32 = -Infinity;

@shared
@unmanaged
@final
export class Potentials {
  /**
   * For each rank its potential; until that is known, minus the cost straight down to a target. All -Infinity at first.
   */
  values: Values<f32>;
  touched: Values<i32>;
  touchedCount: i32;

  @inline isKnown(rank: i32): bool {
    return reinterpret<i32>(this.values[rank]) >= 0;
  }

  @inline set(rank: i32, value: f32): void {
    if (this.values[rank] == UNTOUCHED) this.touched[this.touchedCount++] = rank;
    this.values[rank] = value;
  }

  /** Starts anew for some targets. Their own costs are divided by the `scale` that will be put on the potentials. */
  aim(custom: Customization, targets: Ends, scale: f64): void {
    const costs = custom.hierarchy.lane<f32>(DOWNWARD);
    const ranks = custom.hierarchy.lane<i32>(DOWNWARD + 1);
    while (this.touchedCount > 0) this.values[this.touched[--this.touchedCount]] = UNTOUCHED;
    for (let i = 0; i < targets.count; i++) {
      const own = <f32>min(targets.costs[i] / scale, 1e30);
      for (let depth = climb(custom, targets.nodes[i], DOWNWARD); depth >= 0; depth--) {
        if (costs[depth] + own < -this.values[ranks[depth]]) this.set(ranks[depth], -(costs[depth] + own));
      }
    }
  }

  /** Works out a rank and its ancestors, from the top down. Along a chain the heads' potentials stay side by side. */
  private descendTo(custom: Customization, rank: i32): void {
    const hierarchy = custom.hierarchy;
    const values = this.values;
    const stack = hierarchy.lane<i32>(0);
    const work = hierarchy.lane<f32>(1);
    let count = 0;
    for (; rank >= 0 && !this.isKnown(rank); rank = hierarchy.row(rank).parent) stack[count++] = rank;
    for (let list = -1, gathered = 0; count > 0;) {
      rank = stack[--count];
      const row = hierarchy.row(rank);
      const degree = <i32>row.degree;
      const arcs = custom.up.weights.from(row.firstArc);
      const heads = hierarchy.heads.from(row.list);
      if (row.list != list) gathered = 0;
      list = row.list;
      for (; gathered < degree; gathered++) work[gathered] = values[heads[gathered]];
      v128.store(work.addressOf(degree), f32x4.splat(Infinity));
      let least = f32x4.splat(-values[rank]);
      for (let i = 0; i < degree; i += 4)
        least = f32x4.pmin(least, f32x4.add(v128.load(arcs.addressOf(i)), v128.load(work.addressOf(i))));
      least = f32x4.pmin(least, f32x4.shuffle(least, least, 2, 3, 0, 1));
      this.set(rank, lesser(f32x4.extract_lane(least, 0), f32x4.extract_lane(least, 1)));
    }
  }

  @inline at(custom: Customization, node: i32): f32 {
    const rank = custom.hierarchy.rankOfNode[node];
    if (!this.isKnown(rank)) this.descendTo(custom, rank);
    return this.values[rank];
  }
}

/**
 * What a sample of the edges costs under one profile, as a share of what it costs under another; 1 if nothing tells.
 */
export function shareOfCost(graph: Graph, part: Profile, whole: Profile): f64 {
  let partSum: f64 = 0;
  let wholeSum: f64 = 0;
  for (let edge = 0, stride = (graph.edgeCount >> 5) | 1; edge < graph.edgeCount; edge += stride) {
    const cost = whole.costOf(graph, edge, graph.arcCostOf(edge));
    if (cost == Infinity) continue;
    wholeSum += cost;
    partSum += part.costOf(graph, edge, graph.arcCostOf(edge));
  }
  return wholeSum > 0 ? partSum / wholeSum : 1;
}
