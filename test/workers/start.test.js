import { Worker } from "node:worker_threads";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { Grid } from "wayfare";
import { createPool } from "wayfare/workers";
import { script } from "../../src/workers/generated/node.js";
import { limitMemory } from "../support/memory.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  limitMemory();
});

it("a pool starts although the main thread was blocked for longer than a worker may take", async () => {
  const timers = vi.spyOn(globalThis, "setTimeout");
  const starting = createPool(new Grid({ width: 9, height: 1 }), { size: 2 });
  // After a block of any length, each pending timer fires once before the workers' replies are read.
  const pending = timers.mock.calls.map(([fire], index) => ({ fire, timer: timers.mock.results[index].value }));
  for (const { fire, timer } of pending) {
    clearTimeout(timer);
    fire();
  }
  const pool = await starting;
  onTestFinished(() => pool.close());
  expect(pending.length).toBeGreaterThan(0);
  expect((await pool.findPath(0, 8)).cost).toBe(8);
});

it("a pool waits for a worker that takes long to load its map", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const worker = new Worker(script, { eval: true });
  const starting = createPool(new Grid({ width: 9, height: 1 }), { size: 1, createWorker: () => worker });
  const replies = [];
  worker.on("message", ({ type }) => replies.push(type) === 1 && vi.advanceTimersByTime(600_000));
  const pool = await starting;
  onTestFinished(() => pool.close());
  expect(replies).toEqual(["loading", "ready"]);
});

it.each([
  ["to start", 0],
  ["for the map", 2 ** 20],
])("a worker whose kernel has no memory %s says so", async (_, bytes) => {
  const grid = new Grid({ width: 1000, height: 1000 });
  limitMemory(bytes);
  const error = await createPool(grid, { size: 1 }).catch((error) => error);
  expect(error).toMatchObject({ name: "WayfareError", code: "limit", message: expect.stringMatching(/memory/i) });
  expect(error.message).not.toMatch(/allow-worker|createWorker|policy/);
});
