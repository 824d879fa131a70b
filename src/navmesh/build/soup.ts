// Triangles as a modelling program gives them, on their way to being joined.
import { cross, lengthOf } from "../plane.js";
import type { PointSet } from "./point-set.js";

/** An edge has the number of its first corner: three times its triangle, plus 0, 1 or 2. */
export const after = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);
export const before = (edge: number): number => (edge % 3 === 0 ? edge + 2 : edge - 1);

/** Points are seen from above, so several floors may share one. A vertex is a point at a height. */
export class Soup {
  readonly points: PointSet;
  /** The vertex of each corner. All triangles are anticlockwise. */
  corners: number[] = [];
  readonly pointOfVertex: number[] = [];
  readonly heights: number[] = [];
  readonly #maxStep: number;
  readonly #lastAtPoint: number[] = [];
  readonly #previousAtPoint: number[] = [];
  /** A disjoint-set forest of the vertices that upright triangles join, as the riser of a step does. */
  readonly #parents: number[] = [];

  constructor(points: PointSet, maxStep: number) {
    this.points = points;
    this.#maxStep = maxStep;
  }

  vertexAt(point: number, height: number): number {
    let vertex = this.#lastAtPoint[point] ?? -1;
    while (vertex >= 0 && Math.abs(this.heights[vertex] - height) > this.points.tolerance)
      vertex = this.#previousAtPoint[vertex];
    if (vertex >= 0) return vertex;
    this.#previousAtPoint.push(this.#lastAtPoint[point] ?? -1);
    this.pointOfVertex.push(point);
    this.#parents.push(this.heights.length);
    return (this.#lastAtPoint[point] = this.heights.push(height) - 1);
  }

  pointOf(corner: number): number {
    return this.pointOfVertex[this.corners[corner]];
  }

  /** Twice the area of three vertices, seen from above. It is negative if they are clockwise. */
  areaOf(a: number, b: number, c: number): number {
    const { values } = this.points;
    const i = 2 * this.pointOfVertex[a];
    const j = 2 * this.pointOfVertex[b];
    const k = 2 * this.pointOfVertex[c];
    return cross(
      values[j] - values[i],
      values[j + 1] - values[i + 1],
      values[k] - values[i],
      values[k + 1] - values[i + 1],
    );
  }

  lengthBetween(a: number, b: number): number {
    const { values } = this.points;
    const i = 2 * this.pointOfVertex[a];
    const j = 2 * this.pointOfVertex[b];
    return lengthOf(values[j] - values[i], values[j + 1] - values[i + 1]);
  }

  /** A triangle's least altitude, seen from above. */
  widthOf(a: number, b: number, c: number): number {
    const longest = Math.max(this.lengthBetween(a, b), this.lengthBetween(b, c), this.lengthBetween(c, a));
    return Math.abs(this.areaOf(a, b, c)) / longest || 0;
  }

  /** Takes either winding. A triangle that covers no ground only joins its vertices. */
  add(a: number, b: number, c: number, leastWidth: number): void {
    if (this.widthOf(a, b, c) <= leastWidth)
      this.#parents[this.#rootOf(a)] = this.#parents[this.#rootOf(b)] = this.#rootOf(c);
    else if (this.areaOf(a, b, c) > 0) this.corners.push(a, b, c);
    else this.corners.push(a, c, b);
  }

  #rootOf(vertex: number): number {
    const parents = this.#parents;
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  }

  /** Whether one can step from a vertex to a place at its point. That has some height, and lies at or beside `other`. */
  canStep(vertex: number, other: number, height = this.heights[other]): boolean {
    return Math.abs(this.heights[vertex] - height) <= this.#maxStep || this.#rootOf(vertex) === this.#rootOf(other);
  }

  /** Makes a new vertex as reachable as another. */
  inherit(vertex: number, other: number): void {
    this.#parents[this.#rootOf(vertex)] = this.#rootOf(other);
  }
}
