// The shapes of Tiled's objects, which also serve as the collision shapes of tiles, and the points that they cover.
import type { Point } from "../../index.js";
import { type Fields, listOf, numberOf } from "./document.js";
import { apply, inverse, type Transform } from "./transform.js";

/** A shape as Tiled draws it, in pixels. */
export interface TiledShape {
  kind: "rectangle" | "ellipse" | "capsule" | "polygon" | "polyline" | "point";
  /** Its top left corner, or the origin of its `points`. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** Degrees clockwise, about x and y. */
  rotation: number;
  /** The corners of a polygon or a polyline; otherwise empty. */
  points: readonly Point[];
}

/** A shape at its place in a map. */
export interface Area {
  min: Point;
  max: Point;
  /** A point on the outline counts. */
  covers(point: Point): boolean;
}

/** In pixels: far more than rounding, and far less than anyone can draw. */
const SLACK = 1e-6;

export function shapeOf(object: Fields, where: string): TiledShape {
  const kind = (["ellipse", "capsule", "polygon", "polyline", "point"] as const).find((name) => object[name]);
  const read = (fields: Fields, name: string): number => numberOf(fields[name] ?? 0, `the ${name} of ${where}`);
  const corners = listOf(object.polygon ?? object.polyline, `the points of ${where}`);
  return {
    kind: kind ?? "rectangle",
    x: read(object, "x"),
    y: read(object, "y"),
    width: read(object, "width"),
    height: read(object, "height"),
    rotation: read(object, "rotation"),
    points: corners.map((corner) => ({ x: read(corner, "x"), y: read(corner, "y") })),
  };
}

/** `placement` takes the shape, unturned and with its x and y at the origin, into the map. Lines and points have no area. */
export function areaOf({ kind, width, height, points }: TiledShape, placement: Transform): Area | undefined {
  if (kind === "polygon" ? points.length < 3 : kind === "polyline" || !(width > 0 && height > 0)) return undefined;
  const box = [0, 1, 3, 2].map((corner) => ({ x: (corner & 1) * width, y: (corner >> 1) * height }));
  const corners = (kind === "polygon" ? points : box).map((corner) => apply(placement, corner));
  const extreme = (pick: (a: number, b: number) => number): Point =>
    corners.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }));
  const bounds = { min: extreme(Math.min), max: extreme(Math.max) };
  if (kind !== "ellipse" && kind !== "capsule") return { ...bounds, covers: polygonTest(corners) };

  // A capsule is a circle that has been pulled apart.
  const [radiusX, radiusY] = kind === "ellipse" ? [width / 2, height / 2] : Array(2).fill(Math.min(width, height) / 2);
  const back = inverse(placement);
  function covers(point: Point): boolean {
    const { x, y } = apply(back, point);
    const beyond = (at: number, size: number, radius: number): number =>
      Math.max(Math.abs(at - size / 2) - (size / 2 - radius), 0) / radius;
    return Math.hypot(beyond(x, width, radiusX), beyond(y, height, radiusY)) <= 1 + SLACK;
  }
  return { ...bounds, covers };
}

/** The even-odd rule. The crossings of a row are kept, since cells are tested row by row. */
function polygonTest(corners: Point[]): (point: Point) => boolean {
  const crossingsOfRow = new Map<number, number[]>();
  function crossingsAt(y: number): number[] {
    const crossings: number[] = [];
    corners.forEach((a, i) => {
      const b = corners.at(i - 1)!;
      if (a.y > y !== b.y > y) crossings.push(a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x));
    });
    return crossings.sort((a, b) => a - b);
  }
  return ({ x, y }) => {
    let crossings = crossingsOfRow.get(y);
    // Just above and just below, so that a level side counts whether it is the top or the bottom.
    if (!crossings) crossingsOfRow.set(y, (crossings = [...crossingsAt(y - SLACK), ...crossingsAt(y + SLACK)]));
    for (let i = 0; i < crossings.length; i += 2) {
      if (crossings[i] - SLACK <= x && x <= crossings[i + 1] + SLACK) return true;
    }
    return false;
  };
}
