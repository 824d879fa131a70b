// Cuts obstacles out of one base polygon.
import { SlotField } from "../../kernel/generated/bindings.js";
import { merged } from "../build/merge.js";
import { groundOf, triangulate } from "../build/triangulate.js";
import { boxOf, clippedNear, cross, lengthOf, type Ring } from "../plane.js";
import { type MeshStore, ofSlot } from "../store.js";

/** The pieces of a base polygon share these. */
export interface CutPoint {
  x: number;
  y: number;
  /** As the kernel's `Slot` has it. */
  vertex: number;
}

/** An edge of a piece. */
export interface CutEdge {
  from: CutPoint;
  to: CutPoint;
  /** The same edge in another piece. */
  twin?: CutEdge;
  /** The portal of the base polygon that it lies on; -1 for none. */
  portal: number;
}

/** The convex pieces that are left of a base polygon. */
export type Cut = CutEdge[][];

/** The edges of a base polygon as it is. */
export function edgesOf(store: MeshStore, base: number): CutEdge[] {
  const { starts, points, twins } = store.blueprint.polygons;
  const [first, slots] = [starts[base], store.base.slots.view];
  const corners: CutPoint[] = [];
  for (let slot = first; slot < starts[base + 1]; slot++)
    corners.push({ x: points[2 * slot], y: points[2 * slot + 1], vertex: slots[ofSlot(slot, SlotField.Vertex)] });
  return corners.map((from, i) => ({
    from,
    to: corners[(i + 1) % corners.length],
    portal: twins[first + i] < 0 ? -1 : first + i,
  }));
}

/** Whether an edge lies on another, and runs the same way. */
function liesOn(edge: CutEdge, { from, to }: CutEdge, tolerance: number): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = lengthOf(dx, dy);
  const isOnLine = ({ x, y }: CutPoint): boolean =>
    Math.abs(cross(dx, dy, x - from.x, y - from.y)) <= tolerance * length;
  const alongOf = ({ x, y }: CutPoint): number => (dx * (x - from.x) + dy * (y - from.y)) / length;
  if (!isOnLine(edge.from) || !isOnLine(edge.to)) return false;
  const [start, end] = [alongOf(edge.from), alongOf(edge.to)];
  return start < end && start + end > 0 && start + end < 2 * length;
}

export function cutOut(store: MeshStore, base: number, obstacles: readonly Ring[]): Cut {
  const [ring, rim] = [[...store.baseRingOf(base)], edgesOf(store, base)];
  const box = boxOf(ring);
  const near = obstacles.map((obstacle) => clippedNear(obstacle, box));
  const { starts, points, twins } = merged(groundOf(triangulate([ring], near, store.tolerance)));

  const known = new Map<number, CutPoint[]>();
  const pointAt = (x: number, y: number, vertex = -1): CutPoint => {
    const column = known.get(x) ?? known.set(x, []).get(x)!;
    return column.find((point) => point.y === y) ?? column[column.push({ x, y, vertex }) - 1];
  };
  for (const { from } of rim) pointAt(from.x, from.y, from.vertex);
  const corners = Array.from(twins, (_, slot) => pointAt(points[2 * slot], points[2 * slot + 1]));
  const cut: Cut = [];
  for (let piece = 0; piece < starts.length - 1; piece++) {
    const own = corners.slice(starts[piece], starts[piece + 1]);
    cut.push(own.map((from, i) => ({ from, to: own[(i + 1) % own.length], twin: undefined, portal: -1 })));
  }
  const edges = cut.flat();
  edges.forEach((edge, slot) => {
    if (twins[slot] >= 0) edge.twin = edges[twins[slot]];
    else edge.portal = rim.find((whole) => liesOn(edge, whole, 4 * store.tolerance))?.portal ?? -1;
  });
  return cut;
}
