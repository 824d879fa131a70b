// Jump-point search on grids that are irregular in places.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Grid, SearchState } from "wayfare";
import { kept, ran } from "../prepared/maps.js";
import { checkAnswer, checkPathQuery, explained, shareOf, solve } from "../support/answer.js";
import { at } from "../support/geometry.js";
import { GridModel } from "../support/grid-model.js";
import { EXTREME_COSTS, onLargeGrids, randomAgent, surveyFrom } from "../support/large-grids.js";
import { searchFrom } from "../support/oracle.js";
import { diceFrom } from "../support/property.js";
import { MOVEMENTS } from "../support/random-grids.js";
import { randomEnds, randomLimit } from "../support/random-queries.js";

const JUMPS = { algorithm: "jps" };
const algorithms = ["jps", "auto"];

/** Rounds of edits. Each runs the plain search once, and checks the paths to many targets against it. */
function checkRounds({ map, model, dice, edit }) {
  for (let round = 0; round < 3; round++) {
    const avoid = () => dice.list(1, dice.pick([3, 30, 300]), () => dice.below(model.nodeCount));
    const agent = { ...randomAgent(model, dice), ...dice.some(0.3, { avoid }) };
    if (dice.chance(0.2)) map.prepare({ profile: agent.profile });
    const from = randomEnds(model.network(agent), dice);
    const { truth, anyTarget } = surveyFrom(model, dice, from, agent);
    const check = (to, options) =>
      checkPathQuery(map, model, { from, to, query: { ...agent, ...options } }, { algorithms, truth });
    for (let count = 0; count < 4; count++) check(anyTarget());
    check(dice.list(2, 6, () => ({ at: anyTarget(), cost: dice.pick([0, 0, 7, 60]) })));
    check(dice.list(100, 400, () => ({ at: anyTarget(), cost: dice.below(200) })));
    const maxCost = () => randomLimit(truth.costs, dice);
    check(anyTarget(), dice.some(0.4, { maxCost, closest: () => true, heuristicWeight: () => 1.5 }));
    edit();
  }
}

// With four moves, the corner rule has no effect on a path.
const movements = MOVEMENTS.filter(({ moves, corners }) => moves === 8 || corners === "never");

describe.each(movements)("with $moves moves and corners $corners, jumps are exact under edits", (movement) => {
  const options = { movements: [movement] };
  onLargeGrids("on a large grid with a few irregular cells", 8, checkRounds, options);
  onLargeGrids("where some cost 0, 0.001 or 1e9", 4, checkRounds, { ...options, costs: [...EXTREME_COSTS, 2] });

  it.each([0, 0.25, 9])("between any two cells around one that costs %d", (cost) => {
    const model = GridModel.fromText("...../.#.../...../....#/.....", movement);
    model.setCost(2, 2, cost);
    const grid = kept(model.build());
    for (const from of model.costs.keys()) {
      const truth = searchFrom(model.network(), from);
      for (const to of model.costs.keys())
        explained({ from, to }, () =>
          checkAnswer(grid.findPath(from, to, JUMPS), solve(model, { from, to }, truth), JUMPS),
        );
    }
  });
});

onLargeGrids("a watched search by jumps records no cost below the least, and ends as findPath does", 8, (world) => {
  const { map, model, dice } = world;
  const query = { ...randomAgent(model, dice), ...JUMPS };
  const from = randomEnds(model.network(query), dice);
  const { truth, anyTarget } = surveyFrom(model, dice, from, query);
  const to = anyTarget();
  const search = map.createSearch(from, to, query);
  while (!search.step(1 + dice.below(30)));
  explained({ from, to, query }, () => {
    checkAnswer(search.path, solve(model, { from, to, query }, truth), query);
    assert.deepEqual(search.path.nodes, map.findPath(from, to, query).nodes);
    const share = shareOf(truth);
    truth.costs.forEach((least, node) => {
      const { status, gCost } = search.states.get(node);
      assert.ok(status === SearchState.STATUS_UNVISITED || gCost >= least * (1 - share), `cell ${node} costs ${gCost}`);
    });
  });
});

describe("the default algorithm", () => {
  const [FROM, TO] = [at(5, 5), at(120, 5)];

  /** A wall with a gap at its far end, so that A* expands about half of the cells. */
  function detour() {
    const grid = kept(new Grid({ width: 128, height: 128 }));
    grid.setCosts({ x: 64, y: 0, width: 1, height: 120 }, Infinity);
    return grid;
  }

  it.each(
    [
      ["a cell of mud", (grid) => grid.setCost(30, 60, 5)],
      ["a cell of road", (grid) => grid.setCost(30, 60, 0.5)],
      ["a cell that costs nothing", (grid) => grid.setCost(30, 60, 0)],
      ["a link", (grid) => grid.addLink(at(30, 60), at(33, 20), 50)],
      ["a blocked step", (grid) => grid.allowStep(at(30, 60), at(30, 61), false)],
      ["a terrain with a factor", (grid) => grid.setTerrain(30, 60, 1), { profile: { terrain: { 1: 4 } } }],
      ["an unused profile", undefined, { profile: { terrain: { 1: 4 } } }],
      ["a large unit", undefined, { unitSize: 2 }],
      ["three avoided cells", undefined, { avoid: [at(30, 60), at(10, 40), at(90, 90)] }],
      ["three targets", undefined, {}, [TO, at(100, 9), at(127, 20)]],
    ].map(([name, edit, query, to = TO]) => ({ name, edit, query, to })),
  )("jumps despite $name, and expands under a tenth of what A* does", ({ edit, query, to }) => {
    const grid = detour();
    edit?.(grid);
    const [path, plain] = ["auto", "astar"].map((algorithm) => grid.findPath(FROM, to, { ...query, algorithm }));
    expect([ran(path, "JumpPoint"), path.cost]).toEqual([true, expect.closeTo(plain.cost, 2)]);
    expect(path.expanded).toBeLessThan(plain.expanded / 10);
  });

  it("runs A* on noise, where jumps are still exact, and jumps again once the noise is gone", () => {
    const [grid, dice, whole] = [detour(), diceFrom(1), { x: 0, y: 0, width: 128, height: 128 }];
    grid.setCosts(
      whole,
      Array.from({ length: grid.nodeCount }, () => 1 + dice.below(5)),
    );
    const path = grid.findPath(FROM, TO);
    expect([ran(path, "AStar"), ran(path, "JumpPoint")]).toEqual([true, false]);
    expect(grid.findCost(FROM, TO, JUMPS)).toBeCloseTo(path.cost, 2);
    grid.setCosts(whole, 2);
    expect(ran(grid.findPath(FROM, TO), "JumpPoint")).toBe(true);
  });
});
