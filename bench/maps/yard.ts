import { below, seededRandom } from "./random.js";
import { generateScatter, paint, type Tiles } from "./tiles.js";

/** The yard has this many plots each way, each with one room. */
const PLOTS = 3;
const PLOT = 32;
/** A room's width and height, walls included. */
const ROOM = 11;

export interface Yard {
  tiles: Tiles;
  /** Each room's only door, in the middle of its bottom wall. The 8 rows below a room are open. */
  doors: number[];
  /** Whether a cell is part of the yard. */
  contains(cell: number): boolean;
}

/** A map with 10% walls, whose middle is a clear yard with nine rooms. The yard is the same at any size from 128. */
export function generateYard(size: number): Yard {
  const tiles = generateScatter(size, 0.1);
  const random = seededRandom(2);
  const first = (size - PLOTS * PLOT) / 2;
  paint(tiles, first, first, PLOTS * PLOT, PLOTS * PLOT, 1);
  const doors = Array.from({ length: PLOTS * PLOTS }, (_, plot) => {
    const left = first + (plot % PLOTS) * PLOT + 1 + below(random, PLOT - ROOM - 1);
    const top = first + Math.floor(plot / PLOTS) * PLOT + 1 + below(random, PLOT - ROOM - 8);
    paint(tiles, left, top, ROOM, ROOM, Infinity);
    paint(tiles, left + 1, top + 1, ROOM - 2, ROOM - 2, 1);
    const door = (top + ROOM - 1) * size + left + (ROOM >> 1);
    tiles.costs[door] = 1;
    return door;
  });
  const spans = (at: number): boolean => at >= first && at < first + PLOTS * PLOT;
  return { tiles, doors, contains: (cell) => spans(cell % size) && spans(Math.floor(cell / size)) };
}
