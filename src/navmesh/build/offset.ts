import { ClipperOffset, EndType, JoinType, type Paths64 } from "clipper2-ts";
import { boxOf, magnitudeOf, type Ring, widened } from "../plane.js";

/** Clipper works on whole numbers, which get so many bits. */
const BITS = 40;

/**
 * Moves rings outward by a distance, or inward by a negative one. Corners are cut off square at that distance, so
 * nothing of the result is nearer than that to where the rings were.
 */
export function offset(rings: readonly Ring[], distance: number): Ring[] {
  const magnitude = rings.reduce(
    (most, ring) => Math.max(most, magnitudeOf(widened(boxOf(ring), 2 * Math.abs(distance)))),
    0,
  );
  const scale = 2 ** (BITS - Math.ceil(Math.log2(magnitude)));
  const pathOf = (ring: Ring): Paths64[number] =>
    Array.from({ length: ring.length / 2 }, (_, i) => ({
      x: Math.round(ring[2 * i] * scale),
      y: Math.round(ring[2 * i + 1] * scale),
    }));
  const [clipper, moved] = [new ClipperOffset(), [] as Paths64];
  clipper.addPaths(rings.map(pathOf), JoinType.Square, EndType.Polygon);
  clipper.execute(distance * scale, moved);
  return moved.map((path) => path.flatMap(({ x, y }) => [x / scale, y / scale]));
}
