// The end of a queue, and its loading without `resume`.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { Graph, Grid, PathFlags, PathQueue } from "wayfare";
import { EditHistory, KEPT_EDITS } from "../../src/queue/history.js";
import { coreOf } from "../../src/search/base-map.js";
import { expectRefusal } from "../support/refusal.js";
import { scene, settle, statesOf } from "./scene.js";

const { Pending, Complete, Obsolete } = PathFlags;

afterEach(() => vi.restoreAllMocks());

describe("dispose", () => {
  it("settles what is pending, leaves paths readable, and refuses further calls", async () => {
    const { map, queue } = scene(new Graph({ nodeCount: 3, from: [0, 1], to: [1, 2] }));
    const answered = queue.request(0, 2);
    queue.update();
    const [read, unread] = [queue.request(0, 2), queue.requestField("to", 2)];
    const { done } = read;
    queue.dispose();
    queue.dispose();
    expect(await Promise.all([done, unread.done, answered.done])).toEqual([undefined, undefined, answered.path]);
    expect([queue.pending, [...queue], queue.get(1)]).toEqual([0, [], undefined]);
    expect([[...answered.path.nodes], map.costOf(answered.path)]).toEqual([[0, 1, 2], 2]);
    for (const call of [
      () => queue.request(0, 1),
      () => queue.requestField("to", 1),
      () => queue.update(),
      () => queue.toBytes(),
      () => answered.requeue(),
      () => answered.advance(1),
    ])
      expectRefusal(call, "disposed", "queue");
    expect(() => answered.release()).not.toThrow();
  });

  it("is what `using` calls, and ends the watch on the map", () => {
    const map = Grid.fromText("....");
    {
      using queue = new PathQueue(map);
      queue.request(0, 3);
      expect(coreOf(map).isWatched).toBe(true);
    }
    expect(coreOf(map).isWatched).toBe(false);
  });

  describe.each(["queue", "map"] as const)("of the %s from onChange", (owner) => {
    it.each([
      ["an answer", undefined],
      ["a wall", Infinity],
      ["a rise", 9],
    ])("for %s ends the update, and onChange hears no more", async (_, cost) => {
      const onChange = ({ info }) => (!cost || info.state === Obsolete) && world[owner].dispose();
      const world = scene("....", { onChange, tolerance: 0 });
      const { map, queue, changed } = world;
      for (let i = 0; i < 3; i++) queue.request(0, 3);
      if (cost) queue.update();
      if (cost) map.setCost(1, 0, cost);
      const { done } = queue.request(0, 1);
      changed.length = 0;
      queue.update({ ms: 1e6 });
      expect([changed, queue.pending, await done]).toEqual([[1], 0, undefined]);
    });
  });

  it("frees the memory of paused searches", () => {
    const map = new Grid({ width: 300, height: 300 });
    const probe = Grid.fromText("..").createSearch(0, 1);
    const sizes = Array.from({ length: 30 }, (_, round) => {
      using queue = new PathQueue(map);
      queue.request(0, 89_999, { algorithm: "dijkstra" });
      queue.update({ expansions: 10 });
      map.setCost(5, 5, 2 + round);
      return probe.states.bytes.buffer.byteLength;
    });
    expect(sizes.at(-1)).toBe(sizes[1]);
  });
});

describe("a queue that is dropped", () => {
  it("adds no work to an edit, and misses nothing if it is used after all", () => {
    const { map, queue } = scene("..../....");
    const requests = [queue.request(0, 3), queue.request(0, 1)];
    queue.update();
    for (let i = 0; i < 10; i++) scene(map).queue.request(0, 3);
    const noted = vi.spyOn(EditHistory.prototype, "add");
    map.setCost(2, 0, Infinity);
    for (let i = 0; i < 3 * KEPT_EDITS; i++) map.setCost(3, 1, i % 2 ? 1 : Infinity);
    expect(noted).toHaveBeenCalledTimes(3 * KEPT_EDITS + 1);
    queue.update();
    expect(statesOf(...requests)).toEqual([Obsolete, Complete]);
    map.setCost(1, 0, Infinity);
    queue.update();
    expect(statesOf(...requests)).toEqual([Obsolete, Obsolete]);
  });

  it("is collected, though one of its paths is kept", async () => {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc");
    const map = Grid.fromText("....");
    const path = (() => {
      const queue = new PathQueue(map);
      const request = queue.request(0, 3);
      queue.update();
      return request.path!;
    })();
    await settle();
    collect();
    map.setCost(1, 0, 2);
    expect([coreOf(map).isWatched, [...path.nodes]]).toEqual([false, [0, 1, 2, 3]]);
  });
});

it("without resume, onChange hears once of each pending request that is still obsolete at the first update", () => {
  const { map, queue } = scene("....");
  queue.request(0, 1);
  queue.update();
  for (let i = 0; i < 3; i++) queue.request(0, 3);
  queue.requestField("to", 0);
  const heard: number[][] = [];
  const loaded = PathQueue.fromBytes(map, queue.toBytes(), {
    onChange: ({ id, info }) => heard.push([id, info.state]),
  });
  expect([statesOf(...loaded), loaded.pending, heard]).toEqual([[Complete, ...Array(4).fill(Obsolete)], 0, []]);
  loaded.get(2)!.requeue();
  loaded.get(3)!.release();
  for (let i = 0; i < 2; i++) loaded.update({ expansions: 0 });
  expect([heard, loaded.get(2)!.info.state]).toEqual([[4, 5].map((id) => [id, Obsolete]), Pending]);
});
