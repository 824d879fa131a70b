import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Grid } from "wayfare";
import { prepareFor } from "../support/algorithms.js";
import { checkPathQuery, explained, routeOf } from "../support/answer.js";
import { GraphModel } from "../support/graph-model.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomEnds, randomProfile, randomPathQuery } from "../support/random-queries.js";
import { expectRefusal } from "../support/refusal.js";
import { inWorlds } from "../support/worlds.js";
import { HIERARCHY, kept, ran, town } from "./maps.js";

describe("a prepared map", () => {
  inWorlds("answers as the plain search does, under edits and options", 100, ({ map, model, dice }) => {
    const isGraph = model instanceof GraphModel;
    const profiles = [undefined, randomProfile(model, dice), randomProfile(model, dice)].slice(dice.below(2));
    for (let step = 0; step < 10; step++) {
      const { revision } = map;
      for (const profile of profiles) if (!isGraph || !map.isPrepared(profile)) map.prepare({ profile });
      const asPrepared = isGraph ? undefined : model.clone();
      assert.equal(map.revision, revision);
      for (let count = dice.pick(isGraph ? [0, 1, 1, 3] : [0, 0, 1, 2]); count > 0; count--) {
        const [edit, before] = [randomEdit(model, dice), map.isPrepared(profiles[0])];
        applyEdit(map, model, edit);
        for (const profile of profiles) {
          const keeps = isGraph ? before : !model.isCheaperThan(asPrepared, profile);
          assert.equal(map.isPrepared(profile), keeps, `after ${edit.method}`);
        }
      }
      const pathQuery = randomPathQuery(model, dice);
      if (!isGraph && dice.chance(0.3)) prepareFor(map, { ...pathQuery.query, algorithm: "hpa" });
      checkPathQuery(map, model, pathQuery);

      const query = { profile: structuredClone(dice.pick(profiles)) };
      const [from, to] = [0, 1].map(() => randomEnds(model.network(query), dice));
      checkPathQuery(map, model, { from, to, query });
      // `checkPathQuery` lets the hierarchy refuse, which here it must not.
      if (isGraph && map.isPrepared(query.profile)) map.findPath(from, to, { ...query, ...HIERARCHY });
    }
  });

  inWorlds("is saved with what was prepared", 60, ({ map, model, dice }) => {
    const profile = randomProfile(model, dice);
    map.prepare();
    map.prepare({ profile });
    if (dice.chance(0.4)) applyEdit(map, model, randomEdit(model, dice));
    const copy = map.constructor.fromBytes(map.toBytes());
    assert.deepEqual([copy.isPrepared(), copy.isPrepared(profile)], [map.isPrepared(), map.isPrepared(profile)]);
    for (const query of [{}, {}, { profile }, { profile }, { avoid: [dice.below(model.nodeCount)] }]) {
      const [from, to] = [0, 1].map(() => randomEnds(model.network(query), dice));
      explained({ from, to, query }, () =>
        assert.deepEqual(routeOf(copy.findPath(from, to, query)), routeOf(map.findPath(from, to, query))),
      );
    }
    copy.dispose();
  });
});

describe("the choice of method", () => {
  const profile = { weights: { cost: 2, length: 1 } };

  it("is the hierarchy for a prepared profile, matched by value", () => {
    const graph = kept(town(12).build());
    expectRefusal(() => graph.findPath(13, 130, HIERARCHY), "unsupported", /prepare/);
    graph.prepare({ profile });
    const same = { weights: { length: 1, cost: 2 } };
    expect([graph.isPrepared(same), graph.isPrepared()]).toEqual([true, false]);
    expect(ran(graph.findPath(13, 130, { profile: same }), "Hierarchy")).toBe(true);
    for (const option of [{ closest: true }, { heuristicWeight: 2 }]) {
      expect(graph.findPath(13, 130, { profile, ...option, ...HIERARCHY }).status).toBe("found");
    }
    for (const option of [{ profile: undefined }, { avoid: [5] }, { avoidEdges: [5] }, { within: 1 }]) {
      expectRefusal(() => graph.findPath(13, 130, { profile, ...option, ...HIERARCHY }), "unsupported");
    }
  });

  it("is the hierarchy for a detour around a few edges, and A* on its bounds for other detours", () => {
    const graph = kept(town(30).build());
    graph.prepare();
    const { nodes, edges } = graph.findPath(62, 837);
    const detours = [{ avoidEdges: [edges[20]] }, { avoidEdges: edges.slice(10, 30) }, { avoid: [nodes[20]] }];
    const paths = detours.map((options) => graph.findPath(62, 837, options));
    expect(paths.map((path) => [path.status, ran(path, "AStar"), ran(path, "Hierarchy")])).toEqual([
      ["found", false, true],
      ["found", true, true],
      ["found", true, true],
    ]);
  });

  it("is landmarks on a grid, until a cell is cheaper", () => {
    const grid = kept(Grid.fromText("..#..\n.3#..\n....."));
    grid.prepare();
    expect(ran(grid.findPath(0, 4), "Landmarks")).toBe(true);
    expectRefusal(() => grid.findPath(0, 4, HIERARCHY), "unsupported");
    grid.setCost(2, 0, 1);
    expect([grid.findCost(0, 4), ran(grid.findPath(0, 4), "Landmarks")]).toEqual([4, false]);
  });
});

it("prepare refuses bad options, and prepares nothing", () => {
  const graph = kept(town(4).build());
  expectRefusal(() => graph.prepare({ profiles: [] }), "invalid-input", "profiles");
  expectRefusal(() => graph.prepare({ onProgress: 1 }), "invalid-input", "onProgress");
  expectRefusal(() => graph.prepare({ profile: { maxSpeed: -1 } }), "invalid-input", "maxSpeed");
  expect(graph.isPrepared()).toBe(false);
});
