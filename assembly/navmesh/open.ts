// What a search does with all that a root sees: corners, goals, links and intervals.
import { greater, lesser } from "../search/values";
import { offerSeen } from "./closest";
import { Cone, holdsGiven, Turn, turnAt } from "./cone";
import { MESH_LANDMARKS } from "./heuristic";
import { cross, lengthOf } from "./mesh";
import { Interval, MeshSearch, MeshTask, Root } from "./search";
import { distanceToEdge } from "./walk";

/** A root must be cheaper than the known one by more than rounding. */
const CLEARLY_LESS: f64 = 1 - 1e-13;

/** Whether something that costs at least `reach` to get to, and `priority` in all, is worth a place in the heap. */
@inline export function admits(search: MeshSearch, reach: f64, priority: f64): bool {
  if ((search.nearGoalCount > 0 ? reach : priority) <= search.maxCost) return priority < search.bestCost;
  search.hitMaxCost = true;
  return false;
}

/** Queues the root that was added last. */
export function openRoot(search: MeshSearch, root: Root, vertex: i32): void {
  const heuristic = search.heuristic;
  let rest: f64 = 0;
  if (search.task == MeshTask.Path) {
    rest = greater(heuristic.fromPoint(root.x, root.y, heuristic.targetCount), 0.0);
    if (heuristic.usesLandmarks) rest = greater(rest, heuristic.fromVertex(vertex));
  }
  root.priority = root.cost + rest;
  if (admits(search, root.cost, root.priority)) search.push((search.rootCount - 1) << 1, root.priority);
}

/** For the tasks that are about the landmarks' table. */
function noteDistance(search: MeshSearch, row: i32, distance: f64): void {
  const heuristic = search.heuristic;
  if (search.task == MeshTask.Visibility) return heuristic.noteSeen(row, distance);
  const at = row * MESH_LANDMARKS + search.index;
  heuristic.table.rows[at] = lesser(heuristic.table.rows[at], <f32>distance);
}

function noteTangent(search: MeshSearch, corner: i32, dx: f64, dy: f64): void {
  const turn = turnAt(search, corner, dx, dy);
  const back = turnAt(search, search.index, -dx, -dy);
  if (corner != search.index && turn != Turn.None && back != Turn.None)
    search.graph.add(search.index, corner, back, turn);
}

function noteLastLeg(search: MeshSearch, corner: i32, distance: f64): void {
  const leg = search.lastLegOf(corner);
  const goal = search.sourceCount + search.index;
  const cost = distance + search.end(goal).cost;
  if (leg.number == search.number && leg.cost <= cost) return;
  leg.cost = cost;
  leg.goal = goal;
  leg.number = search.number;
}

/** Makes a root at the corner of a slot, unless that has one that is as cheap. */
@inline export function reachCorner(search: MeshSearch, from: i32, id: i32, cost: f64): Root | null {
  const slot = search.mesh.slot(id);
  const known = search.bestRootOf(slot.corner);
  if (known >= 0 && cost >= search.root(known).cost * CLEARLY_LESS) return null;
  return search.addRoot(search.mesh.xOf(id), search.mesh.yOf(id), cost, from, slot.corner, slot.polygon);
}

/** A corner that a path cannot turn at still becomes a root, since it outdoes those that come later. */
export function seeVertex(search: MeshSearch, from: i32, id: i32, dx: f64, dy: f64): void {
  const slot = search.mesh.slot(id);
  const cost = search.root(from).cost + lengthOf(dx, dy);
  if (search.task != MeshTask.Path && search.task != MeshTask.Tangents) noteDistance(search, slot.vertex, cost);
  if (slot.corner < 0) return;
  if (search.task == MeshTask.Tangents) return noteTangent(search, slot.corner, dx, dy);
  if (search.task == MeshTask.Visibility) {
    if (search.hasGraph) noteLastLeg(search, slot.corner, cost);
    return;
  }
  const root = reachCorner(search, from, id, cost);
  if (!root) return;
  root.turn = turnAt(search, slot.corner, dx, dy);
  if (root.turn != Turn.None) openRoot(search, root, slot.vertex);
}

