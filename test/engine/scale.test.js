// The usual properties on maps of thousands of nodes, and on costs that total nearly 2^24.
import assert from "node:assert/strict";
import fc from "fast-check";
import { describe } from "vitest";
import { tangle, town } from "../prepared/maps.js";
import { checkPathQuery, explained, shareOf } from "../support/answer.js";
import { heavy, HEAVY_SHAPES } from "../support/heavy-maps.js";
import { assertLeast, assertNear, costAlong, searchFrom } from "../support/oracle.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomPathQuery, randomRules } from "../support/random-queries.js";
import { checkPath } from "../support/walk.js";

function checkFields(map, model, dice) {
  const { heading, footprint, ...query } = randomRules(model, dice);
  const network = model.network(query);
  const anyNode = () => dice.below(model.nodeCount);
  const [source, targets] = [anyNode(), dice.list(5, 5, anyNode)];
  const truth = searchFrom(network, source);
  const share = shareOf(truth);
  explained({ source, targets, query }, () => {
    const field = map.fieldFrom(source, query);
    truth.costs.forEach((least, node) => assertNear(field.costAt(node), least, share, `the cost at ${node}`));
    const row = map.matrix([source], targets, query);
    targets.forEach((target, column) => assertNear(row[column], truth.costs[target], share, `entry ${column}`));
    const [target] = targets;
    assertNear(map.matrix([...targets, source], [target], query).at(-1), truth.costs[target], share, "a tall matrix");
    for (const path of [field.path(target), map.fieldTo(target, query).path(source)])
      assertNear(costAlong(network, path), truth.costs[target], share, "the cost of a field's path");
  });
}

/** Rounds of edits, each followed by a query with any options, two fields and two matrices. */
function checkRounds([template, seed], rounds) {
  const [model, dice] = [template.clone(), diceFrom(seed)];
  withMap(model, (map) => {
    for (let round = 0; round < rounds; round++) {
      const pathQuery = randomPathQuery(model, dice);
      if (round % 2 === 1) for (const profile of [undefined, pathQuery.query.profile]) map.prepare({ profile });
      if (round > 1) for (let count = 0; count < 3; count++) applyEdit(map, model, randomEdit(model, dice));
      checkPathQuery(map, model, pathQuery);
      checkFields(map, model, dice);
    }
  });
}

/** A town whose costs are `scale` times as high, and then moved a little, so that its many ties become near ties. */
function scaledTown(seed, scale) {
  const [model, dice] = [town(45, { seed }), diceFrom(seed)];
  for (const edge of model.edges) edge.cost = edge.cost * scale + dice.below(3);
  return model;
}

describe("on thousands of nodes, every answer is exact under edits and options, prepared or not", () => {
  const kinds = {
    "in a town of one-way streets": (seed) => town(50, { seed }),
    "in a town without coordinates": (seed) => town(50, { seed, coordinates: false, directed: false }),
    "in a town whose costs total millions": (seed) => scaledTown(seed, 70_000),
    "in a random graph": () => tangle(2000, 3),
  };
  for (const [name, build] of Object.entries(kinds))
    property(name, seeds, 2, (seed) => checkRounds([build(seed), seed], 4));
});

describe.each(HEAVY_SHAPES)("on %s whose costs total nearly 2^24", (shape) => {
  const cases = fc.tuple(heavy(shape, [1]), seeds);

  property("every answer is right under edits and options, prepared or not", cases, 8, (drawn) =>
    checkRounds(drawn, 4),
  );

  property("paths, fields and matrices are exact to the last unit", cases, 15, ([model]) => {
    const [truth, last] = [searchFrom(model.network(), 0), model.nodeCount - 1];
    const nodes = [...truth.costs.keys()];
    withMap(model, (map) => {
      for (const prepared of [false, true]) {
        if (prepared) map.prepare();
        for (const algorithm of model.algorithms) checkPath(map.findPath(0, last, { algorithm }), truth, last);
        const [field, row] = [map.fieldFrom(0), map.matrix([0], nodes)];
        assert.equal(row.length, nodes.length);
        for (const node of nodes) for (const cost of [field.costAt(node), row[node]]) assertLeast(cost, truth, node);
        assertLeast(map.fieldTo(last).costAt(0), truth, last);
      }
    });
  });
});
