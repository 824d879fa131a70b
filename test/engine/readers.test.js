// What a map says of itself, and its matrices, against a model under edits.
import assert from "node:assert/strict";
import { describe } from "vitest";
import { SearchState } from "wayfare";
import { explained, shareOf, solve } from "../support/answer.js";
import { assertNear, costAlong } from "../support/oracle.js";
import { applyEdit, randomEdit, randomPlace } from "../support/random-edits.js";
import { randomPathQuery, randomRules } from "../support/random-queries.js";
import { STORED } from "../support/walk.js";
import { inWorlds } from "../support/worlds.js";

/** Declares a property that is checked before and after each of a few edits, and on a loaded copy at the end. */
function underEdits(name, kinds, check) {
  const checkWorld = ({ map, model, dice }) => {
    for (let round = 0; round < 4; round++) {
      check(map, model, dice);
      applyEdit(map, model, randomEdit(model, dice));
    }
    const copy = map.constructor.fromBytes(map.toBytes());
    check(copy, model, dice);
    copy.dispose();
  };
  inWorlds(name, 30, checkWorld, kinds);
}

describe("a graph", () => {
  underEdits("gives its options, and each node's key, point and edges", ["graphs"], (graph, model) => {
    assert.deepEqual([graph.directed, graph.geographic], [model.directed, model.geographic]);
    assert.equal(graph.nodeOf("no such key"), undefined);
    const edgesOfNode = model.nodes.map(() => new Set());
    model.edges.forEach(({ from, to, removed }, edge) => {
      for (const node of removed ? [] : model.directed ? [from] : [from, to]) edgesOfNode[node].add(edge);
    });
    model.nodes.forEach(({ key }, node) => {
      assert.deepEqual([graph.keyOf(node), graph.pointOf(node)], [key, model.pointOf(node)]);
      assert.deepEqual(graph.edgesOf(key ?? node), [...edgesOfNode[node]]);
      if (key !== undefined) assert.equal(graph.nodeOf(key), node);
    });
  });

  underEdits("gives the duration of each edge", ["graphs"], (graph, model) => {
    const durations = graph.getColumn("duration");
    assert.equal(durations.length, model.edges.length);
    durations.forEach((duration, edge) => assertNear(duration, model.fieldsOf(edge).duration, STORED, `edge ${edge}`));
  });

  underEdits("keeps each edge's properties", ["graphs"], (graph, model, dice) => {
    model.edges.forEach(({ properties }, edge) => assert.deepEqual(graph.getEdge(edge).properties, properties));
    const edge = { from: 0, to: dice.below(model.nodeCount), properties: { name: `road ${model.edges.length}` } };
    applyEdit(graph, model, { method: "addEdge", args: [edge] });
  });
});

describe("a grid", () => {
  underEdits("gives its options, and each cell's point, cost and terrain", ["squares", "hexes"], (grid, model) => {
    for (const name of ["width", "height", "nodeCount", "moves", "corners"]) assert.equal(grid[name], model[name]);
    model.costs.forEach((cost, cell) => {
      const { x, y } = model.pointOf(cell);
      assert.deepEqual(
        [grid.pointOf(cell), grid.getCost(x, y), grid.getTerrain(x, y)],
        [{ x, y }, Math.fround(cost), model.terrain?.[cell] ?? 0],
      );
    });
  });

  inWorlds(
    "smooths an old path only while it is legal",
    60,
    ({ map, model, dice }) => {
      const { from, to, query } = randomPathQuery(model, dice);
      const path = map.findPath(from, to, query);
      for (let round = 0; round < 5; round++) {
        applyEdit(map, model, randomEdit(model, dice));
        const points = map.smooth(path);
        const isLegal = costAlong(model.network(query), path) < Infinity;
        const ends = isLegal ? [path.points[0], path.points.at(-1)] : [undefined, undefined];
        assert.deepEqual([points[0], points.at(-1)], ends);
      }
    },
    ["squares"],
  );
});

inWorlds("matrix holds the least costs, prepared or not", 40, ({ map, model, dice }) => {
  const query = randomRules(model, dice);
  if (dice.chance(0.5)) map.prepare({ profile: query.profile });
  const [sources, targets] = [0, 1].map(() => dice.list(1, 6, () => randomPlace(model, dice)));
  const matrix = map.matrix(sources, targets, query);
  sources.forEach((from, row) => {
    const truth = solve(model, { from, to: [], query });
    targets.forEach((to, column) => {
      const [cost, least] = [matrix[row * targets.length + column], solve(model, { from, to, query }, truth).least];
      explained({ from, to, query }, () => assertNear(cost, least, shareOf(truth), "an entry"));
    });
  });
});

inWorlds("a Search's states give the least cost of each closed node, under any options", 40, (world) => {
  const { map, model, dice } = world;
  const { from, to, query } = randomPathQuery(model, dice);
  const { turnCost, heuristicWeight, ...options } = query;
  const search = map.createSearch(from, to, options);
  search.step(dice.pick([3, 20, 1000]));
  const truth = solve(model, { from, to, query: options });
  const records = Array.from({ length: search.states.length }, (_, node) => search.states.get(node));
  records.forEach(({ gCost, parentId, status }, node) => {
    if (status !== SearchState.STATUS_CLOSED) return;
    explained({ from, to, options, node }, () => {
      assertNear(gCost, truth.costs[node], shareOf({ ...truth, whole: false }), "gCost");
      const isStep = parentId < 0 || truth.network.stepsFrom(parentId).some((step) => step.to === node);
      assert.ok(isStep, `no step leads from the parent, ${parentId}`);
    });
  });
});
