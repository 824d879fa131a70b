// A graph stays prepared as it grows, and what it answers depends on its edits alone.
import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Graph } from "wayfare";
import { coreOf } from "../../src/search/base-map.js";
import { checkOptions } from "../../src/search/query.js";
import { checkPathQuery, explained, outcomeOf } from "../support/answer.js";
import { diceFrom, property, seeds } from "../support/property.js";
import { call } from "../support/random-edits.js";
import { findChecked } from "../support/walk.js";
import { HIERARCHY, kept, ran, tangle, town } from "./maps.js";

const BY_LENGTH = { weights: { length: 1 } };
const MIXED = { weights: { cost: 2, length: 3 } };

/** Does one slice of what a query would need. Returns true once none is left. */
function catchUp(graph, query = {}) {
  const { preparation, places } = coreOf(graph);
  return preparation.catchUp(checkOptions(places, query));
}

function countSlices(graph, query) {
  let count = 0;
  while (!catchUp(graph, query)) count++;
  return count;
}

/** Most roads are short, and many lead to a new node. */
function randomWork(model, side, dice) {
  const { nodeCount, nodes, edges } = model;
  const from = dice.chance(0.3) ? nodeCount - 1 - dice.below(Math.min(4, nodeCount)) : dice.below(nodeCount);
  const to = dice.chance(0.15)
    ? dice.below(nodeCount)
    : Math.abs(from - dice.below(3) - side * dice.below(3)) % nodeCount;
  const [edge, cost] = [dice.chance(0.4) ? edges.length - 1 : dice.below(edges.length), dice.below(8)];
  if (dice.chance(0.15)) return call("addNode", nodes[from]);
  if (dice.chance(0.7) || (edges[edge]?.removed ?? true)) {
    const [tail, head] = dice.chance(0.5) ? [from, to] : [to, from];
    return call("addEdge", { from: tail, to: head, cost, length: 1 + dice.below(9) });
  }
  if (dice.chance(0.05))
    return call(
      "setColumn",
      "cost",
      edges.map(() => dice.below(8)),
    );
  return dice.chance(0.4) ? call("removeEdge", edge) : call("setEdge", edge, { cost, closed: dice.chance(0.2) });
}

property("twins that catch up, ask and save at other times give the same exact answers", seeds, 8, (seed) => {
  const dice = diceFrom(seed);
  const side = dice.pick([1, 5, 18, 24]);
  const model = town(side, { seed, coordinates: dice.chance(0.5), directed: dice.chance(0.5) });
  const quiet = model.build();
  // With many of its edges gone, a town falls into pieces that new roads join.
  for (const edge of model.edges.keys())
    if (seed % 3 === 0 && dice.chance(0.6)) for (const map of [quiet, model]) map.removeEdge(edge);
  for (const profile of [undefined, BY_LENGTH]) quiet.prepare({ profile });
  let busy = Graph.fromBytes(quiet.toBytes());
  const anyNodes = (most) => dice.list(1, most, () => dice.below(model.nodeCount));
  const anyQuery = () => ({
    profile: dice.pick([undefined, BY_LENGTH, MIXED]),
    ...dice.some(0.25, { avoid: () => anyNodes(2), maxExpanded: () => dice.below(400), maxCost: () => dice.below(60) }),
  });
  const disturbances = [
    () => dice.list(1, 40, () => catchUp(busy, anyQuery())),
    () => catchUp(busy),
    () => busy.isPrepared(),
    () => busy.findPath(anyNodes(1), anyNodes(1), anyQuery()),
    () => busy.matrix(anyNodes(6), anyNodes(6), { avoid: anyNodes(2) }),
  ];
  for (let round = 0; round < 6; round++) {
    for (let count = dice.pick([1, 10, 50, 120]); count > 0; count--) {
      const { method, args } = randomWork(model, side, dice);
      for (const map of [quiet, busy, model]) map[method](...args);
      if (dice.chance(0.3)) dice.pick(disturbances)();
      if (!dice.chance(0.01)) continue;
      const bytes = busy.toBytes();
      busy.dispose();
      busy = Graph.fromBytes(bytes);
    }
    assert.ok(quiet.isPrepared() && ran(quiet.findPath(0, 0, HIERARCHY), "Hierarchy"));
    for (let count = 0; count < 3; count++) {
      const [from, to, query] = [anyNodes(dice.pick([1, 3])), anyNodes(dice.pick([1, 3])), anyQuery()];
      checkPathQuery(quiet, model, { from, to, query }, { algorithms: ["auto"] });
      const [a, b] = [quiet, busy].map((map) => map.findPath(from, to, query));
      explained({ from, to, query }, () => assert.deepEqual([outcomeOf(a), a.edges], [outcomeOf(b), b.edges]));
    }
    const [sources, targets, avoid] = [anyNodes(7), anyNodes(7), anyNodes(2)];
    const avoidEdges = [...quiet.findPath(sources[0], targets[0]).edges.slice(-1)];
    for (const query of [{}, { avoidEdges }, { avoid: [...avoid, sources[0]], avoidEdges }]) {
      assert.deepEqual(
        busy.matrix(sources, targets, query),
        busy.matrix(sources, targets, { ...query, algorithm: "dijkstra" }),
      );
    }
  }
  assert.deepEqual(busy.toBytes(), quiet.toBytes());
  for (const map of [quiet, busy]) map.dispose();
});

