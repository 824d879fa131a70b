import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { Grid } from "wayfare";
import { createPool } from "wayfare/workers";
import { HIERARCHY, kept, ran, town } from "../prepared/maps.js";
import { routeOf } from "../support/answer.js";
import { diceFrom, seeds } from "../support/property.js";
import { applyEdit, randomEdit, randomPlace } from "../support/random-edits.js";
import { randomRules } from "../support/random-queries.js";
import { WORLDS } from "../support/worlds.js";

async function open(map) {
  const pool = await createPool(kept(map), { size: 2 });
  onTestFinished(() => pool.close());
  return pool;
}

describe("a pool's matrix", () => {
  it.each(Object.keys(WORLDS))("is the map's own as it was at each call, on %s", async (kind) => {
    for (const [original, seed] of fc.sample(fc.tuple(WORLDS[kind], seeds), { seed: 5, numRuns: 4 })) {
      const [map, model, dice] = [original.build(), original.clone(), diceFrom(seed)];
      const pool = await open(map);
      const [expected, answers] = [[], []];
      for (let step = 0; step < 30; step++) {
        if (dice.chance(0.3)) applyEdit(map, model, randomEdit(model, dice));
        if (dice.chance(0.2)) map.prepare();
        const [sources, targets] = [0, 1].map(() => dice.list(0, 11, () => randomPlace(model, dice)));
        const query = randomRules(model, dice);
        expected.push([...map.matrix(sources, targets, query)]);
        answers.push(pool.matrix(sources, targets, query));
      }
      // A block of rows may be summed from the other end than the whole.
      const near = (cost) => expect.toSatisfy((found) => found === cost || Math.abs(found / cost - 1) < 1e-5);
      expect((await Promise.all(answers)).map((costs) => [...costs])).toEqual(expected.map((costs) => costs.map(near)));
      await pool.close();
    }
  });

  it("rejects bad input, an algorithm that cannot serve, and a closed pool", async () => {
    const pool = await open(new Grid({ width: 3, height: 1 }));
    await expect(pool.matrix([0, 1, 2, 3], [0])).rejects.toThrow("sources[3]");
    await expect(pool.matrix([0], [0], { fast: true })).rejects.toMatchObject({ code: "invalid-input" });
    await expect(pool.matrix([0, 1], [2], HIERARCHY)).rejects.toMatchObject({ code: "unsupported" });
    expect(await pool.matrix([0, 1, 2], Int32Array.of(2, 0))).toEqual(Float32Array.of(2, 0, 1, 1, 0, 2));
    await pool.close();
    await expect(pool.matrix([], [])).rejects.toMatchObject({ code: "disposed" });
  });
});

describe.each([
  ["Hierarchy", () => town(30).build(), (map, path) => map.setEdge(path.edges[9], { closed: true })],
  ["Landmarks", () => Grid.fromText(Array(30).fill("..3".repeat(10)).join("\n")), (map) => map.setCost(9, 9, 0)],
])("workers use %s", (method, build, edit) => {
  it.each(["before", "after", "asynchronously after"])("of a map prepared %s the pool opened", async (when) => {
    const map = build();
    if (when === "before") map.prepare();
    const pool = await open(map);
    if (when !== "before") await (when === "after" ? map.prepare() : map.prepareAsync());
    const path = await pool.findPath(62, 837);
    expect(ran(path, method)).toBe(true);
    expect(routeOf(path)).toEqual(routeOf(map.findPath(62, 837)));
    edit(map, path);
    expect(routeOf(await pool.findPath(62, 837))).toEqual(routeOf(map.findPath(62, 837)));
  });
});
