// Polyanya (Cui, Harabor and Grastien, 2017): A* over the intervals that roots see, which gives the true shortest path.
//
// A corner that is seen becomes a node of its own, and is expanded over its whole fan. So no interval is ever collinear
// with its root. Intervals must have some width, and only ever lead away from their root, so a search cannot loop.
// Points count as seen on the very bounds of a cone, so a path may still graze corners and run along walls.
import { greater, lesser } from "../search/values";
import { offerSeen } from "./closest";
import { MESH_LANDMARKS } from "./heuristic";
import { cross, GENEROUS, lengthOf, Mesh, sideOf } from "./mesh";
import { MeshSearch, MeshTask, Root } from "./search";
import { shareNearest } from "./walk";

/** How a taut path can go on round a corner. */
enum Turn {
  None,
  Right,
  Left,
  Any,
}

/** The share of a cross product that rounding cannot exceed. */
const ROUNDING: f64 = 1e-14;
/** A root must be cheaper than the known one by more than rounding. */
const CLEARLY_LESS: f64 = 1 - 1e-13;
/** The tangent of the widest cone that can run along a dented row of edges. */
const NARROW: f64 = 1e-4;
/** An interval that has one successor is followed through so many polygons without a turn in the heap. */
export const MAX_CHAIN = 8;

/** The directions from a root that are in play, anticlockwise from right to left. It spans less than half a turn. */
@unmanaged
@final
class Cone {
  rightX: f64;
  rightY: f64;
  leftX: f64;
  leftY: f64;
}

/** `null` stands for all directions. */
@inline function holds(cone: Cone | null, x: f64, y: f64): bool {
  if (!cone) return true;
  return (
    sideOf(cone.rightX, cone.rightY, x, y, ROUNDING) >= 0 &&
    sideOf(cone.leftX, cone.leftY, x, y, ROUNDING) <= 0 &&
    (cone.rightX * x + cone.rightY * y >= 0 || cone.leftX * x + cone.leftY * y >= 0)
  );
}

/** As `holds`, for a point that a user has given. It may lie outside its polygon by the mesh's tolerance. */
function holdsGiven(mesh: Mesh, cone: Cone | null, x: f64, y: f64): bool {
  if (!cone) return true;
  const rightMargin = -2 * mesh.tolerance * lengthOf(cone.rightX, cone.rightY);
  const leftMargin = -2 * mesh.tolerance * lengthOf(cone.leftX, cone.leftY);
  return (
    cross(cone.rightX, cone.rightY, x, y) >= rightMargin &&
    cross(x, y, cone.leftX, cone.leftY) >= leftMargin &&
    (cone.rightX * x + cone.rightY * y >= rightMargin || cone.leftX * x + cone.leftY * y >= leftMargin)
  );
}

/** For a path that comes to a corner in some direction. */
function turnAt(search: MeshSearch, wall: i32, dx: f64, dy: f64): Turn {
  const mesh = search.mesh;
  const aheadX = mesh.xOf(mesh.after(wall)) - mesh.xOf(wall);
  const aheadY = mesh.yOf(mesh.after(wall)) - mesh.yOf(wall);
  const behindX = mesh.xOf(~mesh.slot(wall).twin) - mesh.xOf(wall);
  const behindY = mesh.yOf(~mesh.slot(wall).twin) - mesh.yOf(wall);
  const isThin = aheadX * behindX + aheadY * behindY > 0 && sideOf(aheadX, aheadY, behindX, behindY, 4 * GENEROUS) == 0;
  if (isThin || abs(dx) + abs(dy) <= mesh.tolerance) return Turn.Any;
  const ahead = sideOf(dx, dy, aheadX, aheadY, GENEROUS);
  const behind = sideOf(dx, dy, behindX, behindY, GENEROUS);
  if (ahead <= 0 && behind <= 0 && (ahead < 0 || dx * aheadX + dy * aheadY > 0)) return Turn.Right;
  return ahead >= 0 && behind >= 0 ? Turn.Left : Turn.None;
}

/** Whether something that costs at least `reach` to get to, and `priority` in all, is worth a place in the heap. */
@inline function admits(search: MeshSearch, reach: f64, priority: f64): bool {
  if ((search.wishCount > 0 ? reach : priority) <= search.maxCost) return priority < search.bestCost;
  search.hitMaxCost = true;
  return false;
}

