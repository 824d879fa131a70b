// Matrices of distances and durations. Where cheapest paths tie, the figure of any of them is right.
import assert from "node:assert/strict";
import { describe, expect, it, onTestFinished } from "vitest";
import { Graph, Grid } from "wayfare";
import { createPool } from "wayfare/workers";
import { kept, town } from "../prepared/maps.js";
import { explained } from "../support/answer.js";
import { searchFrom, take } from "../support/oracle.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomRules } from "../support/random-queries.js";
import { expectRefusal } from "../support/refusal.js";
import { leastAt, near, randomStop, randomStreet, randomStreets } from "../support/split-streets.js";
import { splitAt, spread, startingAt } from "../support/split-streets.js";
import { inWorlds } from "../support/worlds.js";

const MEASURES = ["distance", "duration"];
const ties = (cost, least) => cost <= least * (1 + 1e-5);

/** The moves between the states of a network: a node and a heading. */
function movesOf(network, source) {
  const states = new Map([["start", { node: source, heading: network.headingAt(source) }]]);
  const moves = [];
  for (const [from, state] of network.canStart(source) ? states : []) {
    for (const move of network.stepsFrom(state.node)) {
      const { cost, heading } = take(network, move, state.heading);
      const to = `${move.to} ${heading}`;
      if (!states.has(to)) states.set(to, { node: move.to, heading });
      moves.push({ ...move, from, to, cost });
    }
  }
  const verticesAt = (nodes) => [...states.keys()].filter((key) => nodes.includes(states.get(key).node));
  return { moves, starts: network.canStart(source) ? ["start"] : [], verticesAt };
}

/** Gives a check that a figure lies between the least and the greatest of those of the cheapest paths. */
function checkerOf(moves, starts, measure, maxCost = Infinity) {
  const costs = spread(moves, startingAt(starts));
  const tight = moves.filter(({ from, to, cost }) => ties(costs.get(from) + cost, costs.get(to)));
  const weighed = (sign) => tight.map((move) => ({ ...move, cost: sign * move[measure] }));
  const least = spread(weighed(1), startingAt(starts));
  // Free steps may form cycles, and then there is no greatest.
  const hasFreeSteps = tight.some(({ from, to }) => ties(costs.get(to), costs.get(from)));
  const most = hasFreeSteps ? undefined : spread(weighed(-1), startingAt(starts));
  return (value, vertices) => {
    const cost = leastAt(costs, vertices);
    if (cost === Infinity || cost > maxCost) return assert.equal(value, Infinity);
    const ends = vertices.filter((vertex) => ties(costs.get(vertex), cost));
    assert.ok(value < Infinity);
    near(value, Math.min(Math.max(value, leastAt(least, ends)), most ? -leastAt(most, ends) : Infinity), measure);
  };
}

