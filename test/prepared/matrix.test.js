import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { prepareFor, withRandomAlgorithm } from "../support/algorithms.js";
import { explained } from "../support/answer.js";
import { assertNear } from "../support/oracle.js";
import { diceFrom } from "../support/property.js";
import { applyEdit, randomEdit, randomPlace } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { expectRefusal } from "../support/refusal.js";
import { inWorlds } from "../support/worlds.js";
import { HIERARCHY, kept, town } from "./maps.js";

function checkMatrix(map, sources, targets, query, share) {
  const costs = map.matrix(sources, targets, query);
  assert.ok(costs instanceof Float32Array);
  assert.equal(costs.length, sources.length * targets.length);
  costs.forEach((cost, cell) => {
    const [from, to] = [sources[Math.floor(cell / targets.length)], targets[cell % targets.length]];
    explained({ from, to, query }, () => assertNear(cost, Math.fround(map.findCost(from, to, query)), share, "a cell"));
  });
}

describe("matrix", () => {
  inWorlds("holds what findCost gives, prepared or not", 100, ({ map, model, dice }) => {
    for (let step = 0; step < 6; step++) {
      const { query } = withRandomAlgorithm(model, dice, randomPathQuery(model, dice));
      prepareFor(map, query);
      // Under these two, more than one answer is right.
      delete query.maxExpanded;
      delete query.heuristicWeight;
      if (dice.chance(0.4)) map.prepare({ profile: query.profile });
      if (dice.chance(0.3)) applyEdit(map, model, randomEdit(model, dice));
      const [sources, targets] = [0, 1].map(() => dice.list(0, 5, () => randomPlace(model, dice)));
      checkMatrix(map, sources, targets, query, (model.nodeCount + 4) * 2 ** -23);
    }
  });

  it.each([
    [1, 70],
    [70, 1],
    [37, 41],
  ])("of %i by %i is exact on a town, snapped points too", (rows, columns) => {
    const [graph, dice] = [kept(town(40).build()), diceFrom(5)];
    const place = () => (dice.chance(0.8) ? dice.below(1600) : { x: dice.below(39) + 0.25, y: dice.below(40) });
    const [sources, targets] = [rows, columns].map((count) => dice.list(count, count, place));
    const plain = graph.matrix(sources, targets);
    graph.prepare();
    expect(graph.matrix(sources, targets)).toEqual(plain);
    graph.setEdge(graph.findPath(82, 1517).edges[9], { closed: true });
    for (const query of [undefined, HIERARCHY, { maxCost: 40 }]) checkMatrix(graph, sources, targets, query, 0);
  });

  it("refuses bad input", () => {
    const graph = kept(town(4).build());
    expectRefusal(() => graph.matrix([0, 16], [1]), "invalid-input", "sources[1]");
    expectRefusal(() => graph.matrix([0], 1), "invalid-input", "targets");
    expectRefusal(() => graph.matrix([0], [1], { fast: true }), "invalid-input", "fast");
    expectRefusal(() => graph.matrix([0], [1], HIERARCHY), "unsupported");
  });
});
