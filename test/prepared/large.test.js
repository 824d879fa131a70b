import { expect, it } from "vitest";
import { Graph } from "wayfare";
import { routeOf } from "../support/answer.js";
import { diceFrom } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { findChecked } from "../support/walk.js";
import { HIERARCHY, kept, ran, tangle, town } from "./maps.js";

it.each([
  { coordinates: true, directed: true },
  { coordinates: false, directed: true },
  { coordinates: false, directed: false },
])("single edits leave the same routes as customizing from nothing, with %o", (shape) => {
  const [model, dice] = [town(50, shape), diceFrom(3)];
  const graph = kept(model.build());
  const anyPair = () => [dice.below(model.nodeCount), dice.below(model.nodeCount)];
  const closed = [];
  graph.prepare();
  for (let step = 1; step <= 600; step++) {
    const { edges } = graph.findPath(...anyPair(), HIERARCHY);
    let edge = edges.length > 0 && dice.chance(0.5) ? dice.pick(edges) : dice.below(model.edges.length);
    let change = { cost: dice.pick([0, 1, 2, 5, 60]) };
    if (dice.chance(0.2)) {
      change = { closed: true };
      closed.push(edge);
    } else if (closed.length > 0 && dice.chance(0.15)) [change, edge] = [{ closed: false }, closed.shift()];
    for (const map of [graph, model]) map.setEdge(edge, change);
    if (step % 50 > 0) continue;

    findChecked(graph, model, ...anyPair(), HIERARCHY);
    const copy = kept(Graph.fromBytes(graph.toBytes()));
    for (const pair of dice.list(40, 40, anyPair)) {
      const path = graph.findPath(...pair, HIERARCHY);
      expect(path.cost).toBe(graph.findCost(...pair, { algorithm: "dijkstra" }));
      expect(new Set(path.nodes).size).toBe(path.nodes.length);
      expect(routeOf(path)).toEqual(routeOf(copy.findPath(...pair, HIERARCHY)));
    }
  }
});

it.each([
  ["random", 20_000, 4],
  ["dense", 3000, 60],
])("a %s graph settles for landmarks, and stays exact when edges get cheaper", (_, nodeCount, degree) => {
  const [model, dice] = [tangle(nodeCount, degree), diceFrom(4)];
  const graph = kept(model.build());
  graph.prepare();
  for (const map of [graph, kept(Graph.fromBytes(graph.toBytes()))]) {
    expect(map.isPrepared()).toBe(true);
    expect(ran(map.findPath(0, 1), "Landmarks")).toBe(true);
    expectRefusal(() => map.findPath(0, 1, HIERARCHY), "unsupported", /separators/, /landmarks/);
  }
  for (let round = 0; round < 3; round++) {
    for (const [from, to] of dice.list(30, 30, () => [dice.below(nodeCount), dice.below(nodeCount)])) {
      expect(graph.findCost(from, to)).toBe(graph.findCost(from, to, { algorithm: "dijkstra" }));
    }
    for (const edge of dice.list(2000, 2000, () => dice.below(model.edges.length))) {
      for (const map of [graph, model]) map.setEdge(edge, { cost: round });
    }
  }
  expect(graph.isPrepared()).toBe(false);
  findChecked(graph, model, 0, 1);
});
