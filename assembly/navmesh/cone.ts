// The directions in which a taut path can go on from a root.
import { cross, GENEROUS, lengthOf, Mesh, sideOf } from "./mesh";
import { MeshSearch, Root } from "./search";

/** How a taut path can go on round a corner. */
export enum Turn {
  None,
  Right,
  Left,
  Any,
}

/** The share of a cross product that rounding cannot exceed. */
const ROUNDING: f64 = 1e-14;

/** The directions from a root that are in play, anticlockwise from right to left. It spans less than half a turn. */
@unmanaged
@final
export class Cone {
  rightX: f64;
  rightY: f64;
  leftX: f64;
  leftY: f64;
}

const CONE = memory.data(32, 8);

/** There is room for one, which the next call overwrites. */
@inline export function coneBetween(rightX: f64, rightY: f64, leftX: f64, leftY: f64): Cone {
  const cone = changetype<Cone>(CONE);
  cone.rightX = rightX;
  cone.rightY = rightY;
  cone.leftX = leftX;
  cone.leftY = leftY;
  return cone;
}

/** `null` stands for all directions. */
@inline export function holds(cone: Cone | null, x: f64, y: f64): bool {
  if (!cone) return true;
  return (
    sideOf(cone.rightX, cone.rightY, x, y, ROUNDING) >= 0 &&
    sideOf(cone.leftX, cone.leftY, x, y, ROUNDING) <= 0 &&
    (cone.rightX * x + cone.rightY * y >= 0 || cone.leftX * x + cone.leftY * y >= 0)
  );
}

/** As `holds`, for a point that a user has given. It may lie half a tolerance off the mesh, and `walk` allows a whole one. */
export function holdsGiven(mesh: Mesh, cone: Cone | null, x: f64, y: f64): bool {
  if (!cone) return true;
  const rightMargin = -0.75 * mesh.tolerance * lengthOf(cone.rightX, cone.rightY);
  const leftMargin = -0.75 * mesh.tolerance * lengthOf(cone.leftX, cone.leftY);
  return (
    cross(cone.rightX, cone.rightY, x, y) >= rightMargin &&
    cross(x, y, cone.leftX, cone.leftY) >= leftMargin &&
    (cone.rightX * x + cone.rightY * y >= rightMargin || cone.leftX * x + cone.leftY * y >= leftMargin)
  );
}

/** For a path that comes to a corner in some direction. */
export function turnAt(search: MeshSearch, wall: i32, dx: f64, dy: f64): Turn {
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

/** The directions between going straight on, and along the wall on the side of the turn. */
export function coneOf(search: MeshSearch, root: Root): Cone {
  const mesh = search.mesh;
  const isRight = root.turn == Turn.Right;
  const along = isRight ? mesh.after(root.state) : ~mesh.slot(root.state).twin;
  const wallX = mesh.xOf(along) - root.x;
  const wallY = mesh.yOf(along) - root.y;
  const onX = root.x - search.root(root.parent).x;
  const onY = root.y - search.root(root.parent).y;
  // Rounding may put straight on just behind the wall.
  const isOpen = (isRight ? cross(wallX, wallY, onX, onY) : cross(onX, onY, wallX, wallY)) > 0;
  if (!isOpen) return coneBetween(wallX, wallY, wallX, wallY);
  return isRight ? coneBetween(wallX, wallY, onX, onY) : coneBetween(onX, onY, wallX, wallY);
}
