// Polyanya (Cui, Harabor and Grastien, 2017): A* over the intervals that roots see, which gives the true shortest path.
//
// A corner that is seen becomes a node of its own, and is expanded over its whole fan. So no interval is ever collinear
// with its root. Intervals must have some width, and only ever lead away from their root, so a search cannot loop.
// Points count as seen on the very bounds of a cone, so a path may still graze corners and run along walls.
import { greater, lesser } from "../search/values";
import { Cone, coneBetween, coneOf, holds, Turn } from "./cone";
import { cross, Mesh } from "./mesh";
import { openInterval, seeEdge, seeEnds, seeVertex } from "./open";
import { MeshSearch, MeshTask, Root } from "./search";

/** The tangent of the widest cone that can run along a dented row of edges. */
const NARROW: f64 = 1e-4;
/** An interval that has one successor is followed through so many polygons without a turn in the heap. */
export const MAX_CHAIN = 8;

/**
 * Whether, in the direction of x and y, an edge lies wholly before the portal that ends at the slot `first`. A cone that
 * runs along a row of edges would else go back and forth through it for good, where rounding has dented the row.
 */
function leadsBack(mesh: Mesh, root: Root, x: f64, y: f64, first: i32, edge: i32): bool {
  const farthest = greater(depthOf(mesh, root, x, y, edge), depthOf(mesh, root, x, y, mesh.after(edge)));
  return farthest <= lesser(depthOf(mesh, root, x, y, first), depthOf(mesh, root, x, y, mesh.before(first)));
}

@inline function depthOf(mesh: Mesh, root: Root, x: f64, y: f64, slot: i32): f64 {
  return (mesh.xOf(slot) - root.x) * x + (mesh.yOf(slot) - root.y) * y;
}

/**
 * Looks through an interval across the polygon beyond, and queues the intervals on its far side. It returns one that is
 * the only one instead; otherwise -1.
 */
@inline function lookThrough(search: MeshSearch, id: i32, floor: f64): i32 {
  const mesh = search.mesh;
  const interval = search.interval(id);
  const from = interval.root;
  const root = search.root(from);
  const rightX = interval.rightX;
  const rightY = interval.rightY;
  const leftX = interval.leftX;
  const leftY = interval.leftY;
  const entry = mesh.slot(interval.slot).twin;
  search.releaseInterval(id);
  const polygon = mesh.polygon(mesh.slot(entry).polygon);
  if (search.hasEndsIn(mesh.slot(entry).polygon))
    seeEnds(search, from, mesh.slot(entry).polygon, coneBetween(rightX, rightY, leftX, leftY));

  // The far edges run from right to left. Most lie outside the cone, and those before it are passed with one product.
  const margin = mesh.tolerance * (abs(rightX) + abs(rightY) + abs(leftX) + abs(leftY));
  const first = polygon.after(entry);
  let found = 0;
  let pending = -1;
  let slot = first;
  let x = mesh.xOf(slot) - root.x;
  let y = mesh.yOf(slot) - root.y;
  let pastRight = cross(rightX, rightY, x, y);
  while (slot != entry) {
    const edge = slot;
    const startX = x;
    const startY = y;
    const startsInside = pastRight >= 0;
    slot = polygon.after(slot);
    x = mesh.xOf(slot) - root.x;
    y = mesh.yOf(slot) - root.y;
    pastRight = cross(rightX, rightY, x, y);
    if (pastRight < -margin) continue;
    const pastLeft = cross(leftX, leftY, x, y);
    if (mesh.slot(edge).twin >= 0 || search.nearGoalCount > 0) {
      const fromX = startsInside ? startX : rightX;
      const fromY = startsInside ? startY : rightY;
      const toX = pastLeft > 0 ? leftX : x;
      const toY = pastLeft > 0 ? leftY : y;
      const width = cross(fromX, fromY, toX, toY);
      const isSeen =
        width > 0 &&
        (width >= NARROW * (fromX * toX + fromY * toY) ||
          (cross(startX, startY, x, y) > 0 && !leadsBack(mesh, root, fromX, fromY, first, edge)));
      const made = isSeen ? search.intervalAt(polygon, edge, from, fromX, fromY, toX, toY) : -1;
      if (isSeen && search.nearGoalCount > 0) seeEdge(search, from, edge, fromX, fromY, toX, toY);
      if (made >= 0) {
        if (found++ > 0) openInterval(search, pending, floor);
        pending = made;
      }
    }
    if (pastLeft > margin) break;
    const matters = slot != entry && (mesh.slot(slot).corner >= 0 || search.task != MeshTask.Path);
    if (matters && holds(coneBetween(rightX, rightY, leftX, leftY), x, y)) seeVertex(search, from, slot, x, y);
  }
  if (found < 2) return pending;
  openInterval(search, pending, floor);
  return -1;
}

