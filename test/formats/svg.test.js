import { parseXml } from "@rgrove/parse-xml";
import { expect, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { readGeoJson, toSvg } from "wayfare/formats";
import { expectRefusal } from "../support/refusal.js";
import { collection, equator, line } from "./geojson-samples.js";

function elementsOf(svg, name) {
  const within = (node) => [node, ...(node.children ?? []).flatMap(within)];
  return within(parseXml(svg)).filter((node) => node.name === name);
}

/** The width and height between the two ends of a path, in pixels. */
function spanOf(map, from, to) {
  const [a, b] = elementsOf(toSvg(map, { paths: [map.findPath(from, to)] }), "circle").map((mark) => mark.attributes);
  return [b.cx - a.cx, b.cy - a.cy];
}

it("draws each run of walls where it is", () => {
  const [walls] = elementsOf(toSvg(Grid.fromText(".##.#\n#....")), "path");
  expect(walls.attributes.d).toBe("m1 0h2m1 0h1m-5 1h1");
});

it.each(["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"])("sets neighbours equally far apart on %s", (moves) => {
  const grid = new Grid({ width: 4, height: 4, moves });
  for (const cell of [5, 10]) {
    expect(grid.neighbors(cell).map((next) => Math.round(Math.hypot(...spanOf(grid, cell, next))))).toEqual(
      Array(6).fill(40),
    );
  }
});

it.each([8, "hex-odd-q"])("keeps a million cells and their field small, with moves %s", (moves) => {
  const grid = new Grid({ width: 1024, height: 1024, moves });
  grid.setCosts({ x: 300, y: 0, width: 40, height: 900 }, Infinity);
  const svg = toSvg(grid, { field: grid.fieldFrom(0) });
  expect(elementsOf(svg, "path")).toHaveLength(9);
  expect(svg.length).toBeLessThan(100_000);
  grid.dispose();
});

it.each([
  [10, 0],
  [179.995, 60],
  [-70, -80],
])("keeps a square square, north up, at %d, %d", (x, y) => {
  const east = ((x + 0.01 / Math.cos((y * Math.PI) / 180) + 180) % 360) - 180;
  const [width, height] = spanOf(
    readGeoJson(
      line([
        [x, y],
        [east, y],
        [east, y + 0.01],
      ]),
    ),
    0,
    2,
  );
  expect([width / 1024, height / 1024]).toEqual([expect.closeTo(1), expect.closeTo(-1)]);
});

it("breaks a line at the edge of a map of the world", () => {
  const [streets] = elementsOf(
    toSvg(readGeoJson(collection(equator([0, 10]), equator([170, -170]))), { size: 360 }),
    "path",
  );
  expect(streets.attributes.d).toBe("M180 90 190 90M350 90 360 90M0 90 10 90");
});

it("keeps the user's text as text", () => {
  const text = `</text><b a="1">&amp;'😀`;
  const graph = Graph.fromEdges([], { nodes: [{ key: `${text}\0`, x: 0, y: 0 }] });
  const svg = toSvg(graph, { title: text });
  expect([elementsOf(svg, "title")[0].text, elementsOf(svg, "text")[0].text]).toEqual([text, `${text}\ufffd`]);
});

it("draws an empty graph, and no path as nothing", () => {
  expect(toSvg(readGeoJson(collection()))).not.toMatch(/NaN|Infinity/);
  const grid = Grid.fromText(".#.");
  expect(toSvg(grid, { paths: [grid.findPath(0, 2)] })).toBe(toSvg(grid));
});

it("refuses what it cannot draw", () => {
  expectRefusal(() => toSvg(Graph.fromEdges([{ from: 0, to: 1 }])), "unsupported", "coordinates");
  expectRefusal(() => toSvg(Grid.fromText("."), { paths: [{}] }), "invalid-input", "paths[0]");
  expectRefusal(() => toSvg(Grid.fromText("."), { path: [] }), "invalid-input", '"path"');
});
