// What a hierarchy's arcs cost under one profile, worked out for all of them.
//
// An arc between u and a higher w is the cheapest of its edges and of the ways through a lower v. Among equals the edge
// with the lowest id wins, then the lowest v. Updates keep to that rule, so a path never depends on earlier edits.
import { Graph } from "../graph/graph";
import { Profile } from "../graph/profile";
import { greater, Values } from "../values";
import { Hierarchy } from "./hierarchy";

/** The arcs in one direction. */
@shared
@unmanaged
@final
export class Lanes {
  /** With four more at the end, for SIMD to read. */
  weights: Values<f32>;
  /**
   * Two words for each arc that is open: the arcs from v to u and to w; or its edge's way, inverted, and its ends' XOR.
   */
  parts: Values<i32>;
}

@shared
@unmanaged
@final
export class Customization {
  hierarchy: Hierarchy;
  graph: Graph;
  profile: Profile;
  hasProfile: bool;
  up: Lanes;
  /** The same as `up` if the graph is undirected. */
  down: Lanes;
  edgeCosts: Values<f32>;
  /** At least the greatest cost of an open edge. */
  greatestCost: f64;
  /** The arcs that an update has yet to look at. */
  heap: Values<u64>;
  heapSize: i32;
  heapRoom: i32;

  @inline lanes(downward: i32): Lanes {
    return select(this.down, this.up, downward);
  }

  @inline readCost(edge: i32): void {
    const arcCost = this.graph.arcCostOf(edge);
    const cost = this.hasProfile ? this.profile.costOf(this.graph, edge, arcCost) : <f64>arcCost;
    if (cost > this.greatestCost && cost < Infinity) this.greatestCost = cost;
    this.edgeCosts[edge] = <f32>cost;
  }
}

export function fillInfinity(values: Values<f32>, count: i32): void {
  for (let i = 0; i < count; i += 4) v128.store(values.addressOf(i), f32x4.splat(Infinity));
}

/** Starts with the edges alone. */
export function seedArcs(custom: Customization): void {
  const hierarchy = custom.hierarchy;
  const edgeCosts = custom.edgeCosts;
  custom.greatestCost = 0;
  for (let edge = 0, count = custom.graph.edgeCount; edge < count; edge++) custom.readCost(edge);
  fillInfinity(custom.up.weights, hierarchy.arcCount);
  if (custom.graph.directed) fillInfinity(custom.down.weights, hierarchy.arcCount);
  for (let i = 0, inputs = hierarchy.inputs, end = 3 * hierarchy.inputCount; i < end; i += 3) {
    const lanes = custom.lanes(inputs[i] & 1);
    const arc = inputs[i] >> 1;
    const cost = edgeCosts[inputs[i + 1] >> 1];
    if (!(cost < lanes.weights[arc])) continue;
    lanes.weights[arc] = cost;
    lanes.parts[arc << 1] = ~inputs[i + 1];
    lanes.parts[(arc << 1) + 1] = inputs[i + 2];
  }
}

/**
 * Offers row u the ways through `rowCount` rows of a chain, the first of which starts at `firstArc` and has `degree`
 * arcs. In those rows u stands at `position`, and `targets` says where the heads before it stand in row u.
 */
@inline function offerWays(
  hierarchy: Hierarchy,
  into: Lanes,
  against: Lanes,
  firstArc: i32,
  degree: i32,
  rowCount: i32,
  position: i32,
  targets: Values<i32>,
  targetArc: i32,
): void {
  const weights = into.weights;
  const parts = into.parts;
  const legs = against.weights.from(position);
  const sums = hierarchy.lane<f32>(1);
  const vias = hierarchy.lane<i32>(2);
  for (let i = 0; i < position; i += 4) {
    let via = i32x4.splat(firstArc);
    let least = f32x4.add(v128.load32_splat(legs.addressOf(firstArc)), v128.load(weights.addressOf(firstArc + i)));
    for (let length = degree - 1, arc = firstArc + degree; length > degree - rowCount; arc += length--) {
      const sum = f32x4.add(v128.load32_splat(legs.addressOf(arc)), v128.load(weights.addressOf(arc + i)));
      via = i32x4.max_s(via, v128.and(i32x4.splat(arc), f32x4.lt(sum, least)));
      least = f32x4.pmin(least, sum);
    }
    v128.store(sums.addressOf(i), least);
    v128.store(vias.addressOf(i), via);
  }
  for (let i = 0; i < position; i++) {
    const arc = targetArc + targets[i];
    if (!(sums[i] < weights[arc])) continue;
    weights[arc] = sums[i];
    parts[arc << 1] = vias[i] + position;
    parts[(arc << 1) + 1] = vias[i] + i;
  }
}

/** Offers the ways through the ranks from `first` on, whole chains at a time, and returns where to go on. */
export function customizeRows(custom: Customization, first: i32, triangles: i32): i32 {
  const hierarchy = custom.hierarchy;
  const targets = hierarchy.lane<i32>(0);
  const directed = custom.graph.directed;
  while (first < hierarchy.nodeCount && triangles > 0) {
    const row = hierarchy.row(first);
    const degree = <i32>row.degree;
    const heads = hierarchy.heads.from(row.list);
    let length = 1;
    let targetList = -1;
    while (hierarchy.continues(first + length - 1)) length++;
    for (let position = degree - 1; position > 0; position--) {
      const target = hierarchy.row(heads[position]);
      if (target.list != targetList) {
        targetList = target.list;
        const theirs = hierarchy.heads.from(targetList);
        for (let i = 0, k = 0; i < position; k++) {
          targets[i] = k;
          i += <i32>(theirs[k] == heads[i]);
        }
      }
      const rowCount = min(length, degree - position);
      offerWays(hierarchy, custom.up, custom.down, row.firstArc, degree, rowCount, position, targets, target.firstArc);
      if (directed)
        offerWays(
          hierarchy,
          custom.down,
          custom.up,
          row.firstArc,
          degree,
          rowCount,
          position,
          targets,
          target.firstArc,
        );
      triangles = greater(triangles - rowCount * position, 0);
    }
    triangles -= 16;
    first += length;
  }
  return first;
}
