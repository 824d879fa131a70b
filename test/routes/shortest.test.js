// `findShortestPaths` against a listing of all loopless paths.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph } from "wayfare";
import { at } from "../support/geometry.js";
import { GraphModel } from "../support/graph-model.js";
import { listLoopless, nameOf } from "../support/loopless.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomEnds, randomRules } from "../support/random-queries.js";
import { onStreets, randomFilter } from "../support/random-streets.js";
import { assertClose, walkPoints } from "../support/reach.js";
import { walk } from "../support/walk.js";

/** Asserts that the answer is the start of the listing, in which equally cheap paths may come in any order. */
function findChecked(map, model, from, to, count, query) {
  const all = listLoopless(model, from, to, query).filter(({ cost }) => cost <= (query.maxCost ?? Infinity));
  const paths = map.findShortestPaths(from, to, count, query);
  assert.equal(paths.length, Math.min(count, all.length), "the number of paths");
  const left = [...all];
  paths.forEach((path, index) => {
    assert.equal(path.status, "found");
    assert.ok(index === 0 || paths[index - 1].cost <= path.cost, "the paths are not in order of cost");
    assertClose(path.cost, all[index].cost, `the cost of path ${index}`);
    assertClose(map.costOf(path), path.cost, "costOf");
    const match = left.findIndex(({ name }) => name === nameOf(path));
    assert.ok(match >= 0, `${nameOf(path)} is no loopless path, or is listed twice`);
    assertClose(path.cost, left.splice(match, 1)[0].cost, `the cost of ${nameOf(path)}`);
  });
  return paths;
}

function randomTangle(dice) {
  const nodes = dice.list(2, 7, () => ({}));
  const anyNode = () => dice.below(nodes.length);
  const edges = dice.list(3, 18, () => ({ from: anyNode(), to: anyNode(), cost: dice.pick([0, 0, 1, 1, 2, 3.5, 10]) }));
  return new GraphModel({ nodes, edges, directed: dice.chance(0.5) });
}

function lattice(width, height, costOf) {
  const nodes = Array.from({ length: width * height }, () => ({}));
  const edges = nodes.flatMap((_, from) =>
    [(from + 1) % width > 0 && from + 1, from + width < nodes.length && from + width]
      .filter(Boolean)
      .map((to) => ({ from, to, cost: costOf() })),
  );
  return new GraphModel({ nodes, edges, directed: false });
}

describe("the cheapest loopless paths", () => {
  property("are right under any filter and ends, through edits", seeds, 400, (seed) => {
    const dice = diceFrom(seed);
    const model = randomTangle(dice);
    withMap(model, (map) => {
      if (dice.chance(0.3)) map.prepare();
      for (let round = 0; round < 4; round++) {
        const query = { ...randomRules(model, dice), ...dice.some(0.2, { maxCost: () => dice.pick([0, 2, 4.5, 12]) }) };
        const network = model.network(query);
        const [from, to] = [randomEnds(network, dice), randomEnds(network, dice)];
        for (const path of findChecked(map, model, from, to, dice.pick([1, 3, 20, 200]), query))
          walk(network, path, query, path.cost - path.steps.reduce((sum, { cost }) => sum + cost, 0));
        applyEdit(map, model, randomEdit(model, dice));
      }
    });
  });

  onStreets("are right between points", 300, ({ map, model, dice, anyEnds }) => {
    const [query, from] = [randomFilter(model, dice), anyEnds()];
    for (const to of [anyEnds(), anyEnds(), from]) {
      for (const path of findChecked(map, model, from, to, dice.pick([2, 10, 100]), query))
        walkPoints(model, path, query);
    }
  });

  property("are right where the tree is not whole, and searches run out of budget", seeds, 20, (seed) => {
    const dice = diceFrom(seed);
    const model = lattice(4, 4, () => 1 + dice.below(9));
    const [from, to] = [dice.below(16), dice.below(16)];
    const costs = listLoopless(model, from, to).map(({ cost }) => cost);
    // Cheap dead ends add no path, but fill the tree and the searches.
    for (let count = 0; count < 3000; count++) {
      const from = dice.below(model.nodeCount);
      model.addEdge({ from, to: model.addNode({}), cost: dice.pick([0, 0.125, 0.5]) });
    }
    const paths = withMap(model, (map) => map.findShortestPaths(from, to, 60));
    expect(paths.map(({ cost }) => cost)).toEqual(costs.slice(0, 60));
  });

  it("follow few of the paths that tie", () => {
    const paths = withMap(
      lattice(60, 60, () => 1),
      (map) => map.findShortestPaths(0, 3599, 50),
    );
    expect(paths.map(({ cost }) => cost)).toEqual(Array(50).fill(118));
    expect(new Set(paths.map(nameOf)).size).toBe(50);
    expect(paths.at(-1).expanded).toBeLessThan(3600 + 50 * 4 * 118);
  });

  it("stay near a short trip on a large graph", () => {
    const paths = withMap(
      lattice(150, 150, () => 1),
      (map) => map.findShortestPaths(11_325, 11_328, 10),
    );
    expect(paths.map(({ cost }) => cost)).toEqual([3, ...Array(9).fill(5)]);
    expect(paths.at(-1).expanded).toBeLessThan(2000);
  });

  it("do not turn round and pass their start on the other lane", () => {
    const street = new Graph({ nodeCount: 3, from: [0, 1, 1, 2], to: [1, 0, 2, 1], x: [0, 10, 20], y: [0, 0, 0] });
    const costsOf = (from, to) => street.findShortestPaths(from, to, 5).map(({ cost }) => Math.round(cost));
    expect(costsOf(at(4, 1), at(17, 1))).toEqual([13]);
    expect(costsOf(at(4, 1), at(6, 1))).toEqual([2]);
  });
});
