// A queue packs the paths that it holds, which must not show.
import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Graph, PathFlags, PathQueue } from "wayfare";
import { explained, routeOf } from "../support/answer.js";
import { GraphModel } from "../support/graph-model.js";
import { meadowModel, townModel } from "../support/large-worlds.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomPathQuery, randomProfile } from "../support/random-queries.js";
import { onStreets, randomFilter } from "../support/random-streets.js";
import { inWorlds } from "../support/worlds.js";

function shownOf(path) {
  const { nodes, edges, ...spread } = { ...path, info: { ...path.info } };
  const json = JSON.parse(JSON.stringify(path));
  return { ...routeOf(path), spread: { ...spread, nodes: [...nodes], edges: [...edges] }, json };
}

/** What may become of a request before its path is first read. */
const FATES = {
  nothing: () => {},
  release: (request) => request.release(),
  requeue: (request) => request.requeue(),
  "a new answer": (request, { queue }) => [request.path, request.requeue(), queue.update()][0],
  "the queue's end": (_, { queue }) => queue.dispose(),
  "the map's end": (_, { map }) => map.dispose(),
};

function checkHeldPaths({ map, model, dice }, pathQueries) {
  let queue = new PathQueue(map);
  const expected = pathQueries.map(({ from, to, query }) => {
    queue.request(from, to, query);
    return map.findPath(from, to, query);
  });
  queue.update();
  const early = queue.toBytes();
  for (let count = dice.pick([0, 2, 10]); count > 0; count--) {
    applyEdit(map, model, randomEdit(model, dice));
    // Other routes come and go, and use the same edges as they are now.
    const { from, to, query } = dice.pick(pathQueries);
    const other = queue.request(from, to, query);
    queue.update();
    other.release();
  }
  const saved = dice.pick([undefined, early, queue.toBytes()]);
  if (saved) queue = PathQueue.fromBytes(map, saved);

  const [fate, requests] = [dice.pick(Object.keys(FATES)), [...queue]];
  const held = requests.map((request) => FATES[fate](request, { map, queue }));
  if (fate === "release") {
    for (const { from, to, query } of pathQueries) queue.request(from, to, query);
    queue.update();
  }
  requests.forEach((request, index) => {
    const path = held[index] ?? request.path;
    explained({ ...pathQueries[index], fate, isSaved: Boolean(saved) }, () => {
      if (fate !== "the map's end") assert.equal(map.costOf(path), map.costOf(expected[index]), "costOf");
      assert.deepEqual(shownOf(path), shownOf(expected[index]));
    });
  });
}

inWorlds("a held path is findPath's, whatever happens later", 10, (world) => {
  const { model, dice } = world;
  checkHeldPaths(
    world,
    dice.list(4, 4, () => randomPathQuery(model, dice)),
  );
});

onStreets("so is a held path between points", 10, (world) => {
  const { model, dice, anyEnds } = world;
  const ask = () => ({ from: anyEnds(), to: anyEnds(), query: { ...randomFilter(model, dice), closest: true } });
  checkHeldPaths(world, dice.list(4, 4, ask));
});

/** Lengths around those at which a piece is full. */
const anyLength = (dice) => dice.pick([127, 128, 129, 256, 257, 300]);

property("so is a path of many pieces on a grid", seeds, 6, (seed) => {
  const dice = diceFrom(seed);
  const model = meadowModel(302, 3, dice);
  model.setCosts({ x: 0, y: 0, width: 302, height: 1 }, dice.pick([1, 1.7]));
  model.terrain = model.costs.map(() => dice.pick([0, 0, 1, 2]));
  for (const from of dice.list(0, 3, () => dice.below(290))) model.addLink(from, from + 1 + dice.below(9), 0.3);
  const draws = { turnCost: () => 0.3, profile: () => ({ terrain: { 1: 0.7, 2: 3 } }) };
  const pathQueries = dice.list(3, 3, () => ({ from: 0, to: anyLength(dice), query: dice.some(0.5, draws) }));
  withMap(model, (map) => checkHeldPaths({ map, model, dice }, pathQueries));
});

