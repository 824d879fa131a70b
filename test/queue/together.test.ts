// The queue with a clock, a real pool and a prepared map.
import { afterEach, expect, it, vi } from "vitest";
import { Graph, Grid, PathMethod, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";

const street = () => new Graph({ nodeCount: 3, from: [0, 1], to: [1, 2], x: [0, 8, 16], y: [0, 0, 0] });

afterEach(() => vi.restoreAllMocks());

it("pauses a search once its time is up, and finishes it in later updates", () => {
  const queue = new PathQueue(new Grid({ width: 100, height: 100, moves: 4 }));
  const request = queue.request(0, 9999, { algorithm: "dijkstra" });
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now++);
  let updates = 0;
  for (; queue.pending > 0 && updates < 1000; updates++) {
    const start = now;
    queue.update({ ms: 4 });
    expect(now - start).toBeLessThanOrEqual(6);
  }
  expect(updates).toBeGreaterThan(5);
  expect(request.path.cost).toBe(198);
});

it.each([
  ["graph", street, PathMethod.Hierarchy],
  ["grid", () => Grid.fromText("..."), PathMethod.JumpPoint | PathMethod.Landmarks],
])("uses what was prepared for a %s", (_, build, methods) => {
  const map = build();
  map.prepare();
  const queue = new PathQueue(map);
  const { info } = queue.request(0, 2);
  queue.update();
  expect(info.methods).toBe(methods);
});

it("has a real pool answer, between snapped points too", async () => {
  const graph = street();
  await using pool = await createPool(graph, { size: 1 });
  const asked = vi.spyOn(pool, "findPath");
  const queue = new PathQueue(graph, { pool });
  const requests = [queue.request(0, 2), queue.request({ x: 2, y: 1 }, { x: 12, y: 1 })];
  while (queue.pending > 0) {
    queue.update({ ms: 1000 });
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  expect(requests.map(({ path }) => path.cost)).toEqual([16, 10]);
  expect(asked).toHaveBeenCalledTimes(2);
});
