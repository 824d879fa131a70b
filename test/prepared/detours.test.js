// A hierarchy avoids a few edges by closing them for one query.
import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Graph } from "wayfare";
import { checkPathQuery } from "../support/answer.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { kept, ran, town } from "./maps.js";

property("a detour is exact, and leaves the hierarchy as it was", seeds, 12, (seed) => {
  const dice = diceFrom(seed);
  const model = town(dice.pick([5, 14]), { seed, directed: dice.chance(0.5) });
  const node = () => dice.below(model.nodeCount);
  withMap(model, (graph) => {
    graph.prepare();
    for (let step = 0; step < 8; step++) {
      const road = { from: node(), to: node(), cost: dice.below(9), length: 1 };
      if (dice.chance(0.3)) for (const map of [graph, model]) map.addEdge(road);
      const [from, to] = [node(), node()];
      const best = graph.findPath(from, to);
      const avoidEdges = [];
      for (let path = best; path.edges.length > 0 && dice.chance(0.8); path = graph.findPath(from, to, { avoidEdges }))
        avoidEdges.push(dice.pick([...path.edges]));
      const ends = { from: [{ at: from, cost: 0 }], to: [to, node()].map((at, i) => ({ at, cost: 30 * i })) };
      checkPathQuery(graph, model, { ...ends, query: { avoidEdges } }, { algorithms: ["auto"] });
      const again = graph.findPath(from, to);
      assert.deepEqual([again.cost, again.edges], [best.cost, best.edges]);
    }
  });
});

it("hands over to A* if closing an edge changes too many shortcuts", () => {
  // All cheap paths between two halves of a lattice cross one bridge.
  const side = 24;
  const edges = [];
  for (let node = 0; node < side * side; node++) {
    if (node % side > 0) edges.push({ from: node, to: node - 1, cost: node % side === side / 2 ? 1000 : 1 });
    if (node >= side) edges.push({ from: node, to: node - side, cost: 1 });
  }
  const bridge = edges.findIndex(({ cost }) => cost === 1000);
  edges[bridge].cost = 1;
  const [from, to, cost] = ["from", "to", "cost"].map((name) => edges.map((edge) => edge[name]));
  const graph = kept(new Graph({ nodeCount: side * side, from, to, cost, directed: false }));
  graph.prepare();
  const path = graph.findPath(0, side - 1, { avoidEdges: [bridge] });
  expect([path.cost, ran(path, "AStar")]).toEqual([1000 + side, true]);
  expect(graph.findCost(0, side - 1, { algorithm: "hierarchy" })).toBe(side - 1);
});
