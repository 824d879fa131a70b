// The ALT heuristic (Goldberg and Harrelson, 2005): by the triangle inequality, the costs to and from a few landmarks
// give a lower bound on all others.
//
// The searches that find these costs round every sum down to float32. So no edge is cheaper than the difference across
// it, and the heuristic is as precise as the path that it is for, however far away the landmarks are.
import { Frontier } from "./frontier";
import { Endpoints } from "./query";
import { greater, lesser, Values } from "./values";

/** Two SIMD vectors of float32. */
@shared export const LANDMARK_COUNT = 8;

@shared
@unmanaged
@final
export class Landmarks {
  /** Each node's costs from the landmarks and, unless `isSymmetric`, to them. The greatest float32 stands for none. */
  table: Values<f32>;
  isSymmetric: bool;

  @inline costsOf(node: i32, toLandmarks: bool): Values<f32> {
    const shift = <i32>!this.isSymmetric;
    return this.table.from(((node << shift) + (shift & (<i32>toLandmarks))) * LANDMARK_COUNT);
  }
}

/** For each of the four landmarks from `first` on, by how much `a` exceeds `b`. */
@inline function excess(a: Values<f32>, b: Values<f32>, first: i32): v128 {
  return f32x4.sub(a.vector(first), b.vector(first));
}

/** The heuristic for one side of one search. */
@shared
@unmanaged
@final
export class AltHeuristic {
  landmarks: Landmarks;
  /** The factor on the landmarks' costs. */
  scale: f64;
  /** For each landmark L, the greatest d(goal, L); then for each the least d(L, goal). Backward, d is reversed. */
  goalCosts: Values<f32>;
  leastEndCost: f64;
  /** d(node, L) and d(L, node) for node 0, and the slots from one node's to the next. */
  private toLandmarks: Values<f32>;
  private fromLandmarks: Values<f32>;
  private stride: i32;

  setGoals(ends: Endpoints, reversed: bool): void {
    const landmarks = this.landmarks;
    for (let first = 0; first < LANDMARK_COUNT; first += 4) {
      let greatest = f32x4.splat(0);
      let least = f32x4.splat(f32.MAX_VALUE);
      for (let i = 0; i < ends.count; i++) {
        greatest = f32x4.pmax(greatest, landmarks.costsOf(ends.nodes[i], !reversed).vector(first));
        least = f32x4.pmin(least, landmarks.costsOf(ends.nodes[i], reversed).vector(first));
      }
      this.goalCosts.setVector(first, greatest);
      this.goalCosts.setVector(LANDMARK_COUNT + first, least);
    }
    this.toLandmarks = landmarks.costsOf(0, !reversed);
    this.fromLandmarks = landmarks.costsOf(0, reversed);
    this.stride = landmarks.isSymmetric ? LANDMARK_COUNT : 2 * LANDMARK_COUNT;
    this.leastEndCost = Infinity;
    for (let i = 0; i < ends.count; i++) this.leastEndCost = min(this.leastEndCost, ends.costs[i]);
  }

  /** Loads what `at` will read, and returns a value that keeps the compiler from dropping that load. */
  @inline prefetch(node: i32): i32 {
    return reinterpret<i32>(this.fromLandmarks[node * this.stride]);
  }

  @inline at(node: i32): f64 {
    const toLandmarks = this.toLandmarks.from(node * this.stride);
    const fromLandmarks = this.fromLandmarks.from(node * this.stride);
    const greatest = this.goalCosts;
    const least = greatest.from(LANDMARK_COUNT);
    const a = f32x4.pmax(excess(toLandmarks, greatest, 0), excess(toLandmarks, greatest, 4));
    const b = f32x4.pmax(excess(least, fromLandmarks, 0), excess(least, fromLandmarks, 4));
    // Non-negative floats order as their bits do, and negative ones come below them.
    let most = i32x4.max_s(f32x4.pmax(a, b), i32x4.splat(0));
    most = i32x4.max_s(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
    most = i32x4.max_s(most, i32x4.shuffle(most, most, 1, 0, 3, 2));
    return this.scale * <f64>f32x4.extract_lane(most, 0) + this.leastEndCost;
  }
}

/** A node's least cost from the landmarks up to `index`; -1 if that one does not reach it. */
@inline function remotenessOf(side: Frontier, landmarks: Landmarks, node: i32, index: i32): f32 {
  const costs = landmarks.costsOf(node, side.reversed);
  let cost = side.state(node).gCost;
  if (cost == Infinity) return -1;
  for (let other = 0; other < index; other++) cost = lesser(cost, costs[other]);
  return cost;
}

/**
 * Copies a finished one-to-all search into the column of landmark `index`, for the nodes from `first` up to `end`.
 * Returns the reached node before `end` that is farthest from the landmarks up to that one, which makes a good next
 * one. `farthest` is that node before `first`, or 0.
 */
export function copyLandmarkCosts(
  side: Frontier,
  landmarks: Landmarks,
  index: i32,
  first: i32,
  end: i32,
  farthest: i32,
): i32 {
  let farthestCost = remotenessOf(side, landmarks, farthest, index);
  for (let node = first; node < end; node++) {
    const own = side.state(node).gCost;
    landmarks.costsOf(node, side.reversed)[index] = lesser(own, f32.MAX_VALUE);
    if (own <= farthestCost) continue;
    const cost = remotenessOf(side, landmarks, node, index);
    farthest = select(node, farthest, cost > farthestCost);
    farthestCost = greater(cost, farthestCost);
  }
  return farthest;
}
