import { afterEach, expect, it, vi } from "vitest";
import { limitMemory } from "../support/memory.js";

afterEach(() => limitMemory());

it.each([
  ["the first map", async ({ Grid }) => new Grid({ width: 2, height: 1 })],
  ["init", ({ init }) => init()],
])("a kernel that gets no memory in %s says so, and can start later", async (_, start) => {
  vi.resetModules();
  const wayfare = await import("wayfare");
  limitMemory(0);
  const error = await start(wayfare).catch((error) => error);
  limitMemory();
  expect(error).toMatchObject({ name: "WayfareError", code: "limit", message: expect.stringMatching(/memory/i) });
  expect(error.message).not.toMatch(/policy|SIMD/);
  expect(wayfare.Grid.fromText("..3").findCost(0, 2)).toBe(4);
});
