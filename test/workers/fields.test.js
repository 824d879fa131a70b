import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Graph, Grid } from "wayfare";
import { createPool } from "wayfare/workers";
import { coreOf } from "../../src/search/base-map.js";
import { answersOf, fieldOf, randomFieldQuery } from "../support/fields.js";
import { diceFrom, seeds } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { WORLDS } from "../support/worlds.js";

async function open(map) {
  const pool = await createPool(map, { size: 1 });
  onTestFinished(() => pool.close());
  return pool;
}

describe("a pool's fields", () => {
  it.each(Object.keys(WORLDS))("are those of the map as it was at each call, on %s", async (kind) => {
    for (const [original, seed] of fc.sample(fc.tuple(WORLDS[kind], seeds), { seed: 4, numRuns: 1 })) {
      const [map, model, dice] = [original.build(), original.clone(), diceFrom(seed)];
      const pool = await open(map);
      const places = dice.list(4, 4, () => dice.below(model.nodeCount));
      const [expected, fields] = [[], []];
      for (let step = 0; step < 40; step++) {
        if (dice.chance(0.2)) applyEdit(map, model, randomEdit(model, dice));
        const asked = randomFieldQuery(model, dice);
        expected.push(fieldOf(map, asked));
        fields.push(fieldOf(pool, asked));
      }
      const read = (field) => answersOf(field, places);
      expect((await Promise.all(fields)).map(read)).toEqual(expected.map(read));
    }
  });

  it("take keys and points, stop at until, and share a batch with paths and refusals", async () => {
    const nodes = ["a", "b", "c", "d"].map((key, x) => ({ key, x, y: 0 }));
    const edges = [0, 1, 2].map((from) => ({ from, to: from + 1, cost: from === 2 ? 3e38 : 1 }));
    const map = Graph.fromEdges(edges, { nodes });
    const pool = await open(map);
    const start = { x: 0.5, y: 0 };
    const ask = () => [
      pool.fieldFrom({ at: "a", cost: 3e38 }).catch(({ code }) => code),
      pool.fieldFrom(start, { until: ["c"] }),
      pool.findPath("a", "c"),
      pool.fieldTo("c", { until: [] }),
    ];
    const [code, near, path, empty] = await Promise.all([ask(), ask(), ask(), ask()].flat());
    expect([code, path.cost, empty.nodes.length]).toEqual(["limit", 2, 0]);
    expect(near.path("c").points).toEqual(map.findPath(start, "c").points);
    expect(near.path("d").status).toBe("over-budget");
  });

  it("reject what they cannot serve", async () => {
    const pool = await open(Grid.fromText("..."));
    const refusal = (code, mention) => ({ code, message: expect.stringContaining(mention) });
    await expect(pool.fieldFrom(0, { until: [3] })).rejects.toMatchObject(refusal("invalid-input", "until[0]"));
    await expect(pool.fieldFrom(0, { until: 1 })).rejects.toMatchObject(refusal("invalid-input", "until"));
    await expect(pool.fieldTo(9)).rejects.toMatchObject(refusal("invalid-input", "targets"));
    await expect(pool.fieldTo(0, { closest: true })).rejects.toMatchObject(refusal("unsupported", "closest"));
    await pool.close();
    await expect(pool.fieldTo(0)).rejects.toMatchObject(refusal("disposed", "closed"));
  });
});

it('a pool plans on the main thread only for an algorithm other than "auto"', async () => {
  const map = Grid.fromText("...");
  const pool = await open(map);
  const plan = vi.spyOn(coreOf(map).engine, "plan");
  await pool.findPath(0, 2);
  expect(plan).not.toHaveBeenCalled();
  await pool.findPath(0, 2, { algorithm: "jps" });
  expect(plan).toHaveBeenCalledOnce();
});