/** Queues the root that was added last. */
export function openRoot(search: MeshSearch, root: Root, vertex: i32): void {
  const heuristic = search.heuristic;
  let rest: f64 = 0;
  if (search.task == MeshTask.Path) {
    rest = greater(heuristic.fromPoint(root.x, root.y, heuristic.aimCount), 0.0);
    if (heuristic.usesLandmarks) rest = greater(rest, heuristic.fromVertex(vertex));
  }
  root.priority = root.cost + rest;
  if (admits(search, root.cost, root.priority)) search.push((search.rootCount - 1) << 1, root.priority);
}

/** For the tasks that are about the landmarks' table. */
function noteDistance(search: MeshSearch, row: i32, distance: f64): void {
  const heuristic = search.heuristic;
  if (search.task == MeshTask.Sight) return heuristic.noteSeen(row, distance);
  const at = row * MESH_LANDMARKS + search.index;
  heuristic.table.rows[at] = lesser(heuristic.table.rows[at], <f32>distance);
}

/** A corner that a path cannot turn at still becomes a root, since it outdoes those that come later. */
function seeVertex(search: MeshSearch, from: i32, id: i32, dx: f64, dy: f64): void {
  const slot = search.mesh.slot(id);
  const cost = search.root(from).cost + lengthOf(dx, dy);
  if (search.task != MeshTask.Path) noteDistance(search, slot.vertex, cost);
  if (slot.corner < 0 || search.task == MeshTask.Sight) return;
  const known = search.bestRootOf(slot.corner);
  if (known >= 0 && cost >= search.root(known).cost * CLEARLY_LESS) return;
  const root = search.addRoot(search.mesh.xOf(id), search.mesh.yOf(id), cost, from, slot.corner, slot.polygon);
  root.turn = turnAt(search, slot.corner, dx, dy);
  if (root.turn != Turn.None) openRoot(search, root, slot.vertex);
}

function seeGoals(search: MeshSearch, from: i32, first: i32, cone: Cone | null): void {
  const root = search.root(from);
  for (let index = first; index >= 0; index = <i32>search.end(index).next) {
    const goal = search.end(index);
    const cost = root.cost + lengthOf(goal.x - root.x, goal.y - root.y) + goal.cost;
    if (cost >= search.bestCost || !holdsGiven(search.mesh, cone, goal.x - root.x, goal.y - root.y) || !admits(search, cost, cost))
      continue;
    search.bestCost = cost;
    search.bestRoot = from;
    search.bestGoal = index;
  }
}

function seeLinks(search: MeshSearch, from: i32, first: i32, cone: Cone | null): void {
  const mesh = search.mesh;
  const root = search.root(from);
  for (let index = first; index >= 0; index = <i32>mesh.link(index).next) {
    const link = mesh.link(index);
    if (!holdsGiven(mesh, cone, link.x - root.x, link.y - root.y)) continue;
    const arrival = root.cost + lengthOf(link.x - root.x, link.y - root.y);
    if (search.task != MeshTask.Path) noteDistance(search, mesh.vertexCount + index, arrival);
    const state = mesh.slotCount + index;
    const known = search.bestRootOf(state);
    const cost = arrival + link.cost;
    if (search.task == MeshTask.Sight || (known >= 0 && cost >= search.root(known).cost * CLEARLY_LESS)) continue;
    openRoot(search, search.addRoot(link.exitX, link.exitY, cost, from, state, <i32>link.exitPolygon), -1);
  }
}

/** The share of an edge at which a ray crosses it. The ends are relative to the ray's start. */
@inline function shareOfRay(rayX: f64, rayY: f64, x: f64, y: f64, nextX: f64, nextY: f64): f64 {
  const before = cross(x, y, rayX, rayY);
  const share = before / (before - cross(nextX, nextY, rayX, rayY));
  return share > 0 ? lesser(share, 1.0) : 0;
}

