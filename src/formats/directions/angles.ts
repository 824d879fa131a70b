// Bearings are degrees clockwise from north, or from the y axis. An angle is a change of bearing: right is positive.
import type { Modifier } from "./types.js";

/** Up to this, a road goes straight on. */
export const STRAIGHT = 20;
/** Up to this, a change of direction is too small to be called a turn. */
export const BEND = 40;
export const SLIGHT = 55;
const SHARP = 135;

/** From -180 to 180. */
export const angleBetween = (from: number, to: number): number => ((((to - from) % 360) + 540) % 360) - 180;

export const sideOf = (angle: number): "left" | "right" => (angle < 0 ? "left" : "right");

export function modifierOf(angle: number): Modifier {
  const size = Math.abs(angle);
  if (size > SHARP) return `sharp ${sideOf(angle)}`;
  if (size > SLIGHT) return sideOf(angle);
  return size > STRAIGHT ? `slight ${sideOf(angle)}` : "straight";
}
