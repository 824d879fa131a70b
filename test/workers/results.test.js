import { describe, expect, it, onTestFinished } from "vitest";
import { Grid, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";
import { explained } from "../support/answer.js";
import { checkClosest } from "../support/closest.js";
import { GraphModel } from "../support/graph-model.js";
import { diceFrom } from "../support/property.js";
import { fraction, randomStreet, REGIONS } from "../support/random-streets.js";
import { assertClose } from "../support/reach.js";
import { snapshotOf, SPOILERS, spoilPath } from "../support/spoil.js";

async function open(map) {
  const pool = await createPool(map, { size: 1 });
  onTestFinished(() => pool.close());
  return pool;
}

/** So few one-way streets that most places cannot reach each other. */
function streets(dice) {
  const model = new GraphModel({ nodes: dice.list(12, 12, () => REGIONS.plane(dice)), edges: [] });
  for (let count = 0; count < 12; count++) model.addEdge(randomStreet(model, dice));
  return model;
}

async function answerAll(queue) {
  for (queue.update(); queue.pending > 0; queue.update()) await new Promise((resolve) => setTimeout(resolve, 1));
}

it("a pool ends a partial path at the nearest point of an edge, for a queue too", async () => {
  const dice = diceFrom(1);
  const model = streets(dice);
  const pool = await open(model.build());
  const queue = new PathQueue(pool.map, { pool });
  const pathQueries = dice.list(60, 60, () => ({
    from: REGIONS.plane(dice),
    to: REGIONS.plane(dice),
    query: { closest: true, ...dice.some(0.5, { maxCost: () => 30 * fraction(dice) }) },
  }));
  const requests = pathQueries.map(({ from, to, query }) => queue.request(from, to, query));
  const paths = await Promise.all(pathQueries.map(({ from, to, query }) => pool.findPath(from, to, query)));
  await answerAll(queue);
  pathQueries.forEach((pathQuery, index) => {
    for (const path of [paths[index], requests[index].path]) {
      explained(pathQuery, () => checkClosest(model, path, pathQuery));
      assertClose(pool.map.costOf(path), path.cost, "costOf");
    }
  });
  expect(paths.filter(({ partial, points }) => partial && points.length > 1).length).toBeGreaterThan(10);
});

describe.each(SPOILERS)("%s the arrays of a pool's answer", (_, spoil) => {
  it.each([
    ["graph", (dice) => streets(dice).build(), (dice) => (dice.chance(0.5) ? dice.below(12) : REGIONS.plane(dice))],
    ["grid", () => Grid.fromText("..#.\n.3#.\n..#."), (dice) => dice.below(12)],
  ])("affects no other answer of its batch, on a %s", async (_, build, anyPlace) => {
    const dice = diceFrom(2);
    const pool = await open(build(dice));
    const { map } = pool;
    const pairs = dice.list(40, 40, () => [anyPlace(dice), anyPlace(dice)]);
    const expected = pairs.map((pair) => snapshotOf(map.findPath(...pair)));
    const costs = pairs.map((pair) => map.costOf(map.findPath(...pair)));
    const matrices = await Promise.all([0, 1].map(() => pool.matrix(pairs[0], pairs[1])));
    spoil(matrices[0]);
    expect(matrices[1]).toEqual(map.matrix(pairs[0], pairs[1]));

    const queue = new PathQueue(map, { pool });
    for (const pair of pairs) queue.request(...pair);
    await answerAll(queue);
    const bytes = queue.toBytes();
    for (const paths of [await pool.findPaths(pairs), Array.from(queue, ({ path }) => path)]) {
      paths.forEach((path, index) => spoilPath(path, expected[index], spoil, dice));
      expect(paths.map((path) => map.costOf(path))).toEqual(costs);
    }
    expect(queue.toBytes()).toEqual(bytes);
  });
});
