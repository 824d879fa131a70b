import { describe, expect, it } from "vitest";
import { Grid, PathMethod } from "wayfare";

const WALL = Infinity;

function costsOf(grid) {
  return Array.from({ length: grid.nodeCount }, (_, node) => grid.getCost(node % grid.width, (node / grid.width) | 0));
}

describe("building a grid", () => {
  it("makes every cell cost 1 when given no costs", () => {
    const grid = new Grid({ width: 3, height: 2 });
    expect([grid.width, grid.height, grid.nodeCount, costsOf(grid)]).toEqual([3, 2, 6, [1, 1, 1, 1, 1, 1]]);
  });

  it("reads costs row by row, as float32, and copies them", () => {
    const costs = Float64Array.of(1, 2, WALL, 0, 0.1, 6);
    const grid = new Grid({ width: 3, height: 2, costs });
    costs.fill(9);
    expect(costsOf(grid)).toEqual([1, 2, WALL, 0, Math.fround(0.1), 6]);
  });

  it("reads a matrix with 0 as open and all else as a wall", () => {
    const grid = Grid.fromMatrix([[0, 1, 0], Int8Array.of(7, 0, -1)]);
    expect([grid.width, costsOf(grid)]).toEqual([3, [1, WALL, 1, WALL, 1, WALL]]);
  });

  it("reads a matrix of anything through a cost function", () => {
    const cost = (tile) => ({ road: 0.5, mud: 4, lava: WALL })[tile];
    expect(costsOf(Grid.fromMatrix([["road", "mud", "lava"]], { cost }))).toEqual([0.5, 4, WALL]);
  });

  it.each([".1#\n29.", ".1#\n29.\n", ".1#\r\n29.\r\n"])("reads the text %j", (text) => {
    const grid = Grid.fromText(text);
    expect([grid.width, costsOf(grid)]).toEqual([3, [1, 1, WALL, 2, 9, 1]]);
  });

  it("lets a legend add to the usual characters and replace them", () => {
    expect(costsOf(Grid.fromText(".~#", { legend: { "~": 0.5, "#": 20 } }))).toEqual([1, 0.5, 20]);
  });
});

describe.each([
  ["the constructor", (costs, options) => new Grid({ width: 2, height: 2, costs, ...options })],
  [
    "fromMatrix",
    ([a, b, c, d], options) =>
      Grid.fromMatrix(
        [
          [a, b],
          [c, d],
        ],
        { cost: (cost) => cost, ...options },
      ),
  ],
  ["fromText", (costs, options) => Grid.fromText("ab\nca", { legend: { a: 1, b: costs[1], c: costs[2] }, ...options })],
])("a diagonal on a grid from %s", (_, build) => {
  it.each([
    [{}, [Math.SQRT2, 2, Infinity]],
    [{ corners: "never" }, [Math.SQRT2, 2, Infinity]],
    [{ corners: "one-wall" }, [Math.SQRT2, Math.SQRT2, Infinity]],
    [{ corners: "always" }, [Math.SQRT2, Math.SQRT2, Math.SQRT2]],
    [{ moves: 4, corners: "always" }, [2, 2, Infinity]],
  ])("passes no, one or two walls as %o says", (options, expected) => {
    const sides = [
      [1, 1],
      [1, WALL],
      [WALL, WALL],
    ];
    expect(sides.map((beside) => build([1, ...beside, 1], options).findPath(0, 3).cost)).toEqual(expected);
  });
});

describe("a grid", () => {
  it("takes a cell as a point or as y * width + x", () => {
    const grid = Grid.fromText("..#\n...", { moves: 4 });
    expect(grid.pointOf(5)).toEqual({ x: 2, y: 1 });
    expect([...grid.findPath({ x: 1, y: 0 }, 5).nodes]).toEqual([1, 4, 5]);
    expect([...grid.neighbors({ x: 1, y: 0 })].sort()).toEqual([0, 4]);
  });

  it("takes any object with x and y as a point", () => {
    const unit = { x: 0, y: 0, health: 10 };
    expect(Grid.fromText("...").findCost(unit, { x: 2, y: 0 })).toBe(2);
  });

  it("charges for the cell entered, not the cell left", () => {
    const grid = Grid.fromText("9#\n#2", { corners: "always" });
    const cost = 2 * Math.SQRT2;
    expect(grid.findPath(0, 3).steps).toEqual([
      { edge: -1, forward: true, cost, distance: Math.SQRT2, duration: cost },
    ]);
    expect(grid.findPath(3, 0).cost).toBe(9 * Math.SQRT2);
  });

  it("jumps by default on squares of one cost, and never on hexes", () => {
    const jumps = (...args) => Boolean(Grid.fromText(...args).findPath(0, 7).info.methods & PathMethod.JumpPoint);
    expect([jumps("..#.\n...."), jumps("33#3\n3333"), jumps("..#.\n....", { moves: "hex-odd-r" })]).toEqual([
      true,
      true,
      false,
    ]);
  });
});
