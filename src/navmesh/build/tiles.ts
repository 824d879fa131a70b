// Cuts very large polygons into tiles. An obstacle rebuilds the polygons that it lies on, which must not be a whole arena.
import { TRIANGLE_SLOTS } from "../../kernel/generated/bindings.js";
import type { PolygonList } from "../../records/handover.js";
import type { Blueprint, Heights } from "../blueprint.js";
import { areaOf, boxOf, clipped, cross, type Ring } from "../plane.js";

/** A polygon is cut if it has more than the first share of all ground, until no tile has more than the second. */
const [LARGE, TILE] = [1 / 16, 1 / 48];

/** Polygons as rings of slots that can be cut. */
class Rings {
  readonly points: number[];
  readonly twins: number[];
  readonly next: number[];

  constructor({ starts, points, twins }: PolygonList) {
    this.points = Array.from(points);
    this.twins = Array.from(twins);
    this.next = this.twins.map((_, slot) => slot + 1);
    for (let polygon = 0; polygon < starts.length - 1; polygon++) this.next[starts[polygon + 1] - 1] = starts[polygon];
  }

  slotsFrom(first: number): number[] {
    const slots = [first];
    for (let slot = this.next[first]; slot !== first; slot = this.next[slot]) slots.push(slot);
    return slots;
  }

  pointOf(slot: number): number[] {
    return this.points.slice(2 * slot, 2 * slot + 2);
  }

  #addAfter(slot: number, point: readonly number[], next = this.next[slot]): number {
    this.points.push(point[0], point[1]);
    this.twins.push(-1);
    return (this.next[slot] = this.next.push(next) - 1);
  }

  #join(slot: number, twin: number): void {
    this.twins[slot] = twin;
    this.twins[twin] = slot;
  }

  /** Puts a vertex where an edge crosses a line, on both its sides. */
  #splitEdge(slot: number, axis: number, line: number): number {
    const [from, to, twin] = [this.pointOf(slot), this.pointOf(this.next[slot]), this.twins[slot]];
    const share = (line - from[axis]) / (to[axis] - from[axis]);
    const point = from.map((value, i) => (i === axis ? line : value + share * (to[i] - value)));
    const added = this.#addAfter(slot, point);
    if (twin < 0) return added;
    this.#join(slot, this.#addAfter(twin, point));
    this.#join(added, twin);
    return added;
  }

  /** Halves a ring until its parts are small enough, and returns a slot of each. */
  cut(first: number, mostArea: number): number[] {
    const slots = this.slotsFrom(first);
    const ring = slots.flatMap((slot) => this.pointOf(slot));
    if (areaOf(ring) <= mostArea) return [first];
    const { minX, minY, maxX, maxY } = boxOf(ring);
    const axis = maxX - minX >= maxY - minY ? 0 : 1;
    const line = lineBetween(ring.filter((_, i) => i % 2 === axis));
    const isBefore = (slot: number): boolean => this.points[2 * slot + axis] < line;
    const edges = slots.filter((slot) => isBefore(slot) !== isBefore(this.next[slot]));
    if (edges.length !== 2) return [first];
    const [a, b] = edges.map((slot) => this.#splitEdge(slot, axis, line));
    this.#join(this.#addAfter(edges[0], this.pointOf(a), b), this.#addAfter(edges[1], this.pointOf(b), a));
    return [...this.cut(a, mostArea), ...this.cut(b, mostArea)];
  }

  /** Takes a slot of each ring. */
  list(firsts: readonly number[]): PolygonList {
    const { length } = this.next;
    const [starts, points, slotOf] = [
      new Int32Array(firsts.length + 1),
      new Float64Array(2 * length),
      new Int32Array(length),
    ];
    const twins = new Int32Array(length);
    let end = 0;
    firsts.forEach((first, polygon) => {
      for (let slot = first; slot !== first || end === starts[polygon]; slot = this.next[slot]) {
        points[2 * end] = this.points[2 * slot];
        points[2 * end + 1] = this.points[2 * slot + 1];
        slotOf[slot] = end++;
      }
      starts[polygon + 1] = end;
    });
    this.twins.forEach((twin, slot) => (twins[slotOf[slot]] = twin < 0 ? -1 : slotOf[twin]));
    return { starts, points, twins };
  }
}

