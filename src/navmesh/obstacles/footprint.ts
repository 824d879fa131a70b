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

/** Base polygons under an obstacle that join each other there. */
interface Floor {
  bases: Set<number>;
  /** How far the obstacle is above or below it. */
  gap: number;
}

function floorsOf(
  store: MeshStore,
  locator: Locator,
  bases: readonly number[],
  polygon: readonly PlanPoint[],
): Floor[] {
  const left = new Set(bases);
  const meanOf = (name: keyof PlanPoint): number =>
    polygon.reduce((sum, point) => sum + point[name], 0) / polygon.length;
  const middle = { x: meanOf("x"), y: meanOf("y"), height: meanOf("height") };
  const floors: Floor[] = [];
  for (const first of left) {
    const floor = { bases: new Set([first]), gap: Infinity };
    for (const base of floor.bases) {
      left.delete(base);
      floor.gap = Math.min(floor.gap, Math.abs(locator.siteIn(base, base, middle, store.base).height - middle.height));
      for (const next of store.neighborsOf(base)) if (left.has(next)) floor.bases.add(next);
    }
    floors.push(floor);
  }
  return floors;
}

/** Of floors that lie above each other there, only the one that is nearest to the obstacle's mean height has it. */
export function footprintOf(
  store: MeshStore,
  locator: Locator,
  polygon: readonly PlanPoint[],
  rings: readonly Ring[],
  box: Box,
): number[] {
  const margin = 8 * store.tolerance;
  const near = locator
    .basesIn(widened(box, margin))
    .filter((base) => rings.some((ring) => !isApart(store.baseRingOf(base), ring, margin)));
  if (typeof store.blueprint.heights !== "object" || polygon.some(({ height }) => Number.isNaN(height))) return near;
  const floors = floorsOf(store, locator, near, polygon);
  const gapOf = new Map(floors.flatMap(({ bases, gap }) => Array.from(bases, (base) => [base, gap] as const)));
  const isHidden = (base: number): boolean => {
    const ring = [...store.baseRingOf(base)];
    const hides = (other: number): boolean =>
      gapOf.get(other)! < gapOf.get(base)! - store.heightTolerance &&
      areaOf(clipped(ring, store.baseRingOf(other))) > 1e-6 * areaOf(ring);
    return locator.basesIn(boxOf(ring)).some(hides);
  };
  return floors.flatMap(({ bases }) => (floors.length > 1 && [...bases].some(isHidden) ? [] : [...bases]));
}
