// Simplifies the parts of contours that the tiles give, and joins them into rings.
import type { Box } from "./space.js";

/** The column and row of each point in turn. A whole ring ends with its first point. */
export type Ring = number[];

/** Names the side of a cell on which a point lies. Two tiles agree on that, however each rounds the point. */
function sideOf(part: Ring, at: number): string {
  const [x, y] = [part[at], part[at + 1]];
  return `${Math.floor(x) + Math.ceil(x)} ${Math.floor(y) + Math.ceil(y)}`;
}

/** The square of the distance from one point of a part to the line between two others. */
function deviationOf(part: Ring, at: number, from: number, to: number): number {
  const spanX = part[to] - part[from];
  const spanY = part[to + 1] - part[from + 1];
  const x = part[at] - part[from];
  const y = part[at + 1] - part[from + 1];
  const share = Math.min(Math.max((x * spanX + y * spanY) / (spanX * spanX + spanY * spanY) || 0, 0), 1);
  return (x - share * spanX) ** 2 + (y - share * spanY) ** 2;
}

export class RingJoiner {
  readonly #bounds: Box;
  readonly #tolerance: number;
  readonly #partOfStart = new Map<string, Ring>();

  constructor(bounds: Box, tolerance: number) {
    this.#bounds = bounds;
    this.#tolerance = tolerance;
  }

  /** Returns how many points it has kept. */
  add(part: Ring): number {
    const kept = part.slice(0, 2);
    this.#simplify(part, 0, part.length - 2, kept);
    this.#partOfStart.set(sideOf(part, 0), kept);
    return kept.length / 2 - 1;
  }

  /** Douglas and Peucker's method, for the points after `from`. Bands meet at the bounds, so points there all stay. */
  #simplify(part: Ring, from: number, to: number, kept: Ring): void {
    const { left, right, bottom, top } = this.#bounds;
    let farthest = -1;
    for (let at = from + 2, most = this.#tolerance ** 2; at < to; at += 2) {
      const isFree = part[at] > left && part[at] < right && part[at + 1] > bottom && part[at + 1] < top;
      const deviation = isFree ? deviationOf(part, at, from, to) : Infinity;
      if (deviation <= most) continue;
      most = deviation;
      farthest = at;
    }
    if (farthest < 0) {
      kept.push(part[to], part[to + 1]);
    } else {
      this.#simplify(part, from, farthest, kept);
      this.#simplify(part, farthest, to, kept);
    }
  }

  /** Uses up the parts. */
  rings(): Ring[] {
    const rings: Ring[] = [];
    for (let side of this.#partOfStart.keys()) {
      const ring: Ring = [];
      for (let part; (part = this.#partOfStart.get(side)); side = sideOf(part, part.length - 2)) {
        this.#partOfStart.delete(side);
        for (let at = 0; at < part.length - 2; at++) ring.push(part[at]);
      }
      ring.push(ring[0], ring[1]);
      rings.push(ring);
    }
    return rings;
  }
}
