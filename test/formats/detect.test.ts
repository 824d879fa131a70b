import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Crowd } from "../../src/crowd/index.js";
import { readMap } from "../../src/formats/index.js";
import { Graph, Grid, PathQueue, WayfareError } from "../../src/index.js";
import { COORDINATES, GRAPH, MAP, SCENARIOS } from "./samples.js";

const LINE = {
  type: "LineString",
  coordinates: [
    [0, 0],
    [0.001, 0],
  ],
};
const TILED = {
  type: "map",
  orientation: "orthogonal",
  width: 3,
  height: 1,
  tilewidth: 8,
  tileheight: 8,
  tilesets: [],
  layers: [{ type: "tilelayer", name: "ground", width: 3, height: 1, data: [0, 0, 0] }],
};
const TMX = `<?xml version="1.0"?>
<!-- a field -->
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
  <layer name="ground" width="2" height="2"><data encoding="csv">0,0,0,0</data></layer>
</map>`;

const TEXTS = [
  ["Moving AI", MAP, Grid, 14],
  ["DIMACS", GRAPH, Graph, 4],
  ["DIMACS with no p line", "a 0 1 5\na 1 2 5\n", Graph, 3],
  ["DIMACS with commas and long comments", `${"c one, two\n".repeat(9000)}${GRAPH}`, Graph, 4],
  ["GeoJSON", JSON.stringify({ features: [{ type: "Feature", geometry: LINE }], type: "FeatureCollection" }), Graph, 2],
  ["Tiled JSON", JSON.stringify(TILED), Grid, 3],
  ["TMX", TMX, Grid, 4],
  ["a table", "from,to\nA,B\nB,C\n", Graph, 3],
  ["a table that starts as a DIMACS comment", "cost\tfrom\tto\n1\ta\tb\n", Graph, 2],
  ["a table that starts as a Moving AI map", "type\tfrom\tto\nroad\ta\tb\n", Graph, 2],
  ["a table that starts as a save", "WFGR links\nfrom;to\na;b\n", Graph, 2],
  ["a table under a title of hashes", "#####\nfrom,to\na,b\n", Graph, 2],
  ["a table under a title in brackets", "[draft]\nfrom,to\na,b\n", Graph, 2],
  ["a text grid", "\n\t..#\n\t.19\n", Grid, 6],
];

describe("readMap", () => {
  it.each(TEXTS)("tells %s as text, gzip and UTF-16", (_, text, kind, nodeCount) => {
    for (const input of [text, gzipSync(text), Buffer.from(`\uFEFF${text}`, "utf16le")]) {
      const map = readMap(input);
      expect(map).toBeInstanceOf(kind);
      expect(map.nodeCount).toBe(nodeCount);
    }
  });

  it("takes parsed JSON", () => {
    expect(readMap(LINE).edgeCount).toBe(1);
    expect(readMap(TILED).width).toBe(3);
  });

  it.each([MAP, GRAPH])("loads a saved map, packed or not", (text) => {
    const bytes = readMap(text).toBytes();
    for (const input of [bytes, gzipSync(bytes)]) expect(readMap(input).toBytes()).toEqual(bytes);
    expect(() => readMap(bytes.subarray(0, 30))).toThrow(/cut short/);
    expect(() => readMap(bytes, { moves: 4 })).toThrow('"moves" does not apply to a saved map');
  });

  it("hands options to the reader, and passes over those that are undefined", () => {
    expect(readMap(MAP, { moves: 4, travel: undefined }).moves).toBe(4);
    expect(readMap(GRAPH, { coordinates: COORDINATES, geographic: true }).pointOf(0)).toEqual({ x: -73.5, y: 41 });
    expect(readMap("a,b\n", { header: false, from: 1, to: 0 }).findPath("b", "a").status).toBe("found");
    expect(readMap("{,\n,{", { legend: { ",": 3, "{": 1 } }).getCost(1, 0)).toBe(3);
  });

  it.each([
    [MAP, { travel: "car" }, '"travel" does not apply to a Moving AI map'],
    [GRAPH, { directed: false }, '"directed" does not apply to a DIMACS graph'],
    [LINE, { corners: "always" }, '"corners" does not apply to GeoJSON'],
    [MAP, { move: 4 }, 'no option "move"'],
    [" \n", {}, "the file is empty"],
    [SCENARIOS, {}, "scenarios"],
    [COORDINATES, {}, "a file of coordinates"],
    ['{"type":"Topology"}', {}, 'JSON of type "Topology"'],
    ['{"type":', {}, "not valid JSON"],
    ["<kml></kml>", {}, "XML, but neither"],
    ["..S\n...", {}, '"S" at (2, 0) is not in the legend'],
    ["just some words", {}, "none of these"],
    [Uint8Array.of(0x89, 0x50, 0x2c, 0, 0), {}, "none of these"],
    [new PathQueue(Grid.fromText("..")).toBytes(), {}, /a saved queue, .*PathQueue\.fromBytes/],
    [new Crowd(Grid.fromText("..")).toBytes(), {}, /a saved crowd, .*Crowd\.fromBytes/],
    [7, {}, "must be a string, bytes or a parsed object"],
  ])("names the cause of refusal %#", (input, options, message) => {
    expect(() => readMap(input, options)).toThrow(message);
  });

  it("gives a map or a WayfareError for damaged files", () => {
    let seed = 1;
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    for (const [, text] of TEXTS.filter(([, text]) => text.length < 1000)) {
      for (let round = 0; round < 150; round++) {
        const bytes = Buffer.from(text);
        bytes[below(bytes.length)] = below(2) ? below(256) : bytes[below(bytes.length)];
        try {
          readMap(below(4) ? bytes : bytes.subarray(0, below(bytes.length))).dispose();
        } catch (error) {
          expect(error, bytes.toString()).toBeInstanceOf(WayfareError);
        }
      }
    }
  });
});
