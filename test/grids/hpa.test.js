// Hierarchical search over clusters: always legal and complete, and nearly cheapest.
import assert from "node:assert/strict";
import { describe, expect, it, onTestFinished } from "vitest";
import { Grid, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";
import { kept, ran } from "../prepared/maps.js";
import { hasClusters, isShortTrip, prepareFor } from "../support/algorithms.js";
import { checkPathQuery, explained, outcomeOf, routeOf } from "../support/answer.js";
import { at } from "../support/geometry.js";
import {
  EXTREME_COSTS,
  onLargeGrids,
  paintedModel,
  randomAgent,
  randomRoom,
  surveyFrom,
} from "../support/large-grids.js";
import { endsOf } from "../support/oracle.js";
import { diceFrom, withMap } from "../support/property.js";
import { HEXES, MOVEMENTS } from "../support/random-grids.js";
import { randomEnds } from "../support/random-queries.js";
import { expectRefusal } from "../support/refusal.js";

const HPA = { algorithm: "hpa" };

function checkRounds({ map, model, dice, ground, apply, edit }) {
  const agent = { ...randomAgent(model, dice), ...HPA };
  prepareFor(map, agent);
  const room = randomRoom(model, dice, ground);
  apply(room.build);
  for (let round = 0; round < 3; round++) {
    assert.ok(hasClusters(map, agent), "an edit has dropped the clusters");
    const avoid = () => [room.outside, ...dice.list(1, dice.pick([5, 300]), () => dice.below(model.nodeCount))];
    const query = { ...agent, ...dice.some(0.3, { avoid }) };
    const from = randomEnds(model.network(query), dice);
    const { truth, anyTarget } = surveyFrom(model, dice, from, query);
    const check = (to, options) =>
      checkPathQuery(map, model, { from, to, query: { ...query, ...options } }, { algorithms: ["hpa"], truth });
    for (const to of [room.inside, ...dice.list(5, 5, anyTarget)]) {
      check(to);
      const path = map.findPath(from, to, query);
      const isLong = !isShortTrip(model, endsOf(model, from), endsOf(model, to));
      if (isLong && path.status === "found")
        explained({ from, to, query }, () => assert.ok(ran(path, "Hpa"), "no clusters were used"));
    }
    check(dice.list(2, 4, () => ({ at: anyTarget(), cost: dice.pick([0, 20]) })));
    check(dice.below(model.nodeCount), { closest: true });
    // The tightest limit that has a path.
    const to = anyTarget();
    check(to, { maxCost: truth.costs[to] });
    edit();
    if (round === 0) apply(room.lock());
  }
}

describe("under edits, a path is legal, found if one exists, and exact on a short trip", () => {
  onLargeGrids("on squares", 16, checkRounds);
  onLargeGrids("on hexes", 4, checkRounds, { movements: HEXES });
  onLargeGrids("where some cells and links cost 0, 0.001 or 1e9", 5, checkRounds, { costs: EXTREME_COSTS });
});

onLargeGrids(
  "after edits, answers are those of a grid prepared afresh, and of a loaded one",
  12,
  (world) => {
    const { map, model, dice, edit } = world;
    const query = { ...randomAgent(model, dice), ...HPA };
    prepareFor(map, query);
    for (let round = 0; round < 2; round++) {
      const pairs = dice.list(8, 8, () => [dice.below(model.nodeCount), dice.below(model.nodeCount)]);
      const ask = (grid) => pairs.map(([from, to]) => outcomeOf(grid.findPath(from, to, query)));
      ask(map);
      edit();
      const loaded = withMap({ build: () => Grid.fromBytes(map.toBytes()) }, ask);
      const fresh = withMap(model, (grid) => {
        prepareFor(grid, query);
        return ask(grid);
      });
      explained({ pairs, query }, () => assert.deepEqual([ask(map), loaded], [fresh, fresh]));
    }
  },
  { movements: [...MOVEMENTS, ...HEXES] },
);

it.each([8, 4, "hex-odd-r"])(
  "long paths on a painted map cost under 4 percent more on average, with moves %s",
  (moves) => {
    const dice = diceFrom(1);
    const grid = kept(paintedModel(150, dice, { moves }).build());
    grid.prepare(HPA);
    const pairs = dice.list(100, 100, () => [dice.below(grid.nodeCount), dice.below(grid.nodeCount)]);
    const excesses = pairs.flatMap(([from, to]) => {
      const path = grid.findPath(from, to, HPA);
      return path.status === "found" && ran(path, "Hpa") ? [path.cost / grid.findCost(from, to) - 1] : [];
    });
    expect(excesses.length).toBeGreaterThan(50);
    expect(excesses.reduce((sum, excess) => sum + excess) / excesses.length).toBeLessThan(0.04);
  },
);

describe("a grid with clusters", () => {
  const [FROM, TO] = [at(2, 2), at(97, 3)];

  function prepared() {
    const grid = kept(new Grid({ width: 100, height: 50 }));
    grid.setCosts({ x: 50, y: 0, width: 1, height: 45 }, Infinity);
    grid.setCosts({ x: 20, y: 10, width: 15, height: 20 }, 3);
    grid.prepare(HPA);
    return grid;
  }

  it("uses them from 33 cells apart, and only when asked to", () => {
    const grid = prepared();
    const uses = (to, query) => ran(grid.findPath(FROM, to, query), "Hpa");
    expect([uses(at(34, 34), HPA), uses(at(35, 2), HPA), uses(at(2, 35), HPA)]).toEqual([false, true, true]);
    expect([uses([TO, at(34, 34)], HPA), uses(TO)]).toEqual([false, false]);
  });

  it("takes a link that was added after prepare, in its own direction", () => {
    const grid = prepared();
    grid.setCosts({ x: 50, y: 0, width: 1, height: 50 }, Infinity);
    grid.addLink(at(5, 2), at(99, 3), 2);
    expect([grid.findCost(FROM, TO, HPA), grid.findCost(TO, FROM, HPA)]).toEqual([7, Infinity]);
  });

  it("has them for each profile and unit size that was prepared, apart from landmarks", async () => {
    const grid = prepared();
    const profile = { terrain: { 1: 2 } };
    await grid.prepareAsync({ ...HPA, profile, unitSize: 2 });
    const agents = [{}, { profile, unitSize: 2 }, { profile }, { unitSize: 2 }];
    expect(agents.map((agent) => hasClusters(grid, agent))).toEqual([true, true, false, false]);
    expect([grid.isPrepared(), grid.isPrepared(profile, { algorithm: "auto" })]).toEqual([false, false]);
    for (const agent of agents.slice(0, 2))
      expect(ran(grid.findPath(FROM, TO, { ...agent, ...HPA }), "Hpa")).toBe(true);
    for (const agent of agents.slice(2))
      for (const to of [TO, FROM])
        expectRefusal(() => grid.findPath(FROM, to, { ...agent, ...HPA }), "unsupported", "prepare");
  });

  it.each([
    ["findPath", { turnCost: 1 }, "turnCost"],
    ["findPath", { within: 1 }, "within"],
    ["findPath", { closest: true, maxExpanded: 9 }, "closest"],
    ["createSearch", { closest: true }, "closest"],
    ["createSearch", { maxCost: 500 }, "maxCost"],
  ])("refuses %s with %j", (method, options, mention) => {
    expectRefusal(() => prepared()[method](FROM, TO, { ...options, ...HPA }), "unsupported", mention);
  });

  it.each(["fieldFrom", "fieldTo"])("refuses %s", (method) => {
    expectRefusal(() => prepared()[method](FROM, HPA), "unsupported", "hpa");
  });

  it("gives a matrix the costs of its paths", () => {
    const grid = prepared();
    const places = [FROM, TO, at(25, 20), at(50, 0), at(70, 49)];
    const costs = places.flatMap((from) => places.map((to) => grid.findPath(from, to, HPA).cost));
    expect([...grid.matrix(places, places, HPA)]).toEqual(costs.map((cost) => expect.closeTo(cost, 2)));
  });

  it("gives the same path in slices, with other queries and an edit in between", () => {
    const grid = prepared();
    const queue = new PathQueue(grid);
    const [search, request] = [grid.createSearch(FROM, TO, HPA), queue.request(FROM, TO, HPA)];
    const advance = () => {
      queue.update({ expansions: 5 });
      grid.findPath(TO, at(3, 40), HPA);
      return search.step(5) && queue.pending === 0;
    };
    expect(advance()).toBe(false);
    grid.setCosts({ x: 50, y: 45, width: 1, height: 3 }, Infinity);
    while (!advance());
    const expected = routeOf(grid.findPath(FROM, TO, HPA));
    const loaded = PathQueue.fromBytes(grid, queue.toBytes()).get(request.id);
    for (const { path } of [search, request, loaded])
      expect([routeOf(path), ran(path, "Hpa")]).toEqual([expected, true]);
  });

  it("gives the same paths in a pool, after edits and after another prepare", async () => {
    const grid = prepared();
    const pool = await createPool(grid, { size: 1 });
    onTestFinished(() => pool.close());
    const compare = async (query) => {
      const path = await pool.findPath(FROM, TO, query);
      expect([outcomeOf(path), ran(path, "Hpa")]).toEqual([outcomeOf(grid.findPath(FROM, TO, query)), true]);
    };
    await compare(HPA);
    grid.setCosts({ x: 50, y: 8, width: 1, height: 2 }, 1);
    await compare(HPA);
    grid.prepare({ ...HPA, unitSize: 3 });
    await compare({ ...HPA, unitSize: 3 });
  });
});
