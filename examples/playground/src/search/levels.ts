// The maps that the Search view starts from.
import { Grid, type Point } from "wayfare";
import { generateMaze, generateRooms, type Tiles } from "../../../../bench/maps/tiles.js";
import type { Size } from "../stage.js";

export const MUD = 5;
/** A map has up to this many columns, of cells at least this many CSS pixels wide, and at least this many each way. */
const [MOST_COLUMNS, LEAST_CELL_PIXELS, LEAST_SIDE] = [44, 16, 12];
/** The big map has at least this many columns, so that on any screen its trip is long enough for HPA*. */
const BIG_COLUMNS = 64;

export interface Level {
  grid: Grid;
  from: Point;
  to: Point;
}

/** The cost of each cell of a map of some size. */
type Plan = (size: Size) => (x: number, y: number) => number;

function cropped(generate: (side: number) => Tiles): Plan {
  return ({ width, height }) => {
    const tiles = generate(Math.max(width, height));
    return (x, y) => tiles.costs[y * tiles.width + x];
  };
}

/** Walls as left, top, right and bottom, and bogs as centre and radius, in shares of the map. */
const WALLS = [
  [0.26, 0.22, 0.26, 0.8],
  [0.14, 0.22, 0.26, 0.22],
  [0.5, 0, 0.5, 0.42],
  [0.5, 0.66, 0.5, 0.88],
  [0.74, 0.2, 0.74, 0.62],
  [0.74, 0.62, 0.88, 0.62],
];
const BOGS = [
  [0.46, 0.55, 0.11],
  [0.66, 0.8, 0.1],
  [0.63, 0.16, 0.07],
];

const marsh: Plan =
  ({ width, height }) =>
  (x, y) => {
    const spans = (at: number, low: number, high: number, side: number): boolean =>
      at >= Math.floor(low * side) && at <= Math.floor(high * side);
    if (WALLS.some(([left, top, right, bottom]) => spans(x, left, right, width) && spans(y, top, bottom, height)))
      return Infinity;
    return BOGS.some(([u, v, radius]) => Math.hypot(x / width - u, y / height - v) < radius) ? MUD : 1;
  };

const PLANS: Record<string, Plan> = {
  marsh,
  big: marsh,
  rooms: cropped((side) => generateRooms(side, 6)),
  maze: ({ width, height }) => {
    // A maze that is cut short falls apart, so a square one stands in the middle of open ground.
    const side = Math.min(width, height);
    const { costs } = generateMaze(side, 2);
    const [left, top] = [(width - side) >> 1, (height - side) >> 1];
    return (x, y) =>
      x < left || x >= left + side || y < top || y >= top + side ? 1 : costs[(y - top) * side + x - left];
  },
  empty: () => () => 1,
};

export const LEVEL_NAMES = Object.keys(PLANS);

function sizeOf(name: string, pixels: Size): Size {
  const cellPixels = Math.max(LEAST_CELL_PIXELS, pixels.width / MOST_COLUMNS);
  const [width, height] = [pixels.width, pixels.height].map((side) =>
    Math.max(LEAST_SIDE, Math.round(side / cellPixels)),
  );
  const scale = name === "big" ? Math.max(2, BIG_COLUMNS / width) : 1;
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** Removes the fewest walls that join two cells. A plan that is cut or scaled to a size may keep them apart. */
function connect(costs: Float32Array, size: Size, from: Point, to: Point): void {
  // One wall costs more than any path around it.
  const digging = new Grid({ ...size, moves: 4, costs: costs.map((cost) => (cost === Infinity ? costs.length : 1)) });
  for (const cell of digging.findPath(from, to).nodes) if (costs[cell] === Infinity) costs[cell] = 1;
  digging.dispose();
}

/** A map that fills a canvas of so many CSS pixels. It always has a path. */
export function makeLevel(name: string, pixels: Size): Level {
  const size = sizeOf(name, pixels);
  const { width, height } = size;
  const costAt = PLANS[name](size);
  const costs = Float32Array.from({ length: width * height }, (_, cell) =>
    costAt(cell % width, Math.floor(cell / width)),
  );
  const from = { x: Math.floor(0.1 * width), y: Math.floor(0.6 * height) };
  const to = { x: Math.floor(0.9 * width), y: Math.floor(0.36 * height) };
  connect(costs, size, from, to);
  return { grid: new Grid({ width, height, costs }), from, to };
}
