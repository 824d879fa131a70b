// Customization: works out the weights of all arcs, from the lowest rank up.
import { edgeOf } from "../search/edges";
import { Values } from "../search/values";
import { arcOf, isDownward, Scratch, UpwardArcs } from "./hierarchy";
import { fillInfinity, Metric } from "./metric";

export function clearArcs(metric: Metric, first: i32, end: i32): void {
  fillInfinity(metric.up.weights.from(first), end - first);
  if (metric.hierarchy.topology.isDirected) fillInfinity(metric.down.weights.from(first), end - first);
}

/** Gives arcs that have been cleared the weights of a range of the input edges. */
export function seedArcs(metric: Metric, first: i32, end: i32): void {
  const hierarchy = metric.hierarchy;
  const edgeWeights = metric.edgeWeights;
  for (let i = first; i < end; i++) {
    const input = hierarchy.inputEdge(i);
    const into = metric.arcs(isDownward(input.directedArc));
    const arc = arcOf(input.directedArc);
    const weight = edgeWeights[edgeOf(input.directedEdge)];
    if (!(weight < into.weights[arc])) continue;
    into.weights[arc] = weight;
    into.unpacking(arc).setEdge(input);
  }
}

/**
 * Relaxes the arcs of one rank u over the lower triangles that pass through the first `rankCount` ranks of a chain.
 * `chain` is the arcs of its lowest rank, and u is head number `index` of them. For each higher head, `indexInU` says
 * which of u's arcs leads there.
 */
@inline function relaxOverChain(
  metric: Metric,
  downward: bool,
  chain: UpwardArcs,
  rankCount: i32,
  index: i32,
  u: UpwardArcs,
  indexInU: Values<i32>,
): void {
  const into = metric.arcs(downward);
  const weights = into.weights;
  const firstArc = chain.firstArc;
  const count = <i32>chain.count;
  // Both are indexed by the first arc of a rank v.
  const betweenUAndV = metric.arcs(!downward).weights.from(index);
  const sums = metric.hierarchy.scratchArray<f32>(Scratch.Values);
  const firstArcsOfV = metric.hierarchy.scratchArray<i32>(Scratch.OtherIndexes);
  for (let i = 0; i < index; i += 4) {
    let best = i32x4.splat(firstArc);
    let least = f32x4.add(betweenUAndV.splat(firstArc), weights.vector(firstArc + i));
    for (let length = count - 1, arc = firstArc + count; length > count - rankCount; arc += length--) {
      const sum = f32x4.add(betweenUAndV.splat(arc), weights.vector(arc + i));
      best = i32x4.max_s(best, v128.and(i32x4.splat(arc), f32x4.lt(sum, least)));
      least = f32x4.pmin(least, sum);
    }
    sums.setVector(i, least);
    firstArcsOfV.setVector(i, best);
  }
  for (let i = 0, firstArcOfU = u.firstArc; i < index; i++) {
    const arc = firstArcOfU + indexInU[i];
    if (!(sums[i] < weights[arc])) continue;
    weights[arc] = sums[i];
    into.unpacking(arc).setShortcut(firstArcsOfV[i] + index, firstArcsOfV[i] + i);
  }
}

/**
 * Works about as long as so many `triangles` take, on the chains from the rank `first` on. Returns the chain to go on
 * with, of which `relaxedHeads` are done.
 */
export function relaxLowerTriangles(metric: Metric, first: i32, triangles: i32): i32 {
  const hierarchy = metric.hierarchy;
  const indexInU = hierarchy.scratchArray<i32>(Scratch.Indexes);
  const isDirected = hierarchy.topology.isDirected;
  let relaxedHeads = metric.relaxedHeads;
  metric.relaxedHeads = 0;
  while (first < hierarchy.nodeCount && triangles > 0) {
    const chain = hierarchy.arcsOf(first);
    const count = <i32>chain.count;
    const heads = hierarchy.headsOf(chain);
    let length = 1;
    let matchedHeads = -1;
    while (hierarchy.chainContinues(first + length - 1)) length++;
    for (let index = count - 1 - relaxedHeads; index > 0; index--) {
      if (triangles <= 0) {
        metric.relaxedHeads = count - 1 - index;
        return first;
      }
      const u = hierarchy.arcsOf(heads[index]);
      if (u.firstHead != matchedHeads) {
        matchedHeads = u.firstHead;
        const headsOfU = hierarchy.headsOf(u);
        for (let i = 0, k = 0; i < index; k++) {
          indexInU[i] = k;
          i += <i32>(headsOfU[k] == heads[i]);
        }
      }
      const rankCount = min(length, count - index);
      relaxOverChain(metric, false, chain, rankCount, index, u, indexInU);
      if (isDirected) relaxOverChain(metric, true, chain, rankCount, index, u, indexInU);
      triangles -= (rankCount + 8) * index + 64;
    }
    relaxedHeads = 0;
    triangles -= 32;
    first += length;
  }
  return first;
}
