// Drawn examples of `footprint` and `allowBlockedStart`. Each is checked against the plain search too.
import { describe, expect, it } from "vitest";
import { kept } from "../prepared/maps.js";
import { checkPathQuery } from "../support/answer.js";
import { at } from "../support/geometry.js";
import { GridModel } from "../support/grid-model.js";

const drawn = (text, options) => GridModel.fromText(text, options);

function find(model, from, to, query) {
  const grid = kept(model.build());
  checkPathQuery(grid, model, { from, to, query });
  return grid.findPath(from, to, query);
}

describe("with footprint", () => {
  const query = { unitSize: 2, footprint: true };

  it("a unit far larger than the grid has no path, even with closest", () => {
    const grid = kept(drawn("../..").build());
    expect(grid.findPath(0, 3, { unitSize: 2 ** 25, footprint: true, closest: true }).reason).toBe("start-blocked");
  });

  it("a unit meets a target in a corner, where its top-left cell cannot go", () => {
    const model = drawn("...../.....");
    expect(find(model, 0, at(4, 1), { unitSize: 2 }).reason).toBe("goal-blocked");
    expect(find(model, 0, at(4, 1), query)).toMatchObject({ cost: 3, info: { destination: 3 } });
  });

  it("a unit that covers the target stays where it is", () => {
    expect(find(drawn(".../..."), 0, at(1, 1), query)).toMatchObject({ cost: 0, points: [at(0, 0)] });
  });

  it("a target that no position covers is blocked", () => {
    expect(find(drawn("...#/...."), 0, at(3, 1), query).reason).toBe("goal-blocked");
  });

  it("within and closest measure from the nearest covered cell", () => {
    const model = drawn("....#./....#.");
    expect(find(model, 0, at(4, 1), { ...query, within: 1 })).toMatchObject({ status: "found", cost: 2 });
    expect(find(model, 0, at(4, 1), { unitSize: 2, within: 1 }).status).toBe("unreachable");
    expect(find(drawn("..#/..#/..#/..#"), 0, at(2, 2), { ...query, closest: true })).toMatchObject({
      partial: true,
      cost: 1,
    });
  });

  it("fieldTo and matrix end at any position that covers the target", () => {
    const grid = kept(drawn("....../......").build());
    const field = grid.fieldTo(at(3, 1), query);
    expect([0, 1, 2, 3, 4].map((cell) => field.costAt(cell))).toEqual([2, 1, 0, 0, 1]);
    expect([...grid.matrix([0, 4], [at(3, 1), at(5, 1)], query)]).toEqual([2, 4, 1, 0]);
  });

  it("a unit of one cell is not affected", () => {
    expect(find(drawn(".../..."), 0, 2, { footprint: true }).cost).toBe(2);
  });
});

describe("with allowBlockedStart", () => {
  const query = { allowBlockedStart: true };

  it("a unit steps out of a wall, but not through another", () => {
    expect(find(drawn("#.."), 0, 2).reason).toBe("start-blocked");
    expect(find(drawn("#.."), 0, 2, query).cost).toBe(2);
    expect(find(drawn("##."), 0, 2, query).reason).toBe("disconnected");
  });

  it("a unit steps off a terrain that its profile blocks", () => {
    const model = drawn("...", { terrain: [1, 0, 0] });
    expect(find(model, 0, 2, { ...query, profile: { terrain: { 1: Infinity } } }).cost).toBe(2);
  });

  it("a large unit steps back onto the map", () => {
    expect(find(drawn(".../..."), 2, 0, { ...query, unitSize: 2 }).points).toEqual([at(2, 0), at(1, 0), at(0, 0)]);
  });

  it("the corner rule and blocked steps apply, and links are closed", () => {
    const statusWith = (corners) => find(drawn("##/#.", { corners }), 0, 3, query).status;
    expect(["never", "one-wall", "always"].map(statusWith)).toEqual(["unreachable", "unreachable", "found"]);
    expect(find(drawn("#..", { barred: new Set(["0>1"]) }), 0, 2, query).status).toBe("unreachable");
    expect(find(drawn("#..", { links: [{ from: 0, to: 2, cost: 0.5 }] }), 0, 2, query).cost).toBe(2);
  });

  it("a blocked source that is the target is found at no cost", () => {
    expect(find(drawn("#."), 0, 0, query)).toMatchObject({ status: "found", cost: 0 });
  });

  it("a blocked source joins nothing for the others", () => {
    expect(find(drawn(".#."), [0, { at: 1, cost: 5 }], 2, query).cost).toBe(6);
  });

  it("fields, matrix, costOf and smooth serve such a start", () => {
    const grid = kept(drawn("##..").build());
    expect([0, 1].map((cell) => grid.fieldTo(3, query).costAt(cell))).toEqual([Infinity, 2]);
    expect([grid.fieldFrom(1, query).costAt(3), ...grid.matrix([0, 1], [3], query)]).toEqual([2, Infinity, 2]);
    const path = grid.findPath(1, 3, query);
    const points = grid.smooth(path);
    expect([grid.costOf(path), points[0], points.at(-1)]).toEqual([2, at(1, 0), at(3, 0)]);
  });
});
