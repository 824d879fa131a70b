import { describe, expect, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { expectRefusal } from "../support/refusal.js";

const line = { nodeCount: 3, from: [0, 1], to: [1, 2], x: [0, 1, 2], y: [0, 0, 0], keys: ["a", "b", "c"] };

describe.each([
  { kind: "graph", build: (cost = 1) => new Graph({ ...line, cost: [cost, cost] }), keys: line.keys },
  { kind: "grid", build: (cost = 1) => new Grid({ width: 3, height: 1, costs: [cost, cost, cost] }), keys: [] },
])("a $kind", ({ build, keys }) => {
  it("refuses every query once disposed", () => {
    const map = build();
    map.dispose();
    for (const method of ["findPath", "findCost", "isReachable", "createSearch", "neighbors"]) {
      expectRefusal(() => map[method](0, 2), "disposed");
    }
    expectRefusal(() => (map instanceof Graph ? map.getEdge(0) : map.getCost(0, 0)), "disposed");
  });

  it("is disposed at the end of a using block", () => {
    const map = build();
    {
      using held = map;
      expect(held.findCost(0, 2)).toBe(2);
    }
    expectRefusal(() => map.findCost(0, 2), "disposed");
  });

  it("can be disposed twice without harm to maps made in between", () => {
    const first = build();
    first.dispose();
    const second = build(2);
    first.dispose();
    const third = build(3);
    expect([second.findCost(0, 2), third.findCost(0, 2)]).toEqual([4, 6]);
  });

  it("returns paths that outlive it, parts built on first reading included", () => {
    const map = build();
    const path = map.findPath(0, 2);
    map.findPath(1, 2);
    map.dispose();
    build(7).findPath(1, 1);
    expect([[...path.nodes], path.keys, path.cost]).toEqual([[0, 1, 2], keys, 2]);
    expect(path.points).toEqual([0, 1, 2].map((x) => ({ x, y: 0 })));
    expect(path.steps).toMatchObject([{ cost: 1 }, { cost: 1 }]);
  });

  it("takes its searches with it", () => {
    const map = build();
    const search = map.createSearch(0, 2);
    search.step(1);
    map.dispose();
    expectRefusal(() => search.step(1), "disposed");
    expectRefusal(() => search.states.bytes, "disposed");
    expect(() => search.dispose()).not.toThrow();
  });

  it("outlives a search that is disposed, even twice", () => {
    const map = build();
    const search = map.createSearch(0, 2);
    search.step(1);
    search.dispose();
    search.dispose();
    expectRefusal(() => search.step(1), "disposed");
    expectRefusal(() => search.states.get(0), "disposed");
    expect(map.findCost(0, 2)).toBe(2);
  });

  it("is one of a thousand that can live at once", () => {
    const costs = Array.from({ length: 1000 }, (_, index) => index + 1);
    const maps = costs.map((cost) => build(cost));
    expect(maps.map((map) => map.findCost(0, 2) / 2)).toEqual(costs);
  });
});
