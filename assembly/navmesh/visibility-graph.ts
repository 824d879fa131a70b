// The reduced visibility graph of a mesh (Lozano-Pérez and Wesley, 1979): for each corner, the corners that it sees along
// a line on which a taut path can turn at both ends. With it, a search makes intervals only for its sources and goals.
import { Values } from "../search/values";

@shared
@unmanaged
@final
export class VisibilityGraph {
  /** For each slot, where the list of the corner whose wall that is starts; then where all end. */
  starts: Values<i32>;
  /** Each is a corner, above two bits each for the `Turn` on the way back, and that on arrival. */
  entries: Values<i32>;
  count: i32;
  /** While it is built: for each corner, the last one from which it was listed. */
  listedFrom: Values<i32>;

  @inline degreeOf(corner: i32): i32 {
    return this.starts[corner + 1] - this.starts[corner];
  }

  @inline cornerAt(index: i32): i32 {
    return this.entries[index] >> 4;
  }

  @inline turnAt(index: i32): i32 {
    return this.entries[index] & 3;
  }

  /** The turn at the list's own corner, for a path that comes from this one. */
  @inline turnBackAt(index: i32): i32 {
    return (this.entries[index] >> 2) & 3;
  }

  @inline add(from: i32, corner: i32, back: i32, turn: i32): void {
    if (this.listedFrom[corner] != from) this.entries[this.count++] = (corner << 4) | (back << 2) | turn;
    this.listedFrom[corner] = from;
  }
}

/** The cheapest straight line from a corner to a goal. It holds only in the search that has its number. */
@unmanaged
@final
export class LastLeg {
  cost: f64;
  goal: i32;
  number: i32;
}

/** f64 slots in a `LastLeg`. */
@shared export const LAST_LEG_SLOTS = 2;
