// The queue with a mock pool, whose replies arrive when the test lets them.
import { expect, it } from "vitest";
import { Grid, PathFlags } from "wayfare";
import { expectRefusal } from "../support/refusal.js";
import { scene, settle, statesOf } from "./scene.js";

const { Pending, Complete, Failed, Obsolete } = PathFlags;

function pooled(text = "....\n....") {
  const map = Grid.fromText(text);
  const calls = [];
  const findPath = (...pathQuery) => {
    const path = map.findPath(...pathQuery);
    return new Promise((resolve, reject) => calls.push({ reply: () => resolve(path), reject }));
  };
  const pool = { map, size: 2, findPath };
  const { queue, changed } = scene(map, { pool });
  const deliver = async (index) => {
    calls[index].reply();
    await settle();
    queue.update();
  };
  return { map, pool, queue, changed, calls, deliver };
}

it("takes replies in any order, and only inside update", async () => {
  const { queue, changed, calls, deliver } = pooled();
  const [first, second] = [queue.request(0, 3), queue.request(0, 2, { priority: 1, origin: 70 })];
  queue.update();
  calls[1].reply();
  await settle();
  expect([...statesOf(first, second), queue.pending, changed]).toEqual([Pending, Pending, 2, []]);
  queue.update();
  expect(statesOf(first, second)).toEqual([Complete, Pending]);
  await deliver(0);
  expect([(await first.done).cost, (await second.done).cost, second.info.origin]).toEqual([3, 2, 70]);
  expect([changed, calls.length]).toEqual([[1, 2], 2]);
});

it("watches a path that the pool found", async () => {
  const { map, queue, deliver } = pooled();
  const request = queue.request(0, 3);
  queue.update();
  await deliver(0);
  map.setCost(1, 0, Infinity);
  queue.update();
  expect(request.info.state).toBe(Obsolete);
});

it("sends a stale reply once more, then answers it itself", async () => {
  const { map, queue, changed, calls, deliver } = pooled("....\n....\n....");
  const request = queue.request(0, 3);
  queue.update();
  map.setCost(1, 0, Infinity);
  await deliver(0);
  queue.update();
  expect([request.info.state, calls.length]).toEqual([Pending, 2]);
  map.setCost(1, 1, Infinity);
  await deliver(1);
  queue.update();
  expect([request.info.state, calls.length, changed]).toEqual([Complete, 2, [1]]);
  expect(request.path.nodes).toEqual(map.findPath(0, 3).nodes);
});

it("does not trust a failure that an opening overtook", async () => {
  const { map, queue, deliver } = pooled(".#.");
  const request = queue.request(0, 2);
  queue.update();
  map.setCost(1, 0, 1);
  queue.update();
  await deliver(0);
  queue.update();
  expect(request.info.state).toBe(Pending);
  await deliver(1);
  expect(request.path.cost).toBe(2);
});

it("drops the reply to a request that was released or requeued", async () => {
  const { queue, changed, deliver } = pooled();
  const [released, requeued] = [queue.request(0, 3), queue.request(0, 3)];
  queue.update();
  released.release();
  requeued.requeue({ to: 1 });
  for (const index of [0, 1]) await deliver(index);
  expect([changed, queue.pending, released.path, requeued.path]).toEqual([[], 1, undefined, undefined]);
  await deliver(2);
  expect([changed, requeued.path.cost]).toEqual([[2], 1]);
});

it("fails a request that the pool rejects", async () => {
  const { queue, calls, deliver } = pooled();
  const [lost, sound] = [queue.request(0, 3), queue.request(0, 2)];
  queue.update();
  const error = new Error("the worker died");
  calls[0].reject(error);
  await deliver(1);
  expect([...statesOf(lost, sound), lost.error]).toEqual([Failed, Complete, error]);
  await expect(lost.done).rejects.toBe(error);
});

it("refuses a budget of expansions, and the pool of another map", () => {
  const { queue, pool } = pooled();
  expect(() => queue.update({ expansions: 10 })).toThrow(/expansions/);
  expectRefusal(() => scene("..", { pool }), "invalid-input", "pool");
});
