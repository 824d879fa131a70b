// Lines follow great circles. The lattice is one of meridians and parallels, so that its bounds are where RFC 7946 cuts
// polygons: longitude ±180 and the poles. Distances are measured in three dimensions, which have no such seams.
import { EARTH_RADIUS, RADIANS, unitVectorOf } from "../../base/globe.js";
import type { Point } from "../../index.js";
import { type Box, type Lattice, type Space, STEPS_PER_BUFFER } from "./space.js";

/** The haversine formula. */
function angleBetween(from: Point, to: Point): number {
  const east = Math.sin(((to.x - from.x) * RADIANS) / 2);
  const north = Math.sin(((to.y - from.y) * RADIANS) / 2);
  const square = north * north + east * east * Math.cos(from.y * RADIANS) * Math.cos(to.y * RADIANS);
  return 2 * Math.asin(Math.min(Math.sqrt(square), 1));
}

function between(from: Point, to: Point, share: number): Point {
  const angle = angleBetween(from, to);
  if (angle === 0) return from;
  if (angle > Math.PI - 1e-6) {
    // Every great circle joins opposite points, so take the meridian.
    const middle = { x: from.x, y: from.y + (from.y > 0 ? -90 : 90) };
    return share < 0.5 ? between(from, middle, 2 * share) : between(middle, to, 2 * share - 1);
  }
  const a = unitVectorOf(from.x, from.y);
  const b = unitVectorOf(to.x, to.y);
  const before = Math.sin(share * angle);
  const ofChord = before / (before + Math.sin((1 - share) * angle));
  const x = a[0] + ofChord * (b[0] - a[0]);
  const y = a[1] + ofChord * (b[1] - a[1]);
  const z = a[2] + ofChord * (b[2] - a[2]);
  return { x: Math.atan2(y, x) / RADIANS, y: Math.atan2(z, Math.sqrt(x * x + y * y)) / RADIANS };
}

function latticeOf(buffer: number, { leastAbsoluteY }: { leastAbsoluteY: number }): Lattice {
  const step = buffer / STEPS_PER_BUFFER;
  const stepsPerRadian = EARTH_RADIUS / step;
  // Meridians are a step apart on the longest parallel that the polygons may reach, and closer elsewhere.
  const longest = Math.cos(Math.max(leastAbsoluteY * RADIANS - (2 * buffer) / EARTH_RADIUS, 0));
  const [columns, rows] = [Math.ceil(2 * Math.PI * longest * stepsPerRadian), Math.ceil(Math.PI * stepsPerRadian)];
  const longitudeOf = (column: number): number => (column / columns) * 360 - 180;
  const latitudeOf = (row: number): number => (row / rows) * 180 - 90;

  function boxesAround({ x, y }: Point, radius: number): Box[] {
    const angle = radius / stepsPerRadian;
    const [column, row] = [((x / 360 + 1.5) % 1) * columns, (y / 180 + 0.5) * rows];
    const bottom = Math.max(Math.ceil(row - (angle / Math.PI) * rows), 0);
    const top = Math.min(Math.floor(row + (angle / Math.PI) * rows), rows);
    const sine = Math.sin(angle) / Math.cos(y * RADIANS);
    const holdsPole = !(sine < 1);
    if (holdsPole) return [{ left: 0, right: columns, bottom, top }];
    const halfWidth = (Math.asin(sine) / (2 * Math.PI)) * columns;
    const [left, right] = [Math.ceil(column - halfWidth), Math.floor(column + halfWidth)];
    const boxes = [{ left: Math.max(left, 0), right: Math.min(right, columns), bottom, top }];
    if (left <= 0) boxes.push({ left: left + columns, right: columns, bottom, top });
    if (right >= columns) boxes.push({ left: 0, right: right - columns, bottom, top });
    return boxes;
  }

  return {
    step,
    straightLength: stepsPerRadian * RADIANS,
    bounds: { left: 0, right: columns, bottom: 0, top: rows },
    vectorOf(point) {
      const [x, y, z] = unitVectorOf(point.x, point.y);
      return [x * stepsPerRadian, y * stepsPerRadian, z * stepsPerRadian];
    },
    writeVectors(left, bottom, size, into) {
      const meridians = Array.from({ length: size }, (_, i) => unitVectorOf(longitudeOf(left + i), 0));
      for (let row = 0, at = 0; row < size; row++) {
        const [ring, , height] = unitVectorOf(0, latitudeOf(bottom + row));
        for (let column = 0; column < size; column++, at += 3) {
          into[at] = meridians[column][0] * ring * stepsPerRadian;
          into[at + 1] = meridians[column][1] * ring * stepsPerRadian;
          into[at + 2] = height * stepsPerRadian;
        }
      }
    },
    boxesAround,
    positionAt: (column, row) => [longitudeOf(column), latitudeOf(row)],
  };
}

export const GLOBE: Space = { distance: (from, to) => EARTH_RADIUS * angleBetween(from, to), between, latticeOf };
