import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph } from "wayfare";
import { explained } from "../support/answer.js";
import { at, lineOf } from "../support/geometry.js";
import { assertNear, costAlong, endsOf, searchFrom } from "../support/oracle.js";
import { applyEdit } from "../support/random-edits.js";
import { randomEnds, randomLimit, randomRules } from "../support/random-queries.js";
import { onStreets, randomFilter, randomStreet } from "../support/random-streets.js";
import { alongOf, assertClose, reachOf, stretchesOf } from "../support/reach.js";
import { inWorlds } from "../support/worlds.js";

/** A line may miss this share of its edge. */
const SLACK = 2e-4;

/** The share of an edge that some stretches cover together. */
function coverOf(stretches) {
  const sorted = stretches.map((ends) => ends.toSorted((a, b) => a - b)).sort(([a], [b]) => a - b);
  let [cover, reached] = [0, 0];
  for (const [start, stop] of sorted) {
    cover += Math.max(0, stop - Math.max(start, reached));
    reached = Math.max(reached, stop);
  }
  return cover;
}

function checkEdge(model, reach, edge, lines, { maxCost = Infinity, reversed }) {
  const expected = coverOf(stretchesOf(reach, edge, maxCost));
  const cost = reach.edgeCosts[edge];
  if (cost === Infinity) return assert.deepEqual(lines, [], "lines on an edge that is not open");
  const assertCost = (actual, least, what) => assertClose(actual, least, what, 1 + (SLACK / 1e-5) * cost);
  const spent = lines.reduce((sum, { fromCost, toCost }) => sum + toCost - fromCost, 0);
  assertCost(spent, expected * cost, "the cost that the lines span");
  // On a loop all points are one, so only the costs tell how much of it is covered.
  if (lineOf(model, edge).length === 0) return;

  const stretches = lines.map(({ from, to, fromCost, toCost }) => {
    const [start, stop] = [from, to].map((point) => alongOf(model, edge, point));
    assert.ok(!model.directed || (reversed ? start - stop : stop - start) > -SLACK, "a line runs the wrong way");
    assert.ok(fromCost <= toCost && toCost <= maxCost * (1 + 1e-5), `a line runs from ${fromCost} to ${toCost}`);
    // The cost may jump at a line's very end, where another end of the field lies.
    for (const share of Math.abs(stop - start) > SLACK ? [0.01, 0.5, 0.99] : []) {
      const least = reach.costOn({ edge, along: start + share * (stop - start) });
      assertCost(fromCost + share * (toCost - fromCost), least, `the cost at ${share} of a line`);
    }
    return [start, stop];
  });
  const drawn = stretches.reduce((sum, [start, stop]) => sum + Math.abs(stop - start), 0);
  assert.ok(Math.abs(coverOf(stretches) - expected) <= SLACK, `the lines cover ${coverOf(stretches)}, not ${expected}`);
  assert.ok(drawn <= expected + SLACK, `the lines overlap by ${drawn - expected}`);
}

describe.each(["fieldFrom", "fieldTo"])("the lines of %s", (method) => {
  const reversed = method === "fieldTo";
  const road = () => new Graph({ nodeCount: 2, from: [0], to: [1], x: [0, 100], y: [0, 0], directed: false });
  const spansOf = ({ lines }) =>
    lines
      .map(({ from, to, fromCost, toCost }) => [from.x, to.x, fromCost, toCost].map((value) => +value.toFixed(3) + 0))
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);

  it("share an edge between two points on it", () => {
    expect(spansOf(road()[method]([at(10, 0), at(90, 0)]))).toEqual([
      [10, 0, 0, 10],
      [10, 50, 0, 40],
      [90, 50, 0, 40],
      [90, 100, 0, 10],
    ]);
  });

  it("run from a node into an edge that also holds a point", () => {
    expect(spansOf(road()[method]([0, { at: at(90, 0), cost: 45 }], { maxCost: 50 }))).toEqual([
      [0, 50, 0, 50],
      [90, 85, 45, 50],
      [90, 95, 45, 50],
    ]);
  });

  it("run up to an avoided node", () => {
    expect(spansOf(road()[method](0, { avoid: [1] }))).toEqual([[0, 100, 0, 100]]);
  });

  onStreets("cover each reached stretch once, at its least cost", 200, ({ map, model, dice, anyEnds }) => {
    if (dice.chance(0.3)) applyEdit(map, model, { method: "addEdge", args: [randomStreet(model, dice)] });
    if (dice.chance(0.2)) applyEdit(map, model, { method: "removeEdge", args: [dice.below(model.edges.length)] });
    const query = {
      ...randomFilter(model, dice),
      ...dice.some(0.6, { maxCost: () => dice.pick([0, 4, 10, 27.5, 70]) }),
    };
    const ends = anyEnds();
    const { lines } = map[method](ends, query);
    const reach = reachOf(model, ends, query, reversed);
    assert.ok(
      lines.every(({ edge }) => edge in model.edges),
      "a line has no edge",
    );
    for (const edge of model.edges.keys()) {
      const own = lines.filter((line) => line.edge === edge);
      explained({ ends, query, edge, own, model }, () => checkEdge(model, reach, edge, own, { ...query, reversed }));
    }
  });

  inWorlds(
    "are the last steps of cheapest paths, one for each cell that is not an end",
    50,
    ({ map, model, dice }) => {
      // With turn costs, a cell's cheapest path need not go on from its neighbour's.
      const { turnCost, heading, footprint, ...query } = randomRules(model, dice);
      const network = model.network(query);
      const ends = randomEnds(network, dice);
      const cells = [...model.costs.keys()];
      const arcs = cells.flatMap((from) => network.stepsFrom(from).map((step) => ({ ...step, from })));
      const stepsInto = (cell) => arcs.filter(({ to }) => to === cell).map((arc) => ({ ...arc, to: arc.from }));
      const { costs } = searchFrom(reversed ? { ...network, stepsFrom: stepsInto } : network, ends);
      if (dice.chance(0.4)) query.maxCost = randomLimit(costs, dice) * 1.0123;
      const share = (model.nodeCount + 4) * 2 ** -23;

      explained({ ends, query }, () => {
        const { lines } = map[method](ends, query);
        const entered = lines.map(({ edge, from, to, fromCost, toCost }) => {
          const nodes = [model.nodeOf(from), model.nodeOf(to)];
          assert.equal(edge, -1);
          assertNear(fromCost, costs[nodes[0]], share, "fromCost");
          assertNear(toCost, costs[nodes[1]], share, "toCost");
          const step = costAlong(network, { nodes: reversed ? nodes.toReversed() : nodes });
          assertNear(fromCost + step, toCost, share, "the cost after the step");
          return nodes[1];
        });
        assert.equal(new Set(entered).size, entered.length, "two lines lead to one cell");
        const isEnd = (cell) =>
          endsOf(model, ends).some(({ node, cost }) => node === cell && cost <= costs[cell] + 1e-4);
        const isReached = (cell) => costs[cell] < Infinity && costs[cell] <= (query.maxCost ?? Infinity);
        const inner = (list) => new Set(list.filter((cell) => !isEnd(cell)));
        assert.deepEqual(inner(entered), inner(cells.filter(isReached)));
      });
    },
    ["squares", "hexes"],
  );
});
