// Geometry on the plane or the globe that a graph lies on. It works on the kernel's positions in space, so neither
// poles nor longitude 180 are special. An edge is a straight line, or on the globe the shorter arc of a great circle.
import { distanceOfSpan, EARTH_RADIUS, type GraphStruct, toPositions } from "../kernel/generated/bindings.js";
import { KernelArray } from "../kernel/memory.js";
import type { Point } from "../search/types.js";

export type Vector = [x: number, y: number, z: number];

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const scaled = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by];
const along = (a: Vector, step: Vector, by: number): Vector => [
  a[0] + step[0] * by,
  a[1] + step[1] * by,
  a[2] + step[2] * by,
];
const lengthOf = (a: Vector): number => Math.sqrt(dot(a, a));
const onGlobe = (a: Vector): Vector => scaled(a, EARTH_RADIUS / lengthOf(a));

/** The straight line through space. */
export const spanOf = (a: Vector, b: Vector): number => lengthOf(minus(a, b));

export class Surface {
  readonly #graph: GraphStruct;
  readonly #geographic: boolean;
  readonly #scratch: KernelArray<Float64Array>;
  /** The axes of the plane that the index lies in. Nothing is farther apart in it than in space. */
  readonly #axes: [Vector, Vector] = [
    [1, 0, 0],
    [0, 1, 0],
  ];

  constructor(graph: GraphStruct) {
    this.#graph = graph;
    this.#geographic = graph.geographic;
    this.#scratch = new KernelArray(graph.arena, Float64Array).resize(3);
    if (!graph.geographic || graph.nodeCount === 0) return;
    const [x, y, z] = scaled(this.positionOf(0), 1 / EARTH_RADIUS);
    const ring = Math.sqrt(x * x + y * y);
    if (ring > 1e-6) this.#axes = [scaled([-y, x, 0], 1 / ring), [(-x * z) / ring, (-y * z) / ring, ring]];
  }

  positionOf(node: number): Vector {
    const rows = this.#graph.positions.view;
    return [rows[3 * node], rows[3 * node + 1], rows[3 * node + 2]];
  }

  positionAt({ x, y }: Point): Vector {
    toPositions(this.#graph, this.#scratch.assign([x, y]), 0, 1);
    const row = this.#scratch.view;
    return [row[0], row[1], row[2]];
  }

  pointAt([x, y, z]: Vector): Point {
    if (!this.#geographic) return { x, y };
    return { x: (Math.atan2(y, x) * 180) / Math.PI, y: (Math.atan2(z, Math.hypot(x, y)) * 180) / Math.PI };
  }

  flatten(position: Vector): [number, number] {
    return [dot(position, this.#axes[0]), dot(position, this.#axes[1])];
  }

  /** Positions this near to each other count as one. */
  toleranceAt(position: Vector): number {
    return 1e-13 * lengthOf(position);
  }

  /** The box around the line from `a` to `b` in the index's plane. An arc bulges by at most its span² / 4R. */
  boxOf(a: Vector, b: Vector): [number, number, number, number] {
    const bulge = this.#geographic ? spanOf(a, b) ** 2 / (4 * EARTH_RADIUS) : 0;
    const [[ax, ay], [bx, by]] = [this.flatten(a), this.flatten(b)];
    return [Math.min(ax, bx) - bulge, Math.min(ay, by) - bulge, Math.max(ax, bx) + bulge, Math.max(ay, by) + bulge];
  }

  /** The position on the line from `a` to `b` that is nearest to `target`. It is `a` or `b` itself at an end. */
  nearestOn(a: Vector, b: Vector, target: Vector): Vector {
    const step = minus(b, a);
    const middle = along(a, step, 0.5);
    let offset = dot(minus(target, middle), step) / dot(step, step);
    // Seen from the Earth's centre, the chord and the arc are one.
    if (this.#geographic) offset /= Math.max(dot(target, middle) / dot(middle, middle), 0);
    if (!(offset > -0.5)) return a;
    if (offset >= 0.5) return b;
    const found = along(middle, step, offset);
    return this.#geographic ? onGlobe(found) : found;
  }

  /** How far along the line from `a` to `b` a position on it lies, from 0 to 1. */
  shareAt(a: Vector, b: Vector, position: Vector): number {
    return Math.min(distanceOfSpan(this.#graph, spanOf(a, position)) / distanceOfSpan(this.#graph, spanOf(a, b)), 1);
  }

  /** The point that lies a share of the way from `a` to `b`. */
  pointBetween(a: Vector, b: Vector, share: number): Point {
    const angle = this.#geographic ? distanceOfSpan(this.#graph, spanOf(a, b)) / EARTH_RADIUS : 0;
    const [early, late] = angle > 1e-6 ? [Math.sin((1 - share) * angle), Math.sin(share * angle)] : [1 - share, share];
    return this.pointAt(along(a, minus(b, a), late / (early + late)));
  }
}