function seeGoals(search: MeshSearch, from: i32, first: i32, cone: Cone | null): void {
  const root = search.root(from);
  for (let index = first; index >= 0; index = <i32>search.end(index).next) {
    const goal = search.end(index);
    const cost = root.cost + lengthOf(goal.x - root.x, goal.y - root.y) + goal.cost;
    if (
      cost >= search.bestCost ||
      !holdsGiven(search.mesh, cone, goal.x - root.x, goal.y - root.y) ||
      !admits(search, cost, cost)
    )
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
    if (search.task == MeshTask.Visibility || (known >= 0 && cost >= search.root(known).cost * CLEARLY_LESS)) continue;
    openRoot(search, search.addRoot(link.exitX, link.exitY, cost, from, state, <i32>link.exitPolygon), -1);
  }
}

/** The goals and the links in a polygon. */
export function seeEnds(search: MeshSearch, from: i32, polygon: i32, cone: Cone | null): void {
  seeGoals(search, from, search.firstGoalIn(polygon), cone);
  seeLinks(search, from, search.mesh.polygon(polygon).firstLink, cone);
}

/** The share of an edge at which a ray crosses it. The ends are relative to the ray's start. */
@inline function shareOfRay(rayX: f64, rayY: f64, x: f64, y: f64, nextX: f64, nextY: f64): f64 {
  const before = cross(x, y, rayX, rayY);
  const share = before / (before - cross(nextX, nextY, rayX, rayY));
  return share > 0 ? lesser(share, 1.0) : 0;
}

/** For `closest`: the part of an edge that a root sees between two rays. */
export function seeEdge(
  search: MeshSearch,
  from: i32,
  edge: i32,
  rightX: f64,
  rightY: f64,
  leftX: f64,
  leftY: f64,
): void {
  const mesh = search.mesh;
  const x = mesh.xOf(edge) - search.root(from).x;
  const y = mesh.yOf(edge) - search.root(from).y;
  const edgeX = mesh.xOf(mesh.after(edge)) - mesh.xOf(edge);
  const edgeY = mesh.yOf(mesh.after(edge)) - mesh.yOf(edge);
  const right = shareOfRay(rightX, rightY, x, y, x + edgeX, y + edgeY);
  const left = shareOfRay(leftX, leftY, x, y, x + edgeX, y + edgeY);
  offerSeen(search, from, x + right * edgeX, y + right * edgeY, x + left * edgeX, y + left * edgeY);
}

/** At most the cost of a path from a root on through an interval; `Infinity` if no shortest path goes that way. */
@inline function restThrough(search: MeshSearch, interval: Interval): f64 {
  const mesh = search.mesh;
  const heuristic = search.heuristic;
  const root = search.root(interval.root);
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
  // Each is the least, over the interval, of the way from the root less the way from one end of the edge.
  const length = lengthOf(edgeX, edgeY);
  const viaStart = lengthOf(leftX, leftY) - left * length;
  const viaEnd = lengthOf(rightX, rightY) - (1 - right) * length;
  // All of it may be nearer by a known path to that end (Xin and Wang, 2009).
  const cost = root.cost - 16 * mesh.tolerance;
  if (search.costOfCorner(interval.slot) < cost + viaStart || search.costOfCorner(next) < cost + viaEnd)
    return Infinity;
  const rest = heuristic.throughInterval(root.x, root.y, rightX, rightY, leftX, leftY, edgeX, edgeY);
  if (!heuristic.usesLandmarks) return rest;
  // No point of the edge is nearer to a goal than one of its ends is, less the way there.
  const byStart = heuristic.fromVertex(mesh.slot(interval.slot).vertex) + viaStart;
  const byEnd = heuristic.fromVertex(mesh.slot(next).vertex) + viaEnd;
  return greater(rest, greater(byStart, byEnd));
}

/** Queues an interval that has been taken and filled in. `floor` is the priority of what it comes from. */
export function openInterval(search: MeshSearch, id: i32, floor: f64): void {
  const interval = search.interval(id);
  const root = search.root(interval.root);
  const rest = search.task == MeshTask.Path ? restThrough(search, interval) : 0;
  if (rest == Infinity) return search.releaseInterval(id);
  const mesh = search.mesh;
  const reach =
    search.nearGoalCount > 0 ? distanceToEdge(mesh, interval.slot, mesh.after(interval.slot), root.x, root.y) : 0;
  interval.priority = greater(root.cost + rest, floor);
  if (admits(search, root.cost + reach, interval.priority)) search.push((id << 1) | 1, interval.priority);
  else search.releaseInterval(id);
}
