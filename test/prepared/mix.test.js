// Several prepared profiles bound any mix of their weights.
import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Graph } from "wayfare";
import { checkPathQuery } from "../support/answer.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { kept, ran, town } from "./maps.js";

const COLUMNS = ["cost", "length", "toll", "noise", "comfort"];

function townWithColumns(side, dice, shape) {
  const model = town(side, shape);
  for (const name of COLUMNS.slice(2))
    model.setColumn(
      name,
      model.edges.map(({ length }) => length + dice.below(3)),
    );
  model.setColumn(
    "modes",
    model.edges.map(() => dice.pick([1, 3, 3, 3])),
  );
  return model;
}

property("a query with its own weights is exact, whichever profiles are prepared", seeds, 10, (seed) => {
  const dice = diceFrom(seed);
  const model = townWithColumns(dice.pick([6, 16]), dice, { seed, directed: dice.chance(0.5) });
  const weightsOf = (share) =>
    dice.some(share, Object.fromEntries(COLUMNS.map((name) => [name, () => dice.pick([0.02, 0.7, 1, 3])])));
  const limits = () => dice.some(0.25, { modes: () => dice.pick([1, 2]), maxSpeed: () => dice.pick([0.5, 2]) });
  const ends = () => dice.list(1, 3, () => ({ at: dice.below(model.nodeCount), cost: dice.pick([0, 0, 7]) }));
  withMap(model, (graph) => {
    for (const profile of dice.list(0, 2, () => ({ weights: weightsOf(0.4), ...limits() }))) graph.prepare({ profile });
    for (const name of COLUMNS) graph.prepare({ profile: { weights: { [name]: 2 } } });
    for (let step = 0; step < 8; step++) {
      const road = { from: dice.below(model.nodeCount), to: dice.below(model.nodeCount), cost: 1, length: 1 };
      if (dice.chance(0.3)) for (const map of [graph, model]) map.addEdge(road);
      const query = { profile: { weights: { length: 1, ...weightsOf(0.7) }, ...limits() } };
      checkPathQuery(graph, model, { from: ends(), to: ends(), query }, { algorithms: ["auto"] });
      if (!query.profile.maxSpeed) assert.ok(ran(graph.findPath(0, 1, query), "Hierarchy"));
    }
  });
});

it("each further column that is prepared tightens the bound", () => {
  const graph = kept(townWithColumns(30, diceFrom(1)).build());
  const profile = { weights: { length: 10, toll: 2, noise: 1, comfort: 1, cost: 1 } };
  const counts = Object.keys(profile.weights).map((name) => {
    graph.prepare({ profile: { weights: { [name]: 1 } } });
    return graph.findPath(62, 837, { profile }).expanded;
  });
  expect(counts).toEqual([...new Set(counts)].sort((a, b) => b - a));
  expect(counts.at(-1)).toBeLessThan(counts[0] / 3);
});

it("stays tight where the columns disagree, also after a save", () => {
  const model = town(40, { directed: false });
  const tolls = model.edges.map(({ cost, length }) => 8 - cost + length);
  model.setColumn("toll", tolls);
  const graph = kept(model.build());
  const profile = { weights: { cost: 1, toll: 0.4 } };
  const { cost, expanded } = graph.findPath(82, 1517, { profile, algorithm: "dijkstra" });
  for (const name of ["cost", "toll"]) graph.prepare({ profile: { weights: { [name]: 1 } } });
  const [path, loaded] = [graph, kept(Graph.fromBytes(graph.toBytes()))].map((map) =>
    map.findPath(82, 1517, { profile }),
  );
  expect(path.cost).toBeCloseTo(cost, 3);
  expect(path.expanded).toBeLessThan(expanded / 8);
  expect([loaded.expanded, graph.isPrepared({ weights: { cost: 1, toll: 1 } })]).toEqual([path.expanded, false]);
});
