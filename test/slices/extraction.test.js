import assert from "node:assert/strict";
import { describe, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { coreOf } from "../../src/search/base-map.js";
import { DEFAULT_OPTIONS } from "../../src/search/query.js";
import { diceFrom, withMap } from "../support/property.js";
import { answerOf, countCalls, resultOf, searcherOf, start } from "./maps.js";

const SIDE = 141;
const LAST_CELL = SIDE * SIDE - 1;
const ROAD_NODES = 10_000;

/** One winding corridor of 10,000 cells, from the first cell to the last. */
function corridor(palette, moves = 8) {
  const dice = diceFrom(1);
  const costs = Array.from({ length: SIDE * SIDE }, (_, cell) => {
    const [x, y] = [cell % SIDE, Math.floor(cell / SIDE)];
    return y % 2 === 0 || x === (y % 4 === 1 ? SIDE - 1 : 0) ? dice.pick(palette) : Infinity;
  });
  return new Grid({ width: SIDE, height: SIDE, costs, moves, corners: "always" });
}

function linked(from, to) {
  const grid = corridor([1, 1, 1, 2]);
  grid.addLink(from, to, 0.5);
  return grid;
}

/** One road, some of whose edges are free. The last node is cut off. */
function road(directed) {
  const dice = diceFrom(2);
  const x = Array.from({ length: ROAD_NODES + 1 }, (_, node) => node);
  const [from, to] = [x.slice(0, -2), x.slice(1, -1)];
  const cost = from.map(() => dice.pick([0, 0.1, 1, 7.3]));
  return new Graph({ nodeCount: x.length, x, y: x.map(() => 0), from, to, cost, directed });
}

const CASES = {
  "a uniform-cost grid": [() => corridor([1]), LAST_CELL, { algorithm: "astar" }],
  "a weighted grid": [() => corridor([1, 1, 0.3]), LAST_CELL, { algorithm: "astar" }],
  "turn costs": [() => corridor([1, 2]), LAST_CELL, { turnCost: 0.5 }],
  "jumps of one cost": [() => corridor([3]), LAST_CELL, { algorithm: "jps" }],
  "jumps of several costs": [() => corridor([1, 1, 1, 1, 2], 4), LAST_CELL, { algorithm: "jps" }],
  "a link near the end": [() => linked(LAST_CELL - 9, LAST_CELL - 3), LAST_CELL, { algorithm: "jps" }],
  "the closest cell": [() => corridor([1, 2]), LAST_CELL - SIDE, { closest: true, algorithm: "dijkstra" }],
  "a graph": [() => road(true), ROAD_NODES - 1, { algorithm: "astar" }],
  "both sides of a graph": [() => road(false), ROAD_NODES - 1, { algorithm: "bidirectional" }],
  "a profile": [() => road(true), ROAD_NODES - 1, { profile: { weights: { cost: 1, length: 0.1 } } }],
  "the closest node": [() => road(true), ROAD_NODES, { closest: true, algorithm: "astar" }],
};

describe("a long path that is extracted in slices is the same", () => {
  for (const [name, [build, to, query]] of Object.entries(CASES)) {
    it(`with ${name}`, () => {
      withMap({ build }, (map) => {
        const pathQuery = { from: 0, to, query };
        const expected = answerOf(map, pathQuery);
        assert.ok(expected.nodes.length > 9000);
        const searcher = searcherOf(map);
        searcher.space.search.pausesToExtract = true;
        // The first search grows the path buffer. The others follow one that was dropped at some stage.
        for (const pausesBefore of [0, 1, 4]) {
          start(searcher, map, pathQuery);
          for (let pause = 0; pause < pausesBefore; pause++) searcher.run(Infinity);
          start(searcher, map, pathQuery);
          const calls = countCalls(() => searcher.run(Infinity));
          assert.ok(calls >= 3 && calls <= 25, `${calls} calls`);
          assert.deepEqual(resultOf(searcher), expected);
        }
      });
    });
  }
});

describe("on a grid with links", () => {
  const routeOver = (from, to) =>
    withMap({ build: () => linked(from, to) }, (map) => answerOf(map, { from: 0, to: 40 }));

  it("a path that takes none has cost runs, though it passes one", () => {
    const { stepCosts, costRuns } = routeOver(5, LAST_CELL);
    assert.equal(stepCosts, undefined);
    assert.ok(costRuns.length > 2);
  });

  it("a link between neighbours is not taken for a step", () => {
    assert.deepEqual([...routeOver(5, 6).stepCosts.subarray(4 * 5, 4 * 6)], [1, 0.5, 1, 0.5]);
  });
});

it("costing cells leaves the figures of each step, up to one that wraps around the grid", () => {
  withMap({ build: () => new Grid({ width: 3, height: 3, costs: [1, 2, 3, 4, 5, 6, 7, 8, 9] }) }, (map) => {
    const { space } = coreOf(map).searcher;
    assert.equal(space.costOfSteps({ nodes: Int32Array.of(0, 1, 5, 6, 7), edges: [] }, DEFAULT_OPTIONS), Infinity);
    const { stepCosts, length } = space.search.path;
    assert.equal(length, 4);
    const diagonal = 6 * Math.SQRT2;
    assert.deepEqual([...stepCosts.copy(10)], [1, 2, 1, 2, 1, diagonal, Math.SQRT2, diagonal, 1, Infinity]);
  });
});
