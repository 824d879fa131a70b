// Terrain for a map of open cells and walls. Only open cells change, so every trip stays possible.
import { below, oneOf, seededRandom } from "./random.js";
import { isOpen, type Tiles } from "./tiles.js";

export const ROAD_COST = 0.5;
export const DISC_COSTS = [2, 3, 5];
const CELLS_PER_DISC = 2500;
const [LEAST_RADIUS, GREATEST_RADIUS] = [4, 19];
const ROADS = 8;

/**
 * A copy with a disc for every 2,500 cells, centred anywhere, and then eight roads. A road is a straight line, one cell
 * wide, across the whole map between random points of opposite edges: four run left to right, and four top to bottom.
 * Walls interrupt discs and roads.
 */
export function painted(plain: Tiles, seed = 1): Tiles {
  const { width, height } = plain;
  const random = seededRandom(seed);
  const costs = plain.costs.slice();
  function repaint(x: number, y: number, cost: number): void {
    if (isOpen(plain, x, y)) costs[y * width + x] = cost;
  }
  for (let disc = 0; disc < Math.round(costs.length / CELLS_PER_DISC); disc++) {
    const [x, y, cost] = [below(random, width), below(random, height), oneOf(random, DISC_COSTS)];
    const radius = LEAST_RADIUS + below(random, GREATEST_RADIUS - LEAST_RADIUS + 1);
    for (let dy = -radius; dy <= radius; dy++) {
      for (let dx = -radius; dx <= radius; dx++)
        if (dx * dx + dy * dy <= radius * radius) repaint(x + dx, y + dy, cost);
    }
  }
  for (let road = 0; road < ROADS; road++) {
    const [x, y, endX, endY] =
      road % 2 === 0
        ? [0, below(random, height), width - 1, below(random, height)]
        : [below(random, width), 0, below(random, width), height - 1];
    const steps = Math.max(Math.abs(endX - x), Math.abs(endY - y));
    for (let step = 0; step <= steps; step++) {
      repaint(x + Math.round(((endX - x) * step) / steps), y + Math.round(((endY - y) * step) / steps), ROAD_COST);
    }
  }
  return { width, height, costs };
}

/** A copy in which each open cell has a random cost from 1 to 8. */
export function noisy(plain: Tiles, seed = 1): Tiles {
  const random = seededRandom(seed);
  return { ...plain, costs: plain.costs.map((cost) => (cost === Infinity ? cost : 1 + below(random, 8))) };
}
