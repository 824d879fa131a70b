// Graphs large enough to be dissected many times. Costs are small whole numbers, so ties and zeros abound.
import { onTestFinished } from "vitest";
import { PathMethod } from "wayfare";
import { GraphModel } from "../support/graph-model.js";
import { diceFrom } from "../support/property.js";

export const HIERARCHY = { algorithm: "hierarchy" };
export const ran = (path, method) => (path.info.methods & PathMethod[method]) !== 0;

/** Frees a map when the test ends. */
export function kept(map) {
  onTestFinished(() => map.dispose());
  return map;
}

/** A lattice with gaps, one-way streets and parallel edges. */
export function town(side, { coordinates = true, directed = true, seed = 1 } = {}) {
  const dice = diceFrom(seed);
  const nodes = Array.from({ length: side * side }, (_, node) =>
    coordinates ? { x: node % side, y: Math.floor(node / side) } : {},
  );
  const edges = [];
  const add = (from, to) => edges.push({ from, to, cost: dice.below(8), length: 1 + dice.below(9) });
  nodes.forEach((_, node) => {
    for (const other of [node % side > 0 ? node - 1 : -1, node - side]) {
      if (other < 0 || dice.chance(0.15)) continue;
      if (dice.chance(0.9)) add(node, other);
      if (dice.chance(directed ? 0.9 : 0.05)) add(other, node);
      if (dice.chance(0.03)) add(node, other);
    }
  });
  return new GraphModel({ nodes, edges, directed });
}

/** Each node has `degree` edges to random others. */
export function tangle(nodeCount, degree) {
  const dice = diceFrom(2);
  const edges = Array.from({ length: nodeCount * degree }, (_, edge) => ({
    from: edge % nodeCount,
    to: dice.below(nodeCount),
    cost: 1 + dice.below(50),
  }));
  return new GraphModel({ nodes: Array.from({ length: nodeCount }, () => ({})), edges });
}
