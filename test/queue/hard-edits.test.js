// Edits at the limits of what a queue keeps, and of what it may give.
import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Grid, PathFlags, PathQueue } from "wayfare";
import { meadowModel } from "../support/large-worlds.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { at, framesUntilIdle, scene, statesOf } from "./scene.js";

it("a partial path that an edit has taken above maxCost is searched again", () => {
  const { map, queue } = scene(`${".".repeat(30)}#.`);
  const request = queue.request(0, 31, { closest: true, maxCost: 40, algorithm: "dijkstra" });
  queue.update({ expansions: 10 });
  map.setCost(3, 0, 21);
  framesUntilIdle(queue, { expansions: 10 });
  expect([request.path.partial, request.path.cost, request.path.nodes.at(-1)]).toEqual([true, 40, 20]);
});

it("more edits than a queue keeps give the same frames whether or not it was saved", () => {
  const [plain, loaded] = [false, true].map((reloads) => {
    const map = new Grid({ width: 100, height: 100 });
    let queue = new PathQueue(map, { tolerance: 0.1 });
    for (let y = 0; y < 100; y += 10) queue.request(at(0, y), at(99, y), { algorithm: "astar" });
    return Array.from({ length: 12 }, (_, frame) => {
      for (let i = 0; i < (frame % 3) * 2300; i++)
        map.setCost(i % 100, 51 + (i % 47), i % 11 ? 2 + frame + i : Infinity);
      if (reloads) queue = PathQueue.fromBytes(map, queue.toBytes(), { resume: true, tolerance: 0.1 });
      queue.update({ expansions: 250 });
      return [...queue].map(({ info }) => `${info.state} ${info.totalCost}`);
    });
  });
  expect(loaded).toEqual(plain);
  expect(plain.at(-1)).not.toEqual(plain[0]);
});

property("an agent whose layer is far behind loses just the paths that an edit has blocked", seeds, 10, (seed) => {
  const dice = diceFrom(seed);
  withMap(meadowModel(70, 70, dice), (map) => {
    const queue = new PathQueue(map);
    const cell = () => dice.below(70 * 70);
    const query = { unitSize: dice.pick([1, 2]), profile: { terrain: { 1: dice.pick([3, Infinity]) } } };
    const asked = dice.list(6, 6, () => queue.request(cell(), cell(), query));
    queue.update();
    const found = asked.filter(({ path }) => path.nodes.length > 1 && path.status === "found");
    // This changes no step, but leaves all of every layer stale.
    map.setCosts(
      { x: 0, y: 0, width: 70, height: 70 },
      Array.from({ length: 70 * 70 }, (_, i) => map.getCost(i % 70, Math.floor(i / 70)) / 2),
    );
    for (const { path } of found.slice(0, 4)) {
      const { x, y } = dice.pick(path.points);
      const near = [x, y].map((value) => Math.min(value + dice.below(3), 69));
      if (dice.chance(0.5)) map.setTerrain(...near, 1);
      else map.setCost(...near, Infinity);
    }
    queue.update({ expansions: 0 });
    const states = statesOf(...found);
    const expected = found.map(({ path }) => (map.costOf(path) < Infinity ? PathFlags.Complete : PathFlags.Obsolete));
    assert.deepEqual(states, expected);
  });
});
