// Segments and boxes in a plane.
import type { Point } from "wayfare";
import type { Box } from "../stage.js";

export type Segment = [Point, Point];

/** The last has no length, so that a line of one point has a segment too. */
export function segmentsOf(line: Point[]): Segment[] {
  return line.map((point, i) => [point, line[i + 1] ?? point]);
}

export function along([from, to]: Segment, share: number): Point {
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

export function boxAround(points: Point[]): Box {
  const [min, max] = [{ ...points[0] }, { ...points[0] }];
  for (const { x, y } of points) {
    min.x = Math.min(min.x, x);
    min.y = Math.min(min.y, y);
    max.x = Math.max(max.x, x);
    max.y = Math.max(max.y, y);
  }
  return { min, max };
}

export function overlap(a: Box, b: Box): boolean {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

export function nearestOn(segments: Segment[], target: Point): Point {
  const gapTo = ({ x, y }: Point): number => Math.hypot(x - target.x, y - target.y);
  const nearestOfEach = segments.map(([from, to]) => {
    const [x, y] = [to.x - from.x, to.y - from.y];
    const share = ((target.x - from.x) * x + (target.y - from.y) * y) / (x * x + y * y || 1);
    return along([from, to], Math.max(0, Math.min(1, share)));
  });
  return nearestOfEach.reduce((best, point) => (gapTo(point) < gapTo(best) ? point : best));
}
