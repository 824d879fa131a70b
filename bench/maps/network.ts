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

  function addRoad(a: number, b: number, isAvenue: boolean): void {
    const length = Math.ceil(Math.hypot(x[a] - x[b], y[a] - y[b]) * (isAvenue ? 1 : 1 + 0.3 * random() ** 2));
    from.push(a, b);
    to.push(b, a);
    cost.push(length, length);
  }

  for (let node = 0; node < nodeCount; node++) {
    const column = node % side;
    const row = (node - column) / side;
    const westIsAvenue = row % AVENUE_EVERY === 0;
    const northIsAvenue = column % AVENUE_EVERY === 0;
    // Every junction keeps at least one of these two roads, so all reach the first.
    const draw = random();
    if (column > 0 && (westIsAvenue || draw < 0.7)) addRoad(node, node - 1, westIsAvenue);
    if (row > 0 && (northIsAvenue || draw > 0.3)) addRoad(node, node - side, northIsAvenue);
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
