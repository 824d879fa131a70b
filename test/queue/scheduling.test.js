import { describe, expect, it } from "vitest";
import { Graph, PathFlags, PathQueue } from "wayfare";
import { expectRefusal } from "../support/refusal.js";
import { framesUntilIdle, scene, statesOf } from "./scene.js";

const { Pending, Complete, Failed, Obsolete } = PathFlags;
/** Along it, Dijkstra expands one cell a step. */
const CORRIDOR = ".".repeat(101);
const SLOW = { algorithm: "dijkstra" };

describe("budgets", () => {
  it.each([{ expansions: 0 }, { ms: 0 }, { ms: 0, expansions: 500 }, { ms: 1e6, expansions: 5 }])(
    "%o leaves a long search pending",
    (budget) => {
      const { queue } = scene(CORRIDOR);
      const request = queue.request(0, 100, SLOW);
      queue.update(budget);
      expect([request.info.state, request.path, queue.pending]).toEqual([Pending, undefined, 1]);
    },
  );

  it("resumes a search where it paused", () => {
    const { queue, map } = scene(CORRIDOR);
    const request = queue.request(0, 95, SLOW);
    expect(framesUntilIdle(queue, { expansions: 10 })).toBe(10);
    expect(request.path.expanded).toBe(map.findPath(0, 95, SLOW).expanded);
  });

  it("charges at least one expansion a request", () => {
    const { queue } = scene("#.");
    for (let i = 0; i < 10; i++) queue.request(0, 1);
    queue.update({ expansions: 3 });
    expect(queue.pending).toBe(7);
  });

  it("lets a higher priority overtake a search under way", () => {
    const { queue, changed } = scene(CORRIDOR);
    const long = queue.request(0, 100, SLOW);
    queue.update({ expansions: 10 });
    const [equal, urgent] = [queue.request(0, 2, SLOW), queue.request(0, 2, { ...SLOW, priority: 1 })];
    queue.update({ expansions: 10 });
    expect(statesOf(long, equal, urgent)).toEqual([Pending, Pending, Complete]);
    framesUntilIdle(queue, { expansions: 10 });
    expect([changed, long.path.cost]).toEqual([[3, 1, 2], 100]);
  });

  it("goes on with a search that an edit interrupted, within the budget", () => {
    const { queue, map } = scene(CORRIDOR);
    const [first, second] = [queue.request(0, 100, SLOW), queue.request(0, 100, SLOW)];
    queue.update({ expansions: 10 });
    map.setCost(3, 0, 5);
    queue.update({ expansions: 1 });
    expect(statesOf(first, second)).toEqual([Pending, Pending]);
    framesUntilIdle(queue, { expansions: 10 });
    expect([first.path.cost, second.path.cost]).toEqual([104, 104]);
  });

  it("does not take a search that ran out of maxExpanded to show that no untouched path exists", () => {
    const { queue, map } = scene(".....#..../.########./.########./..........");
    const request = queue.request(0, 9, { algorithm: "astar", maxExpanded: 12 });
    const edits = { 1: [5, 0, 1], 14: [7, 0, 100] };
    framesUntilIdle(queue, { expansions: 1 }, (frame) => edits[frame] && map.setCost(...edits[frame]));
    expect(request.path.cost).toBe(15);
  });

  it("loses no progress to an edit beside the path", () => {
    const { queue, map } = scene(`${CORRIDOR}/${"#".repeat(101)}/${CORRIDOR}`);
    queue.request(0, 95, SLOW);
    expect(framesUntilIdle(queue, { expansions: 10 }, (frame) => map.setCost(frame, 2, Infinity))).toBe(10);
  });

  it("takes a new priority on requeue, and keeps it", () => {
    const { queue, changed } = scene("....");
    const requests = [1, 2, 3].map((to) => queue.request(0, to));
    requests[2].requeue({ priority: 1 });
    requests[0].requeue({ priority: -1 });
    queue.update();
    for (const request of requests) request.requeue();
    queue.update();
    expect(changed).toEqual([3, 2, 1, 3, 2, 1]);
  });

  it.each(["release", "requeue"])("drops a search under way on %s", (call) => {
    const { queue } = scene(CORRIDOR);
    const [first, second] = [queue.request(0, 100, SLOW), queue.request(50, 53, SLOW)];
    queue.update({ expansions: 10 });
    first[call]({ to: 7 });
    queue.update();
    expect([first.path?.cost, second.path.cost]).toEqual([call === "requeue" ? 7 : undefined, 3]);
  });
});

