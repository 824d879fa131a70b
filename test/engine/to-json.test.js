import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Graph, Grid, PathFlags } from "wayfare";
import { routeOf } from "../support/answer.js";
import { randomPathQuery } from "../support/random-queries.js";
import { inWorlds } from "../support/worlds.js";

const throughJson = (value) => JSON.parse(JSON.stringify(value));

inWorlds("toJSON has all of a path but its steps, in plain arrays", 20, ({ map, model, dice }) => {
  const { from, to, query } = randomPathQuery(model, dice);
  const path = map.findPath(from, to, query);
  const { steps, ...route } = routeOf(path);
  const { info, ...rest } = path.toJSON();
  assert.deepEqual(rest, { ...route, expanded: path.expanded });
  assert.deepEqual(throughJson(info), throughJson(path.info));
});

it("JSON.stringify writes a path's nodes as a list, with its keys and points", () => {
  const graph = new Graph({ nodeCount: 2, from: [0], to: [1], x: [0, 3], y: [0, 4], keys: ["a", "b"] });
  expect(throughJson(graph.findPath("a", "b"))).toMatchObject({
    status: "found",
    nodes: [0, 1],
    edges: [0],
    keys: ["a", "b"],
    points: [
      { x: 0, y: 0 },
      { x: 3, y: 4 },
    ],
    cost: 5,
    info: { state: PathFlags.Complete, totalCost: 5 },
  });
});

it("JSON.stringify writes why there is no path", () => {
  expect(throughJson(Grid.fromText(".#").findPath(0, 1))).toMatchObject({
    status: "unreachable",
    reason: "goal-blocked",
    nodes: [],
    cost: null,
  });
});
