// Merges polygons into larger convex ones, by taking out portals from the longest on (after Hertel and Mehlhorn, 1983).
import { Values } from "../../search/values";
import { cross } from "../mesh";

/** A search looks at every edge of a polygon that it enters, and heights are found by a look at all its triangles. */
const MAX_PARTS = 24;
/** The sine of a dent that may be rounding. */
const FLAT: f64 = 1e-14;

/** As the facade's `PolygonList`. */
@shared
@unmanaged
@final
export class Polygons {
  count: i32;
  starts: Values<i32>;
  points: Values<f64>;
  twins: Values<i32>;
}

@unmanaged
@final
class RingSlot {
  /** -1 once it has been taken out. */
  next: i32;
  previous: i32;
  polygon: i32;
  /** Its number in the result; -1 until it has one. */
  merged: i32;
}

/** i32 fields in a `RingSlot`. */
@shared export const RING_SLOT_FIELDS = 4;

@shared
@unmanaged
@final
export class Merger {
  given: Polygons;
  /** It needs as much room as `given`. */
  merged: Polygons;
  /** For each given polygon, the one that it has become a part of. */
  wholeOf: Values<i32>;
  /** For each given polygon: a disjoint-set forest, in which a root has its size, negated. */
  parents: Values<i32>;
  /** For each given slot. */
  ring: Values<i32>;
  /** Each is the square of its length as a float32, above its lower slot. The facade sorts them. */
  portals: Values<u64>;
  portalCount: i32;

  @inline slot(id: i32): RingSlot {
    return this.ring.record<RingSlot>(id);
  }

  @inline link(slot: i32, next: i32): void {
    this.slot(slot).next = next;
    this.slot(next).previous = slot;
  }

  rootOf(polygon: i32): i32 {
    while (this.parents[polygon] >= 0) polygon = this.parents[polygon];
    return polygon;
  }
}

export function listPortals(merger: Merger): void {
  const starts = merger.given.starts;
  const points = merger.given.points;
  merger.portalCount = 0;
  for (let polygon = 0; polygon < merger.given.count; polygon++) {
    merger.parents[polygon] = -1;
    for (let slot = starts[polygon + 1] - 1, next = starts[polygon]; next < starts[polygon + 1]; slot = next++) {
      merger.link(slot, next);
      merger.slot(slot).polygon = polygon;
      merger.slot(slot).merged = -1;
      if (merger.given.twins[slot] < slot) continue;
      const dx = points[2 * next] - points[2 * slot];
      const dy = points[2 * next + 1] - points[2 * slot + 1];
      merger.portals[merger.portalCount++] = ((<u64>reinterpret<u32>(<f32>(dx * dx + dy * dy))) << 32) | (<u64>slot);
    }
  }
}

/** Whether the vertex at the start of a portal stays convex without it. */
function staysConvex(merger: Merger, portal: i32): bool {
  const at = merger.given.points.from(2 * portal);
  const before = merger.given.points.from(2 * merger.slot(portal).previous);
  const after = merger.given.points.from(2 * merger.slot(merger.slot(merger.given.twins[portal]).next).next);
  const inX = at[0] - before[0];
  const inY = at[1] - before[1];
  const outX = after[0] - at[0];
  const outY = after[1] - at[1];
  return cross(inX, inY, outX, outY) > -FLAT * (inX * outX + inY * outY);
}

/** Takes out a portal, if the polygon that results is convex and not too large. */
function tryWithout(merger: Merger, portal: i32): void {
  const twin = merger.given.twins[portal];
  if (!staysConvex(merger, portal) || !staysConvex(merger, twin)) return;
  const parents = merger.parents;
  const own = merger.rootOf(merger.slot(portal).polygon);
  const other = merger.rootOf(merger.slot(twin).polygon);
  if (own == other || -parents[own] - parents[other] > MAX_PARTS) return;
  parents[min(own, other)] = parents[own] + parents[other];
  parents[max(own, other)] = min(own, other);
  merger.link(merger.slot(portal).previous, merger.slot(twin).next);
  merger.link(merger.slot(twin).previous, merger.slot(portal).next);
  merger.slot(portal).next = merger.slot(twin).next = -1;
}

export function mergePolygons(merger: Merger): void {
  const given = merger.given;
  const merged = merger.merged;
  const slotCount = given.starts[given.count];
  for (let i = merger.portalCount - 1; i >= 0; i--) tryWithout(merger, <i32>merger.portals[i]);
  merged.count = merged.starts[0] = 0;
  for (let first = 0, end = 0; first < slotCount; first++) {
    if (merger.slot(first).next < 0 || merger.slot(first).merged >= 0) continue;
    for (let slot = first; merger.slot(slot).merged < 0; slot = merger.slot(slot).next) {
      merged.points.setVector(2 * end, given.points.vector(2 * slot));
      merger.slot(slot).merged = end++;
    }
    merger.wholeOf[merger.rootOf(merger.slot(first).polygon)] = merged.count++;
    merged.starts[merged.count] = end;
  }
  for (let slot = 0; slot < slotCount; slot++) {
    const twin = given.twins[slot];
    if (merger.slot(slot).merged >= 0)
      merged.twins[merger.slot(slot).merged] = twin < 0 ? -1 : merger.slot(twin).merged;
  }
  for (let polygon = 0; polygon < given.count; polygon++)
    merger.wholeOf[polygon] = merger.wholeOf[merger.rootOf(polygon)];
}