describe("onChange", () => {
  it("may throw: the update finishes, then throws the first error", () => {
    const onChange = ({ id }) => {
      throw new Error(`from ${id}`);
    };
    const { queue, map, changed } = scene("....", { onChange });
    const requests = [1, 2, 3].map((to) => queue.request(0, to));
    expect(() => queue.update()).toThrow("from 1");
    expect(statesOf(...requests)).toEqual([Complete, Complete, Complete]);
    map.setCost(2, 0, Infinity);
    expect(() => queue.update()).toThrow(/from [23]/);
    expect(statesOf(...requests)).toEqual([Complete, Obsolete, Obsolete]);
    queue.update();
    expect(changed).toHaveLength(5);
  });

  it("may request and requeue, for the next update", () => {
    const { queue, changed } = scene("....", {
      onChange: (request) => changed.length === 1 && [request.requeue(), queue.request(0, 1, { priority: 9 })],
    });
    queue.request(0, 3);
    queue.request(0, 2);
    queue.update();
    expect([changed, queue.pending]).toEqual([[1, 2], 2]);
    queue.update();
    expect(changed).toEqual([1, 2, 3, 1]);
  });

  it("may release a request that is next, or that the same edit made obsolete", () => {
    const { queue, map, changed } = scene("....", {
      onChange: ({ id, info }) => queue.get(info.state === Obsolete ? 4 - id : 2)?.release(),
    });
    for (let i = 0; i < 3; i++) queue.request(0, 3);
    queue.update();
    expect(changed.splice(0)).toEqual([1, 3]);
    map.setCost(1, 0, Infinity);
    queue.update();
    expect(changed).toHaveLength(1);
  });

  it("may edit the map", () => {
    const { queue, map } = scene("....", { onChange: () => map.setCost(1, 0, Infinity) });
    const requests = [queue.request(0, 3), queue.request(0, 3)];
    queue.update();
    queue.update();
    expect(statesOf(...requests)).toEqual([Obsolete, Failed]);
  });

  it("may not update", () => {
    const { queue } = scene("..", { onChange: () => queue.update() });
    const request = queue.request(0, 1);
    expectRefusal(() => queue.update(), "invalid-input", "update");
    expect(request.info.state).toBe(Complete);
  });
});

describe("a request", () => {
  it("has one live info, and keeps its path until the next answer", async () => {
    const { queue } = scene("....");
    const request = queue.request(0, 3, { origin: 70 });
    const { info, done } = request;
    queue.update();
    expect(await done).toBe(request.path);
    expect(info).toMatchObject({ origin: 70, destination: 3, totalCost: 3, distance: 3, state: Complete });
    request.requeue({ to: 1 });
    expect([info.state, request.path.cost]).toEqual([Pending, 3]);
    queue.update();
    expect([(await request.done).cost, (await done).cost]).toEqual([1, 3]);
    expect(info).toMatchObject({ origin: 70, destination: 1, totalCost: 1, state: Complete });
  });

  it("resolves done with a failed path, or with undefined if released or requeued first", async () => {
    const { queue } = scene(".#.");
    const [failed, released, requeued, unread] = [1, 2, 3, 4].map(() => queue.request(0, 2));
    const dropped = [released.done, requeued.done];
    for (const request of [released, released, unread]) request.release();
    requeued.requeue();
    expect(queue.pending).toBe(2);
    queue.update();
    expect(await Promise.all([...dropped, unread.done])).toEqual([undefined, undefined, undefined]);
    expect((await failed.done).status).toBe("unreachable");
    expectRefusal(() => released.requeue(), "invalid-input", /release/);
  });

  it("fails alone if its search throws", async () => {
    const { queue, changed } = scene(new Graph({ nodeCount: 3, from: [0, 1], to: [1, 2], cost: [3e38, 3e38] }));
    const [broken, sound] = [queue.request(0, 2), queue.request(1, 1)];
    queue.update();
    expect([...statesOf(broken, sound), ...changed]).toEqual([Failed, Complete, 1, 2]);
    expect(broken.error.name).toBe("WayfareError");
    await expect(broken.done).rejects.toBe(broken.error);
    broken.requeue({ to: 0 });
    queue.update();
    expect([broken.info.state, broken.error]).toEqual([Complete, undefined]);
  });
});

it.each([
  ["map", () => new PathQueue({})],
  ["tolerance", ({ map }) => new PathQueue(map, { tolerance: -1 })],
  ["onChange", ({ map }) => new PathQueue(map, { onChange: 1 })],
  ["onchange", ({ map }) => new PathQueue(map, { onchange() {} })],
  ["priority", ({ queue }) => queue.request(0, 1, { priority: NaN })],
  ["99", ({ queue }) => queue.request(0, 99)],
  ["99", ({ queue }) => queue.get(1).requeue({ from: 1, to: 99 })],
  ["priority", ({ queue }) => queue.get(1).requeue({ to: 1, priority: "high" })],
  ["resume", ({ map, queue }) => PathQueue.fromBytes(map, queue.toBytes(), { resume: 1 })],
  ["direction", ({ queue }) => queue.requestField("towards", 0)],
  ["99", ({ queue }) => queue.requestField("to", 0, { until: [99] })],
  ["priority", ({ queue }) => queue.requestField("to", 0, { priority: NaN })],
  ["until", ({ queue }) => queue.request(0, 1, { until: [1] })],
  ["ms", ({ queue }) => queue.update({ ms: -1 })],
  ["expansions", ({ queue }) => queue.update({ expansions: NaN })],
  ["frames", ({ queue }) => queue.update({ frames: 1 })],
])("refuses a bad %s, and changes nothing", (mention, call) => {
  const { map, queue } = scene("....");
  const request = queue.request(0, 3);
  expectRefusal(() => call({ map, queue }), "invalid-input", new RegExp(mention, "i"));
  expect([queue.pending, queue.request(0, 1).id]).toEqual([1, 2]);
  queue.update();
  expect(request.path.cost).toBe(3);
});
