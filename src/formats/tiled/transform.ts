// Affine maps of the plane, with y downwards.
import type { Point } from "../../index.js";

/** Takes (x, y) to (a·x + c·y + e, b·x + d·y + f). */
export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Transform = [1, 0, 0, 1, 0, 0];
export const shift = (x: number, y: number): Transform => [1, 0, 0, 1, x, y];
export const scale = (x: number, y: number): Transform => [x, 0, 0, y, 0, 0];

/** Clockwise. */
export function turn(degrees: number): Transform {
  const angle = (degrees * Math.PI) / 180;
  return [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0];
}

export function apply([a, b, c, d, e, f]: Transform, { x, y }: Point): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** The steps one after another, from the first to the last. */
export function chain(...steps: Transform[]): Transform {
  return steps.reduce(([a, b, c, d, e, f], next) => {
    const [p, q, r, s] = next;
    const origin = apply(next, { x: e, y: f });
    return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, origin.x, origin.y];
  }, IDENTITY);
}

export function inverse([a, b, c, d, e, f]: Transform): Transform {
  const determinant = a * d - b * c;
  return chain(shift(-e, -f), [d, -b, -c, a, 0, 0], scale(1 / determinant, 1 / determinant));
}
