// Merges polygons into larger convex ones, by taking out portals from the longest on (after Hertel and Mehlhorn, 1983).
import type { PolygonList } from "../../records/handover.js";

/** A search looks at every edge of a polygon that it enters, and heights are found by a look at all its triangles. */
const MAX_PARTS = 24;
/** The sine of a dent that may be rounding. */
const FLAT = 1e-14;

export interface Merged extends PolygonList {
  /** For each polygon that was given, the one that it has become a part of. */
  wholeOf: Int32Array;
}

/** The portals, each by its lower slot, from the longest to the shortest. They are sorted by counting, to within a few percent. */
function portalsByLength({ points, twins }: PolygonList): Int32Array {
  const squares = new Float32Array(twins.length);
  const bits = new Uint32Array(squares.buffer);
  let [least, most] = [2 ** 31, 0];
  for (let slot = 0; slot < twins.length; slot++) {
    const twin = twins[slot];
    if (twin < slot) continue;
    squares[slot] = (points[2 * slot] - points[2 * twin]) ** 2 + (points[2 * slot + 1] - points[2 * twin + 1]) ** 2;
    // The exponent and the next four bits.
    least = Math.min(least, (bits[slot] >>>= 19));
    most = Math.max(most, bits[slot]);
  }
  const starts = new Int32Array(Math.max(most - least, 0) + 2);
  for (let slot = 0; slot < twins.length; slot++) if (twins[slot] > slot) starts[most - bits[slot] + 1]++;
  for (let rank = 1; rank < starts.length; rank++) starts[rank] += starts[rank - 1];
  const portals = new Int32Array(starts[starts.length - 1]);
  for (let slot = 0; slot < twins.length; slot++) if (twins[slot] > slot) portals[starts[most - bits[slot]]++] = slot;
  return portals;
}

/** The polygons as rings of slots, while they are being merged. */
class Rings {
  readonly #points: Float64Array;
  readonly #twins: Int32Array;
  /** -1 for a slot that has been taken out. */
  readonly #next: Int32Array;
  readonly #previous: Int32Array;
  readonly #polygonOf: Int32Array;
  /** A disjoint-set forest, in which a root has its size, negated. */
  readonly #parents: Int32Array;
  #slotCount: number;

  constructor({ starts, points, twins }: PolygonList) {
    this.#points = points;
    this.#twins = twins;
    this.#slotCount = twins.length;
    this.#next = new Int32Array(twins.length);
    this.#previous = new Int32Array(twins.length);
    this.#polygonOf = new Int32Array(twins.length);
    this.#parents = new Int32Array(starts.length - 1).fill(-1);
    for (let polygon = 0; polygon < starts.length - 1; polygon++) {
      for (let slot = starts[polygon + 1] - 1, after = starts[polygon]; after < starts[polygon + 1]; slot = after++) {
        this.#link(slot, after);
        this.#polygonOf[slot] = polygon;
      }
    }
  }

  #link(slot: number, after: number): void {
    this.#next[slot] = after;
    this.#previous[after] = slot;
  }

  #rootOf(polygon: number): number {
    while (this.#parents[polygon] >= 0) polygon = this.#parents[polygon];
    return polygon;
  }

  /** Whether the vertex at the start of a portal stays convex without it. */
  #staysConvex(portal: number): boolean {
    const points = this.#points;
    const before = this.#previous[portal];
    const after = this.#next[this.#next[this.#twins[portal]]];
    const inX = points[2 * portal] - points[2 * before];
    const inY = points[2 * portal + 1] - points[2 * before + 1];
    const outX = points[2 * after] - points[2 * portal];
    const outY = points[2 * after + 1] - points[2 * portal + 1];
    const turn = inX * outY - inY * outX;
    const onward = inX * outX + inY * outY;
    return turn > -FLAT * onward;
  }

  /** Takes out a portal, if the polygon that results is convex and not too large. */
  tryWithout(slot: number): void {
    const twin = this.#twins[slot];
    if (!this.#staysConvex(slot) || !this.#staysConvex(twin)) return;
    const parents = this.#parents;
    const own = this.#rootOf(this.#polygonOf[slot]);
    const other = this.#rootOf(this.#polygonOf[twin]);
    if (own === other || -parents[own] - parents[other] > MAX_PARTS) return;
    parents[Math.min(own, other)] = parents[own] + parents[other];
    parents[Math.max(own, other)] = Math.min(own, other);
    this.#link(this.#previous[slot], this.#next[twin]);
    this.#link(this.#previous[twin], this.#next[slot]);
    this.#next[slot] = this.#next[twin] = -1;
    this.#slotCount -= 2;
  }

  /** Writes out the ring of a slot from the new slot `at` on, and returns where it ends. */
  #write(first: number, at: number, points: Float64Array, newSlots: Int32Array): number {
    for (let slot = first; newSlots[slot] < 0; slot = this.#next[slot]) {
      points[2 * at] = this.#points[2 * slot];
      points[2 * at + 1] = this.#points[2 * slot + 1];
      newSlots[slot] = at++;
    }
    return at;
  }

  list(): Merged {
    const old = this.#twins;
    const starts = new Int32Array(this.#parents.length + 1 - (old.length - this.#slotCount) / 2);
    const [points, twins] = [new Float64Array(2 * this.#slotCount), new Int32Array(this.#slotCount)];
    const [wholeOf, newSlots] = [new Int32Array(this.#parents.length), new Int32Array(old.length).fill(-1)];
    const whole = { starts, points, twins, wholeOf };
    for (let slot = 0, count = 0; slot < old.length; slot++) {
      if (this.#next[slot] < 0 || newSlots[slot] >= 0) continue;
      wholeOf[this.#rootOf(this.#polygonOf[slot])] = count++;
      starts[count] = this.#write(slot, starts[count - 1], points, newSlots);
    }
    for (let slot = 0; slot < old.length; slot++) {
      if (newSlots[slot] >= 0) twins[newSlots[slot]] = old[slot] < 0 ? -1 : newSlots[old[slot]];
      wholeOf[this.#polygonOf[slot]] = wholeOf[this.#rootOf(this.#polygonOf[slot])];
    }
    return whole;
  }
}

export function merged(list: PolygonList): Merged {
  const rings = new Rings(list);
  portalsByLength(list).forEach((slot) => rings.tryWithout(slot));
  return rings.list();
}
