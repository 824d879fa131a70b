// A saved crowd borrows the layouts of a saved queue, whose format has another version number.
import { expect, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { createPool } from "wayfare/workers";

function expectSameAfterLoading(map, crowd) {
  const loaded = Crowd.fromBytes(map, crowd.toBytes());
  for (const each of [crowd, loaded]) each.update(1, { expansions: 1000 });
  expect(loaded.positions).toEqual(crowd.positions);
  expect(loaded.positions.some((value) => value > 0)).toBe(true);
}

it("loads agents that have a query", () => {
  const grid = Grid.fromText("....#.");
  const crowd = new Crowd(grid);
  crowd.goTo(crowd.add(0, { query: { closest: true, profile: { terrain: { 1: 2 } } } }), 5);
  expectSameAfterLoading(grid, crowd);
});

it("loads answers that have not been handed out yet", async () => {
  const road = new Graph({ nodeCount: 2, x: [0, 9], y: [0, 0], from: [0], to: [1] });
  const pool = await createPool(road, { size: 1 });
  const crowd = new Crowd(road, { pool });
  crowd.goTo(crowd.add(0), 1);
  crowd.update(0, { ms: 1000 });
  // The worker answers in order, so the crowd's answer comes before this one.
  await pool.findPath(0, 1);
  const bytes = crowd.toBytes();
  await pool.close();

  const loaded = Crowd.fromBytes(road, bytes);
  loaded.update(1);
  expect([...loaded.positions]).toEqual([1, 0]);
});
