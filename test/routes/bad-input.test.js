import { describe, expect, it } from "vitest";
import { Graph } from "wayfare";
import { expectRefusal } from "../support/refusal.js";

const newGraph = () => new Graph({ nodeCount: 2, from: [0, 0], to: [1, 1], x: [0, 1], y: [0, 0] });

describe.each([
  ["findShortestPaths", 1000, (graph, to, { count = 2, ...query }) => graph.findShortestPaths(0, to, count, query)],
  ["findAlternatives", 100, (graph, to, query) => graph.findAlternatives(0, to, query)],
])("%s", (method, mostCount, find) => {
  it("takes a count up to its limit", () => {
    expect(find(newGraph(), 1, { count: mostCount })).toHaveLength(2);
    for (const count of [0, -1, 1.5, NaN, Infinity, "2", null, mostCount + 1])
      expectRefusal(() => find(newGraph(), 1, { count }), "invalid-input", "count", `${mostCount}`);
  });

  it.each([{ algorithm: "dijkstra" }, { closest: true }, { within: 1 }, { heuristicWeight: 2 }, { maxExpanded: 9 }])(
    "refuses %j",
    (query) => expectRefusal(() => find(newGraph(), 1, query), "unsupported", Object.keys(query)[0], method),
  );

  it("refuses unknown options and places, and a disposed graph", () => {
    const graph = newGraph();
    expectRefusal(() => find(graph, 1, { stretch: 2 }), "invalid-input", "stretch");
    expectRefusal(() => find(graph, 2, {}), "invalid-input", "to");
    graph.dispose();
    expectRefusal(() => find(graph, 1, {}), "disposed");
  });

  it("has no path without a target", () => {
    expect(find(newGraph(), [], {})).toEqual([]);
    expect(find(newGraph(), { at: 1, cost: Infinity }, {})).toEqual([]);
    expect(find(newGraph(), { x: 0, y: 9 }, { maxSnapDistance: 1 })).toEqual([]);
  });
});

it("findAlternatives refuses limits that are out of range", () => {
  for (const maxStretch of [0.9, NaN, Infinity, "2", null])
    expectRefusal(() => newGraph().findAlternatives(0, 1, { maxStretch }), "invalid-input", "maxStretch");
  for (const maxOverlap of [-0.1, 1.1, NaN, "0.5", null])
    expectRefusal(() => newGraph().findAlternatives(0, 1, { maxOverlap }), "invalid-input", "maxOverlap");
  expectRefusal(() => newGraph().findAlternatives(0, 1, null), "invalid-input", "query");
});
