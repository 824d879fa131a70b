// What a grid knows without a search: whether this agent can get from one cell to another.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Grid, PathQueue } from "wayfare";
import { kept } from "../prepared/maps.js";
import { checkAnswer, explained, solve } from "../support/answer.js";
import { at } from "../support/geometry.js";
import { onLargeGrids, randomAgent, randomRoom } from "../support/large-grids.js";
import { searchFrom } from "../support/oracle.js";
import { applyEdit, call, randomEdit, undoOf } from "../support/random-edits.js";
import { HEXES, MOVEMENTS } from "../support/random-grids.js";
import { randomProfile } from "../support/random-queries.js";
import { inWorlds } from "../support/worlds.js";

const LIMITS = [{}, { maxExpanded: 0 }, { maxExpanded: 3 }, { maxCost: 0.5 }];

/** Checks `isReachable` from one place to each target, and that `findPath` refuses at once where it is false. */
function checkFrom({ map, model, dice }, from, targets, query) {
  const truth = searchFrom(model.network(query), from);
  for (const to of targets) {
    const isReachable = solve(model, { from, to, query }, truth).least < Infinity;
    explained({ from, to, query }, () => {
      // Either call may be the first after an edit.
      if (dice.chance(0.5)) assert.equal(map.isReachable(from, to, query), isReachable);
      if (!isReachable) {
        const { status, expanded } = map.findPath(from, to, { ...query, ...dice.pick(LIMITS) });
        assert.deepEqual([status, expanded], ["unreachable", 0]);
      }
      assert.equal(map.isReachable(from, to, query), isReachable);
    });
  }
}

const someCells = ({ model, dice }, count) => dice.list(count, count, () => dice.below(model.nodeCount));

describe.each([
  ["squares", MOVEMENTS],
  ["hexes", HEXES],
])("on large grids of %s, reachability", (kind, movements) => {
  const runs = kind === "squares" ? 10 : 3;

  onLargeGrids(
    "follows a door that is locked in several ways, and unlocked",
    runs,
    (world) => {
      const { model, dice, ground, apply } = world;
      const { build, inside, outside, lock } = randomRoom(model, dice, ground);
      const agent = { ...randomAgent(model, dice), profile: { terrain: { 1: Infinity, 2: dice.pick([2, Infinity]) } } };
      apply(build);
      for (let round = 0; round < 2; round++) {
        const unlock = [];
        for (const edit of lock()) {
          unlock.unshift(undoOf(model, edit));
          apply([edit]);
        }
        checkFrom(world, inside, [outside, ...someCells(world, 8)], agent);
        checkFrom(world, outside, [inside, ...someCells(world, 8)], agent);
        apply(unlock);
      }
      checkFrom(world, outside, [inside], agent);
    },
    { movements },
  );

  onLargeGrids(
    "follows setCosts on large areas, and other edits",
    runs,
    (world) => {
      const { model, dice, ground, apply, edit } = world;
      const agent = randomAgent(model, dice);
      for (let round = 0; round < 3; round++) {
        const [x, y] = [dice.below(model.width), dice.pick([0, 0, 17])];
        const area = { x, y, width: 1 + dice.below(model.width - x), height: model.height - y };
        // Around these shares of walls, the open cells fall apart into many components.
        const share = dice.pick([0, 0.15, 0.4, 0.6, 1]);
        const costs = Array.from({ length: area.width * area.height }, () => (dice.chance(share) ? Infinity : ground));
        apply([call("setCosts", area, costs)]);
        edit();
        checkFrom(world, someCells(world, 2), someCells(world, 30), agent);
      }
    },
    { movements },
  );
});

inWorlds(
  "reachability holds for many agents in turn, while a search and a request are paused",
  12,
  (world) => {
    const { map, model, dice } = world;
    const agents = dice.list(24, 24, () => ({ ...randomAgent(model, dice), profile: randomProfile(model, dice) }));
    const [from, to] = someCells(world, 2);
    const query = agents[0];
    const queue = new PathQueue(map);
    for (let round = 0; round < 2; round++) {
      const [search, request] = [map.createSearch(from, to, query), queue.request(from, to, query)];
      search.step(1);
      queue.update({ expansions: 1 });
      for (const agent of agents) checkFrom(world, someCells(world, 1), someCells(world, 3), agent);
      while (!search.step(50));
      queue.update();
      const solution = solve(model, { from, to, query });
      for (const { path } of [search, request])
        explained({ from, to, query }, () => checkAnswer(path, solution, query));
      for (let count = 0; count < 4; count++) applyEdit(map, model, randomEdit(model, dice));
    }
  },
  ["squares", "hexes"],
);

describe("isReachable", () => {
  const bothWays = (grid, a, b, query) => [grid.isReachable(a, b, query), grid.isReachable(b, a, query)];

  it("minds the direction of links and steps", () => {
    const grid = kept(Grid.fromText("..#.."));
    const link = grid.addLink(1, 3, 1);
    expect(bothWays(grid, 0, 4)).toEqual([true, false]);
    grid.addLink(3, 1, 1);
    grid.allowStep(3, 4, false);
    expect(bothWays(grid, 0, 4)).toEqual([false, true]);
    grid.allowStep(3, 4, true);
    grid.removeLink(link);
    expect(bothWays(grid, 0, 4)).toEqual([false, true]);
  });

  it("minds maxCost, avoid and within, but no option that only steers the search", () => {
    const grid = kept(Grid.fromText("...#."));
    const reaches = (to) => (query) => grid.isReachable(0, to, query);
    expect([{ maxCost: 2 }, { maxCost: 1.5 }, { avoid: [1] }].map(reaches(2))).toEqual([true, false, false]);
    expect([{ within: 2 }, { within: 1 }, { closest: true }].map(reaches(4))).toEqual([true, false, false]);
    expect([{ maxExpanded: 0 }, { algorithm: "hpa" }, { heuristicWeight: 9 }].map(reaches(2))).toEqual([
      true,
      true,
      true,
    ]);
  });

  it("tells apart the agents at one door, without a search of the map behind it", () => {
    const grid = kept(new Grid({ width: 300, height: 300 }));
    grid.setCosts({ x: 150, y: 0, width: 1, height: 300 }, Infinity);
    grid.setCost(150, 70, 1);
    grid.setTerrain(150, 70, 9);
    const [from, to] = [at(147, 70), at(153, 70)];
    for (const query of [{ profile: { terrain: { 9: Infinity } } }, { unitSize: 2 }]) {
      expect([grid.isReachable(from, to), grid.isReachable(from, to, query)]).toEqual([true, false]);
      expect(grid.findPath(from, to, query)).toMatchObject({
        status: "unreachable",
        reason: "disconnected",
        expanded: 0,
      });
    }
  });
});
