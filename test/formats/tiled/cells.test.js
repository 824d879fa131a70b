import { describe, expect, it } from "vitest";
import { Grid } from "wayfare";
import { diceFrom } from "../../support/property.js";
import { warning } from "../warnings.js";
import { COLLIDES, mapOf, propertiesOf, read, tileLayer } from "./maps.js";

const TILES = [{}, { properties: COLLIDES }, { properties: propertiesOf({ cost: 3 }) }];

describe("unpainted cells", () => {
  const infinite = (idAt) => {
    const data = Array.from({ length: 256 }, (_, i) => idAt(i % 16, i >> 4));
    const chunks = [{ x: 0, y: 0, width: 16, height: 16, data }];
    return read(mapOf(30, 20, [tileLayer(undefined, { chunks })], TILES, { infinite: true }));
  };

  const VOID = [warning("guessed-walls", /without a tile/)];

  it.each([
    ["a whole chunk of ground", (x) => (x === 8 ? 2 : 1), []],
    ["ground in a part of a chunk", (x, y) => (x > 11 || y > 9 ? 0 : x === 8 ? 2 : 1), VOID],
    ["ground in the shape of an L", (x, y) => ((y < 2 && x < 11) || (x < 2 && y < 7) ? (x === 8 ? 2 : 1) : 0), VOID],
    ["a wall alone", (x) => (x === 8 ? 2 : 0), []],
  ])("give no way round a wall across %s", (_, idAt, expected) => {
    const { map, warnings } = infinite(idAt);
    const costs = [7, 9].map((x) => map.findCost({ x: 0, y: 0 }, { x, y: 0 }));
    expect([map.width, map.height, costs, warnings]).toEqual([30, 20, [7, Infinity], expected]);
  });

  it("stay the floor of a map of walls that has a door", () => {
    const { map } = infinite((x, y) => (x !== 4 || y > 6 ? 0 : y === 3 ? 1 : 2));
    expect(map.findCost({ x: 0, y: 3 }, { x: 8, y: 3 })).toBe(8);
  });

  it("are open, with a warning if they are holes in the ground", () => {
    const holes = read(mapOf(4, 1, [tileLayer([1, 0, 1, 2])], TILES));
    expect([holes.rows, holes.warnings]).toEqual(["...#", [warning("empty-cells", /1 cell has no tile/)]]);
    expect(read(mapOf(4, 1, [tileLayer([0, 0, 0, 2])], TILES)).warnings).toEqual([]);
  });
});

describe("a staggered isometric map", () => {
  const staggered = (width, data, staggeraxis, staggerindex) =>
    mapOf(width, data.length / width, [tileLayer(data)], TILES, {
      orientation: "staggered",
      staggeraxis,
      staggerindex,
    });

  it("has one diagonal step to the cell two rows down", () => {
    const { map, warnings } = read(staggered(3, [1, 1, 1, 1, 1, 1, 1, 1, 2], "y", "odd"));
    const path = map.findPath({ x: 1, y: 0 }, { x: 1, y: 2 });
    expect([path.points.length, path.cost]).toEqual([2, expect.closeTo(Math.SQRT2, 6)]);
    expect(warnings).toEqual([warning("moves", /links/, "moves")]);
  });

  it("costs what the same diamonds cost as a square grid", () => {
    const { below, pick } = diceFrom(8);
    for (let run = 0; run < 120; run++) {
      const [width, height, axis, index] = [2 + below(5), 2 + below(5), pick(["x", "y"]), pick(["odd", "even"])];
      const options = { moves: pick([4, 8]), corners: pick(["never", "one-wall", "always"]) };
      const data = Array.from({ length: width * height }, () => pick([1, 1, 1, 2, 3]));
      const turned = data.map((_, cell) => {
        const [x, y] = [cell % width, Math.floor(cell / width)];
        const [place, line] = axis === "y" ? [x, y] : [y, x];
        const along = 2 * place + Number(line % 2 === Number(index === "odd")) + Number(index === "even");
        return { x: (along + line) / 2, y: (line - along) / 2 + 8 };
      });
      const squares = new Grid({ width: 16, height: 16, costs: Array(256).fill(Infinity), ...options });
      turned.forEach(({ x, y }, cell) => squares.setCost(x, y, [1, Infinity, 3][data[cell] - 1]));
      const { map } = read(staggered(width, data, axis, index), options);
      for (let from = 0; from < data.length; from++) {
        const to = below(data.length);
        expect(map.findCost(from, to)).toBeCloseTo(squares.findCost(turned[from], turned[to]), 4);
      }
    }
  });
});

it("warns of hexes that are read as squares, and of a layer of walls that is drawn elsewhere", () => {
  const hexes = { orientation: "hexagonal", staggeraxis: "y", staggerindex: "odd" };
  expect(read(mapOf(1, 1, [tileLayer([2])], TILES, hexes), { moves: 8 }).warnings).toEqual([
    warning("moves", /hexes/, "moves"),
  ]);
  expect(read(mapOf(1, 1, [tileLayer([2], { offsetx: 16 })], TILES)).warnings).toEqual([
    warning("ignored-value", /offset/),
  ]);
});
