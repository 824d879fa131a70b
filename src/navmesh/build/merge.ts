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

/** The portals, each by its lower slot, from the shortest to the longest. */
function portalsByLength({ points, twins }: PolygonList): number[] {
  const keys: number[] = [];
  const square = new Float32Array(1);
  const bits = new Uint32Array(square.buffer);
  for (let slot = 0; slot < twins.length; slot++) {
    const twin = twins[slot];
    if (twin < slot) continue;
    square[0] = (points[2 * slot] - points[2 * twin]) ** 2 + (points[2 * slot + 1] - points[2 * twin + 1]) ** 2;
    keys.push((bits[0] >>> 8) * 2 ** 28 + slot);
  }
  // A typed array sorts several times as fast as a comparison can.
  new Float64Array(keys).sort().forEach((key, i) => (keys[i] = key % 2 ** 28));
  return keys;
}

export function merged(list: PolygonList): Merged {
  const { starts, points, twins } = list;
  const count = starts.length - 1;
  const [next, previous, polygonOf] = [0, 1, 2].map(() => new Int32Array(twins.length));
  for (let polygon = 0; polygon < count; polygon++) {
    for (let slot = starts[polygon + 1] - 1, after = starts[polygon]; after < starts[polygon + 1]; slot = after++) {
      next[slot] = after;
      previous[after] = slot;
      polygonOf[slot] = polygon;
    }
  }
  // A disjoint-set forest, in which a root has its size, negated.
  const parents = new Int32Array(count).fill(-1);
  const rootOf = (polygon: number): number => (parents[polygon] < 0 ? polygon : rootOf(parents[polygon]));
  const isConvex = (before: number, at: number, after: number): boolean => {
    const inX = points[2 * at] - points[2 * before];
    const inY = points[2 * at + 1] - points[2 * before + 1];
    const outX = points[2 * after] - points[2 * at];
    const outY = points[2 * after + 1] - points[2 * at + 1];
    const turn = inX * outY - inY * outX;
    const onward = inX * outX + inY * outY;
    return onward > 0 ? turn >= -FLAT * onward : turn > -FLAT * onward;
  };

  let slotCount = twins.length;
  for (const slot of portalsByLength(list).reverse()) {
    const twin = twins[slot];
    const own = rootOf(polygonOf[slot]);
    const other = rootOf(polygonOf[twin]);
    if (own === other || -parents[own] - parents[other] > MAX_PARTS) continue;
    if (!isConvex(previous[slot], slot, next[next[twin]]) || !isConvex(previous[twin], twin, next[next[slot]]))
      continue;
    parents[Math.min(own, other)] = parents[own] + parents[other];
    parents[Math.max(own, other)] = Math.min(own, other);
    previous[(next[previous[slot]] = next[twin])] = previous[slot];
    previous[(next[previous[twin]] = next[slot])] = previous[twin];
    next[slot] = next[twin] = -1;
    slotCount -= 2;
  }

  const newStarts = [0];
  const whole = {
    points: new Float64Array(2 * slotCount),
    twins: new Int32Array(slotCount),
    wholeOf: new Int32Array(count),
  };
  const newSlots = new Int32Array(twins.length).fill(-1);
  for (let first = 0, end = 0; first < twins.length; first++) {
    if (next[first] < 0 || newSlots[first] >= 0) continue;
    whole.wholeOf[rootOf(polygonOf[first])] = newStarts.length - 1;
    for (let slot = first; newSlots[slot] < 0; slot = next[slot]) {
      whole.points[2 * end] = points[2 * slot];
      whole.points[2 * end + 1] = points[2 * slot + 1];
      newSlots[slot] = end++;
    }
    newStarts.push(end);
  }
  for (let slot = 0; slot < twins.length; slot++)
    if (newSlots[slot] >= 0) whole.twins[newSlots[slot]] = twins[slot] < 0 ? -1 : newSlots[twins[slot]];
  for (let polygon = 0; polygon < count; polygon++) whole.wholeOf[polygon] = whole.wholeOf[rootOf(polygon)];
  return { ...whole, starts: new Int32Array(newStarts) };
}
