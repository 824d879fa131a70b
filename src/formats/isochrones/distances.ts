// The distance from each lattice point of one tile to the nearest piece.
import { BAND, BOTTOM, LEFT, RIGHT, SPAN, START, TILE, type Tile, TOP } from "./pieces.js";
import type { Lattice } from "./space.js";

/** The lattice points along a tile's side. */
export const SIZE = TILE + 1;

const squareOf = (x: number, y: number, z: number): number => x * x + y * y + z * z;

export class Distances {
  /** The squares of the distances in steps, row by row. None is more than that of the range. */
  readonly squares = new Float64Array(SIZE * SIZE);
  readonly #vectors = new Float64Array(3 * SIZE * SIZE);
  readonly #lattice: Lattice;
  readonly #slots: Float64Array;
  readonly #range: number;
  #tile!: Tile;
  #added = 0;

  constructor(lattice: Lattice, slots: Float64Array, range: number) {
    this.#lattice = lattice;
    this.#slots = slots;
    this.#range = range;
  }

  /** Moves to a tile, with none of its pieces added. Returns the first band that has one. */
  start(tile: Tile): number {
    this.#tile = tile;
    this.#added = 0;
    this.squares.fill(this.#range ** 2);
    this.#lattice.writeVectors(tile.left, tile.bottom, SIZE, this.#vectors);
    return this.#slots[tile.pieces[0] + BAND];
  }

  /** Adds the pieces of the next band. */
  addBand(band: number): void {
    const { pieces } = this.#tile;
    while (this.#added < pieces.length && this.#slots[pieces[this.#added] + BAND] === band) {
      this.#add(pieces[this.#added++]);
    }
  }

  #add(piece: number): void {
    const { squares } = this;
    const { left, bottom } = this.#tile;
    const vectors = this.#vectors;
    const slots = this.#slots;
    const firstColumn = Math.max(slots[piece + LEFT] - left, 0) | 0;
    const lastColumn = Math.min(slots[piece + RIGHT] - left, TILE) | 0;
    const firstRow = Math.max(slots[piece + BOTTOM] - bottom, 0) | 0;
    const lastRow = Math.min(slots[piece + TOP] - bottom, TILE) | 0;
    const startX = slots[piece + START];
    const startY = slots[piece + START + 1];
    const startZ = slots[piece + START + 2];
    const spanX = slots[piece + SPAN];
    const spanY = slots[piece + SPAN + 1];
    const spanZ = slots[piece + SPAN + 2];
    const scale = 1 / Math.max(squareOf(spanX, spanY, spanZ), 1e-12);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let at = row * SIZE + firstColumn; at <= row * SIZE + lastColumn; at++) {
        const x = vectors[3 * at] - startX;
        const y = vectors[3 * at + 1] - startY;
        const z = vectors[3 * at + 2] - startZ;
        const along = (x * spanX + y * spanY + z * spanZ) * scale;
        // This holds it between 0 and 1 without a branch, which would often be mispredicted.
        const share = (Math.abs(along) - Math.abs(along - 1) + 1) / 2;
        const square = squareOf(x - share * spanX, y - share * spanY, z - share * spanZ);
        if (square < squares[at]) squares[at] = square;
      }
    }
  }
}
