import type { Network } from "../maps/network.js";
import { costPerDistance, pointsOf } from "./points.js";
import { CLOSED, Scratch, type RivalAlgorithm, type RivalPath } from "./search.js";

/** The bits of float32 infinity. Non-negative floats order as their bits do, so costs are compared as integers. */
const UNREACHED = 0x7f800000;
const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** Dijkstra and A* on a graph in compressed sparse rows, with float32 costs. */
export class RivalGraph {
  /** Where each node's edges begin in `heads` and `costs`. */
  private readonly firstEdge: Int32Array;
  /** Two views of one buffer, in which an edge's head is followed by its cost. */
  private readonly heads: Int32Array;
  private readonly costs: Float32Array;
  private readonly points: Float32Array;
  private readonly scale: number;
  private readonly scratch: Scratch;
  private readonly gCosts: Float32Array;

  constructor(network: Network) {
    const { nodeCount, from, to, cost } = network;
    this.firstEdge = new Int32Array(nodeCount + 1);
    this.heads = new Int32Array(2 * from.length);
    this.costs = new Float32Array(this.heads.buffer);
    for (const tail of from) this.firstEdge[tail] += 2;
    for (let node = 0; node < nodeCount; node++) this.firstEdge[node + 1] += this.firstEdge[node];
    for (let edge = from.length - 1; edge >= 0; edge--) {
      const slot = (this.firstEdge[from[edge]] -= 2);
      this.heads[slot] = to[edge];
      this.costs[slot + 1] = cost[edge];
    }
    this.points = pointsOf(network);
    this.scale = costPerDistance(network, this.points).least * (1 - 1e-9);
    this.scratch = new Scratch(nodeCount, from.length, UNREACHED);
    this.gCosts = new Float32Array(this.scratch.states.buffer);
  }

  findPath(source: number, target: number, algorithm: RivalAlgorithm): RivalPath {
    this.scratch.start(source);
    return this.search(target, algorithm === "astar");
  }

  /** Reads what the expansion of some open nodes will need, so that the cache misses overlap, as the kernel does. */
  private prefetch(first: number, end: number, usesHeuristic: boolean): void {
    const { firstEdge, heads, points } = this;
    const { states, touched } = this.scratch;
    let sum = 0;
    for (let i = first; i < end; i++) sum ^= firstEdge[touched[i]];
    for (let i = first; i < end; i++) sum ^= heads[Math.max(firstEdge[touched[i] + 1] - 2, 0)];
    for (let i = first; i < end; i++) {
      const last = Math.max(firstEdge[touched[i] + 1] - 2, 0);
      const a = heads[last];
      const b = heads[Math.min(firstEdge[touched[i]], last)];
      sum ^= states[a << 1] ^ states[b << 1];
      if (usesHeuristic) sum ^= points[3 * a] + points[3 * b];
    }
    floatBits[0] = sum;
  }

  private search(target: number, usesHeuristic: boolean): RivalPath {
    const { firstEdge, heads, costs, points, scale, gCosts, scratch } = this;
    const { states, touched, heap } = scratch;
    const targetX = points[3 * target];
    const targetY = points[3 * target + 1];
    const targetZ = points[3 * target + 2];
    let touchedCount = scratch.touchedCount;
    let prefetchedCount = 0;
    let expanded = 0;
    let found = Infinity;

    while (heap.size > 0) {
      const node = heap.pop();
      if (states[node << 1] === CLOSED) continue;
      const gCost = gCosts[node << 1];
      states[node << 1] = CLOSED;
      expanded++;
      if (node === target) {
        found = gCost;
        break;
      }
      if (touchedCount - prefetchedCount >= 64)
        this.prefetch(prefetchedCount, (prefetchedCount = touchedCount), usesHeuristic);
      for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge += 2) {
        const head = heads[edge];
        const known = states[head << 1];
        const newCost = gCost + costs[edge + 1];
        float[0] = newCost;
        if (floatBits[0] >= known) continue;
        if (known === UNREACHED) touched[touchedCount++] = head;
        gCosts[head << 1] = newCost;
        states[(head << 1) + 1] = node;
        if (usesHeuristic) {
          const dx = points[3 * head] - targetX;
          const dy = points[3 * head + 1] - targetY;
          const dz = points[3 * head + 2] - targetZ;
          // Costs are whole, so a heuristic rounded down stays consistent and its sum is exact.
          float[0] = newCost + Math.floor(scale * Math.sqrt(dx * dx + dy * dy + dz * dz));
        }
        heap.push(floatBits[0], head);
      }
    }
    scratch.touchedCount = touchedCount;
    return scratch.pathTo(target, found, expanded);
  }
}
