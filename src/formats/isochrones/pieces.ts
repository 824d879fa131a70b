// Cuts what is reached into short pieces, and lists those that come near each tile of the lattice.
import { tooDetailed } from "./buffer.js";
import type { Reached, Stretch } from "./reached.js";
import type { Box, Lattice, Vector } from "./space.js";

/** The steps along a tile's side. Neighbouring tiles share the lattice points on their border. */
export const TILE = 32;
/** In steps. A longer piece's box would be mostly empty. */
const LONGEST_PIECE = 6;
const MAX_TILES = 2_000_000;
/** More than the tiles in any row, given the least buffer. */
const TILES_PER_ROW = 100_000_000;

// A piece's slots: its band, its box, the vector of its start, and the vector from there to its end.
export const BAND = 0;
export const LEFT = 1;
export const RIGHT = 2;
export const BOTTOM = 3;
export const TOP = 4;
export const START = 5;
export const SPAN = 8;
const PIECE_SLOTS = 11;

export interface Tile {
  /** Its first column and row. */
  left: number;
  bottom: number;
  /** Where its pieces begin among the `slots`, in order of band. */
  pieces: number[];
}

export class Pieces {
  slots = new Float64Array(1024 * PIECE_SLOTS);
  readonly tiles = new Map<number, Tile>();
  #end = 0;

  /** A piece's box holds the lattice points within `range` steps of it. */
  constructor({ space, stretchesOfBand }: Reached, lattice: Lattice, range: number) {
    const longest = Math.min(LONGEST_PIECE, lattice.straightLength);
    const addStretch = (band: number, { from, to, length }: Stretch): void => {
      const steps = length / lattice.step;
      const count = Math.ceil(steps / longest) || 1;
      for (let i = 1, start = lattice.vectorOf(from); i <= count; i++) {
        const end = lattice.vectorOf(i === count ? to : space.between(from, to, i / count));
        const middle = space.between(from, to, (i - 0.5) / count);
        for (const box of lattice.boxesAround(middle, steps / count / 2 + range)) this.#add(band, box, start, end);
        start = end;
      }
    };
    stretchesOfBand.forEach((stretches, band) => stretches.forEach((stretch) => addStretch(band, stretch)));
  }

  #add(band: number, box: Box, start: Vector, end: Vector): void {
    const piece = this.#end;
    if ((this.#end += PIECE_SLOTS) > this.slots.length) {
      const before = this.slots;
      (this.slots = new Float64Array(2 * before.length)).set(before);
    }
    const { slots } = this;
    slots[piece + BAND] = band;
    slots[piece + LEFT] = box.left;
    slots[piece + RIGHT] = box.right;
    slots[piece + BOTTOM] = box.bottom;
    slots[piece + TOP] = box.top;
    for (let axis = 0; axis < 3; axis++) {
      slots[piece + START + axis] = start[axis];
      slots[piece + SPAN + axis] = end[axis] - start[axis];
    }
    for (let row = Math.ceil(box.bottom / TILE) - 1; row * TILE <= box.top; row++) {
      for (let column = Math.ceil(box.left / TILE) - 1; column * TILE <= box.right; column++) {
        this.#tileAt(column, row).pieces.push(piece);
      }
    }
  }

  #tileAt(column: number, row: number): Tile {
    const key = row * TILES_PER_ROW + column;
    let tile = this.tiles.get(key);
    if (tile) return tile;
    if (this.tiles.size === MAX_TILES) throw tooDetailed("The field covers too much ground for its buffer");
    this.tiles.set(key, (tile = { left: column * TILE, bottom: row * TILE, pieces: [] }));
    return tile;
  }
}