/** A value in the middle third of some values, far from all of them. It has few bits, so whole lengths stay exact. */
function lineBetween(values: readonly number[]): number {
  const sorted = new Float64Array(values).sort();
  const third = (sorted.at(-1)! - sorted[0]) / 3;
  const inner = sorted.map((value) => Math.min(Math.max(value, sorted[0] + third), sorted[0] + 2 * third));
  let widest = 1;
  for (let i = 2; i < inner.length; i++) if (inner[i] - inner[i - 1] > inner[widest] - inner[widest - 1]) widest = i;
  const unit = 2 ** Math.floor(Math.log2((inner[widest] - inner[widest - 1]) / 2));
  return unit * Math.round((inner[widest - 1] + inner[widest]) / 2 / unit);
}

/** The triangles that lie in a tile, of one that is given as x, y and the height of each corner. */
function trianglesIn(tile: Float64Array, [x, y, height, ...rest]: Float64Array): number[] {
  const [bx, by, bh, cx, cy, ch] = rest.map((value, i) => value - [x, y, height][i % 3]);
  const whole: Ring = [x, y, rest[0], rest[1], rest[3], rest[4]];
  const part = clipped(whole, tile);
  const cornerAt = (i: number): number[] => {
    const [dx, dy] = [part[i] - x, part[i + 1] - y];
    return [
      part[i],
      part[i + 1],
      height + (bh * cross(dx, dy, cx, cy) + ch * cross(bx, by, dx, dy)) / cross(bx, by, cx, cy),
    ];
  };
  const values: number[] = [];
  for (let i = 2; i + 2 < part.length; i += 2)
    if (areaOf([part[0], part[1], ...part.slice(i, i + 4)]) > 1e-12 * areaOf(whole))
      values.push(...[0, i, i + 2].flatMap(cornerAt));
  return values;
}

/** `counts` says into how many tiles each polygon has been cut. */
function heightsOfTiles(
  old: Exclude<Heights, number>,
  { starts, points }: PolygonList,
  counts: readonly number[],
): Heights {
  const parts: ArrayLike<number>[] = [];
  counts.forEach((count, polygon) => {
    const own = old.triangles.subarray(TRIANGLE_SLOTS * old.starts[polygon], TRIANGLE_SLOTS * old.starts[polygon + 1]);
    if (count === 1) return void parts.push(own);
    for (let i = 0; i < count; i++) {
      const [tile, values] = [points.subarray(2 * starts[parts.length], 2 * starts[parts.length + 1]), [] as number[]];
      for (let at = 0; at < own.length; at += TRIANGLE_SLOTS)
        values.push(...trianglesIn(tile, own.subarray(at, at + TRIANGLE_SLOTS)));
      parts.push(values);
    }
  });
  const firsts = new Int32Array(parts.length + 1);
  parts.forEach(({ length }, i) => (firsts[i + 1] = firsts[i] + length / TRIANGLE_SLOTS));
  const triangles = new Float64Array(TRIANGLE_SLOTS * firsts[parts.length]);
  parts.forEach((values, i) => triangles.set(values, TRIANGLE_SLOTS * firsts[i]));
  return { starts: firsts, triangles };
}

export function tiled(blueprint: Blueprint): Blueprint {
  const { starts, points } = blueprint.polygons;
  const areas = new Float64Array(starts.length - 1).map((_, polygon) =>
    areaOf(points, starts[polygon], starts[polygon + 1]),
  );
  const total = areas.reduce((sum, area) => sum + area);
  if (total <= 0 || areas.every((area) => area <= LARGE * total)) return blueprint;
  const rings = new Rings(blueprint.polygons);
  const tiles = Array.from(areas, (area, i) =>
    area > LARGE * total ? rings.cut(starts[i], TILE * total) : [starts[i]],
  );
  const [polygons, { heights }] = [rings.list(tiles.flat()), blueprint];
  const counts = tiles.map(({ length }) => length);
  return {
    ...blueprint,
    polygons,
    heights: typeof heights === "object" ? heightsOfTiles(heights, polygons, counts) : heights,
  };
}
