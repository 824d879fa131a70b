// Runs d3-contour's marching squares on each tile, for each band.
//
// Contours of one lattice cannot cross, but they could touch. So no lattice point is left within a margin of a band's
// level, and each band's level is three margins farther out than the last. That keeps all contours over half a margin
// apart, which leaves room to simplify each by a quarter of one.
import { contours } from "d3-contour";
import { tooDetailed } from "./buffer.js";
import { Distances, SIZE } from "./distances.js";
import { Pieces, type Tile } from "./pieces.js";
import type { Reached } from "./reached.js";
import { type Ring, RingJoiner } from "./rings.js";
import { type Lattice, STEPS_PER_BUFFER } from "./space.js";

/** In steps: the widest margin, and the most by which the levels differ. */
const MAX_MARGIN = 0.02;
const MAX_SPREAD = 0.16;
const MAX_POINTS = 8_000_000;

/** Writes how far inside a level each lattice point is. Returns whether some are inside and some outside. */
function writeDepths(squares: Float64Array, level: number, margin: number, into: number[]): boolean {
  let inside = 0;
  for (let at = 0; at < squares.length; at++) {
    const depth = level - Math.sqrt(squares[at]);
    into[at] = Math.abs(depth) < margin ? margin : depth;
    if (depth > -margin) inside++;
  }
  return inside > 0 && inside < squares.length;
}

/** The parts of a ring that lie within its tile, in the lattice's columns and rows. d3 closes rings around the tile. */
function partsOf(ring: number[][], { left, bottom }: Tile): Ring[] {
  // d3 puts the first value at 0.5.
  const isWithin = (point: number[]): boolean =>
    Math.min(point[0], point[1]) > 0 && Math.max(point[0], point[1]) < SIZE;
  const parts: Ring[] = [[]];
  const first = Math.max(
    ring.findIndex((point) => !isWithin(point)),
    0,
  );
  for (let i = 0; i < ring.length; i++) {
    const point = ring[(first + i) % (ring.length - 1)];
    if (isWithin(point)) parts.at(-1)!.push(left + (point[0] - 0.5), bottom + (point[1] - 0.5));
    else if (parts.at(-1)!.length > 0) parts.push([]);
  }
  return parts.filter((part) => part.length > 0);
}

/** The rings of each band. The inside is on their right. */
export function contoursOf(reached: Reached, lattice: Lattice): Ring[][] {
  const bandCount = reached.stretchesOfBand.length;
  const margin = Math.min(MAX_MARGIN, MAX_SPREAD / (3 * bandCount));
  // A contour depends on no point that is more than a step beyond it.
  const range = STEPS_PER_BUFFER + 3 * margin * bandCount + 1;
  const { slots, tiles } = new Pieces(reached, lattice, range);
  const distances = new Distances(lattice, slots, range);
  const joiners = reached.stretchesOfBand.map(() => new RingJoiner(lattice.bounds, margin / 4));
  const tracer = contours().size([SIZE, SIZE]);
  const depths = Array.from(distances.squares);
  let pointCount = 0;
  for (const tile of tiles.values()) {
    for (let band = distances.start(tile); band < bandCount; band++) {
      distances.addBand(band);
      if (!writeDepths(distances.squares, STEPS_PER_BUFFER + 3 * margin * band, margin, depths)) continue;
      for (const ring of tracer.contour(depths, 0).coordinates.flat()) {
        for (const part of partsOf(ring, tile)) pointCount += joiners[band].add(part);
      }
      if (pointCount > MAX_POINTS) {
        throw tooDetailed(`The isochrones would have more than ${MAX_POINTS} points`, "a larger buffer or fewer costs");
      }
    }
  }
  return joiners.map((joiner) => joiner.rings());
}
