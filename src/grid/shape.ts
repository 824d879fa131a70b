import { checkChoice, checkWhole } from "../base/checks.js";
import { checkLimit, MAX_NODES } from "../base/limits.js";
import type { Corners, GridFields, Moves } from "./types.js";

/** What never changes about a grid. */
export interface Shape {
  width: number;
  height: number;
  moves: Moves;
  corners: Corners;
}

export const MOVES: readonly Moves[] = [4, 8, "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];
/** In the order of the kernel's `Corners`. */
export const CORNERS: readonly Corners[] = ["never", "one-wall", "always"];

export function checkShape({ width, height, moves = 8, corners = "never" }: GridFields): Shape {
  checkLimit(checkWhole(width, 1, Infinity, "width") * checkWhole(height, 1, Infinity, "height"), MAX_NODES, "cells");
  return {
    width,
    height,
    moves: checkChoice(moves, MOVES, "moves"),
    corners: checkChoice(corners, CORNERS, "corners"),
  };
}
