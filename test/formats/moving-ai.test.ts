import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Grid } from "wayfare";
import { readMovingAiMap, readMovingAiScenarios } from "wayfare/formats";
import { property } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { MAP, movingAiMap, SCENARIOS } from "./samples.js";

describe("readMovingAiMap", () => {
  it("reads ground and swamp as open, the rest as walls, from the top left", () => {
    const grid = readMovingAiMap(MAP);
    const rowAt = (y) => Array.from({ length: grid.width }, (_, x) => grid.getCost(x, y));
    expect(grid.height).toBe(2);
    expect(rowAt(0)).toEqual([1, 1, Infinity, 1, 1, Infinity, 1]);
    expect(rowAt(1)).toEqual([1, 1, 1, 1, 1, Infinity, 1]);
  });

  it("takes the header's lines in any order and case", () => {
    expect(readMovingAiMap("Width 3\nHEIGHT 1\nMap\n...")).toMatchObject({ width: 3, height: 1 });
  });

  it("passes its options to the grid", () => {
    expect(readMovingAiMap(MAP).findPath(1, 3).cost).toBe(4);
    expect(readMovingAiMap(MAP, { corners: "always" }).findPath(1, 3).cost).toBeCloseTo(2 * Math.SQRT2);
    expect(readMovingAiMap(MAP, { moves: 4 }).findPath(0, 4).cost).toBe(6);
    expectRefusal(() => readMovingAiMap(MAP, { width: 3 } as any), "invalid-input", '"width"');
  });

  it("lets a path leave water and cross it, but not enter it from land", () => {
    const grid = readMovingAiMap(movingAiMap("WW.", "..."));
    expect(grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost).toBe(2);
    expect(grid.findPath({ x: 2, y: 0 }, { x: 1, y: 0 }).status).toBe("unreachable");
    expect(grid.findPath({ x: 2, y: 0 }, { x: 1, y: 1 }).cost).toBe(2);
  });

  const row = fc.string({ unit: fc.constantFrom(".", ".", "W", "@"), minLength: 4, maxLength: 4 });
  const options = fc.record({
    moves: fc.constantFrom(8, 8, 4),
    corners: fc.constantFrom("never", "one-wall", "always"),
  });
  const ponds = fc.tuple(fc.array(row, { minLength: 1, maxLength: 4 }), options);
  property("treats water as wall from land, and as ground from water", ponds, 300, ([rows, rules]) => {
    const grid = readMovingAiMap(movingAiMap(...rows), rules);
    const withWaterAs = (tile) => Grid.fromText(rows.join("\n").replaceAll("@", "#").replaceAll("W", tile), rules);
    const models = { ".": withWaterAs("#"), W: withWaterAs(".") };
    for (const [cell, tile] of [...rows.join("")].entries()) {
      if (tile !== "@") expect([...grid.neighbors(cell)]).toEqual([...models[tile].neighbors(cell)]);
    }
  });

  it.each([
    ["", 'line 1: the file ends before its "map" line'],
    ["height 1\nmap\n.", 'line 2: no "width" line'],
    ["height 1\nheight 2", "line 2: expected"],
    ["height 0", 'line 1: the height must be a whole number of 1 or more, not "0"'],
    [movingAiMap("...", ".."), "line 6: the row has 2 tiles, but the width is 3"],
    [movingAiMap("...", "...."), "line 6: the row has 4 tiles"],
    [movingAiMap("...", ". ."), "line 6: the row has a blank at (1, 1)"],
    [movingAiMap("...", "..é"), 'line 6: "é" at (2, 1) is none of'],
    ["height 2\nwidth 1\nmap\n.\n", "line 4: the file ends after 1 of its 2 rows"],
    [`${MAP}.......`, "line 7: there are more rows than the height of 2"],
  ])("refuses %j, naming the line", (text, message) => {
    expectRefusal(() => readMovingAiMap(text), "parse", message);
  });

  it("refuses a header of a billion cells at once", () => {
    expectRefusal(() => readMovingAiMap("height 10000\nwidth 100000"), "limit", "line 2: 1000000000 cells");
  });
});

describe("readMovingAiScenarios", () => {
  const first = { from: { x: 0, y: 0 }, to: { x: 4, y: 0 }, optimal: 4.82843, bucket: 1, map: "maps/old/pond.map" };

  it("reads the rows in order", () => {
    const scenarios = readMovingAiScenarios(SCENARIOS);
    expect(scenarios[0]).toEqual(first);
    expect(scenarios.map(({ optimal }) => optimal)).toEqual([4.82843, 1, 0]);
  });

  it("reads the real coordinates of a mesh, and a length below 0", () => {
    const [row] = readMovingAiScenarios("version 1\n0 a.mesh 3 3 -73.0625 0.1 1e-3 2. -1");
    expect(row).toMatchObject({ from: { x: -73.0625, y: 0.1 }, to: { x: 0.001, y: 2 }, optimal: -1 });
  });

  it.each(["version 1.0\n", ""])("reads a map's name with spaces after the header %j", (header) => {
    const scenarios = readMovingAiScenarios(`${header}1 my maps/étang 2.map 7 2 0 0 4 0 4.82843`);
    expect(scenarios).toEqual([{ ...first, map: "my maps/étang 2.map" }]);
  });

  it.each([
    [" \n", "the file is empty"],
    ["version 2", "line 1: only version 1 can be read, not 2"],
    ["version 1\n0 a.map 7 2 0 0 4 0", "line 2: a row has 9 fields (bucket, map,"],
    ["version 1\n0 a.map 7 2 0 0 4 0 4 1", "line 2: a row has 9 fields, not 10"],
    ["version 1\n0 a.map 7 2 0 y 4 0 4", "line 2: the start's y must be a number"],
    ["version 1\n0 a.map 7 2 0 0 4 0 4,8", 'line 2: the length must be a number that is finite, not "4,8"'],
  ])("refuses %j, naming the line", (text, message) => {
    expectRefusal(() => readMovingAiScenarios(text), "parse", message);
  });
});
