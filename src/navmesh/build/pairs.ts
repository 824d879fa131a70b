import Flatbush from "flatbush";
import type { PointSet } from "./point-set.js";

/** Up to this many segments, trying every pair is faster than an index. */
const FEW = 32;

/** Visits each pair of segments that may come within the tolerance of each other, once. `ends` has two points for each. */
export function forEachNearPair(
  { values, tolerance }: PointSet,
  ends: ArrayLike<number>,
  visit: (a: number, b: number) => void,
): void {
  const count = ends.length / 2;
  const boxes: number[] = [];
  for (let i = 0; i < count; i++) {
    const [a, b] = [2 * ends[2 * i], 2 * ends[2 * i + 1]];
    boxes.push(Math.min(values[a], values[b]) - tolerance, Math.min(values[a + 1], values[b + 1]) - tolerance);
    boxes.push(Math.max(values[a], values[b]) + tolerance, Math.max(values[a + 1], values[b + 1]) + tolerance);
  }
  if (count <= FEW) {
    for (let i = 0; i < 4 * count; i += 4)
      for (let j = 0; j < i; j += 4)
        if (
          boxes[i] <= boxes[j + 2] &&
          boxes[j] <= boxes[i + 2] &&
          boxes[i + 1] <= boxes[j + 3] &&
          boxes[j + 1] <= boxes[i + 3]
        )
          visit(j / 4, i / 4);
    return;
  }
  const index = new Flatbush(count, 8);
  for (let i = 0; i < 4 * count; i += 4) index.add(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
  index.finish();
  let current = 0;
  const visitEarlier = (other: number): boolean => (other < current && visit(other, current), false);
  for (let i = 0; current < count; current++, i += 4)
    index.search(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3], visitEarlier);
}
