// An end's own cost may be so large that float32 cannot add a step to it. The steps must be the cheapest all the same.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { ALGORITHMS, unlessRefused } from "../support/algorithms.js";
import { checkAnswer, explained, ownCostsOf, shareOf, solve } from "../support/answer.js";
import { GraphModel } from "../support/graph-model.js";
import { assertNear, searchFrom } from "../support/oracle.js";
import { randomPathQuery, randomRules } from "../support/random-queries.js";
import { listEnds } from "../support/reach.js";
import { inWorlds } from "../support/worlds.js";

const LARGE = [2 ** 24, 1e9, 2 ** 40];
const costOfSteps = ({ steps }) => steps.reduce((sum, { cost }) => sum + cost, 0);

/** A query that has one right cost, on a map that is prepared for it now and then. */
function exactPathQuery({ map, model, dice }) {
  const { from, to, query } = randomPathQuery(model, dice);
  const { maxCost, maxExpanded, heuristicWeight, ...exact } = query;
  if (model.pointOf(0) && dice.chance(0.4)) exact.closest = true;
  if (dice.chance(0.4)) map.prepare({ profile: exact.profile });
  return { from, to, query: exact };
}

function forEachAnswer(map, { from, to, query }, check) {
  for (const algorithm of ALGORITHMS) {
    const path = unlessRefused(algorithm, () => map.findPath(from, to, { ...query, algorithm }));
    if (path) explained({ from, to, query, algorithm }, () => check(path));
  }
}

/** Asserts that no path between the same two nodes is cheaper. */
function assertCheapestSteps(network, path) {
  const truth = searchFrom(network, path.nodes[0]);
  const share = shareOf(truth, path.nodes.length);
  assertNear(costOfSteps(path), truth.costs[path.nodes.at(-1)], share, "the cost of the steps");
}

describe("a large own cost", () => {
  it("of a target is no part of a partial path, and does not choose it", () => {
    const grid = Grid.fromText("112\n41#\n##1", { moves: 4 });
    const path = grid.findPath(0, [{ at: 8, cost: 1e9 }], { closest: true });
    expect([path.partial, path.cost, [...path.nodes]]).toEqual([true, 2, [0, 1, 4]]);
    expect([grid.findCost(0, [{ at: 8, cost: 1e9 }], { closest: true }), grid.costOf(path)]).toEqual([2, 2]);
  });

  it.each(["auto", "dijkstra", "astar", "bidirectional", "hierarchy"])(
    "does not hide a detour from %s",
    (algorithm) => {
      const graph = GraphModel.fromText("a>d 9, a>b 1, b>c 1, c>d 1").build();
      graph.prepare();
      const path = graph.findPath([{ at: "a", cost: 1e9 }], [{ at: "d", cost: 1e9 }], { algorithm });
      expect([path.keys.join(""), path.cost]).toEqual(["abcd", 2e9 + 3]);
    },
  );

  it("of the only source that is of use leaves findCost exact", () => {
    const graph = GraphModel.fromText("a>b 1, b>d 1, a>c 3, c>d 3, a>d 9, x>y 1").build();
    const from = [{ at: "a", cost: 1e9 }, "x"];
    expect([graph.findPath(from, "d").cost, graph.findCost(from, "d")]).toEqual([1e9 + 2, 1e9 + 2]);
  });

  it.each(["auto", "dijkstra", "astar"])(
    "does not make %s prefer a target that costs more to a short path",
    (algorithm) => {
      const graph = GraphModel.fromText("a>b 4, x>y 1").build();
      const from = ["x", { at: "a", cost: 1e9 }];
      const to = [
        { at: "a", cost: 1e9 + 8 },
        { at: "b", cost: 1e9 },
      ];
      expect(graph.findPath(from, to, { algorithm }).cost).toBe(2e9 + 4);
    },
  );

  it("of a field's end does not hide which end of an edge is nearer", () => {
    const [x, y] = [
      [0, 0, 10],
      [50, 0, 0],
    ];
    const graph = new Graph({
      nodeCount: 3,
      from: [0, 0, 1],
      to: [1, 2, 2],
      cost: [25, 10, 10],
      x,
      y,
      directed: false,
    });
    const field = graph.fieldFrom([{ at: 0, cost: 1e9 }]);
    expect([field.path({ x: 1, y: 0 }).cost, field.next({ x: 1, y: 0 })]).toEqual([1e9 + 19, 2]);
  });

  inWorlds("that is added to all sources or all targets changes nothing else", 100, (world) => {
    const { map, model, dice } = world;
    const plain = exactPathQuery(world);
    const solution = solve(model, plain);
    const expected = map.findPath(plain.from, plain.to, plain.query);
    checkAnswer(expected, solution, plain.query);

    const large = () => dice.pick(LARGE);
    const [atSources, atTargets] = dice.pick([
      [large(), 0],
      [0, large()],
      [large(), large()],
    ]);
    const raised = (ends, by) => listEnds(ends).map(({ at, cost }) => ({ at, cost: cost + by }));
    const pathQuery = { from: raised(plain.from, atSources), to: raised(plain.to, atTargets), query: plain.query };
    forEachAnswer(map, pathQuery, (path) => {
      assert.deepEqual([path.status, path.partial], [expected.status, expected.partial]);
      if (path.nodes.length === 0) return;
      const cost = costOfSteps(path) + ownCostsOf(path, solution, plain.query);
      const share = 2 * shareOf({ ...solution, whole: false }, path.nodes.length);
      assertNear(cost, expected.cost, share, "the cost without the large part");
      assertNear(path.cost, cost + atSources + (path.partial ? 0 : atTargets), 1e-13, "the cost");
    });
  });

  inWorlds("on only some of the ends leaves the steps the cheapest", 100, (world) => {
    const { map, model, dice } = world;
    const { from, to, query } = exactPathQuery(world);
    const some = (ends) => listEnds(ends).map(({ at }) => ({ at, cost: dice.chance(0.5) ? 0 : dice.pick(LARGE) }));
    const pathQuery = { from: some(from), to: some(to), query };
    const solution = solve(model, pathQuery);
    forEachAnswer(map, pathQuery, (path) => {
      checkAnswer(path, solution, query);
      if (path.nodes.length > 0) assertCheapestSteps(solution.network, path);
    });
  });

  inWorlds("of a field's end leaves the steps the cheapest", 40, ({ map, model, dice }) => {
    const { heading, footprint, ...query } = randomRules(model, dice);
    const ends = [{ at: dice.below(model.nodeCount), cost: dice.pick(LARGE) }];
    for (const method of ["fieldFrom", "fieldTo"]) {
      const field = map[method](ends, query);
      for (const node of field.nodes.slice(-3)) {
        explained({ method, ends, query, node }, () => {
          const path = field.path(node);
          assertCheapestSteps(model.network(query), path);
          assertNear(path.cost, ends[0].cost + costOfSteps(path), 1e-13, "the cost");
        });
      }
    }
  });
});
