// Dijkstra's algorithm in float64, with no shortcuts: the answer that every fast path is compared with.
//
// It searches a network, which a model's `network()` returns:
//   model            the model that it was made from
//   canStart(node)   whether a path may begin at the node
//   canEnter(node)   whether a move may end at the node
//   stepsFrom(node)  every legal move, as { to, edge, forward, cost, distance, duration, heading? }
//   turnCost         added when a move's heading is not the traveller's; a move without one keeps the traveller's
//   headingAt(node)  the heading, 0 to 7, of a traveller that starts at the node, if it has one
//   positionsAt(target)           the nodes at which an agent meets a target: several with `footprint`
//   nearestCovered(node, target)  where the distance from an agent at the node to a target is measured from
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

/** Ends in any of their forms, as `{ node, cost }`. */
export function endsOf(model, ends) {
  return [ends]
    .flat()
    .map((end) => ({ node: model.nodeOf(Object.hasOwn(end, "at") ? end.at : end), cost: end.cost ?? 0 }));
}

/** The reason that a query must give if it is unreachable. `sources` and `targets` come from `endsOf`. */
export function reasonOf({ canStart, canEnter, positionsAt }, sources, targets, within) {
  const areBlocked = (ends, canUse) =>
    ends.length > 0 && !ends.some(({ node, cost }) => cost < Infinity && canUse(node));
  if (areBlocked(sources, canStart)) return "start-blocked";
  const canEnd = (target) => positionsAt(target).some(canEnter);
  return within === undefined && areBlocked(targets, canEnd) ? "goal-blocked" : "disconnected";
}

/** What a move costs a traveller that has a heading, and the heading that it leaves. */
export function take({ turnCost }, move, heading) {
  if (turnCost === 0 || move.heading === undefined) return { cost: move.cost, heading };
  return {
    cost: move.cost + (heading === undefined || heading === move.heading ? 0 : turnCost),
    heading: move.heading,
  };
}

/**
 * Searches all that one or more sources reach. Returns, by node, the least `costs` and the `stepCounts` of paths that
 * have them, and whether every cost met was `whole`.
 */
export function searchFrom(network, source) {
  const { model, turnCost } = network;
  const costs = new Float64Array(model.nodeCount).fill(Infinity);
  const stepCounts = new Int32Array(costs.length);
  const costOfState = new Float64Array(costs.length * (turnCost > 0 ? 9 : 1)).fill(Infinity);
  const heap = new Heap();
  let whole = true;
  const reach = (node, heading, cost, stepCount) => {
    const state = turnCost > 0 ? node * 9 + (heading ?? 8) : node;
    whole &&= Number.isInteger(cost);
    if (cost >= costOfState[state]) return;
    costOfState[state] = cost;
    heap.push({ state, node, heading, cost, stepCount });
    if (cost < costs[node]) [costs[node], stepCounts[node]] = [cost, stepCount];
  };
  for (const { node, cost } of endsOf(model, source)) {
    if (network.canStart(node)) reach(node, network.headingAt(node), cost, 0);
  }
  for (let entry = heap.pop(); entry; entry = heap.pop()) {
    if (entry.cost > costOfState[entry.state]) continue;
    for (const move of network.stepsFrom(entry.node)) {
      const { cost, heading } = take(network, move, entry.heading);
      reach(move.to, heading, entry.cost + cost, entry.stepCount + 1);
    }
  }
  return { network, source, costs, stepCounts, whole };
}

/** The least that it costs to follow a path's nodes and edges, without its ends' own costs; Infinity if it is illegal. */
export function costAlong(network, { nodes, edges = [] }) {
  if (nodes.length === 0 || !network.canStart(nodes[0])) return Infinity;
  let costOfHeading = new Map([[network.headingAt(nodes[0]), 0]]);
  for (let index = 1; index < nodes.length; index++) {
    const next = new Map();
    for (const move of network.stepsFrom(nodes[index - 1])) {
      if (move.to !== nodes[index] || move.edge !== (edges[index - 1] ?? -1)) continue;
      for (const [before, sum] of costOfHeading) {
        const { cost, heading } = take(network, move, before);
        next.set(heading, Math.min(next.get(heading) ?? Infinity, sum + cost));
      }
    }
    costOfHeading = next;
  }
  return Math.min(...costOfHeading.values());
}

export function isNear(actual, expected, share) {
  return actual === expected || (expected !== Infinity && Math.abs(actual - expected) <= share * expected);
}

/** Asserts that two numbers differ by at most a share of the expected one. Zero and Infinity must be met exactly. */
export function assertNear(actual, expected, share, what) {
  if (!isNear(actual, expected, share)) assert.fail(`${what} is ${actual}, not ${expected}`);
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