describe("a matrix of another measure", () => {
  inWorlds("holds that of a cheapest path, with any rules and after edits", 60, ({ map, model, dice }) => {
    for (let round = 0; round < 4; round++) {
      const rules = randomRules(model, dice);
      if (dice.chance(0.5)) map.prepare({ profile: rules.profile });
      if (dice.chance(0.4)) applyEdit(map, model, randomEdit(model, dice));
      const query = { ...rules, measure: dice.pick(MEASURES), maxCost: dice.chance(0.2) ? 6.283 : Infinity };
      if (dice.chance(0.4)) query.algorithm = "dijkstra";
      const [sources, targets] = [3, 6].map((most) => dice.list(1, most, () => dice.below(model.nodeCount)));
      const [network, values] = [model.network(rules), map.matrix(sources, targets, query)];
      sources.forEach((source, row) => {
        const { moves, starts, verticesAt } = movesOf(network, source);
        const check = checkerOf(moves, starts, query.measure, query.maxCost);
        targets.forEach((target, column) =>
          explained({ source, target, query }, () =>
            check(values[row * targets.length + column], verticesAt(network.positionsAt(target))),
          ),
        );
      });
    }
  });

  property("counts the parts of edges at points, and edges that are added", seeds, 120, (seed) => {
    const dice = diceFrom(seed);
    const model = randomStreets(dice);
    const profile = dice.pick([undefined, { maxSpeed: 1.5 }, { weights: { cost: 1, length: 0.125 } }]);
    withMap(model, (graph) => {
      for (let round = 0; round < 4; round++) {
        if (dice.chance(0.4)) graph.prepare({ profile });
        if (dice.chance(0.6)) applyEdit(graph, model, { method: "addEdge", args: [randomStreet(model, dice)] });
        const places = dice.list(5, 5, () => randomStop(model, dice));
        const avoidEdges = dice.chance(0.3) ? [dice.below(model.edges.length)] : [];
        const query = { profile, avoidEdges, measure: dice.pick(MEASURES) };
        const { moves, vertices } = splitAt(model, places, query);
        const values = graph.matrix(places, places, query);
        vertices.forEach((starts, row) => {
          const check = checkerOf(moves, starts, query.measure);
          vertices.forEach((ends, column) => check(values[row * places.length + column], ends));
        });
      }
    });
  });

  it.each([true, false])("follows edits and detours on a prepared town, directed: %s", (directed) => {
    const [model, dice] = [town(34, { directed }), diceFrom(9)];
    // Each path's length is then told by its cost, though paths tie.
    const figures = (cost) => ({ cost: 1024 * cost + (cost % 7) + 1, length: (cost % 7) + 1, speed: 4 });
    model.edges.forEach((_, edge) => model.setEdge(edge, figures(1 + dice.below(40))));
    const graph = kept(model.build());
    graph.prepare();
    const anyNode = () => dice.below(model.nodeCount);
    const targets = Array.from({ length: model.nodeCount }, (_, node) => node);
    for (let round = 0; round < 25; round++) {
      for (let i = 0; i < 2 && round % 5 === 0; i++) {
        for (const [from, to] of dice.list(2, 3, () => [anyNode(), anyNode()]))
          applyEdit(graph, model, { method: "addEdge", args: [{ from, to, ...figures(1 + dice.below(40)) }] });
        applyEdit(graph, model, { method: "setEdge", args: [dice.below(model.edges.length), figures(1)] });
      }
      const sources = dice.list(3, 3, anyNode);
      const busy = graph.findPath(sources[1], anyNode()).edges.filter((_, step) => step % 8 === 4);
      const rules = round % 5 >= 2 && round % 5 < 4 ? { avoid: [sources[0], anyNode()], avoidEdges: [...busy] } : {};
      const lengths = sources.flatMap((source) => [...searchFrom(model.network(rules), source).costs]);
      const expected = lengths.map((cost) => (cost < Infinity ? cost % 1024 : cost));
      assert.deepEqual([...graph.matrix(sources, targets, { ...rules, measure: "distance" })], expected);
      const durations = graph.matrix(sources, targets, { ...rules, measure: "duration" });
      assert.deepEqual([...durations.map((duration) => 4 * duration)], expected);
    }
  });

  it("never counts a cycle that costs nothing", () => {
    const dice = diceFrom(3);
    for (let round = 0; round < 20; round++) {
      // A tree has one path between any two nodes.
      const edges = Array.from({ length: 30 }, (_, i) => ({
        from: dice.below(i + 1),
        to: i + 1,
        cost: dice.below(2),
        length: 1 + i,
      }));
      const graph = kept(Graph.fromEdges(edges, { directed: false }));
      const nodes = Array.from({ length: 31 }, (_, node) => node);
      const plain = graph.matrix(nodes, nodes, { measure: "distance" });
      graph.prepare();
      graph.addEdge({ from: 3, to: 3, cost: 0, length: 5 });
      expect(graph.matrix(nodes, nodes, { measure: "distance" })).toEqual(plain);
    }
  });

  it("is the same from a pool", async () => {
    const grid = Grid.fromText(".3.2");
    const pool = await createPool(grid, { size: 1 });
    onTestFinished(() => pool.close());
    expect([...(await pool.matrix([0, 3], [2, 3], { measure: "distance", maxCost: 5 }))]).toEqual([2, Infinity, 1, 0]);
    await expect(pool.matrix([0], [1], { measure: "length" })).rejects.toMatchObject({ code: "invalid-input" });
  });

  it("refuses bad input", () => {
    const grid = Grid.fromText("..");
    for (const measure of ["length", null, 1])
      expectRefusal(() => grid.matrix([], [], { measure }), "invalid-input", "measure");
    expectRefusal(() => grid.findPath(0, 1, { measure: "cost" }), "invalid-input", "measure");
  });
});
