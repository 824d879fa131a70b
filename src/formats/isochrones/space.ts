// What the plane and the globe each provide, so that the rest need not tell them apart.
import type { Point } from "../../index.js";

/** The lattice has this many steps to a buffer. Above √2, all four corners of a cell that a line touches are inside. */
export const STEPS_PER_BUFFER = 2;

/** A place in three dimensions, in steps of the lattice. */
export type Vector = [x: number, y: number, z: number];

/** A range of the lattice's columns and rows, ends included. */
export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Points in columns and rows, at most one step apart. A straight line on it is straight in the map's coordinates. */
export interface Lattice {
  /** The length of a step, in the units of the buffer. */
  readonly step: number;
  /** The longest line, in steps, that is as good as straight between its vectors. */
  readonly straightLength: number;
  /** The columns and rows that exist. Polygons are cut off at the outer ones. */
  readonly bounds: Box;
  vectorOf(point: Point): Vector;
  /** Writes the vectors of a square of lattice points, row by row. */
  writeVectors(left: number, bottom: number, size: number, into: Float64Array): void;
  /** Boxes that hold all the lattice points within some steps of a point. */
  boxesAround(point: Point, radius: number): Box[];
  /** The map's coordinates at a column and row, which need not be whole. */
  positionAt(column: number, row: number): [number, number];
}

export interface Space {
  distance(from: Point, to: Point): number;
  /** The point at a share of the shortest way between two others. */
  between(from: Point, to: Point, share: number): Point;
  /** A lattice that suits some lines. */
  latticeOf(buffer: number, lines: { leastAbsoluteY: number }): Lattice;
}
