// Why a path is unreachable. The properties check this for ends that are nodes; here are the rarer cases.
import { describe, expect, it, onTestFinished } from "vitest";
import { Graph, Grid, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";
import { kept } from "../prepared/maps.js";
import { at } from "../support/geometry.js";

const closed = (place) => [{ at: place, cost: Infinity }];
const NEAR = { maxSnapDistance: 1 };
const FAR = at(50, 50);

const GRID_CASES = [
  [undefined, 0, 1],
  [undefined, 0, 1, { maxCost: 0.5 }],
  [undefined, 0, 1, { maxExpanded: 0 }],
  ["start-blocked", 2, 0],
  ["start-blocked", 2, 2],
  ["start-blocked", 2, []],
  ["start-blocked", closed(0), 1],
  ["start-blocked", 0, 1, { unitSize: 2 }],
  ["start-blocked", 0, 1, { profile: { terrain: { 0: Infinity } } }],
  ["goal-blocked", 0, 2],
  ["goal-blocked", [], 2],
  ["goal-blocked", [0, 2], closed(1)],
  ["goal-blocked", 0, 1, { avoid: [1] }],
  ["goal-blocked", 0, 2, { closest: true }],
  ["disconnected", 0, 3],
  ["disconnected", 0, [2, 3]],
  ["disconnected", 0, []],
  ["disconnected", [], 0],
  ["disconnected", 0, 2, { within: 0.5 }],
  ["disconnected", 0, 3, { avoid: [0] }],
];

const GRAPH_CASES = [
  [undefined, at(2, 0.5), at(7, 0.5), NEAR],
  ["start-off-map", FAR, 1, NEAR],
  ["start-off-map", FAR, FAR, NEAR],
  ["start-off-map", at(2, 0), 1, { ...NEAR, avoidEdges: [0] }],
  ["goal-off-map", 0, FAR, NEAR],
  ["start-blocked", closed(0), 1],
  ["goal-blocked", 0, 1, { avoid: [1] }],
  ["disconnected", 1, 0],
  ["disconnected", at(7, 0), at(2, 0), NEAR],
  ["disconnected", [FAR, 1], [FAR, 0], NEAR],
];

describe.each([
  ["grid", () => Grid.fromText("..#."), GRID_CASES],
  ["graph", () => new Graph({ nodeCount: 2, from: [0], to: [1], x: [0, 10], y: [0, 0] }), GRAPH_CASES],
])("on a %s, the reason", (_, build, cases) => {
  const reasons = cases.map(([reason]) => reason);
  const queries = cases.map(([, ...args]) => args);

  it.each(cases.map(([reason, ...args]) => [reason, args]))("is %s for %j", (reason, args) => {
    const path = kept(build()).findPath(...args);
    expect([path.reason, path.status === "unreachable"]).toEqual([reason, reason !== undefined]);
  });

  it("is the same in a queue, and in its save", () => {
    const map = kept(build());
    const queue = new PathQueue(map);
    for (const args of queries) queue.request(...args);
    queue.update();
    for (const each of [queue, PathQueue.fromBytes(map, queue.toBytes())])
      expect(Array.from(each, ({ path }) => path.reason)).toEqual(reasons);
  });

  it("is the same in a pool", async () => {
    const pool = await createPool(kept(build()), { size: 1 });
    onTestFinished(() => pool.close());
    const paths = await Promise.all(queries.map((args) => pool.findPath(...args)));
    expect(paths.map((path) => path.reason)).toEqual(reasons);
  });
});

it("a field that reached nothing blames its own end", () => {
  const grid = kept(Grid.fromText("..#."));
  const reasons = [grid.fieldFrom(2), grid.fieldTo(2), grid.fieldFrom(0)].map((field) => field.path(3).reason);
  expect(reasons).toEqual(["start-blocked", "goal-blocked", "disconnected"]);
});
