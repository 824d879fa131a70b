// Customization: works out the weights of all arcs, from the lowest rank up.
import { edgeOf } from "../search/edges";
import { Values } from "../search/values";
import { arcOf, Hierarchy, isDownward, Scratch, UpwardArcs } from "./hierarchy";
import { ArcWeights, fillInfinity, Metric, Unpacking } from "./metric";

/** Among more heads than this, it is too slow to look for each from the end. */
const FEW_HEADS = 64;

export function clearArcs(metric: Metric, first: i32, end: i32): void {
  fillInfinity(metric.up.weights.from(first), end - first);
  if (metric.hierarchy.topology.isDirected) fillInfinity(metric.down.weights.from(first), end - first);
}

/**
 * Lowers an arc's weight, and returns where to write what it now stands for. Whether a weight wins is hard to predict,
 * so this has no branch: one that loses gets `spare`.
 */
@inline function offer(into: ArcWeights, arc: i32, weight: f32, spare: Unpacking): Unpacking {
  // Weights are not negative, so they order as their bits do.
  const bits = changetype<Values<i32>>(into.weights);
  const wins = reinterpret<i32>(weight) < bits[arc];
  bits[arc] = select(reinterpret<i32>(weight), bits[arc], wins);
  return select(into.unpacking(arc), spare, wins);
}

@inline function spareOf(hierarchy: Hierarchy): Unpacking {
  return changetype<Unpacking>(hierarchy.scratchArray<i32>(Scratch.LabelPredecessors));
}

/** Gives arcs that have been cleared the weights of a range of the input edges. */
export function seedArcs(metric: Metric, first: i32, end: i32): void {
  const hierarchy = metric.hierarchy;
  const edgeWeights = metric.edgeWeights;
  const spare = spareOf(hierarchy);
  for (let i = first; i < end; i++) {
    const input = hierarchy.inputEdge(i);
    if (input.directedArc < 0) continue;
    const into = metric.arcs(isDownward(input.directedArc));
    offer(into, arcOf(input.directedArc), edgeWeights[edgeOf(input.directedEdge)], spare).setEdge(input);
  }
}

/** The last index below `end` that holds a depth, which must be there. It reads up to 15 slots before the first. */
@inline function findDepth(depths: Values<u16>, end: i32, depth: u16): i32 {
  const wanted = i16x8.splat(depth);
  let found = 0;
  do {
    end -= 16;
    const matches = i8x16.narrow_i16x8_s(
      i16x8.eq(depths.vector(end), wanted),
      i16x8.eq(depths.vector(end + 8), wanted),
    );
    found = i8x16.bitmask(matches);
  } while (!found);
  return end + 31 - clz(found);
}

/**
 * Relaxes the arcs of one rank u over the lower triangles that pass through the first `rankCount` ranks of a chain.
 * `chain` is the arcs of its lowest rank, and u is head number `index` of them. The higher heads are heads of u too.
 */
@inline function relaxOverChain(metric: Metric, chain: UpwardArcs, rankCount: i32, index: i32): void {
  const hierarchy = metric.hierarchy;
  const isDirected = hierarchy.topology.isDirected;
  const up = metric.up;
  const down = metric.down;
  const upWeights = up.weights;
  const downWeights = down.weights;
  const firstArc = chain.firstArc;
  const u = hierarchy.arcsOf(hierarchy.headsOf(chain)[index]);
  const firstArcOfU = u.firstArc;
  const countOfU = <i32>u.count;
  const depthsOfU = hierarchy.headDepths.from(u.firstHead);
  const depths = hierarchy.headDepths.from(chain.firstHead);
  const spare = spareOf(hierarchy);
  if (rankCount == 1 && countOfU <= FEW_HEADS) {
    const toU = firstArc + index;
    for (let i = 0, toHead = firstArc; i < index; i++, toHead++) {
      const arc = firstArcOfU + findDepth(depthsOfU, countOfU, depths[i]);
      offer(up, arc, downWeights[toU] + upWeights[toHead], spare).setShortcut(toU, toHead);
      if (isDirected) offer(down, arc, upWeights[toU] + downWeights[toHead], spare).setShortcut(toU, toHead);
    }
    return;
  }
  // For each higher head, the least sum over the ranks v, and the first arc of that v.
  const upSums = hierarchy.scratchArray<f32>(Scratch.Values);
  const upArcs = hierarchy.scratchArray<i32>(Scratch.Indexes);
  const downSums = hierarchy.scratchArray<f32>(Scratch.LabelCosts);
  const downArcs = hierarchy.scratchArray<i32>(Scratch.LabelRanks);
  for (let i = 0, count = <i32>chain.count; i < index; i += 4) {
    let upBest = i32x4.splat(firstArc);
    let downBest = upBest;
    let upLeast = f32x4.splat(Infinity);
    let downLeast = upLeast;
    for (let length = count, arc = firstArc; length > count - rankCount; arc += length--) {
      const arcs = i32x4.splat(arc);
      const upSum = f32x4.add(downWeights.splat(arc + index), upWeights.vector(arc + i));
      upBest = i32x4.max_s(upBest, v128.and(arcs, f32x4.lt(upSum, upLeast)));
      upLeast = f32x4.pmin(upLeast, upSum);
      if (!isDirected) continue;
      const downSum = f32x4.add(upWeights.splat(arc + index), downWeights.vector(arc + i));
      downBest = i32x4.max_s(downBest, v128.and(arcs, f32x4.lt(downSum, downLeast)));
      downLeast = f32x4.pmin(downLeast, downSum);
    }
    upSums.setVector(i, upLeast);
    upArcs.setVector(i, upBest);
    downSums.setVector(i, downLeast);
    downArcs.setVector(i, downBest);
  }
  for (let i = index - 1, k = countOfU; i >= 0; i--) {
    const arc = firstArcOfU + (k = findDepth(depthsOfU, k, depths[i]));
    offer(up, arc, upSums[i], spare).setShortcut(upArcs[i] + index, upArcs[i] + i);
    if (isDirected) offer(down, arc, downSums[i], spare).setShortcut(downArcs[i] + index, downArcs[i] + i);
  }
}

/**
 * Works about as long as so many `triangles` take, on the chains from the rank `first` on. Returns the chain to go on
 * with, of which `relaxedHeads` are done.
 */
export function relaxLowerTriangles(metric: Metric, first: i32, triangles: i32): i32 {
  const hierarchy = metric.hierarchy;
  let relaxedHeads = metric.relaxedHeads;
  metric.relaxedHeads = 0;
  while (first < hierarchy.nodeCount && triangles > 0) {
    const chain = hierarchy.arcsOf(first);
    const count = <i32>chain.count;
    let length = 1;
    while (hierarchy.chainContinues(first + length - 1)) length++;
    for (let index = count - 1 - relaxedHeads; index > 0; index--) {
      if (triangles <= 0) {
        metric.relaxedHeads = count - 1 - index;
        return first;
      }
      const rankCount = min(length, count - index);
      relaxOverChain(metric, chain, rankCount, index);
      triangles -= (rankCount + 8) * index + 64;
    }
    relaxedHeads = 0;
    triangles -= 32;
    first += length;
  }
  return first;
}
