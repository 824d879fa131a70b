import { seededRandom } from "./random.js";

/** A directed graph as plain arrays, from which every side builds its own. Costs are whole numbers. */
export interface Network {
  nodeCount: number;
  from: Int32Array;
  to: Int32Array;
  cost: Float32Array;
  x: Float64Array;
  y: Float64Array;
  geographic: boolean;
}

export type Edges = Pick<Network, "nodeCount" | "from" | "to" | "cost">;

const BLOCK = 1000;
const AVENUE_EVERY = 16;

/** Whether the road between two neighbours in a town is part of an avenue. */
export function isAvenue(side: number, a: number, b: number): boolean {
  const line = Math.abs(a - b) === 1 ? Math.floor(a / side) : a % side;
  return line % AVENUE_EVERY === 0;
}

/**
 * A connected town of `side` × `side` junctions on a shaken lattice, with about 2.9 two-way roads at each. Avenues run
 * unbroken and cost their length; side streets have gaps, and bends that add up to 30%.
 */
export function generateTown(side: number, seed = 1): Network {
  const random = seededRandom(seed);
  const nodeCount = side * side;
  const x = Float64Array.from({ length: nodeCount }, (_, node) => ((node % side) + 0.7 * random()) * BLOCK);
  const y = Float64Array.from({ length: nodeCount }, (_, node) => (Math.floor(node / side) + 0.7 * random()) * BLOCK);
  const from: number[] = [];
  const to: number[] = [];
  const cost: number[] = [];

  function addRoad(a: number, b: number): void {
    const length = Math.ceil(
      Math.hypot(x[a] - x[b], y[a] - y[b]) * (isAvenue(side, a, b) ? 1 : 1 + 0.3 * random() ** 2),
    );
    from.push(a, b);
    to.push(b, a);
    cost.push(length, length);
  }

  for (let node = 0; node < nodeCount; node++) {
    const column = node % side;
    const row = (node - column) / side;
    // Every junction keeps at least one of these two roads, so all reach the first.
    const draw = random();
    if (column > 0 && (isAvenue(side, node, node - 1) || draw < 0.7)) addRoad(node, node - 1);
    if (row > 0 && (isAvenue(side, node, node - side) || draw > 0.3)) addRoad(node, node - side);
  }
  return {
    nodeCount,
    from: Int32Array.from(from),
    to: Int32Array.from(to),
    cost: Float32Array.from(cost),
    x,
    y,
    geographic: false,
  };
}
