// An Int32Array of ids serves as ends and as `avoid`.
import assert from "node:assert/strict";
import { expect, it, onTestFinished } from "vitest";
import { Grid, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";
import { kept } from "../prepared/maps.js";
import { routeOf } from "../support/answer.js";
import { inWorlds } from "../support/worlds.js";

/** A view into the middle of a larger buffer. */
const typed = (ids) => Int32Array.of(-1, ...ids, -1).subarray(1, -1);

inWorlds("typed arrays give what plain ones give, and are left as they were", 30, ({ map, model, dice }) => {
  const plain = [0, 1, 2].map(() => dice.list(0, dice.pick([2, 40]), () => dice.below(model.nodeCount)));
  const ask = ([from, to, avoid]) => [
    routeOf(map.findPath(from, to, { avoid })),
    map.findCost(from, to, { avoid }),
    map.isReachable(from, to, { avoid }),
    map.fieldFrom(from, { avoid }).costs,
    map.fieldTo(to, { avoid }).costs,
  ];
  const arrays = plain.map(typed);
  assert.deepEqual(ask(arrays), ask(plain));
  assert.deepEqual(arrays, plain.map(typed));
});

it("changing the arrays afterwards affects no path, search, request or pool", async () => {
  const grid = kept(Grid.fromText("...\n...", { moves: 4 }));
  const pool = await createPool(grid, { size: 1 });
  onTestFinished(() => pool.close());
  const queue = new PathQueue(grid);
  const [from, to, avoid] = [[0], [2], [1]].map(typed);
  const args = [from, to, { avoid }];
  const [path, search, request, pooled] = [
    grid.findPath(...args),
    grid.createSearch(...args),
    queue.request(...args),
    pool.findPath(...args),
  ];
  for (const array of [from, to, avoid]) array[0] = 4;
  // An edit makes the search read its query again.
  grid.setCost(1, 0, 2);
  search.step(100);
  queue.update();
  for (const each of [path, search.path, request.path, await pooled])
    expect([[...each.nodes], grid.costOf(each)]).toEqual([[0, 3, 4, 5, 2], 4]);
});

it("an array that is changed and used again is read again", () => {
  const grid = kept(Grid.fromText("...\n...", { moves: 4 }));
  const query = { avoid: Int32Array.of(1) };
  expect(grid.findCost(0, 2, query)).toBe(4);
  query.avoid[0] = 4;
  expect(grid.findCost(0, 2, query)).toBe(2);
});