property("so is a path of many pieces on a graph", seeds, 6, (seed) => {
  const dice = diceFrom(seed);
  const nodes = Array.from({ length: 302 }, (_, x) => ({ key: `n${x}`, x, y: 0 }));
  const model = new GraphModel({ nodes, edges: [], directed: dice.chance(0.5) });
  for (let to = 1; to < nodes.length; to++) {
    const fields = { speed: 0.3 + dice.below(9), ...dice.some(0.3, { cost: () => dice.below(99) / 7 }) };
    const ends = model.directed || dice.chance(0.5) ? { from: to - 1, to } : { from: to, to: to - 1 };
    model.addEdge({ ...ends, ...fields, columns: { money: dice.below(9) / 3 } });
  }
  const place = (node) => (dice.chance(0.5) ? node : { x: node + 0.25, y: 1 });
  const ask = () => ({ from: place(0), to: place(anyLength(dice)), query: { profile: randomProfile(model, dice) } });
  withMap(model, (map) => checkHeldPaths({ map, model, dice }, dice.list(3, 3, ask)));
});

it("keeps a path's figures when the graph gains columns, even if it is loaded on a graph that lacks them", () => {
  const build = () => new Graph({ nodeCount: 3, from: [0, 1], to: [1, 2], columns: { money: [2, 3] } });
  const graph = build();
  const queue = new PathQueue(graph);
  const costs = (each) => Array.from(each, ({ path }) => path.steps.map(({ cost }) => cost).join());
  for (let column = 0; column < 9; column++) {
    queue.request(0, 2, { profile: { weights: { money: 1 } } });
    queue.update();
    graph.setColumn(`extra${column}`, [1, 1]);
    graph.setColumn("money", [column, 3]);
  }
  const expected = [2, 0, 1, 2, 3, 4, 5, 6, 7].map((money) => `${money},3`);
  const loaded = [graph, build()].map((map) => PathQueue.fromBytes(map, queue.toBytes()));
  expect([queue, ...loaded].map(costs)).toEqual([expected, expected, expected]);
});

it("saves the routes of a city in under 4 bytes a step", () => {
  const dice = diceFrom(1);
  const map = townModel(50, dice, { share: 1 }).build();
  map.prepare();
  const queue = new PathQueue(map);
  for (let count = 0; count < 3000; count++) queue.request(dice.below(2500), dice.below(2500));
  queue.update();
  const stepCount = [...queue].reduce((sum, { path }) => sum + path.edges.length, 0);
  expect(queue.toBytes().length / stepCount).toBeLessThan(4);
});

it.each([
  ["grid", (dice) => meadowModel(60, 60, dice)],
  ["graph", (dice) => townModel(30, dice)],
])("finds exactly the broken paths on a %s, while many come and go", (kind, make) => {
  const dice = diceFrom(2);
  const model = make(dice);
  const map = model.build();
  const queue = new PathQueue(map);
  const anyNode = () => dice.below(model.nodeCount);
  const requests = dice.list(60, 60, () => queue.request(anyNode(), anyNode()));
  let brokenCount = 0;
  for (let round = 0; round < 80; round++) {
    // The first ten stay for long, among postings that die around them.
    for (const request of requests.slice(10)) request.requeue({ from: anyNode(), to: anyNode() });
    queue.update();
    const complete = requests.filter(({ info }) => info.state === PathFlags.Complete);
    const { nodes, edges } = dice.pick(complete).path;
    const { x, y } = model.pointOf(dice.pick(nodes));
    const [edge = 0, cost] = [dice.pick(edges), model.costAt?.(x, y)];
    const close = (closed) =>
      kind === "grid" ? map.setCost(x, y, closed ? Infinity : cost) : map.setEdge(edge, { closed });
    close(true);
    queue.update({ expansions: 0 });
    const broken = complete.filter(({ info }) => info.state === PathFlags.Obsolete);
    expect(broken.map(({ id }) => id)).toEqual(
      complete.flatMap(({ id, path }) => (map.costOf(path) < Infinity ? [] : id)),
    );
    close(false);
    for (const request of broken) request.requeue();
    brokenCount += broken.length;
  }
  expect(brokenCount).toBeGreaterThan(80);
});
