// Keeps points on a mesh.
import { WayfareError } from "../base/errors.js";
import * as kernel from "../kernel/generated/bindings.js";
import { PolygonField } from "../kernel/generated/bindings.js";
import { Waypoint } from "../search/route.js";
import type { Point } from "../search/types.js";
import { checkPoint, fromPlan, type PlanPoint, toPlan } from "./axes.js";
import type { Site } from "./locator.js";
import type { MeshParts } from "./searcher.js";
import type { MeshStore } from "./store.js";
import type { RaycastResult } from "./types.js";

const planOf = ({ up }: MeshStore, point: Point, where: string): PlanPoint => toPlan(checkPoint(point, up, where), up);
const pointOf = ({ up }: MeshStore, { x, y, height }: Site): Point => fromPlan(x, y, height, up);

/** The place on the mesh that is nearest to a user's point. */
export function siteOf({ store, locator }: MeshParts, point: Point, where: string): Site {
  const site = locator.nearest(planOf(store, point, where));
  if (!site) throw new WayfareError("invalid-input", "Obstacles cover the whole mesh");
  return locator.unpinched(site);
}

function putWalker({ walker }: MeshStore, x: number, y: number, polygon: number): void {
  walker.x = x;
  walker.y = y;
  walker.polygon = polygon;
}

function pointOfWalker({ store, locator }: MeshParts): Point {
  const { x, y, polygon } = store.walker;
  return pointOf(
    store,
    locator.unpinched(locator.siteIn(polygon, store.fieldOf(polygon, PolygonField.Base), { x, y, height: NaN })),
  );
}

export const closestPoint = (parts: MeshParts, point: Point): Point =>
  pointOf(parts.store, siteOf(parts, point, "point"));

export function raycast(parts: MeshParts, from: Point, to: Point): RaycastResult {
  const { store } = parts;
  const [start, end] = [siteOf(parts, from, "from"), planOf(store, to, "to")];
  putWalker(store, start.x, start.y, start.polygon);
  if (kernel.walk(store.live, store.walker, end.x, end.y)) return { hit: false, point: pointOfWalker(parts) };
  const normal = fromPlan(store.walker.normalX + 0, store.walker.normalY + 0, 0, store.up);
  return { hit: true, point: pointOfWalker(parts), normal };
}

export function moveAlong(parts: MeshParts, from: Point, to: Point): Point {
  const { store } = parts;
  const [start, end] = [siteOf(parts, from, "from"), planOf(store, to, "to")];
  putWalker(store, start.x, start.y, start.polygon);
  kernel.slide(store.live, store.walker, end.x, end.y);
  return pointOfWalker(parts);
}

/** Whether the steps between some waypoints, from the step `first` on, can be taken now. */
export function isWalkable({ store, locator, links }: MeshParts, waypoints: Float64Array, first: number): boolean {
  const { live, walker } = store;
  /** The polygons that a waypoint may be in. Where walls touch, the next step decides. */
  const polygonsAt = (at: number): number[] => {
    const site = locator.nearest(
      { x: waypoints[at], y: waypoints[at + Waypoint.Y], height: waypoints[at + Waypoint.Height] },
      8 * store.tolerance,
    );
    return site ? [site.polygon, ...locator.rivalsOf(site)] : [];
  };
  let polygons = polygonsAt(Waypoint.Slots * first);
  for (
    let at = Waypoint.Slots * first, next = at + Waypoint.Slots;
    next < waypoints.length;
    at = next, next += Waypoint.Slots
  ) {
    const link = waypoints[next + Waypoint.Link];
    const getsThere = (polygon: number): boolean => {
      putWalker(store, waypoints[at], waypoints[at + Waypoint.Y], polygon);
      return kernel.walk(live, walker, waypoints[next], waypoints[next + Waypoint.Y]);
    };
    if (link < 0 ? !polygons.some(getsThere) : !links.isOpen(link)) return false;
    polygons = link < 0 ? [walker.polygon] : polygonsAt(next);
  }
  return polygons.length > 0;
}
