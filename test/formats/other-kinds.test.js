import { describe, expect, it } from "vitest";
import { readDimacs, readEdgeTable, readGeoJson, readMap, readMovingAiMap, readTiledMap } from "wayfare/formats";
import { expectRefusal } from "../support/refusal.js";
import { GRAPH, MAP } from "./samples.js";
import { errorOf } from "./warnings.js";

const bytes = (text) => Buffer.from(text, "latin1");
const README = "# Roads\n\nA tool, and more.\n\n```\nfrom,to,cost\na,b,1\n```\n\nSee [the manual](docs.md).\n";

describe("a file that is no map", () => {
  it.each([
    [
      "a letter",
      "Dear Ann,\n\nI drove from Alton to Brook, and it rained.\nHow are you?\n\nYours,\nBob\n",
      "plain text",
    ],
    ["a note", "We go from here to there today\nand back again\n", "plain text"],
    ["chapters", "Chapter 1\nIt was a dark night\nNobody came\nSo we all went home early\n", "plain text"],
    ["a card", "Dear Anna,\nsee you at noon, then.\nBest, Bob\n", "plain text"],
    ["two words", "Hello world", "plain text"],
    ["a README", README, "Markdown"],
    ["a workbook", bytes("PK\x03\x04\x14\0\x06\0,,;"), "zip archive or a workbook"],
    ["an old workbook", bytes("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"), "Excel"],
    ["a picture", bytes("\x89PNG\r\n\x1a\n\0\0"), "picture"],
    ["noise", bytes("\x01\x02,\x03\n\x04\xff,\x05"), "binary data"],
    ["a script", '(function(name,data){\n if(typeof onTileMapLoaded === "undefined") {', "Tiled's JavaScript export"],
    ["Lua", 'return {\n  version = "1.10",\n  luaversion = "5.1",', "Tiled's Lua export"],
    ["a tileset", '<?xml version="1.0"?>\n<tileset name="a"/>', "a Tiled tileset"],
    ["GEXF", '<?xml version="1.0"?>\n<!-- <map> -->\n<gexf version="1.3"></gexf>', "GEXF"],
    ["Pajek", '*Vertices 2\n1 "a"\n2 "b"\n*Edges\n1 2', "Pajek"],
    ["GML", "graph [\n  node [\n    id 0\n  ]\n]", "GML"],
    ["cells", "0,1,0\n1,0,1\n0,1,0\n", "matrix of 0 and 1"],
    ["cells between spaces", "0 0 1 1\n0 1 1 0\n", "matrix of 0 and 1"],
    ["costs", "0,5,2\n5,0,1\n2,1,0\n", "adjacency matrix"],
    ["Gephi's matrix", ";A;B\nA;0;2\nB;3;0\n", "adjacency matrix"],
  ])("is named: %s", (_, input, noun) => {
    for (const read of [readMap, readEdgeTable]) expectRefusal(() => read(input), "parse", noun, "not a map");
  });

  it.each([
    ['// my map\n{"type": "map"}', "line 1 has a comment"],
    ['{\n"type": "map", /* big */\n}', "line 2 has a comment"],
    ['{\n"type": "map",\n}', 'line 3 has "}"'],
    ['{\n"type":', "line 2 ends too soon"],
    ['{"type": "tileset"}', "a Tiled tileset"],
    ['{"nodes": [], "links": []}', "nodes and links"],
    ["0110\n0010\n", "matrix of 0 and 1"],
  ])("is explained: %j", (text, cause) => expectRefusal(() => readMap(text), "parse", cause));

  it("is read as edges on request, if it is a matrix", () => {
    expect(readMap("0,1,0\n1,0,1\n0,1,0\n", { header: false }).edgeCount).toBe(3);
  });
});

describe("a reader that is given another format", () => {
  it.each([
    [readEdgeTable, '{"type": "FeatureCollection", "features": []}', "JSON, not an edge table"],
    [readEdgeTable, MAP, "a Moving AI map, not an edge table"],
    [readDimacs, MAP, "a Moving AI map, not a DIMACS graph"],
    [readMovingAiMap, GRAPH, "a DIMACS graph, not a Moving AI map"],
    [readGeoJson, '<map width="1"></map>', "a Tiled map, not GeoJSON"],
    [readGeoJson, bytes("PK\x03\x04"), "zip"],
    [readTiledMap, "(function(name,data){", "JavaScript export"],
  ])("says which %#", (read, input, noun) => expectRefusal(() => read(input), "parse", noun));
});

describe("an error", () => {
  it.each([
    ["here,there\na,b", {}, "from"],
    ["u;v;cost\na;b;1,250", {}, "decimal"],
    ["u;v;cost;note\na;b;1.234;[map](plan.png)", {}, "decimal"],
    ["u,v\na,", {}, "onSkip"],
    ["a,b\nu,v", {}, "header"],
    ["u,v\na,b", { nodes: "id,x\na,1" }, "nodes.y"],
    ["0110\n0010", {}, "legend"],
    [
      '<map width="1" height="1"><tileset firstgid="1" source="t.tsx"/><layer><data encoding="csv">1</data></layer></map>',
      {},
      "tilesets",
    ],
  ])("for %j names the option that would help, apart from the problem", (text, options, option) => {
    const error = errorOf(() => readMap(text, options));
    expect(error.option).toBe(option);
    expect(error.message.startsWith(`${error.problem}; `)).toBe(true);
    expect(error.message.slice(error.problem.length)).toContain(option);
  });
});
