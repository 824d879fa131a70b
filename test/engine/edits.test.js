// Random edits between random queries, against a model that caches nothing.
import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect } from "vitest";
import { ALGORITHMS, unlessRefused } from "../support/algorithms.js";
import { checkAnswer, checkPathQuery, explained, ownCostsOf, routeOf, solve } from "../support/answer.js";
import { GridModel } from "../support/grid-model.js";
import { assertNear, costAlong } from "../support/oracle.js";
import { property, randomFrom, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit, undoOf } from "../support/random-edits.js";
import { grids, SIZES } from "../support/random-grids.js";
import { randomPathQuery } from "../support/random-queries.js";
import { findChecked, STORED } from "../support/walk.js";
import { inWorlds } from "../support/worlds.js";

/** Makes a few random edits and then checks, `rounds` times. A failure lists the edits. */
function betweenEdits({ map, model, dice }, rounds, check) {
  const edits = [];
  explained(edits, () => {
    for (let round = 0; round < rounds; round++) {
      for (let count = 1 + dice.below(3); count > 0; count--) {
        edits.push(randomEdit(model, dice));
        applyEdit(map, model, edits.at(-1));
      }
      check();
    }
  });
}

/** Queries without a budget: whether a goal is refused before the search may depend on what was asked before. */
function unbudgeted(model, dice) {
  const pathQuery = randomPathQuery(model, dice);
  delete pathQuery.query.maxExpanded;
  return pathQuery;
}

function nodesBy(map, { from, to, query }) {
  const find = (algorithm) =>
    unlessRefused(algorithm, () => [...map.findPath(from, to, { ...query, algorithm }).nodes]);
  return Object.fromEntries(ALGORITHMS.map((algorithm) => [algorithm, find(algorithm)]));
}

/** Numbers the groups of equal labels in the order in which they appear. */
const groupsOf = (labels) => labels.map((label) => labels.indexOf(label));

function componentsOf(model) {
  const { stepsFrom } = model.network();
  const parents = Array.from({ length: model.nodeCount }, (_, node) => node);
  const rootOf = (node) => (parents[node] === node ? node : (parents[node] = rootOf(parents[node])));
  for (const node of parents.keys()) for (const { to } of stepsFrom(node)) parents[rootOf(to)] = rootOf(node);
  return parents.map((_, node) => rootOf(node));
}

