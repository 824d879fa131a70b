// Dijkstra's algorithm in float64, with no shortcuts: the answer that every fast path is compared with.
//
// It searches a network, which a model's `network()` returns:
//   model            the model that it was made from
//   canStart(node)   whether a path may begin at the node
//   stepsFrom(node)  every legal move, as { to, edge, forward, cost, distance, duration }
import assert from "node:assert/strict";

/** A binary heap of entries, least `cost` first. */
class Heap {
  entries = [];

  push(entry) {
    const { entries } = this;
    let slot = entries.length;
    for (; slot > 0 && entries[(slot - 1) >> 1].cost > entry.cost; slot = (slot - 1) >> 1) {
      entries[slot] = entries[(slot - 1) >> 1];
    }
    entries[slot] = entry;
  }

  pop() {
    const { entries } = this;
    const least = entries[0];
    const last = entries.pop();
    if (entries.length === 0) return least;
    let slot = 0;
    for (let child = 1; child < entries.length; slot = child, child = 2 * slot + 1) {
      if (child + 1 < entries.length && entries[child + 1].cost < entries[child].cost) child++;
      if (entries[child].cost >= last.cost) break;
      entries[slot] = entries[child];
    }
    entries[slot] = last;
    return least;
  }
}

/**
 * Searches all that a source reaches. Returns, by node, the least `costs` and the `stepCounts` of paths that have them,
 * and whether every step met had a `whole` cost.
 */
export function searchFrom(network, source) {
  const costs = new Float64Array(network.model.nodeCount).fill(Infinity);
  const stepCounts = new Int32Array(costs.length);
  const heap = new Heap();
  let whole = true;
  const reach = (node, cost, stepCount) => {
    if (cost >= costs[node]) return;
    costs[node] = cost;
    stepCounts[node] = stepCount;
    heap.push({ node, cost });
  };
  if (network.canStart(source)) reach(source, 0, 0);
  for (let entry = heap.pop(); entry; entry = heap.pop()) {
    if (entry.cost > costs[entry.node]) continue;
    for (const step of network.stepsFrom(entry.node)) {
      whole &&= Number.isInteger(step.cost);
      reach(step.to, entry.cost + step.cost, stepCounts[entry.node] + 1);
    }
  }
  return { network, source, costs, stepCounts, whole };
}

/** Asserts that two numbers differ by at most a share of the expected one. Zero and Infinity must be met exactly. */
export function assertNear(actual, expected, share, what) {
  const near = actual === expected || (expected !== Infinity && Math.abs(actual - expected) <= share * expected);
  if (!near) assert.fail(`${what} is ${actual}, not ${expected}`);
}

/**
 * Asserts that a cost is the least as closely as promised: exactly for whole costs up to 2^24, else to one part in 2^23
 * for each step of the longer path, and two more for the rounding of the stored figures.
 */
export function assertLeast(cost, truth, target, { stepCount = 0, what = "the cost" } = {}) {
  const least = truth.costs[target];
  const parts = truth.whole && least <= 2 ** 24 ? 0 : Math.max(stepCount, truth.stepCounts[target]) + 2;
  assertNear(cost, least, parts * 2 ** -23, `${what} from ${truth.source} to ${target}`);
}
