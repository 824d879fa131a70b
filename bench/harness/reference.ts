import type { Edges } from "../maps/network.js";
import { canStep, type Moves, type Tiles } from "../maps/tiles.js";
import { Heap } from "../rival/heap.js";

/** Every legal step of a grid, as an edge. */
export function edgesOfTiles(tiles: Tiles, moves: Moves): Edges {
  const { width, costs } = tiles;
  const nodeCount = costs.length;
  const room = moves * nodeCount;
  const [from, to, cost] = [new Int32Array(room), new Int32Array(room), new Float32Array(room)];
  let count = 0;
  for (let cell = 0; cell < nodeCount; cell++) {
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const length = Math.sqrt(dx * dx + dy * dy);
        if (length === 0 || (moves === 4 && length > 1)) continue;
        if (!canStep(tiles, cell % width, Math.floor(cell / width), dx, dy)) continue;
        from[count] = cell;
        to[count] = cell + dy * width + dx;
        cost[count] = length * costs[to[count]];
        count++;
      }
    }
  }
  return { nodeCount, from: from.subarray(0, count), to: to.subarray(0, count), cost: cost.subarray(0, count) };
}

/** A linked list of each node's outgoing edges, ended by -1. */
export function linkEdges({ nodeCount, from }: Edges): { lastEdge: Int32Array; previousEdge: Int32Array } {
  const lastEdge = new Int32Array(nodeCount).fill(-1);
  const previousEdge = from.map((tail, edge) => {
    const previous = lastEdge[tail];
    lastEdge[tail] = edge;
    return previous;
  });
  return { lastEdge, previousEdge };
}

/** The least cost from `source` to every node, by an untimed Dijkstra that sums in float64. */
export function leastCosts(edges: Edges, source: number): Float64Array {
  const { nodeCount, to, cost } = edges;
  const { lastEdge, previousEdge } = linkEdges(edges);
  const least = new Float64Array(nodeCount).fill(Infinity);
  const closed = new Uint8Array(nodeCount);
  const heap = new Heap(to.length + 1);
  // The heap's keys are integers, and non-negative floats order as their bits do.
  const key = new Float32Array(1);
  const keyBits = new Int32Array(key.buffer);
  least[source] = 0;
  heap.push(0, source);
  while (heap.size > 0) {
    const node = heap.pop();
    if (closed[node]) continue;
    closed[node] = 1;
    for (let edge = lastEdge[node]; edge >= 0; edge = previousEdge[edge]) {
      const newCost = least[node] + cost[edge];
      if (newCost >= least[to[edge]]) continue;
      key[0] = least[to[edge]] = newCost;
      heap.push(keyBits[0], to[edge]);
    }
  }
  return least;
}