it("catches up in slices, only for the profiles that a query uses, and needs none to plan", () => {
  const graph = kept(town(40).build());
  for (const profile of [undefined, BY_LENGTH]) graph.prepare({ profile });
  const { engine, places, preparation } = coreOf(graph);
  const addRoads = (count) =>
    Array.from({ length: count }, (_, i) => graph.addEdge({ from: i, to: 1599 - i, cost: 9 }));
  expect([countSlices(graph), preparation.noteChange(3), preparation.noteChange()]).toEqual([
    0,
    0,
    2 * graph.edgeCount,
  ]);
  expect(countSlices(graph, { algorithm: "astar" })).toBe(0);
  const customization = countSlices(graph);
  expect(customization).toBeGreaterThan(5);
  expect(countSlices(graph, { profile: BY_LENGTH })).toBe(customization);
  // That leaves their blend.
  expect([countSlices(graph, { profile: MIXED }), countSlices(graph, { profile: MIXED })]).toEqual([customization, 0]);

  addRoads(1);
  expect(countSlices(graph)).toBe(1);
  addRoads(31);
  const ends = [{ at: 0, cost: 0 }];
  expect(engine.plan({ from: ends, to: ends, options: checkOptions(places, {}) }, false).method).toBe("hierarchy");
  expect(graph.isPrepared()).toBe(true);
  expect(countSlices(graph)).toBeGreaterThan(2 * customization);
});

it("keeps its hierarchy about as low as a new one, though roads cross its separators", () => {
  const [graph, dice] = [kept(town(50).build()), diceFrom(7)];
  const expanded = () =>
    Array.from({ length: 50 }, (_, i) => graph.findPath(51 * i, 49 * i).expanded).reduce((a, b) => a + b);
  graph.prepare();
  for (let road = 0; road < 320; road++) {
    const from = dice.below(2300);
    graph.addEdge({ from, to: road % 40 === 0 ? dice.below(2500) : from + 50 * dice.below(4) + dice.below(4) });
  }
  const grown = expanded();
  graph.prepare();
  expect(grown / expanded()).toBeGreaterThan(1);
  expect(grown / expanded()).toBeLessThan(1.6);
});

it("stays exact when it grows too dense, and has a hierarchy again once those edges are gone", () => {
  const [model, { edges }] = [town(45), tangle(45 * 45, 6)];
  const graph = kept(model.build());
  graph.prepare();
  const added = edges.map((edge) => (model.addEdge(edge), graph.addEdge(edge)));
  for (const map of [graph, kept(Graph.fromBytes(graph.toBytes()))]) {
    expect(ran(findChecked(map, model, 92, 1900), "Hierarchy")).toBe(false);
  }
  for (const map of [graph, model]) {
    for (const edge of added) map.removeEdge(edge);
    for (const edge of edges.slice(0, 3000)) map.removeEdge(map.addEdge(edge));
  }
  expect(ran(findChecked(graph, model, 92, 1900), "Hierarchy")).toBe(true);
});

it("is prepared in one go, with an edit after every slice", () => {
  const [model, dice] = [town(30), diceFrom(8)];
  const graph = kept(model.build());
  const { preparation, places } = coreOf(graph);
  const work = preparation.build(checkOptions(places, {}));
  let step = work.next();
  for (; !step.done; step = work.next()) {
    const { method, args } = randomWork(model, 30, dice);
    for (const map of [graph, model]) map[method](...args);
  }
  expect([step.value, graph.isPrepared()]).toEqual([true, true]);
  expect(ran(findChecked(graph, model, 62, 837), "Hierarchy")).toBe(true);
});
