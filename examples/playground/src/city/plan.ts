// Generates the city: a warped lattice of streets, with loud avenues, a toll ring road, and a river.
import { type EdgeInput, Graph, type Point } from "wayfare";
import { seededRandom } from "../../../../bench/maps/random.js";

const [COLUMNS, ROWS] = [56, 41];
const AVENUE_EVERY = 5;
const BRIDGE_ROWS = [5, 15, 20, 25, 35];
const RING = { left: 10, right: 45, top: 5, bottom: 35 };
/** Each bank is moved this far from the river's middle. */
const BANK = 1.1;

/** Speeds are in blocks a second. Tolls and noise are for each block. */
const ROADS = {
  street: { speed: 0.9, toll: 0, noise: 0 },
  avenue: { speed: 1.4, toll: 0, noise: 0.3 },
  ring: { speed: 2.4, toll: 0.3, noise: 0.3 },
  express: { speed: 3, toll: 0, noise: 0 },
};

export interface Road {
  from: number;
  to: number;
  kind: keyof typeof ROADS;
}

export interface Plan {
  width: number;
  height: number;
  junctions: Point[];
  /** In order of edge id. */
  roads: Road[];
  /** Edge ids, from north to south. */
  bridges: number[];
  river: Point[];
}

/** Where a place on the lattice lies. The streets near the river follow its bends. */
function warp(column: number, row: number): Point {
  const offset = column - 27.5;
  const bend = 3 * Math.sin(row / 5.5 + 0.6) * Math.exp(-((offset / 15) ** 2));
  return {
    x: 2.6 + column + Math.sign(offset) * BANK + bend + 0.4 * Math.sin(row / 6),
    y: 1.6 + row + 0.8 * Math.sin(column / 7),
  };
}

export function planCity(): Plan {
  const random = seededRandom(7);
  const junctions: Point[] = [];
  const roads: Road[] = [];
  const bridges: number[] = [];
  const between = (value: number, low: number, high: number): boolean => value > low && value <= high;

  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const { x, y } = warp(column, row);
      const shake = (line: number): number => (line % AVENUE_EVERY === 0 ? 0 : 0.36 * (random() - 0.5));
      const from = junctions.push({ x: x + shake(column), y: y + shake(row) }) - 1;
      const westIsRing = (row === RING.top || row === RING.bottom) && between(column, RING.left, RING.right);
      const northIsRing = (column === RING.left || column === RING.right) && between(row, RING.top, RING.bottom);
      const west = westIsRing ? "ring" : row % AVENUE_EVERY === 0 ? "avenue" : "street";
      const north = northIsRing ? "ring" : column % AVENUE_EVERY === 0 ? "avenue" : "street";
      const isEastBank = column === 28;
      // Every junction keeps one of its two roads, so each bank hangs together.
      const draw = random();
      if (isEastBank && BRIDGE_ROWS.includes(row)) bridges.push(roads.length);
      const hasWest = isEastBank ? BRIDGE_ROWS.includes(row) : column > 0 && (west !== "street" || draw < 0.85);
      const hasNorth = row > 0 && (north !== "street" || isEastBank || column === 27 || draw > 0.15);
      if (hasWest) roads.push({ from, to: from - 1, kind: west });
      if (hasNorth) roads.push({ from, to: from - COLUMNS, kind: north });
    }
  }
  const river = Array.from({ length: 2 * ROWS + 9 }, (_, i) => warp(27.5, i / 2 - 2.5));
  return { width: COLUMNS + 4.4, height: ROWS + 2.2, junctions, roads, bridges, river };
}

/** The column `limit` keeps the speed of the empty road, since congestion changes `speed`. */
export function edgeOf({ junctions }: Plan, { from, to, kind }: Road): EdgeInput {
  const { speed, toll, noise } = ROADS[kind];
  const length = Math.hypot(junctions[from].x - junctions[to].x, junctions[from].y - junctions[to].y);
  return { from, to, length, speed, columns: { limit: speed, toll: toll * length, noise: noise * length } };
}

export function graphOf(plan: Plan): Graph {
  const edges = plan.roads.map((road) => edgeOf(plan, road));
  return Graph.fromEdges(edges, { nodes: plan.junctions, directed: false });
}

export function lineOf({ junctions }: Plan, { from, to }: Pick<Road, "from" | "to">): Point[] {
  return [junctions[from], junctions[to]];
}

export function middleOf(plan: Plan, edge: number): Point {
  const [a, b] = lineOf(plan, plan.roads[edge]);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** The index of the point that is nearest to `to`, or -1 if none is within reach. */
export function nearest(points: readonly Point[], to: Point, reach = Infinity): number {
  const gaps = points.map(({ x, y }) => Math.hypot(x - to.x, y - to.y));
  const least = Math.min(...gaps);
  return least < reach ? gaps.indexOf(least) : -1;
}
