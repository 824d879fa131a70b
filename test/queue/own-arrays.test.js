// A queue does not rely on the arrays of the paths that it hands out.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { PathFlags, PathQueue } from "wayfare";
import { GraphModel } from "../support/graph-model.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { onStreets } from "../support/random-streets.js";
import { snapshotOf, SPOILERS, spoilPath } from "../support/spoil.js";
import { inWorlds } from "../support/worlds.js";
import { scene, statesOf } from "./scene.js";

it("reversing a request's nodes affects neither the queue nor costOf", () => {
  const { map, queue } = scene(GraphModel.fromText("a>b 1, b>c 2").build());
  const request = queue.request("a", "c");
  queue.update();
  request.path.nodes.reverse();
  map.setEdge(0, { cost: 4 });
  queue.update();
  expect([map.costOf(request.path), request.info.state]).toEqual([6, PathFlags.Complete]);
  expect(request.path.keys).toEqual(["a", "b", "c"]);
});

describe.each(SPOILERS)("%s the arrays of a queue's paths", (_, spoil) => {
  /** Compares the queue, and one loaded from it, with a loaded one whose paths are left alone. */
  function checkQueues({ map, model, dice }, pathQueries) {
    const queue = new PathQueue(map, { tolerance: 0.2 });
    for (const { from, to, query } of pathQueries) queue.request(from, to, query);
    queue.update();
    const bytes = queue.toBytes();
    const load = (saved) => PathQueue.fromBytes(map, saved, { tolerance: 0.2 });
    const [intact, loaded] = [load(bytes), load(bytes.slice())];
    const expected = Array.from(intact, ({ path }) => snapshotOf(path));
    for (const each of [queue, loaded]) {
      [...each].forEach(({ path }, index) => spoilPath(path, expected[index], spoil, dice));
      assert.ok(Buffer.from(each.toBytes()).equals(bytes), "the save has changed");
    }

    const stateOf = (each) => [statesOf(...each), Array.from(each, ({ path }) => map.costOf(path))];
    for (let round = 0; round < 4; round++) {
      for (const each of [intact, queue, loaded]) each.update();
      assert.deepEqual([stateOf(queue), stateOf(loaded)], [stateOf(intact), stateOf(intact)]);
      applyEdit(map, model, randomEdit(model, dice));
    }
  }

  inWorlds("changes neither its save nor what turns obsolete", 20, (world) => {
    const { model, dice } = world;
    checkQueues(
      world,
      dice.list(4, 4, () => randomPathQuery(model, dice)),
    );
  });

  onStreets("between points changes neither its save nor what turns obsolete", 15, (world) => {
    const { dice, anyEnds } = world;
    checkQueues(
      world,
      dice.list(4, 4, () => ({ from: anyEnds(), to: anyEnds(), query: { closest: dice.chance(0.5) } })),
    );
  });
});

it("a request and its path can be put behind a Proxy, spread, cloned and written as JSON", () => {
  const { map, queue } = scene("....");
  const request = queue.request(0, 3);
  queue.update();
  const { nodes, cost } = map.findPath(0, 3);
  const paths = [new Proxy(request, {}).path, { ...request }.path, structuredClone(request).path];
  for (const path of [...paths, new Proxy(request.path, {}), { ...request.path }])
    expect([path.nodes, path.cost]).toEqual([nodes, cost]);
  expect(JSON.parse(JSON.stringify(request)).path).toEqual(JSON.parse(JSON.stringify(request.path)));
});
