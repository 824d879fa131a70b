// Landmarks (Goldberg and Harrelson, 2005): by the triangle inequality, the costs to and from a few nodes bound all
// others.
//
// The floods that find these costs round every sum down to float32. So no edge is cheaper than the difference across
// it, and a bound is as precise as the path that it is for, however far away the landmarks are.
import { greater, lesser, Values } from "../values";
import { Ends, Search } from "./search";

@shared export const LANDMARK_COUNT = 8;

@shared
@unmanaged
@final
export class Landmarks {
  /**
   * For each node its costs from the landmarks and, unless `symmetric`, to them. The greatest float32 stands for none.
   */
  table: Values<f32>;
  symmetric: bool;

  @inline costsOf(node: i32, toward: bool): usize {
    const shift = <i32>!this.symmetric;
    return this.table.addressOf(((node << shift) + (shift & (<i32>toward))) * LANDMARK_COUNT);
  }

  /** Writes the range of the costs of some ends into `limits`: first the greatest on the far side, then the least. */
  aim(ends: Ends, reversed: bool, limits: Values<f32>): void {
    for (let half: usize = 0; half < 32; half += 16) {
      let greatest = f32x4.splat(0);
      let least = f32x4.splat(f32.MAX_VALUE);
      for (let i = 0; i < ends.count; i++) {
        greatest = f32x4.pmax(greatest, v128.load(this.costsOf(ends.nodes[i], !reversed) + half));
        least = f32x4.pmin(least, v128.load(this.costsOf(ends.nodes[i], reversed) + half));
      }
      v128.store(limits.addressOf(0) + half, greatest);
      v128.store(limits.addressOf(0) + half, least, 32);
    }
  }

  /** A lower bound on the cost between a node and the ends that `limits` are for. */
  @inline bound(node: i32, reversed: bool, limits: Values<f32>): f32 {
    const beyond = this.costsOf(node, !reversed);
    const behind = this.costsOf(node, reversed);
    const ends = limits.addressOf(0);
    const a = f32x4.pmax(
      f32x4.sub(v128.load(beyond), v128.load(ends)),
      f32x4.sub(v128.load(beyond, 16), v128.load(ends, 16)),
    );
    const b = f32x4.pmax(
      f32x4.sub(v128.load(ends, 32), v128.load(behind)),
      f32x4.sub(v128.load(ends, 48), v128.load(behind, 16)),
    );
    // Non-negative floats order as their bits do, and negative ones come below them.
    let most = i32x4.max_s(f32x4.pmax(a, b), i32x4.splat(0));
    most = i32x4.max_s(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
    return f32x4.extract_lane(i32x4.max_s(most, i32x4.shuffle(most, most, 1, 0, 3, 2)), 0);
  }
}

/**
 * Copies a finished flood into the column of landmark `index`. Returns the reached node that is farthest from the
 * nearest of the landmarks up to that one, which makes a good next one.
 */
export function copyFlood(search: Search, landmarks: Landmarks, nodeCount: i32, index: i32): i32 {
  const side = search.main;
  let farthest = 0;
  let farthestCost: f32 = -1;
  for (let node = 0; node < nodeCount; node++) {
    const costs = changetype<Values<f32>>(landmarks.costsOf(node, side.reversed));
    let cost = side.state(node).gCost;
    costs[index] = lesser(cost, f32.MAX_VALUE);
    if (cost == Infinity || cost <= farthestCost) continue;
    for (let other = 0; other < index; other++) cost = lesser(cost, costs[other]);
    farthest = select(node, farthest, cost > farthestCost);
    farthestCost = greater(cost, farthestCost);
  }
  return farthest;
}
