// The points between the ends of edges, as they were given. The kernel has a copy, as positions.
import type { Point } from "../search/types.js";

/** A point of a shape, and how far along its edge it lies. */
export interface Bend {
  point: Point;
  fraction: number;
}

/** Fractions that differ by no more than this are one place. */
export const SAME_FRACTION = 1e-12;

/** The slots of an edge: its range of points, and the distances along the shape at which it starts and ends. */
const enum EdgeSlot {
  First,
  End,
  StartsAt,
  EndsAt,
  Count,
}

/** x, y, and the distance along the shape. */
const POINT_SLOTS = 3;

function withRoom(values: Float64Array, length: number): Float64Array {
  if (length <= values.length) return values;
  const larger = new Float64Array(Math.max(length, Math.ceil(1.5 * values.length)));
  larger.set(values);
  return larger;
}

/** It outlives the graph. Points are only ever added, and the two parts of a split edge share those of the whole. */
export class EdgeShapes {
  pointCount = 0;
  #edges: Float64Array = new Float64Array(0);
  #points: Float64Array = new Float64Array(0);

  reserve(edgeCount: number, pointCount: number): void {
    this.#edges = withRoom(this.#edges, EdgeSlot.Count * edgeCount);
    this.#points = withRoom(this.#points, POINT_SLOTS * pointCount);
  }

  #slot(edge: number, slot: EdgeSlot): number {
    return this.#edges[EdgeSlot.Count * edge + slot] ?? 0;
  }

  countOf(edge: number): number {
    return this.#slot(edge, EdgeSlot.End) - this.#slot(edge, EdgeSlot.First);
  }

  /** Gives an edge a shape, for which there must be room. `coordinates` has x and y in turn. */
  add(edge: number, coordinates: ArrayLike<number>, lengthOfSegment: (segment: number) => number): void {
    const [first, count] = [this.pointCount, coordinates.length / 2];
    let distance = 0;
    for (let i = 0, at = POINT_SLOTS * first; i < count; i++) {
      this.#points[at++] = coordinates[2 * i];
      this.#points[at++] = coordinates[2 * i + 1];
      this.#points[at++] = distance += lengthOfSegment(i);
    }
    this.#edges.set([first, (this.pointCount += count), 0, distance + lengthOfSegment(count)], EdgeSlot.Count * edge);
  }

  /** An edge's first point, and the one after its last. */
  rangeOf(edge: number): [first: number, end: number] {
    return [this.#slot(edge, EdgeSlot.First), this.#slot(edge, EdgeSlot.End)];
  }

  /** Gives the points beyond a fraction of an edge to another, for which there must be room. One at it goes to neither. */
  split(edge: number, rest: number, fraction: number): void {
    const [[first, end], bends] = [this.rangeOf(edge), this.bendsOf(edge)];
    const [startsAt, endsAt] = [this.#slot(edge, EdgeSlot.StartsAt), this.#slot(edge, EdgeSlot.EndsAt)];
    const middle = startsAt + fraction * (endsAt - startsAt);
    const [before, after] = [bendsBetween(bends, 0, fraction).length, bendsBetween(bends, fraction, 1).length];
    this.#edges.set([first, first + before, startsAt, middle], EdgeSlot.Count * edge);
    this.#edges.set([end - after, end, middle, endsAt], EdgeSlot.Count * rest);
  }

  /** From the edge's `from` end to its `to` end. */
  bendsOf(edge: number): Bend[] {
    const [points, startsAt] = [this.#points, this.#slot(edge, EdgeSlot.StartsAt)];
    const length = this.#slot(edge, EdgeSlot.EndsAt) - startsAt;
    const bends: Bend[] = [];
    for (let i = this.#slot(edge, EdgeSlot.First); i < this.#slot(edge, EdgeSlot.End); i++) {
      const at = POINT_SLOTS * i;
      bends.push({ point: { x: points[at], y: points[at + 1] }, fraction: (points[at + 2] - startsAt) / length || 0 });
    }
    return bends;
  }

  /** Appends the points alone. */
  pointsOf(edge: number, isBackward = false, into: Point[] = []): Point[] {
    const [first, end] = [this.#slot(edge, EdgeSlot.First), this.#slot(edge, EdgeSlot.End)];
    for (let i = first; i < end; i++) {
      const at = POINT_SLOTS * (isBackward ? first + end - 1 - i : i);
      into.push({ x: this.#points[at], y: this.#points[at + 1] });
    }
    return into;
  }
}

/** The bends that lie strictly between two fractions of an edge, in order from the first of those to the second. */
export function bendsBetween(bends: readonly Bend[], from: number, to: number): Bend[] {
  // An end of the edge leaves out nothing, even a bend that lies on its node.
  const least = Math.min(from, to) === 0 ? -Infinity : Math.min(from, to) + SAME_FRACTION;
  const most = Math.max(from, to) === 1 ? Infinity : Math.max(from, to) - SAME_FRACTION;
  const between = bends.filter(({ fraction }) => fraction > least && fraction < most);
  return from > to ? between.reverse() : between;
}
