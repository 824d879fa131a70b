// `maxCost` is inclusive, and tells a path from one that costs 1 more, even where float32 sums cannot.
import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Graph } from "wayfare";
import { explained } from "../support/answer.js";
import { lineOf } from "../support/geometry.js";
import { GraphModel } from "../support/graph-model.js";
import { heavy, HEAVY_SHAPES } from "../support/heavy-maps.js";
import { assertNear, searchFrom } from "../support/oracle.js";
import { property, withMap } from "../support/property.js";
import { reachOf } from "../support/reach.js";

describe.each([
  ["auto", false],
  ["auto", true],
  ["dijkstra", false],
  ["astar", false],
  ["bidirectional", false],
  ["hierarchy", true],
])("a chain of halves that totals 13805225, by %s, prepared: %s", (algorithm, prepared) => {
  function answersUnder(maxCost) {
    const cost = [4454814.5, 2092574.5, 3920994.5, 3336841.5];
    const graph = new Graph({ nodeCount: 5, from: [0, 1, 2, 3], to: [1, 2, 3, 4], cost });
    if (prepared) graph.prepare();
    const query = { algorithm, maxCost };
    const [entry] = graph.matrix([0], [4, 3, 2, 1, 0], query);
    return { path: graph.findPath(0, 4, query), costs: [graph.findCost(0, 4, query), entry] };
  }

  it("is found at that limit", () => {
    const { path, costs } = answersUnder(13805225);
    expect([path.status, path.cost]).toEqual(["found", 13805225]);
    for (const cost of costs) assertNear(cost, 13805225, 2 ** -22, "the cost");
  });

  it("is over a limit of 1 less", () => {
    const { path, costs } = answersUnder(13805224);
    expect([path.status, ...costs]).toEqual(["over-cost", Infinity, Infinity]);
  });
});

/** Every way to ask for the cost between two places. A matrix shares its work only if it is wide or tall enough. */
function costsBetween(map, algorithms, from, to, maxCost) {
  const [outward, inward] = [map.fieldFrom(from, { maxCost }), map.fieldTo(to, { maxCost })];
  const paths = { fieldFrom: outward.path(to), fieldTo: inward.path(from) };
  const costs = { "fieldFrom's costAt": outward.costAt(to), "fieldTo's costAt": inward.costAt(from) };
  for (const algorithm of algorithms) {
    const query = { algorithm, maxCost };
    paths[algorithm] = map.findPath(from, to, query);
    costs[`findCost by ${algorithm}`] = map.findCost(from, to, query);
    costs[`a wide matrix by ${algorithm}`] = map.matrix([from], [to, 0, 1, 2, 1], query)[0];
    costs[`a tall matrix by ${algorithm}`] = map.matrix([from, 0, 1, 2, 1], [to], query)[0];
  }
  return { paths, costs };
}

function checkLimits(model, from, to, least, limits) {
  const share = (model.nodeCount + 4) * 2 ** -23;
  withMap(model, (map) => {
    for (const prepared of [false, true]) {
      if (prepared) map.prepare();
      const algorithms = [...model.algorithms, ...(prepared && model instanceof GraphModel ? ["hierarchy"] : [])];
      for (const maxCost of limits) {
        const { paths, costs } = costsBetween(map, algorithms, from, to, maxCost);
        const isWithin = least <= maxCost;
        explained({ from, to, least, maxCost, prepared }, () => {
          for (const [name, { status, cost }] of Object.entries(paths)) {
            assert.equal(status, isWithin ? "found" : "over-cost", `the path of ${name} is ${status}`);
            assert.ok(!isWithin || cost < maxCost + 1, `the path of ${name} costs ${cost}`);
          }
          for (const [name, cost] of Object.entries(costs)) assertNear(cost, isWithin ? least : Infinity, share, name);
        });
      }
    }
  });
}

describe.each([
  ["whole costs", [1]],
  ["halves and quarters", [0.5, 0.25]],
])("a path of %s that total nearly 2^24", (_, grains) => {
  describe.each([
    ["is found at or just under the limit", (least) => [least, least + 0.25, least + 1]],
    ["is not found 1 or more over the limit", (least) => [least - 1, least - 2]],
  ])("%s", (_, limitsFor) => {
    for (const shape of HEAVY_SHAPES) {
      property(`on ${shape}`, heavy(shape, grains), 20, (model) => {
        const least = searchFrom(model.network(), 0).costs.at(-1);
        checkLimits(model, 0, model.nodeCount - 1, least, limitsFor(least));
      });
    }

    const along = fc.constantFrom(0, 0.25, 0.5, 1);
    for (const shape of ["chains", "towns"]) {
      property(`between points on ${shape}`, fc.tuple(heavy(shape, grains), along, along), 15, (drawn) => {
        const [model, start, stop] = drawn;
        const [from, to] = [lineOf(model, 0).pointAt(start), lineOf(model, model.edges.length - 1).pointAt(stop)];
        const least = reachOf(model, from).costAt(to);
        fc.pre(least > 2 && least < 2 ** 24 - 2);
        checkLimits(model, from, to, least, limitsFor(least));
      });
    }
  });
});
