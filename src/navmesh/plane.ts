// Small pieces of plane geometry.

/** x and y of each vertex in turn. What it encloses lies on its left. */
export type Ring = readonly number[];

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export const cross = (ax: number, ay: number, bx: number, by: number): number => ax * by - ay * bx;
export const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** `values` has x and y of each point. Those from `first` up to `end` count. */
export function boxOf(values: ArrayLike<number>, first = 0, end = values.length / 2): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (let i = 2 * first; i < 2 * end; i += 2) {
    if (values[i] < box.minX) box.minX = values[i];
    if (values[i] > box.maxX) box.maxX = values[i];
    if (values[i + 1] < box.minY) box.minY = values[i + 1];
    if (values[i + 1] > box.maxY) box.maxY = values[i + 1];
  }
  return box;
}

export const extentOf = ({ minX, minY, maxX, maxY }: Box): number => Math.max(maxX - minX, maxY - minY);
export const magnitudeOf = ({ minX, minY, maxX, maxY }: Box): number => Math.max(-minX, -minY, maxX, maxY);

export function widened({ minX, minY, maxX, maxY }: Box, margin: number): Box {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

/** Points this near to each other in a box are one. It is far above rounding, and far below what anyone draws. */
export const toleranceIn = (box: Box): number => 2 ** -32 * Math.max(extentOf(box), magnitudeOf(box) / 1024);

/** Of the ring from the point `first` up to `end`. It is positive if that is anticlockwise. */
export function areaOf(values: ArrayLike<number>, first = 0, end = values.length / 2): number {
  const x = values[2 * first];
  const y = values[2 * first + 1];
  let twice = 0;
  for (let i = 2 * first + 2; i + 3 < 2 * end; i += 2)
    twice += cross(values[i] - x, values[i + 1] - y, values[i + 2] - x, values[i + 3] - y);
  return twice / 2;
}

/** The part of a ring within a convex one (Sutherland and Hodgman). Its edges may run to and fro along that one's. */
export function clipped(ring: Ring, convex: ArrayLike<number>): Ring {
  for (let edge = 0; edge < convex.length && ring.length > 0; edge += 2) {
    const [x, y, next] = [convex[edge], convex[edge + 1], (edge + 2) % convex.length];
    const depthAt = (i: number): number => cross(convex[next] - x, convex[next + 1] - y, ring[i] - x, ring[i + 1] - y);
    const kept: number[] = [];
    for (let i = ring.length - 2, j = 0; j < ring.length; i = j, j += 2) {
      const [before, after] = [depthAt(i), depthAt(j)];
      const share = before / (before - after);
      if (before * after < 0)
        kept.push(ring[i] + share * (ring[j] - ring[i]), ring[i + 1] + share * (ring[j + 1] - ring[i + 1]));
      if (after >= 0) kept.push(ring[j], ring[j + 1]);
    }
    ring = kept;
  }
  return ring;
}

/** What a ring has near a box. However large the ring is, that keeps the box's precision. */
export function clippedNear(ring: Ring, box: Box): Ring {
  const { minX, minY, maxX, maxY } = widened(box, extentOf(box) / 7);
  return clipped(ring, [minX, minY, maxX, minY, maxX, maxY, minX, maxY]);
}
