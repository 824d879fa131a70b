// Finds the base polygons that an obstacle lies on.
import type { PlanPoint } from "../axes.js";
import type { Locator } from "../locator.js";
import { areaOf, type Box, boxOf, clipped, cross, lengthOf, type Ring, widened } from "../plane.js";
import type { MeshStore } from "../store.js";

/** Whether some edge of a convex polygon has all of a ring beyond it. */
function isApart(polygon: Float64Array, ring: Ring, margin: number): boolean {
  for (let i = polygon.length - 2, j = 0; j < polygon.length; i = j, j += 2) {
    const [dx, dy] = [polygon[j] - polygon[i], polygon[j + 1] - polygon[i + 1]];
    const least = -margin * lengthOf(dx, dy);
    let at = 0;
    while (at < ring.length && cross(dx, dy, ring[at] - polygon[i], ring[at + 1] - polygon[i + 1]) < least) at += 2;
    if (at === ring.length) return true;
  }
  return false;
}

/** A floor has an obstacle if it is no more than this farther above or below it than the nearest floor is. */
const HEIGHT_BAND = 1;

/** Base polygons that join each other under an obstacle. */
interface Floor {
  bases: Set<number>;
  /** How far the obstacle's middle is above or below it. */
  gap: number;
}

/** `touches` says whether the obstacle may lie on a convex ring. */
function floorsOf(
  store: MeshStore,
  bases: readonly number[],
  touches: (ring: Float64Array) => boolean,
  gapOf: (base: number) => number,
): Floor[] {
  const { starts, points, twins } = store.blueprint.polygons;
  const left = new Set(bases);
  const floors: Floor[] = [];
  for (const first of left) {
    const floor = { bases: new Set([first]), gap: Infinity };
    for (const base of floor.bases) {
      left.delete(base);
      floor.gap = Math.min(floor.gap, gapOf(base));
      for (let slot = starts[base]; slot < starts[base + 1]; slot++) {
        const twin = twins[slot];
        if (twin < 0 || !left.has(store.baseOfSlot(twin))) continue;
        if (touches(Float64Array.of(points[2 * slot], points[2 * slot + 1], points[2 * twin], points[2 * twin + 1])))
          floor.bases.add(store.baseOfSlot(twin));
      }
    }
    floors.push(floor);
  }
  return floors;
}

const meet = (a: Box, b: Box): boolean => a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

/** It lies on the floor that is nearest to it, and on others at about its height that are not above or below a nearer one. */
export function footprintOf(
  store: MeshStore,
  locator: Locator,
  polygon: readonly PlanPoint[],
  rings: readonly Ring[],
  box: Box,
): number[] {
  const margin = 8 * store.tolerance;
  const reach = widened(box, margin);
  const touches = (convex: Float64Array): boolean =>
    meet(boxOf(convex), reach) && rings.some((ring) => !isApart(convex, ring, margin));
  const near = locator.basesIn(reach).filter((base) => touches(store.baseRingOf(base)));
  if (typeof store.blueprint.heights !== "object" || polygon.some(({ height }) => Number.isNaN(height))) return near;

  const meanOf = (name: keyof PlanPoint): number =>
    polygon.reduce((sum, point) => sum + point[name], 0) / polygon.length;
  const middle = { x: meanOf("x"), y: meanOf("y"), height: meanOf("height") };
  const floors = floorsOf(store, near, touches, (base) =>
    Math.abs(locator.siteIn(base, base, middle, store.base).height - middle.height),
  );
  if (floors.length < 2) return near;
  const spread = polygon.reduce((most, { height }) => Math.max(most, Math.abs(height - middle.height)), 0);
  const mostGap = floors.reduce((least, { gap }) => Math.min(least, gap), Infinity) + spread + HEIGHT_BAND;
  const gapOf = new Map(floors.flatMap(({ bases, gap }) => Array.from(bases, (base) => [base, gap] as const)));
  const isHidden = (base: number): boolean => {
    const ring = [...store.baseRingOf(base)];
    const hides = (other: number): boolean =>
      gapOf.get(other)! < gapOf.get(base)! - store.heightTolerance &&
      areaOf(clipped(ring, store.baseRingOf(other))) > 1e-6 * areaOf(ring);
    return locator.basesIn(boxOf(ring)).some(hides);
  };
  return floors.flatMap(({ bases, gap }) => (gap > mostGap || [...bases].some(isHidden) ? [] : [...bases]));
}
