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
function siteOf({ store, locator }: MeshParts, point: Point, where: string): Site {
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
  if (kernel.walk(store.live, store.walker, end.x, end.y, -1)) return { hit: false, point: pointOfWalker(parts) };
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

/** Whether the steps between some waypoints, from the step `first` on, can be taken now. `nodes` has their base polygons. */
export function isWalkable(
  { store, links }: MeshParts,
  waypoints: Float64Array,
  nodes: ArrayLike<number>,
  first: number,
): boolean {
  const { base, live, walker } = store;
  const [xOf, yOf] = [0, Waypoint.Y].map((field) => (i: number) => waypoints[Waypoint.Slots * i + field]);
  /** The live polygons that a waypoint lies on. Where obstacles touch, the steps decide between them. */
  const polygonsAt = (i: number): number[] => {
    if (nodes[i] >= store.baseCount) return [];
    // Where a line grazes a vertex, its point may lie a little way into the next polygon.
    kernel.visitAround(base, nodes[i], xOf(i), yOf(i), 4096 * store.tolerance);
    const pieces = [...base.visited.view.subarray(0, base.visitedCount)].flatMap((each) => store.piecesOf(each));
    return pieces.filter((polygon) => kernel.placeIn(live, walker, polygon, xOf(i), yOf(i)) <= 4 * store.tolerance);
  };
  let polygons = polygonsAt(first);
  for (let i = first + 1; Waypoint.Slots * i < waypoints.length && polygons.length > 0; i++) {
    const [link, targets] = [waypoints[Waypoint.Slots * i + Waypoint.Link], polygonsAt(i)];
    const getsThere = (polygon: number): boolean =>
      targets.some((target) => {
        putWalker(store, xOf(i - 1), yOf(i - 1), polygon);
        return kernel.walk(live, walker, xOf(i), yOf(i), target);
      });
    if (link < 0 ? !polygons.some(getsThere) : !links.isOpen(link)) return false;
    polygons = link < 0 ? [walker.polygon] : targets;
  }
  return polygons.length > 0;
}