describe("after edits", () => {
  inWorlds("every answer is exact", 100, (world) => {
    const { map, model, dice } = world;
    betweenEdits(world, 8, () => checkPathQuery(map, model, randomPathQuery(model, dice)));
  });

  inWorlds("the nodes are those of a map built afresh", 80, (world) => {
    const { map, model, dice } = world;
    betweenEdits(world, 4, () => {
      const pathQuery = unbudgeted(model, dice);
      const fresh = withMap(model, (rebuilt) => nodesBy(rebuilt, pathQuery));
      explained(pathQuery, () => assert.deepEqual(nodesBy(map, pathQuery), fresh));
    });
  });

  inWorlds("components and neighbors are those of the model", 60, (world) => {
    const { map, model, dice } = world;
    betweenEdits(world, 5, () => {
      const labels = Array.from({ length: map.nodeCount }, (_, node) => map.componentOf(node));
      assert.deepEqual(groupsOf(labels), groupsOf(componentsOf(model)));
      const node = dice.below(model.nodeCount);
      assert.deepEqual(
        new Set(map.neighbors(node)),
        new Set(
          model
            .network()
            .stepsFrom(node)
            .map(({ to }) => to),
        ),
      );
    });
  });

  inWorlds("costOf prices an old path under its own query", 150, (world) => {
    const { map, model, dice } = world;
    const pathQuery = randomPathQuery(model, dice);
    const path = map.findPath(pathQuery.from, pathQuery.to, pathQuery.query);
    const endCost = path.nodes.length > 0 ? ownCostsOf(path, solve(model, pathQuery), pathQuery.query) : 0;
    const check = () => {
      const cost = costAlong(model.network(pathQuery.query), path) + endCost;
      explained(pathQuery, () => assertNear(map.costOf(path), cost, STORED, "costOf"));
    };
    check();
    betweenEdits(world, 6, check);
  });

  inWorlds("a Search starts again", 100, (world) => {
    const { map, model, dice } = world;
    const pathQuery = randomPathQuery(model, dice);
    delete pathQuery.query.turnCost;
    const search = map.createSearch(pathQuery.from, pathQuery.to, pathQuery.query);
    if (search.step(1 + dice.below(4))) return;
    betweenEdits(world, 1, () => {
      while (!search.step(7));
      explained(pathQuery, () => checkAnswer(search.path, solve(model, pathQuery), pathQuery.query));
      assert.equal(search.states.length, model.nodeCount);
    });
  });

  inWorlds("and disposal, paths and fields read as before", 40, (world) => {
    const { map, model, dice } = world;
    const { from, to, query } = randomPathQuery(model, dice);
    const nodes = [...Array(model.nodeCount).keys()].filter(() => dice.chance(0.2));
    const ask = () => [map.findPath(from, to, query), map.fieldFrom(from), map.fieldTo(to)];
    const read = ([path, ...fields]) => [
      routeOf(path),
      ...fields.map((field) => [[...field.nodes], [...field.costs]]),
      ...fields.map((field) => nodes.map((node) => [field.costAt(node), field.next(node), routeOf(field.path(node))])),
    ];
    delete query.maxExpanded;
    const [before, unread] = [read(ask()), ask()];
    betweenEdits(world, 3, ask);
    map.dispose();
    expect(read(unread)).toEqual(before);
  });

  inWorlds(
    "getEdge and getColumn give what was set",
    60,
    (world) => {
      const { map, model } = world;
      betweenEdits(world, 3, () => {
        assert.deepEqual([map.nodeCount, map.edgeCount], [model.nodeCount, model.edges.length]);
        const names = ["cost", "length", "speed", "modes", ...model.columnNames];
        const columns = names.map((name) => map.getColumn(name));
        for (const edge of model.edges.keys()) {
          const [actual, expected] = [map.getEdge(edge), model.fieldsOf(edge)];
          assert.deepEqual([actual.from, actual.to, actual.closed], [expected.from, expected.to, expected.closed]);
          names.forEach((name, index) => {
            const value = expected[name] ?? expected.columns[name] ?? 0;
            assertNear(actual[name] ?? actual.columns[name], value, STORED, `the ${name} of edge ${edge}`);
            assertNear(columns[index][edge], value, STORED, `column ${name} at ${edge}`);
          });
        }
      });
    },
    ["graphs"],
  );

  inWorlds(
    "getCost and getTerrain give what was set",
    40,
    (world) => {
      const { map, model } = world;
      betweenEdits(world, 3, () => {
        const cells = model.costs.map((_, node) => model.pointOf(node));
        assert.deepEqual(
          cells.map(({ x, y }) => map.getCost(x, y)),
          model.costs.map(Math.fround),
        );
        assert.deepEqual(
          cells.map(({ x, y }) => map.getTerrain(x, y)),
          model.terrain ?? cells.map(() => 0),
        );
      });
    },
    ["squares"],
  );

  inWorlds("that are undone, no trace is left", 100, ({ map, model, dice }) => {
    const pathQueries = dice.list(3, 3, () => unbudgeted(model, dice));
    const ask = () => pathQueries.map((pathQuery) => nodesBy(map, pathQuery));
    const before = ask();
    const undos = [];
    for (let count = 0; count < 6; count++) {
      const edit = randomEdit(model, dice);
      const undo = undoOf(model, edit);
      // An added edge keeps its place in the columns, so an older column would no longer fit.
      if (!undo || (edit.method === "addEdge" && undos.some(({ method }) => method === "setColumn"))) continue;
      undos.unshift(undo);
      applyEdit(map, model, edit);
      if (dice.chance(0.3)) ask();
    }
    for (const undo of undos) applyEdit(map, model, undo);
    explained({ pathQueries, undos }, () => assert.deepEqual(ask(), before));
  });
});

describe.each(["wide", "tall"])("jumps on a %s grid, whose lines span several words", (size) => {
  property("follow walls that come and go", fc.tuple(grids({ size: SIZES[size] }), seeds), 40, ([template, seed]) => {
    const model = new GridModel({ ...template, costs: template.costs.map((cost) => (cost < Infinity ? 1 : cost)) });
    const random = randomFrom(seed);
    const anyCell = () => Math.floor(random() * model.nodeCount);
    withMap(model, (grid) => {
      for (let round = 0; round < 12; round++) {
        const cell = anyCell();
        model.costs[cell] = model.costs[cell] === 1 ? Infinity : 1;
        grid.setCost(cell % model.width, Math.floor(cell / model.width), model.costs[cell]);
        findChecked(grid, model, anyCell(), anyCell(), { algorithm: "jps" });
      }
    });
  });
});
