// Puts each hole into its shell. The nearest ring to the left of a hole is its shell, or another hole of that shell.
import { countLeading } from "../../base/sorted.js";
import type { Ring } from "./rings.js";
import type { Lattice } from "./space.js";

type Position = [number, number];

interface Hole {
  ring: Ring;
  /** The first row of the lattice that it crosses, and its leftmost crossing there. */
  row: number;
  x: number;
  /** The nearest crossing to the left of that. */
  neighbour?: Ring;
  neighbourX: number;
}

function isClockwise(ring: Ring): boolean {
  let area = 0;
  for (let at = 2; at < ring.length; at += 2)
    area += (ring[at] - ring[at - 2]) * (ring[at + 1] + ring[at - 1] - 2 * ring[1]);
  return area > 0;
}

function forEachCrossing(ring: Ring, visit: (row: number, x: number) => void): void {
  for (let at = 2; at < ring.length; at += 2) {
    const [from, to] = [ring[at - 1], ring[at + 1]];
    for (let row = Math.ceil(Math.min(from, to)); row < Math.max(from, to); row++) {
      visit(row, ring[at - 2] + ((row - from) / (to - from)) * (ring[at] - ring[at - 2]));
    }
  }
}

function holeOf(ring: Ring): Hole {
  const hole = { ring, row: Infinity, x: Infinity, neighbourX: -Infinity };
  forEachCrossing(ring, (row, x) => {
    if (row < hole.row || (row === hole.row && x < hole.x)) [hole.row, hole.x] = [row, x];
  });
  return hole;
}

/** The holes are in order of row and x. */
function findNeighbours(holes: readonly Hole[], rings: readonly Ring[]): void {
  const holesOfRow = new Map<number, Hole[]>(holes.map(({ row }) => [row, []]));
  for (const hole of holes) holesOfRow.get(hole.row)!.push(hole);
  for (const ring of rings) {
    forEachCrossing(ring, (row, x) => {
      const inRow = holesOfRow.get(row);
      const next = inRow?.[countLeading(inRow, (hole) => hole.x <= x)];
      if (next && x > next.neighbourX) [next.neighbour, next.neighbourX] = [ring, x];
    });
  }
}

/** A ring in the map's coordinates and the other way round, with what lies beyond the bounds moved onto them. */
function positionsOf(ring: Ring, lattice: Lattice): Position[] {
  const { left, right, bottom, top } = lattice.bounds;
  const positions: Position[] = [];
  for (let at = ring.length - 2; at >= 0; at -= 2) {
    const column = Math.min(Math.max(ring[at], left), right);
    const row = Math.min(Math.max(ring[at + 1], bottom), top);
    const [position, last] = [lattice.positionAt(column, row), positions.at(-1)];
    if (position[0] !== last?.[0] || position[1] !== last[1]) positions.push(position);
  }
  return positions;
}

/** The coordinates of a MultiPolygon, from rings that have the inside on their right. */
export function polygonsOf(rings: readonly Ring[], lattice: Lattice): Position[][][] {
  const polygonOfRing = new Map(rings.filter(isClockwise).map((shell) => [shell, [positionsOf(shell, lattice)]]));
  const polygons = [...polygonOfRing.values()];
  const holes = rings.filter((ring) => !polygonOfRing.has(ring)).map(holeOf);
  findNeighbours(
    holes.sort((a, b) => a.row - b.row || a.x - b.x),
    rings,
  );
  // In this order, a hole comes after its neighbour.
  for (const { ring, neighbour } of holes) {
    const polygon = polygonOfRing.get(neighbour!)!;
    polygon.push(positionsOf(ring, lattice));
    polygonOfRing.set(ring, polygon);
  }
  return polygons;
}
