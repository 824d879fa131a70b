import { canStep, type Tiles } from "../maps/tiles.js";
import { CLOSED, Scratch, type RivalAlgorithm, type RivalPath } from "./search.js";

/** Whole steps keep equal paths equal. Their ratio is √2 to 7 digits, and 600,000 of them fit in 31 bits. */
const STRAIGHT = 2378;
const DIAGONAL = 3363;
const UNREACHED = 0x7fffffff;
/** The eight moves, straight ones first. */
const MOVE_X = Int32Array.of(1, 0, -1, 0, 1, -1, -1, 1);
const MOVE_Y = Int32Array.of(0, 1, 0, -1, 1, 1, -1, -1);
const MOVE_COST = MOVE_X.map((_, move) => (move < 4 ? STRAIGHT : DIAGONAL));

const AT_SOURCE = 8;

function bitOf(dx: number, dy: number): number {
  return 1 << MOVE_X.findIndex((x, move) => x === dx && MOVE_Y[move] === dy);
}

/** For each move and mask of legal moves, the canonical successors: diagonals first, as in the kernel. */
const SUCCESSORS = Uint8Array.from({ length: 256 * (AT_SOURCE + 1) }, (_, index) => {
  const [arrival, legal] = [index >> 8, index & 255];
  if (arrival === AT_SOURCE) return legal;
  const [dx, dy] = [MOVE_X[arrival], MOVE_Y[arrival]];
  if (arrival >= 4) return legal & (bitOf(dx, dy) | bitOf(dx, 0) | bitOf(0, dy));
  let successors = bitOf(dx, dy);
  // A straight line turns only where a wall beside it has just ended.
  for (const side of [1, -1]) {
    const [asideX, asideY] = [side * dy, side * dx];
    if (!(legal & bitOf(asideX - dx, asideY - dy)))
      successors |= bitOf(asideX, asideY) | bitOf(asideX + dx, asideY + dy);
  }
  return legal & successors;
});

/** Dijkstra and A* on a grid of open cells and walls, with 8 moves that cut no corner. */
export class RivalGrid {
  private readonly width: number;
  /** A bit for each move that a cell allows. */
  private readonly moveMasks: Uint8Array;
  /** The move by which each open cell was reached. */
  private readonly arrivals: Uint8Array;
  private readonly moveOffsets: Int32Array;
  private readonly scratch: Scratch;

  constructor(tiles: Tiles) {
    const { width, height } = tiles;
    this.width = width;
    this.arrivals = new Uint8Array(width * height);
    this.moveOffsets = MOVE_X.map((dx, move) => MOVE_Y[move] * width + dx);
    this.moveMasks = new Uint8Array(width * height).map((_, cell) => {
      const x = cell % width;
      const y = (cell - x) / width;
      let mask = 0;
      for (let move = 0; move < 8; move++) if (canStep(tiles, x, y, MOVE_X[move], MOVE_Y[move])) mask |= 1 << move;
      return mask;
    });
    // Of two neighbours only the first to close can push the other.
    this.scratch = new Scratch(width * height, 4 * width * height, UNREACHED);
  }

  findPath(source: number, target: number, algorithm: RivalAlgorithm): RivalPath {
    this.scratch.start(source);
    this.arrivals[source] = AT_SOURCE;
    return this.search(target, algorithm === "astar");
  }

  private search(target: number, usesHeuristic: boolean): RivalPath {
    const { width, moveMasks, arrivals, moveOffsets, scratch } = this;
    const { states, touched, heap } = scratch;
    const targetY = (target / width) | 0;
    const targetX = target - targetY * width;
    let touchedCount = scratch.touchedCount;
    let expanded = 0;
    let found = Infinity;

    while (heap.size > 0) {
      const cell = heap.pop();
      const gCost = states[cell << 1];
      if (gCost === CLOSED) continue;
      states[cell << 1] = CLOSED;
      expanded++;
      if (cell === target) {
        found = gCost / STRAIGHT;
        break;
      }
      const y = usesHeuristic ? (cell / width) | 0 : 0;
      const x = cell - y * width;
      for (let mask = SUCCESSORS[(arrivals[cell] << 8) | moveMasks[cell]]; mask !== 0; mask &= mask - 1) {
        const move = 31 - Math.clz32(mask & -mask);
        const next = (cell + moveOffsets[move]) | 0;
        const known = states[next << 1];
        let key = (gCost + MOVE_COST[move]) | 0;
        if (key >= known) continue;
        if (known === UNREACHED) touched[touchedCount++] = next;
        states[next << 1] = key;
        states[(next << 1) + 1] = cell;
        arrivals[next] = move;
        if (usesHeuristic) {
          const dx = Math.abs(x + MOVE_X[move] - targetX);
          const dy = Math.abs(y + MOVE_Y[move] - targetY);
          key = (key + Math.imul(dx + dy, STRAIGHT) + Math.imul(Math.min(dx, dy), DIAGONAL - 2 * STRAIGHT)) | 0;
        }
        heap.push(key, next);
      }
    }
    scratch.touchedCount = touchedCount;
    return scratch.pathTo(target, found, expanded);
  }
}
