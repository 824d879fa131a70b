import { below, seededRandom } from "./random.js";

/** A grid as a plain array, row by row, from which every side builds its own. A wall costs Infinity. */
export interface Tiles {
  width: number;
  height: number;
  costs: Float32Array;
}

export type Moves = 4 | 8;

const WALL = Infinity;

export function isOpen({ width, height, costs }: Tiles, x: number, y: number): boolean {
  return x >= 0 && x < width && y >= 0 && y < height && costs[y * width + x] !== WALL;
}

/** Whether a step of at most one cell each way stays on open cells and cuts no corner. */
export function canStep(tiles: Tiles, x: number, y: number, dx: number, dy: number): boolean {
  return isOpen(tiles, x, y) && isOpen(tiles, x + dx, y + dy) && isOpen(tiles, x + dx, y) && isOpen(tiles, x, y + dy);
}

/** A copy in which the cells have this cost. */
export function withCost(tiles: Tiles, cells: number[], cost: number): Tiles {
  const costs = tiles.costs.slice();
  for (const cell of cells) costs[cell] = cost;
  return { ...tiles, costs };
}

export function pointOf({ width }: Tiles, cell: number): { x: number; y: number } {
  return { x: cell % width, y: Math.floor(cell / width) };
}

/** Rows of the cost of each cell, with 0 for a wall. */
export function costRowsOf({ width, height, costs }: Tiles): number[][] {
  return Array.from({ length: height }, (_, y) =>
    Array.from(costs.subarray(y * width, (y + 1) * width), (cost) => (cost === WALL ? 0 : cost)),
  );
}

/** Rows of 0 for an open cell and 1 for a wall. */
export function matrixOf(tiles: Tiles): number[][] {
  return Array.from({ length: tiles.height }, (_, y) =>
    Array.from({ length: tiles.width }, (_, x) => (isOpen(tiles, x, y) ? 0 : 1)),
  );
}

export function paint(
  { width, height, costs }: Tiles,
  x: number,
  y: number,
  across: number,
  down: number,
  cost: number,
): void {
  for (let row = y; row < Math.min(y + down, height); row++) {
    costs.fill(cost, row * width + x, row * width + Math.min(x + across, width));
  }
}

export function generateEmpty(size: number): Tiles {
  return { width: size, height: size, costs: new Float32Array(size * size).fill(1) };
}

/** Open ground with a few large blocks on it. */
export function generateOpen(size: number, seed = 1): Tiles {
  const random = seededRandom(seed);
  const tiles = generateEmpty(size);
  for (let block = 0; block < 60; block++) {
    const [across, down] = [1 + below(random, size / 8), 1 + below(random, size / 8)];
    paint(tiles, below(random, size), below(random, size), across, down, WALL);
  }
  return tiles;
}

/** No walls, and overlapping patches that cost 1 to 8 a cell. */
export function generatePatches(size: number, seed = 1): Tiles {
  const random = seededRandom(seed);
  const tiles = generateEmpty(size);
  for (let patch = 0; patch < 400; patch++) {
    const [across, down] = [1 + below(random, size / 8), 1 + below(random, size / 8)];
    paint(tiles, below(random, size), below(random, size), across, down, 1 + below(random, 8));
  }
  return tiles;
}

/** Each cell is a wall with probability `share`. */
export function generateScatter(size: number, share: number, seed = 1): Tiles {
  const random = seededRandom(seed);
  const costs = Float32Array.from({ length: size * size }, () => (random() < share ? WALL : 1));
  return { width: size, height: size, costs };
}

/** Square rooms, `pitch` cells from wall to wall, with a door in four walls out of five. */
export function generateRooms(size: number, pitch: number, seed = 1): Tiles {
  const random = seededRandom(seed);
  const tiles = generateEmpty(size);
  for (let y = 0; y < size; y += pitch) {
    for (let x = 0; x < size; x += pitch) {
      paint(tiles, x, y, pitch, 1, WALL);
      paint(tiles, x, y, 1, pitch, WALL);
      if (y > 0 && random() < 0.8) paint(tiles, x + 1 + below(random, pitch - 1), y, 1, 1, 1);
      if (x > 0 && random() < 0.8) paint(tiles, x, y + 1 + below(random, pitch - 1), 1, 1, 1);
    }
  }
  return tiles;
}

/** A maze without loops, dug depth first, whose corridors are `corridor` cells wide. */
export function generateMaze(size: number, corridor: number, seed = 1): Tiles {
  const random = seededRandom(seed);
  const tiles = generateEmpty(size);
  tiles.costs.fill(WALL);
  const pitch = corridor + 1;
  const stack = [{ x: 0, y: 0 }];
  paint(tiles, 0, 0, corridor, corridor, 1);
  while (stack.length > 0) {
    const { x, y } = stack[stack.length - 1];
    const undug = [
      { x: x + pitch, y },
      { x: x - pitch, y },
      { x, y: y + pitch },
      { x, y: y - pitch },
    ].filter((to) => Math.min(to.x, to.y) >= 0 && Math.max(to.x, to.y) < size && !isOpen(tiles, to.x, to.y));
    if (undug.length === 0) {
      stack.pop();
      continue;
    }
    const to = undug[below(random, undug.length)];
    paint(tiles, Math.min(x, to.x), Math.min(y, to.y), Math.abs(to.x - x) + corridor, Math.abs(to.y - y) + corridor, 1);
    stack.push(to);
  }
  return tiles;
}
