// Zooms in on a route without losing sight of it.
import type { Point } from "wayfare";
import type { Box, Stage } from "../stage.js";
import { along, boxAround, nearestOn, type Segment, segmentsOf } from "./geometry.js";

const AXES = ["x", "y"] as const;
/** In CSS pixels: room for a pin between the route and the canvas's edge. */
const MARGIN = 20;

/**
 * Zooms about what is in view of some lines, where a line of one point is a pin. All of that stays in view if it fits,
 * and otherwise the part nearest its middle. With nothing in view, it zooms about the canvas's centre.
 */
export function zoomIn(stage: Stage, factor: number, lines: Point[][]): void {
  const view = stage.view();
  const segments = lines.flatMap(segmentsOf).flatMap((segment) => clip(segment, view));
  if (segments.length === 0) return stage.zoom(factor);

  const box = boxAround(segments.flat());
  const middle = along([box.min, box.max], 0.5);
  stage.zoom(factor, middle);

  const room = stage.view(MARGIN);
  const fits = AXES.every((axis) => box.max[axis] - box.min[axis] <= room.max[axis] - room.min[axis]);
  // The middle of a bent route may be far from the route itself.
  const kept = fits ? box : boxAround([nearestOn(segments, middle)]);
  const [x, y] = AXES.map(
    (axis) => Math.max(0, room.min[axis] - kept.min[axis]) + Math.min(0, room.max[axis] - kept.max[axis]),
  );
  stage.pan((x * stage.scale) / stage.ratio, (y * stage.scale) / stage.ratio);
}

/** The part of a segment that is in a box, if any, by Liang and Barsky's method. */
function clip(segment: Segment, { min, max }: Box): Segment[] {
  const [from, to] = segment;
  let [enter, exit] = [0, 1];
  for (const axis of AXES) {
    const step = to[axis] - from[axis];
    if (step === 0) {
      if (from[axis] < min[axis] || from[axis] > max[axis]) return [];
      continue;
    }
    const shares = [min, max].map((side) => (side[axis] - from[axis]) / step);
    enter = Math.max(enter, Math.min(...shares));
    exit = Math.min(exit, Math.max(...shares));
  }
  return enter <= exit ? [[along(segment, enter), along(segment, exit)]] : [];
}