/** Queues an interval. `floor` is the priority of what it comes from. */
function openInterval(search: MeshSearch, id: i32, floor: f64): void {
  const mesh = search.mesh;
  const heuristic = search.heuristic;
  const interval = search.interval(id);
  const root = search.root(interval.root);
  let reach: f64 = 0;
  let rest: f64 = 0;
  if (search.task == MeshTask.Path) {
    const next = mesh.after(interval.slot);
    const x = mesh.xOf(interval.slot) - root.x;
    const y = mesh.yOf(interval.slot) - root.y;
    const nextX = mesh.xOf(next) - root.x;
    const nextY = mesh.yOf(next) - root.y;
    const right = shareOfRay(interval.rightX, interval.rightY, x, y, nextX, nextY);
    const left = shareOfRay(interval.leftX, interval.leftY, x, y, nextX, nextY);
    const edgeX = nextX - x;
    const edgeY = nextY - y;
    const rightX = x + right * edgeX;
    const rightY = y + right * edgeY;
    const leftX = x + left * edgeX;
    const leftY = y + left * edgeY;
    rest = heuristic.throughInterval(root.x, root.y, rightX, rightY, leftX, leftY, edgeX, edgeY);
    if (heuristic.usesLandmarks) {
      // No point of the edge is nearer to a goal than one of its ends is, less the way there.
      const length = lengthOf(edgeX, edgeY);
      const byStart = heuristic.fromVertex(mesh.slot(interval.slot).vertex) + lengthOf(leftX, leftY) - left * length;
      const byEnd = heuristic.fromVertex(mesh.slot(next).vertex) + lengthOf(rightX, rightY) - (1 - right) * length;
      rest = greater(rest, greater(byStart, byEnd));
    }
    if (search.wishCount > 0) {
      const share = shareNearest(leftX - rightX, leftY - rightY, -rightX, -rightY);
      reach = lengthOf(rightX + share * (leftX - rightX), rightY + share * (leftY - rightY));
    }
  }
  interval.priority = greater(root.cost + rest, floor);
  if (admits(search, root.cost + reach, interval.priority)) search.push((id << 1) | 1, interval.priority);
  else search.releaseInterval(id);
}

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

/** A search for a path has no reason to enter a dead end that holds nothing. */
@inline function isWorthEntering(search: MeshSearch, id: i32): bool {
  const polygon = search.mesh.polygon(id);
  if (polygon.portalCount > 1 || polygon.firstLink >= 0) return true;
  return search.task != MeshTask.Path || search.wishCount > 0 || search.firstGoalIn(id) >= 0;
}

/**
 * Looks from a root across a polygon, at `count` edges from the slot `first` on, and at the vertices between them. It
 * queues the intervals beyond, but returns one that is the only one; otherwise -1.
 */
function scan(
  search: MeshSearch,
  from: i32,
  first: i32,
  count: i32,
  cone: Cone | null,
  floor: f64,
  seesEnds: bool,
): i32 {
  const mesh = search.mesh;
  const root = search.root(from);
  const id = mesh.slot(first).polygon;
  const polygon = mesh.polygon(id);
  const firstGoal = search.firstGoalIn(id);
  if (firstGoal >= 0) seeGoals(search, from, firstGoal, cone);
  if (polygon.firstLink >= 0) seeLinks(search, from, polygon.firstLink, cone);
  const seesAll = search.task != MeshTask.Path;
  const isOpen = !cone || cross(cone.rightX, cone.rightY, cone.leftX, cone.leftY) > 0;
  let found = 0;
  let pending = -1;
  let slot = first;
  let x = mesh.xOf(slot) - root.x;
  let y = mesh.yOf(slot) - root.y;
  for (let i = 0; ; i++) {
    const isNew = seesEnds || (i > 0 && i < count);
    if (isNew && (seesAll || mesh.slot(slot).corner >= 0) && holds(cone, x, y)) seeVertex(search, from, slot, x, y);
    if (i == count) return found == 1 ? pending : -1;
    const edge = slot;
    const startX = x;
    const startY = y;
    slot = select(polygon.first, slot + 1, slot + 1 == polygon.end);
    x = mesh.xOf(slot) - root.x;
    y = mesh.yOf(slot) - root.y;
    const twin = mesh.slot(edge).twin;
    if ((twin < 0 && search.wishCount == 0) || !isOpen || cross(startX, startY, x, y) <= 0) continue;

    let rightX = startX;
    let rightY = startY;
    let leftX = x;
    let leftY = y;
    if (cone) {
      if (cross(cone.rightX, cone.rightY, startX, startY) < 0) {
        if (cross(cone.rightX, cone.rightY, x, y) <= 0) continue;
        rightX = cone.rightX;
        rightY = cone.rightY;
      } else if (cross(cone.leftX, cone.leftY, startX, startY) >= 0) continue;
      if (cross(cone.leftX, cone.leftY, x, y) > 0) {
        leftX = cone.leftX;
        leftY = cone.leftY;
      }
      const width = cross(rightX, rightY, leftX, leftY);
      if (width <= 0) continue;
      if (width < NARROW * (rightX * leftX + rightY * leftY) && !seesEnds && leadsBack(mesh, root, rightX, rightY, first, edge))
        continue;
    }
    if (search.wishCount > 0 && !seesAll) {
      const right = shareOfRay(rightX, rightY, startX, startY, x, y);
      const left = shareOfRay(leftX, leftY, startX, startY, x, y);
      const edgeX = x - startX;
      const edgeY = y - startY;
      offerSeen(
        search,
        from,
        startX + right * edgeX,
        startY + right * edgeY,
        startX + left * edgeX,
        startY + left * edgeY,
      );
    }
    if (twin < 0 || !isWorthEntering(search, mesh.slot(twin).polygon)) continue;
    const made = search.takeInterval();
    const interval = search.interval(made);
    interval.rightX = rightX;
    interval.rightY = rightY;
    interval.leftX = leftX;
    interval.leftY = leftY;
    interval.root = from;
    interval.slot = edge;
    if (++found == 2) openInterval(search, pending, floor);
    if (found == 1) pending = made;
    else openInterval(search, made, floor);
  }
  return -1;
}

