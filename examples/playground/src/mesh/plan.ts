// The mesh view's level as it starts.
import type { Point } from "wayfare";

/** Takes x and y by turns. */
function points(...values: number[]): Point[] {
  return Array.from({ length: values.length / 2 }, (_, i) => ({ x: values[2 * i], y: values[2 * i + 1] }));
}

export const SIZE = { width: 40, height: 32 };
export const OUTLINE = points(1, 5, 5, 1, 24, 1, 26, 4, 29, 1, 39, 1, 39, 26, 34, 31, 17, 31, 14, 27, 11, 31, 1, 31);
export const WALLS = [
  points(9, 1, 10.5, 1, 10.5, 11, 6, 14, 5.2, 12.8, 9, 10.2),
  points(17, 12, 21, 10, 24, 13, 23, 18, 18, 19),
  points(29, 20, 39, 17, 39, 18.5, 30.5, 21, 30.5, 26, 29, 26),
];

export const SHAPES = [
  points(-2, -2, 2, -2, 2, 2, -2, 2),
  points(-1.8, -4.4, 0, -4.8, 1.8, 4.4, 0, 4.8),
  points(0, -2.8, 2.8, 2, -2.8, 2),
  points(-2.4, 0, -1.2, -2.1, 1.2, -2.1, 2.4, 0, 1.2, 2.1, -1.2, 2.1),
  points(-1, -3.5, 1, -3.5, 1, -1, 3.5, -1, 3.5, 1, -1, 1),
];
export const FIRST_OBSTACLES = points(9, 23, 14, 17, 22, 24, 30, 10, 17, 6);
export const [FROM, TO, GOAL] = points(4, 27, 36, 4, 34.8, 24);
