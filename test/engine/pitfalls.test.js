// Small inputs that pathfinders commonly get wrong, each put to every algorithm that can serve it.
import { describe, expect, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { GraphModel } from "../support/graph-model.js";
import { GridModel } from "../support/grid-model.js";
import { expectRefusal } from "../support/refusal.js";
import { findChecked } from "../support/walk.js";

const at = (x, y) => ({ x, y });
const grid = (text, moves = 4) => GridModel.fromText(text, { moves });
const graph = GraphModel.fromText;

/** Declares a test for each algorithm. Its `find` walks each path, and checks it against the plain search too. */
function pitfall(name, model, check) {
  it.each(model.algorithms)(`${name} (%s)`, (algorithm) => {
    const map = model.build();
    check((from, to) => findChecked(map, model, from, to, { algorithm }));
  });
}

describe("on a grid", () => {
  pitfall("a search does not spoil the next", grid("....."), (find) => {
    expect([find(at(0, 0), at(4, 0)), find(at(1, 0), at(0, 0)), find(at(4, 0), at(2, 0))]).toMatchObject([
      { cost: 4 },
      { cost: 1 },
      { cost: 2 },
    ]);
  });

  pitfall("the estimate is never too high", grid("....#./.#..../....../......", 8), (find) => {
    expect(find(at(0, 0), at(5, 3)).cost).toBeCloseTo(2 + 3 * Math.SQRT2, 10);
  });

  pitfall("cells cheaper than 1 are worth a detour", grid("......./......./rrrrrrr"), (find) => {
    expect(find(at(0, 0), at(6, 0)).cost).toBeCloseTo(3.7, 6);
  });

  pitfall("a path without diagonals lists every cell", grid("...../.###./....."), (find) => {
    expect(find(at(0, 1), at(4, 1))).toMatchObject({ cost: 6, nodes: { length: 7 } });
  });

  pitfall("dear cells are not jumped over", grid("...../.999./.....", 8), (find) => {
    expect(find(at(0, 1), at(4, 1)).cost).toBeCloseTo(2 + 2 * Math.SQRT2, 10);
  });

  pitfall("a source that is the target is found, unless it is a wall", grid("..#"), (find) => {
    expect(find(at(1, 0), at(1, 0))).toMatchObject({ status: "found", cost: 0, points: [at(1, 0)] });
    expect(find(at(2, 0), at(2, 0)).status).toBe("unreachable");
  });

  pitfall("a goal in or behind a wall is unreachable", grid("...#."), (find) => {
    expect(find(at(0, 0), at(3, 0)).status).toBe("unreachable");
    expect(find(at(0, 0), at(4, 0)).status).toBe("unreachable");
  });

  pitfall("x counts columns and y counts rows", grid("..#../....."), (find) => {
    for (const outside of [at(5, 0), at(-1, 1), at(1.5, 0), at(NaN, 0)]) {
      expectRefusal(() => find(at(0, 0), outside), "invalid-input", `${outside.x}`);
    }
    expect(find(at(0, 0), at(4, 0)).cost).toBe(6);
  });

  pitfall("the end of a row does not touch the start of the next", grid("#./.#", 8), (find) => {
    expect(find(at(1, 0), at(0, 1)).status).toBe("unreachable");
  });

  it("rows of unequal length are refused", () => {
    expectRefusal(() => Grid.fromText("..#..\n...."), "invalid-input", /row|line/);
    expectRefusal(() => Grid.fromMatrix([[0, 0], [0]]), "invalid-input", /row/);
  });
});

describe("on a graph", () => {
  pitfall("a better way to a queued node is taken", graph("s>t 10, s>m 20, s>a 1, a>m 2, m>t 3"), (find) => {
    expect(find("s", "t")).toMatchObject({ cost: 6, keys: ["s", "a", "m", "t"] });
  });

  pitfall("an undirected edge serves both ways", graph("b-a 2, c-b 3, c-d 4"), (find) => {
    expect([find("a", "d").cost, find("d", "a").cost]).toEqual([9, 9]);
  });

  pitfall("an edge of cost 0 is an edge", graph("a>b 0, b>c 1e-9, c>c 0, c>d 0, a>d 1e-6"), (find) => {
    expect(find("a", "d")).toMatchObject({ cost: Math.fround(1e-9), keys: ["a", "b", "c", "d"] });
  });

  pitfall("an edge of cost -0 is as cheap as one of cost 0", graph("a>b -0, b>c 1, a>c 2"), (find) => {
    expect(find("a", "c").cost).toBe(1);
  });

  pitfall("an edge of cost Infinity is closed", graph("a>b 1, b>c Infinity"), (find) => {
    expect(find("a", "c").status).toBe("unreachable");
  });

  it.each([NaN, -3])("an edge of cost %d is refused by name", (cost) => {
    const edges = [
      { from: "a", to: "b", cost: 1 },
      { from: "b", to: "c", cost },
    ];
    expectRefusal(() => Graph.fromEdges(edges), "invalid-input", `${cost}`, /\[1\]|edge 1/);
  });

  const edges = [
    { from: 1, to: 0, cost: 2 },
    { from: 0, to: 2, cost: 3 },
  ];
  pitfall("node 0 is a node like any other", new GraphModel({ nodes: [{}, {}, {}], edges }), (find) => {
    expect(find(1, 2)).toMatchObject({ cost: 5, nodes: Int32Array.of(1, 0, 2) });
  });

  pitfall("a ring is followed one way only", graph("a>b 1, b>c 1, c>d 1, d>a 5"), (find) => {
    expect([find("a", "c").cost, find("b", "a").cost]).toEqual([2, 7]);
  });
});
