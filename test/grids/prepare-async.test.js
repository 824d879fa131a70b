// Preparing a grid goes on in slices, whatever is edited between them.
import { expect, it, onTestFinished, vi } from "vitest";
import { Grid } from "wayfare";
import { kept } from "../prepared/maps.js";
import { outcomeOf } from "../support/answer.js";

const SIDE = 40;
const [FROM, TO] = [0, SIDE - 1];
const DOORS = [5, 15, 25];

/** A wall from north to south, with the doors closed. */
function walled() {
  const grid = kept(new Grid({ width: SIDE, height: SIDE }));
  grid.setCosts({ x: 20, y: 0, width: 1, height: SIDE - 1 }, Infinity);
  return grid;
}

/** Prepares a grid with a call of `edit` in every pause, and returns the count of pauses. */
async function prepareUnder(grid, edit, options = {}) {
  let [now, pauses, isDone] = [0, 0, false];
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 20));
  onTestFinished(() => clock.mockRestore());
  const preparing = grid.prepareAsync(options).finally(() => (isDone = true));
  while (!isDone) {
    edit(pauses++);
    await new Promise(setImmediate);
  }
  await preparing;
  return pauses;
}

const pausesWithoutEdits = () => prepareUnder(walled(), () => {});

function expectExactAndAsLoaded(grid, query = {}) {
  const path = grid.findPath(FROM, TO, query);
  expect(path.cost).toBeCloseTo(grid.findCost(FROM, TO, { ...query, algorithm: "dijkstra" }), 3);
  expect(outcomeOf(kept(Grid.fromBytes(grid.toBytes())).findPath(FROM, TO, query))).toEqual(outcomeOf(path));
}

it("edits that make nothing cheaper cause no restart", async () => {
  const grid = walled();
  const pauses = await prepareUnder(grid, (turn) => grid.setCost(3, 3, 2 + turn));
  expect(pauses).toBeLessThan(1.9 * (await pausesWithoutEdits()));
  expect(grid.isPrepared()).toBe(true);
  expectExactAndAsLoaded(grid);
});

it.each([
  ["walls", (grid, y, isOpen) => grid.setCost(20, y, isOpen ? 1 : Infinity)],
  ["terrain", (grid, y, isOpen) => grid.setTerrain(10, y, isOpen ? 1 : 0)],
  ["steps", (grid, y, isOpen) => grid.allowStep({ x: 10, y }, { x: 11, y }, isOpen)],
])("doors of %s that open in turn end up prepared, whichever are open", async (_, setDoor) => {
  const grid = walled();
  const profile = { terrain: { 1: 0.5 } };
  const openOnly = (turn) => DOORS.forEach((y, door) => setDoor(grid, y, turn > 0 && door === turn % DOORS.length));
  openOnly(0);
  await prepareUnder(grid, (turn) => openOnly(turn < 10 ? 0 : turn), { profile });
  for (const y of DOORS) setDoor(grid, y, true);
  expect(grid.isPrepared(profile)).toBe(true);
  expectExactAndAsLoaded(grid, { profile });
});

it("the third try is the last, and still pauses, if something gets cheaper all the while", async () => {
  const grid = walled();
  const pauses = await prepareUnder(grid, (turn) => grid.setCost(3, 3, 1 / (2 + turn)));
  expect(pauses).toBeGreaterThan(2.5 * (await pausesWithoutEdits()));
  expect(grid.isPrepared()).toBe(false);
  expectExactAndAsLoaded(grid);
});

it("prepare ends though onProgress edits the grid", () => {
  const grid = walled();
  let cost = 1;
  grid.prepare({ onProgress: () => grid.setCost(3, 3, ++cost) });
  expect(grid.isPrepared()).toBe(true);
  expectExactAndAsLoaded(grid);
});

it("clusters are built once, with an edit in every pause, and follow those edits", async () => {
  const build = () => kept(new Grid({ width: 200, height: 200 }));
  const [grid, query] = [build(), { algorithm: "hpa" }];
  const pauses = await prepareUnder(grid, (turn) => grid.setCost(turn % 150, 0, turn % 150 ? 9 : 1), query);
  expect(pauses).toBeLessThan(1.5 * (await prepareUnder(build(), () => {}, query)));
  const ask = (map) => outcomeOf(map.findPath(0, 199, query));
  expect(ask(grid)).toEqual(ask(kept(Grid.fromBytes(grid.toBytes()))));
});
