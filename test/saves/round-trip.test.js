import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Graph, Grid, PathFlags, PathQueue } from "wayfare";
import { prepareFor, withRandomAlgorithm } from "../support/algorithms.js";
import { checkAnswer, routeOf, solve } from "../support/answer.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { expectRefusal } from "../support/refusal.js";
import { inWorlds } from "../support/worlds.js";
import { sampleGraph, sampleGrid, sampleQueue } from "./samples.js";

const { Complete, Failed, Obsolete } = PathFlags;

inWorlds("a loaded map has the same bytes and answers, and takes the same edits", 60, ({ map, model, dice }) => {
  for (let count = dice.below(12); count > 0; count--) applyEdit(map, model, randomEdit(model, dice));
  const bytes = map.toBytes();
  // At an odd offset in a larger buffer, which is wiped afterwards.
  const view = Uint8Array.from([0, ...bytes, 0]).subarray(1, -1);
  const loaded = map.constructor.fromBytes(view);
  view.fill(0);
  for (let turn = 0; turn < 6; turn++) {
    assert.ok(Buffer.from(loaded.toBytes()).equals(map.toBytes()), `the bytes differ after ${turn} more edits`);
    const pathQuery = withRandomAlgorithm(model, dice, randomPathQuery(model, dice));
    for (const each of [loaded, map]) prepareFor(each, pathQuery.query);
    const [path, original] = [loaded, map].map((each) => each.findPath(pathQuery.from, pathQuery.to, pathQuery.query));
    assert.deepEqual(routeOf(path), routeOf(original));
    checkAnswer(path, solve(model, pathQuery), pathQuery.query);
    const edit = randomEdit(model, dice);
    map[edit.method](...edit.args);
    applyEdit(loaded, model, edit);
  }
  loaded.dispose();
});

it("renumbers only the entity ids that the user gave, on saving and on loading", () => {
  const bytes = sampleQueue().toBytes({ mapEntity: (id) => id + 100 });
  const queue = PathQueue.fromBytes(sampleGrid(), bytes, { mapEntity: (id) => id * 2 });
  const requests = [queue.get(1), queue.get(4)];
  const ids = () => requests.flatMap(({ info, path }) => [info.origin, info.destination, path.info.origin]);
  expect(ids()).toEqual([340, 342, 340, 1, 8, 1]);
  for (const request of requests) request.requeue();
  queue.update();
  expect(ids()).toEqual([340, 342, 340, 1, 8, 1]);
});

it("rechecks loaded paths in the first update", () => {
  const grid = sampleGrid();
  grid.setCost(0, 1, Infinity);
  const changed = [];
  const queue = PathQueue.fromBytes(grid, sampleQueue().toBytes(), { onChange: ({ id }) => changed.push(id) });
  expect([queue.get(1).info.state, queue.get(3).info.state]).toEqual([Complete, Failed]);
  queue.update({ expansions: 0 });
  expect([queue.get(1).info.state, changed.includes(1)]).toEqual([Obsolete, true]);
});

it("loads a queue on a graph that has grown, and refuses maps that it does not fit", () => {
  const [graph, grown] = [sampleGraph(), sampleGraph()];
  grown.addEdge({ from: 0, to: grown.addNode({ key: "shop", x: 1, y: 1 }) });
  const [small, large] = [graph, grown].map((map) => {
    const queue = new PathQueue(map);
    queue.request("home", "work");
    queue.update();
    return queue.toBytes();
  });
  expect(PathQueue.fromBytes(grown, small).get(1).path.keys).toEqual(["home", "brücke", "work"]);
  const onGrid = sampleQueue().toBytes();
  const misfits = [
    [graph, large],
    [sampleGrid(), small],
    [new Graph({ nodeCount: 12, from: [], to: [] }), onGrid],
    [new Grid({ width: 3, height: 4 }), onGrid],
    [new Grid({ width: 4, height: 3, moves: "hex-odd-r" }), onGrid],
  ];
  for (const [map, bytes] of misfits) expectRefusal(() => PathQueue.fromBytes(map, bytes), "corrupt");
});
