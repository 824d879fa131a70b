// The checks that the other tests rely on must themselves be right, and able to fail.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { GraphModel } from "./graph-model.js";
import { searchFrom } from "./oracle.js";
import { property, trips } from "./property.js";
import { anyGraph } from "./random-graphs.js";
import { anyGrid } from "./random-grids.js";
import { checkPath } from "./walk.js";

describe("the plain search", () => {
  property("agrees with Bellman-Ford", trips(fc.oneof(anyGraph, anyGrid)), 100, ({ model, source }) => {
    const network = model.network();
    const costs = new Float64Array(model.nodeCount).fill(Infinity);
    if (network.canStart(source)) costs[source] = 0;
    for (let changed = true; changed;) {
      changed = false;
      for (const node of costs.keys()) {
        for (const { to, cost } of network.stepsFrom(node)) {
          if (costs[node] + cost >= costs[to]) continue;
          costs[to] = costs[node] + cost;
          changed = true;
        }
      }
    }
    expect(searchFrom(network, source).costs).toEqual(costs);
  });
});

describe("checking a path", () => {
  const model = GraphModel.fromText("a>b 1, b>c 2, a>c 4, b>c 5");
  const check = (path) => checkPath(path, searchFrom(model.network(), 0), 2);

  it("rejects a legal path that is not the cheapest", () => {
    const detour = GraphModel.fromText("a>b 9, b>c 2, a>c 4, b>c 5").build().findPath(0, 2);
    expect(() => check(detour)).toThrow("is 4, not 3");
  });

  it.each([
    ["an edge that leads elsewhere", (path) => (path.edges[0] = 2)],
    ["the wrong one of two parallel edges", (path) => (path.edges[1] = path.steps[1].edge = 3)],
    ["nodes in reverse", (path) => path.nodes.reverse()],
    ["a wrong key", (path) => (path.keys[1] = "c")],
    ["a wrong distance", (path) => (path.steps[0].distance = 1.00001)],
    ["a wrong summary", (path) => (path.info.duration = 4)],
  ])("rejects %s", (_, spoil) => {
    const path = model.build().findPath(0, 2);
    check(path);
    spoil(path);
    expect(() => check(path)).toThrow(expect.objectContaining({ name: "AssertionError" }));
  });
});