export function expandInterval(search: MeshSearch, id: i32): void {
  const floor = search.interval(id).priority;
  for (let steps = 0; id >= 0 && steps < MAX_CHAIN; steps++) id = lookThrough(search, id, floor);
  if (id >= 0) openInterval(search, id, floor);
}

/** Looks from a root across a polygon that it lies on, at `count` edges from the slot `first` on, and at their ends. */
function lookAcross(search: MeshSearch, from: i32, first: i32, count: i32, cone: Cone | null): void {
  const mesh = search.mesh;
  const root = search.root(from);
  const id = mesh.slot(first).polygon;
  const polygon = mesh.polygon(id);
  if (search.hasEndsIn(id)) seeEnds(search, from, id, cone);
  const isOpen = !cone || cross(cone.rightX, cone.rightY, cone.leftX, cone.leftY) > 0;
  let slot = first;
  let x = mesh.xOf(slot) - root.x;
  let y = mesh.yOf(slot) - root.y;
  for (let i = 0; ; i++) {
    const matters = mesh.slot(slot).corner >= 0 || search.task != MeshTask.Path;
    if (matters && holds(cone, x, y)) seeVertex(search, from, slot, x, y);
    if (i == count) return;
    const edge = slot;
    let rightX = x;
    let rightY = y;
    slot = polygon.after(slot);
    let leftX = (x = mesh.xOf(slot) - root.x);
    let leftY = (y = mesh.yOf(slot) - root.y);
    if ((mesh.slot(edge).twin < 0 && search.nearGoalCount == 0) || !isOpen || cross(rightX, rightY, x, y) <= 0)
      continue;
    if (cone) {
      if (cross(cone.rightX, cone.rightY, rightX, rightY) < 0) {
        if (cross(cone.rightX, cone.rightY, x, y) <= 0) continue;
        rightX = cone.rightX;
        rightY = cone.rightY;
      } else if (cross(cone.leftX, cone.leftY, rightX, rightY) >= 0) continue;
      if (cross(cone.leftX, cone.leftY, x, y) > 0) {
        leftX = cone.leftX;
        leftY = cone.leftY;
      }
      if (cross(rightX, rightY, leftX, leftY) <= 0) continue;
    }
    if (search.nearGoalCount > 0) seeEdge(search, from, edge, rightX, rightY, leftX, leftY);
    const made = search.intervalAt(polygon, edge, from, rightX, rightY, leftX, leftY);
    if (made >= 0) openInterval(search, made, root.priority);
  }
}

/** For a source or the end of a link. The polygons that it lies on must have been visited. */
export function expandPoint(search: MeshSearch, id: i32): void {
  const mesh = search.mesh;
  for (let i = 0; i < mesh.visitedCount; i++) {
    const polygon = mesh.polygon(mesh.visited[i]);
    lookAcross(search, id, polygon.first, polygon.end - polygon.first, null);
  }
}

/** Goes round a corner's fan from the wall that it turns toward, until it is past straight on. */
export function expandCorner(search: MeshSearch, id: i32): void {
  const mesh = search.mesh;
  const root = search.root(id);
  const cone: Cone | null = root.turn == Turn.Any ? null : coneOf(search, root);
  const isLeft = root.turn == Turn.Left;
  let slot = isLeft ? mesh.after(~mesh.slot(root.state).twin) : root.state;
  for (;;) {
    const polygon = mesh.polygon(mesh.slot(slot).polygon);
    lookAcross(search, id, polygon.after(slot), polygon.end - polygon.first - 2, cone);
    const twin = mesh.slot(isLeft ? slot : polygon.before(slot)).twin;
    if (twin < 0) return;
    const rim = isLeft ? twin : polygon.before(slot);
    if (cone && !holds(cone, mesh.xOf(rim) - root.x, mesh.yOf(rim) - root.y)) return;
    slot = isLeft ? mesh.after(twin) : twin;
  }
}
