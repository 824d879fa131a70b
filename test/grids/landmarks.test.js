// A grid's landmarks serve for as long as nothing is cheaper than when they were made.
import assert from "node:assert/strict";
import { describe, expect, it, onTestFinished } from "vitest";
import { Grid } from "wayfare";
import { createPool } from "wayfare/workers";
import { kept, ran } from "../prepared/maps.js";
import { checkPathQuery, explained, outcomeOf } from "../support/answer.js";
import { onLargeGrids, paintedModel, randomAgent, surveyFrom } from "../support/large-grids.js";
import { diceFrom, withMap } from "../support/property.js";
import { applyEdit, call, randomEdit, undoOf } from "../support/random-edits.js";
import { randomEnds, randomProfile } from "../support/random-queries.js";
import { inWorlds } from "../support/worlds.js";

inWorlds(
  "landmarks follow edits and their undoing, in a loaded grid too",
  40,
  ({ map, model, dice }) => {
    const profile = dice.chance(0.5) ? randomProfile(model, dice) : undefined;
    map.prepare({ profile });
    const asPrepared = model.clone();
    const undos = [];
    let loaded = Grid.fromBytes(map.toBytes());
    for (let turn = 0; turn < 12; turn++) {
      const isUndo = undos.length > 0 && dice.chance(0.5);
      const edit = isUndo ? undos.pop() : randomEdit(model, dice);
      const undo = isUndo ? undefined : undoOf(model, edit);
      if (undo) undos.push(undo);
      applyEdit(map, model, edit);
      loaded[edit.method](...edit.args);
      if (dice.chance(0.3)) {
        const bytes = loaded.toBytes();
        loaded.dispose();
        loaded = Grid.fromBytes(bytes);
      }
      const query = { profile };
      const [from, to] = [0, 1].map(() => randomEnds(model.network(query), dice));
      explained({ turn, edit, from, to, query }, () => {
        const isValid = !model.isCheaperThan(asPrepared, profile);
        assert.deepEqual([map.isPrepared(profile), loaded.isPrepared(profile)], [isValid, isValid]);
        const path = map.findPath(from, to, query);
        if (path.nodes.length > 1) assert.equal(ran(path, "Landmarks"), isValid, "whether landmarks were used");
        assert.deepEqual(outcomeOf(loaded.findPath(from, to, query)), outcomeOf(path));
        checkPathQuery(map, model, { from, to, query }, { algorithms: ["auto"] });
      });
    }
    loaded.dispose();
  },
  ["squares", "hexes"],
);

onLargeGrids("landmarks stay in use and exact as walls are built and links removed, for any unit size", 10, (world) => {
  const { map, model, dice, apply } = world;
  const query = randomAgent(model, dice);
  map.prepare({ profile: query.profile });
  const walls = dice.list(20, 20, () => model.pointOf(dice.below(model.nodeCount)));
  apply(walls.map(({ x, y }) => call("setCosts", { x, y, width: 1, height: Math.min(9, model.height - y) }, Infinity)));
  apply([...model.links.keys()].filter(() => dice.chance(0.5)).map((link) => call("removeLink", link)));
  assert.ok(map.isPrepared(query.profile), "the landmarks were dropped");
  const from = randomEnds(model.network(query), dice);
  const { truth, anyTarget } = surveyFrom(model, dice, from, query);
  withMap({ build: () => Grid.fromBytes(map.toBytes()) }, (loaded) => {
    for (const to of dice.list(8, 8, anyTarget)) {
      checkPathQuery(map, model, { from, to, query }, { algorithms: ["auto"], truth });
      assert.deepEqual(outcomeOf(loaded.findPath(from, to, query)), outcomeOf(map.findPath(from, to, query)));
    }
  });
});

describe("landmarks", () => {
  const profile = { terrain: { 1: 3, 2: Infinity } };

  function prepared() {
    const grid = kept(Grid.fromText("..#..\n.3#..\n....."));
    grid.setTerrain(4, 2, 1);
    grid.allowStep(0, 1, false);
    grid.addLink(0, 14, 9);
    grid.prepare();
    grid.prepare({ profile });
    return grid;
  }
  const claimsOf = (grid) => [grid.isPrepared(), grid.isPrepared(profile)];

  it.each([
    ["a new wall", [true, true], (grid) => grid.setCost(3, 0, Infinity)],
    ["a door that closes and opens", [true, true], (grid) => [Infinity, 1].map((cost) => grid.setCost(3, 0, cost))],
    ["a newly blocked step", [true, true], (grid) => grid.allowStep(1, 0, false)],
    ["a removed link", [true, true], (grid) => grid.removeLink(0)],
    ["a link that came and went", [true, true], (grid) => grid.removeLink(grid.addLink(0, 4, 1))],
    ["a terrain that one profile pays less for", [true, false], (grid) => grid.setTerrain(4, 2, 0)],
    ["a link that one profile cannot use", [false, true], (grid) => grid.addLink(0, 4, 1, { terrain: 2 })],
    ["a cheaper cell", [false, false], (grid) => grid.setCost(1, 1, 2)],
    ["a wall dug out", [false, false], (grid) => grid.setCost(2, 0, 1000)],
    ["a step allowed again", [false, false], (grid) => grid.allowStep(0, 1, true)],
  ])("after %s, are valid without and with a profile: %j", (_, claims, edit) => {
    const grid = prepared();
    edit(grid);
    expect([claimsOf(grid), claimsOf(kept(Grid.fromBytes(grid.toBytes())))]).toEqual([claims, claims]);
  });

  it("are made anew by prepare, even while they are valid", () => {
    const grid = prepared();
    grid.setCost(3, 0, Infinity);
    grid.prepare();
    grid.setCost(3, 0, 1);
    expect(claimsOf(grid)).toEqual([false, true]);
    grid.prepare();
    expect(claimsOf(grid)).toEqual([true, true]);
  });

  it("are the same in a pool that opens after edits, and after further ones", async () => {
    const dice = diceFrom(3);
    const grid = kept(paintedModel(60, dice).build());
    const wall = { x: 30, y: 0, width: 1, height: 50 };
    grid.setCosts(wall, 1);
    grid.prepare();
    grid.setCosts(wall, Infinity);
    const pool = await createPool(grid, { size: 1 });
    onTestFinished(() => pool.close());
    for (const cost of [Infinity, 0.25, 1]) {
      grid.setCosts(wall, cost);
      const pairs = dice.list(10, 10, () => [dice.below(3600), dice.below(3600)]);
      const paths = await pool.findPaths(pairs);
      expect(paths.map(outcomeOf)).toEqual(pairs.map((pair) => outcomeOf(grid.findPath(...pair))));
      expect(paths.some((path) => ran(path, "Landmarks"))).toBe(cost >= 1);
    }
  });
});
