// What the pictures of all maps share.
import type { Field, Point } from "../../index.js";

export type Projection = (point: Point) => Point;

/** A drawn map, in pixels, with the means to draw on top of it. */
export interface Scene {
  width: number;
  height: number;
  shapes: string[];
  /** The width of a path's line. */
  stroke: number;
  pixelOf(point: Point): Point;
  /** Path data for a line through points of the map. */
  trace(points: readonly Point[]): string;
}

/** A field's colours, from cheap to expensive. Lightness falls steadily, so they keep their order in grey. */
export const BANDS = "#fde68a #d9e98b #a7df91 #76d0a0 #4dbcaf #39a4b8 #3a89b8 #486cae".split(" ");

/** Sorts costs from 0 to `most` into the bands. */
export function bandOf(cost: number, most: number): number {
  return most > 0 ? Math.min(Math.floor((cost / most) * BANDS.length), BANDS.length - 1) : 0;
}

export function highestCostOf({ costs }: Field): number {
  return costs.at(-1) ?? 0;
}

/** Scales a plane so that the points fill `size` pixels on their longer side. */
export function fit(points: Point[], size: number): { width: number; height: number; place: Projection } {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, right, bottom, top] = [Math.min(left, x), Math.max(right, x), Math.min(bottom, y), Math.max(top, y)];
  }
  const extent = Math.max(right - left, top - bottom);
  if (!(extent > 1e-300)) return { width: 0, height: 0, place: () => ({ x: 0, y: 0 }) };
  const place: Projection = ({ x, y }) => ({ x: ((x - left) / extent) * size, y: ((top - y) / extent) * size });
  const { x: width, y: height } = place({ x: right, y: bottom });
  return { width, height, place };
}

export function round(value: number): number {
  return Math.round(value * 10) / 10;
}

/** Text as XML holds it. Characters that XML forbids are replaced. */
export function escapeText(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
}

/** Path data through pixels, without the points that lie straight between their neighbours. */
export function polyline(pixels: readonly Point[]): string {
  const corners = pixels.filter(({ x, y }, i) => {
    const [before, after] = [pixels[i - 1], pixels[i + 1]];
    return !before || !after || Math.hypot(before.x + after.x - 2 * x, before.y + after.y - 2 * y) > 1e-9;
  });
  return `M${corners.map(({ x, y }) => `${round(x)} ${round(y)}`).join(" ")}`;
}