export function expandInterval(search: MeshSearch, id: i32): void {
  const mesh = search.mesh;
  const floor = search.interval(id).priority;
  for (let steps = 0; id >= 0 && steps < MAX_CHAIN; steps++) {
    const interval = search.interval(id);
    const entry = mesh.slot(interval.slot).twin;
    const polygon = mesh.polygon(mesh.slot(entry).polygon);
    // An interval starts with the fields of a cone.
    const only = scan(
      search,
      interval.root,
      mesh.after(entry),
      polygon.end - polygon.first - 1,
      changetype<Cone>(interval),
      floor,
      false,
    );
    search.releaseInterval(id);
    id = only;
  }
  if (id >= 0) openInterval(search, id, floor);
}

/** For a source or the end of a link. The polygons that it lies on must have been visited. */
export function expandPoint(search: MeshSearch, id: i32): void {
  const mesh = search.mesh;
  const floor = search.root(id).priority;
  for (let i = 0; i < mesh.visitedCount; i++) {
    const polygon = mesh.polygon(mesh.visited[i]);
    const only = scan(search, id, polygon.first, polygon.end - polygon.first, null, floor, true);
    if (only >= 0) openInterval(search, only, floor);
  }
}

/** The directions between going straight on, and along the wall on the side of the turn. */
function coneOf(search: MeshSearch, root: Root): Cone {
  const mesh = search.mesh;
  const cone = changetype<Cone>(memory.data(offsetof<Cone>(), 8));
  const isRight = root.turn == Turn.Right;
  const along = isRight ? mesh.after(root.state) : ~mesh.slot(root.state).twin;
  const wallX = mesh.xOf(along) - root.x;
  const wallY = mesh.yOf(along) - root.y;
  const onX = root.x - search.root(root.parent).x;
  const onY = root.y - search.root(root.parent).y;
  // Rounding may put straight on just behind the wall.
  const isOpen = (isRight ? cross(wallX, wallY, onX, onY) : cross(onX, onY, wallX, wallY)) > 0;
  cone.rightX = isOpen && !isRight ? onX : wallX;
  cone.rightY = isOpen && !isRight ? onY : wallY;
  cone.leftX = isOpen && isRight ? onX : wallX;
  cone.leftY = isOpen && isRight ? onY : wallY;
  return cone;
}

export function expandCorner(search: MeshSearch, id: i32): void {
  const mesh = search.mesh;
  const root = search.root(id);
  const cone: Cone | null = root.turn == Turn.Any ? null : coneOf(search, root);
  for (let slot = root.state; slot >= 0; slot = mesh.around(slot)) {
    const polygon = mesh.polygon(mesh.slot(slot).polygon);
    const only = scan(search, id, mesh.after(slot), polygon.end - polygon.first - 2, cone, root.priority, true);
    if (only >= 0) openInterval(search, only, root.priority);
  }
}
