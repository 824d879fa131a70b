// Many who are sent to one goal share a search.
import { expect, it } from "vitest";
import { Grid, PathFlags } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";
import { randomFrom } from "../support/property.js";

const GOAL = { x: 77, y: 77 };
const STARTS = Array.from({ length: 100 }, (_, i) => ({ x: i % 10, y: Math.floor(i / 10) }));

function rubble() {
  const random = randomFrom(3);
  const isClear = (x, y) => (x < 12 && y < 12) || (x > 74 && y > 74);
  const costOf = (cell) =>
    isClear(cell % 80, cell / 80) ? 1 : random() < 0.15 ? Infinity : 1 + Math.floor(3 * random());
  return new Grid({ width: 80, height: 80, costs: Array.from({ length: 6400 }, (_, cell) => costOf(cell)) });
}

it.each([
  ["a grid, where each has a cheapest path", rubble, 1],
  ["a mesh, where none is a tenth longer", () => NavMesh.fromGrid(rubble()), 1.1],
])("on %s", (_, mapOf, stretch) => {
  const map = mapOf();
  const crowd = new Crowd(map);
  const alone = STARTS.map((start) => map.findPath(start, GOAL));
  for (const start of STARTS) crowd.goTo(crowd.add(start), GOAL);
  crowd.update(0, { expansions: Math.round(alone.reduce((sum, { expanded }) => sum + expanded, 0) / 10) });
  expect(new Set(crowd.states)).toEqual(new Set([PathFlags.Complete]));
  alone.forEach(({ cost }, id) => {
    const path = crowd.pathOf(id);
    expect([path.points[0], path.points.at(-1)]).toEqual([STARTS[id], GOAL]);
    expect(map.costOf(path)).toBeCloseTo(path.cost, 3);
    expect(path.cost).toBeGreaterThan(cost - 1e-3);
    expect(path.cost).toBeLessThan(stretch * cost + 1e-3);
  });
  crowd.update(1000);
  expect(crowd.arrived).toHaveLength(STARTS.length);
});

it("those of a group who cannot get there fail, or with closest go as near as they can", () => {
  for (const [closest, x] of [
    [false, 0],
    [true, 2],
  ]) {
    const crowd = new Crowd(Grid.fromText("...#...."));
    const ids = [0, 4, 5, 6].map((cell) => crowd.add(cell, { query: { closest } }));
    crowd.goTo(ids, 7);
    crowd.update(10);
    expect([[...crowd.arrived], [...crowd.failed], crowd.positions[0]]).toEqual([[1, 2, 3], [0], x]);
    expect([crowd.states[0], crowd.pathOf(0)?.partial]).toEqual([PathFlags.Failed, closest || undefined]);
  }
});

it("many with a straight way to their goal need no more than a search each", () => {
  const mesh = NavMesh.fromGrid(new Grid({ width: 80, height: 80 }));
  const crowd = new Crowd(mesh);
  crowd.goTo(
    STARTS.map((start) => crowd.add(start)),
    GOAL,
  );
  crowd.update(0, {
    expansions: STARTS.reduce((sum, start) => sum + Math.max(mesh.findPath(start, GOAL).expanded, 1), 0),
  });
  expect(new Set(crowd.states)).toEqual(new Set([PathFlags.Complete]));
});
