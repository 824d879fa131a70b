// Faces in space, as x, y and z of each corner.
import earcut, { deviation } from "earcut";

/** The share by which triangles may differ in area from their face, through rounding. */
const MAX_DEVIATION = 1e-6;
/** A face is upright if it covers less than this share of its largest outline when seen from above. */
const UPRIGHT = 1e-3;

/** Twice the signed area of the triangle at three offsets, seen along an axis. */
function areaAlong(corners: ArrayLike<number>, axis: number, a: number, b: number, c: number): number {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  return (
    (corners[b + u] - corners[a + u]) * (corners[c + v] - corners[a + v]) -
    (corners[b + v] - corners[a + v]) * (corners[c + u] - corners[a + u])
  );
}

/** Twice the area that triangles cover when seen along x, y and z. Those of a fan all start at the first corner. */
export function areasOf(corners: ArrayLike<number>, isFan = false): number[] {
  return [0, 1, 2].map((axis) => {
    let sum = 0;
    for (let at = 0; at + 9 <= corners.length; at += isFan ? 3 : 9)
      sum += Math.abs(areaAlong(corners, axis, isFan ? 0 : at, at + 3, at + 6));
    return sum;
  });
}

/** Three corners for each triangle of a face, which may be concave; `undefined` if its edges cross. */
export function triangulate(corners: number[], up: "y" | "z"): number[] | undefined {
  const areas = areasOf(corners, true);
  const [above, largest] = [up === "y" ? 1 : 2, Math.max(...areas)];
  const axis = areas[above] >= UPRIGHT * largest ? above : areas.indexOf(largest);
  const outline = corners
    .filter((_, i) => i % 3 !== axis)
    .map((value, i) => value - corners[i % 2 < axis ? i % 2 : (i % 2) + 1]);
  const triangles = earcut(outline);
  if (deviation(outline, null, 2, triangles) > MAX_DEVIATION) return undefined;
  return withEveryCorner(triangles, corners.length / 3);
}

/** Earcut drops corners on a straight edge. They may have heights of their own, at which other faces join. */
function withEveryCorner(triangles: number[], count: number): number[] {
  const used = new Set(triangles);
  if (used.size === count) return triangles;
  for (let slot = 0; slot < triangles.length; slot++) {
    const first = slot - (slot % 3);
    const [from, to, apex] = [0, 1, 2].map((turn) => triangles[first + ((slot + turn) % 3)]);
    for (const step of [1, count - 1]) {
      const dropped: number[] = [];
      let corner = (from + step) % count;
      for (; !used.has(corner); corner = (corner + step) % count) dropped.push(corner);
      if (corner !== to || dropped.length === 0) continue;
      // The triangle keeps the first part of the edge, and the others fan out from its apex.
      triangles[first + ((slot + 1) % 3)] = dropped[0];
      dropped.forEach((each, i) => triangles.push(each, dropped[i + 1] ?? to, apex));
      for (const each of dropped) used.add(each);
    }
  }
  return triangles;
}
