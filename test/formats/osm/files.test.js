import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { WayfareError } from "wayfare";
import { readGeoJson, readMap, readOsm } from "wayfare/formats";
import { diceFrom, property, seeds } from "../../support/property.js";
import { expectRefusal } from "../../support/refusal.js";
import { readWarned, warning } from "../warnings.js";
import { draw, keyOf, lettersOf, toPbf, toXml } from "./files.js";

const CAR = { travel: "car" };
const TOWN = `
a b c f
  h
d e g`;
const elements = draw(
  TOWN,
  {
    abcf: { name: 'Töölö & "Co" <1>' },
    bhe: { oneway: "yes" },
    deg: {},
    gc: {},
    adeba: { highway: undefined, building: "yes" },
  },
  { nodes: { h: { barrier: "gate" } }, restrictions: [["bhe", "e", "deg", { restriction: "no_left_turn" }]] },
);
const [xml, json, pbf] = [toXml(elements), JSON.stringify({ elements }), toPbf(elements)];
const withGeometry = elements.flatMap((element) => {
  if (element.type === "node") return element.tags ? element : [];
  return { ...element, geometry: element.nodes?.map((id) => elements.find((each) => each.id === id)) };
});

it("makes a node at each junction, end and barrier, and keeps the way's tags", () => {
  const graph = readOsm(pbf, CAR);
  const keys = Array.from({ length: graph.nodeCount }, (_, node) => graph.keyOf(node));
  expect(keys.sort()).toEqual([..."abcdefgh"].map(keyOf).sort());
  expect(graph.getEdge(0).properties).toEqual({ "@id": 1, highway: "residential", name: 'Töölö & "Co" <1>' });
  const bent = readOsm({ elements: draw(TOWN, { abhe: {} }) }, CAR);
  expect([bent.nodeCount, bent.getEdge(0).shape]).toEqual([2, [1, 2].map((row) => ({ x: 0.002, y: -row / 1000 }))]);
});

it.each([
  ["XML", xml],
  ["XML in UTF-16, after a blank line", Buffer.from(`\ufeff\r\n${xml}`, "utf16le")],
  ["gzipped XML", gzipSync(xml)],
  [
    "XML with what JOSM has deleted",
    xml.replace(
      "</osm>",
      `<way id="-7" action="delete"><nd ref="97"/><nd ref="100"/><tag k="highway" v="road"/></way></osm>`,
    ),
  ],
  ["JSON", json],
  [
    "JSON with nodes last, and all twice",
    { elements: [...elements, ...elements].sort((a, b) => (a.type === "node") - (b.type === "node")) },
  ],
  ["JSON from out geom", { elements: withGeometry }],
  ["PBF with sparse nodes", toPbf(elements, { isSparse: true, isRaw: true })],
  ["PBF with another granularity", toPbf(elements, { granularity: 1000, offset: 5e6 })],
  ["gzipped PBF", gzipSync(pbf)],
])("reads the same graph from %s", (_, input) => {
  for (const read of [readOsm, readMap]) expect(read(input, CAR).toBytes()).toEqual(readOsm(pbf, CAR).toBytes());
});

it("cuts a way where it leaves the file, and counts such ways", () => {
  const clipped = draw(TOWN, { abzcf: {}, dey: {} });
  const { map, warnings } = readWarned(readOsm, toPbf(clipped), CAR);
  expect(["ab", "cf", "ac", "de"].map(([from, to]) => lettersOf(map, from, to))).toEqual(["ab", "cf", "", "de"]);
  expect(warnings).toEqual([warning("clipped", /way 1 \(and 1 more\).*lacks/)]);
});

it("says that a file's name is not its contents", () => {
  expect(() => readOsm("maps/monaco-latest.osm.pbf", CAR)).toThrow("pass its contents, not its name");
});

it("says why a graph is empty", () => {
  const warningsOf = (kept) => readWarned(readOsm, { elements: kept }, CAR).warnings;
  expect(warningsOf(elements.filter(({ type }) => type === "node"))).toEqual([warning("ignored-shapes", /no ways/)]);
  expect(warningsOf([{ type: "way", id: 1, tags: { highway: "road" } }])[0]).toEqual(
    warning("clipped", /lists no nodes/),
  );
});

it("names what is wrong with a file", () => {
  const refuses = (input, ...expected) => expectRefusal(() => readOsm(input, CAR), ...expected);
  refuses(pbf.subarray(0, -5), "parse", "cut short");
  refuses(Buffer.from(pbf).fill(7, pbf.length - 12), "parse", "damaged");
  refuses(pbf.toString(), "invalid-input", "bytes");
  refuses(toPbf(elements, { features: ["HistoricalInformation"] }), "unsupported", "history");
  refuses(Buffer.concat([pbf, Buffer.alloc(2 ** 28)]), "limit", "256 MiB");
  refuses(xml.slice(0, -20), "parse", "cut short");
  refuses(xml.replace("</way>", "</node>"), "parse", "line 11");
  refuses(xml.replace('lat="-0.001"', 'lat="0,001"'), "parse", "node 97", "latitude");
  refuses(xml.replace('ref="97"', 'ref="a"'), "parse", "whole number");
  refuses(xml.replace("</osm>", "<remark> runtime error: Query timed out </remark></osm>"), "parse", "incomplete");
  refuses({ elements, remark: "runtime error: out of memory" }, "parse", "incomplete");
  refuses(json.replace('"node"', '"Node"'), "parse", "element 0", "Node");
  refuses("<osmChange></osmChange>", "parse", "changes");
  refuses('{"type":"FeatureCollection"}', "parse", "elements");
  refuses("", "parse", "empty");
  expectRefusal(() => readMap(pbf), "invalid-input", "travel");
  expectRefusal(() => readGeoJson(pbf), "parse", "OpenStreetMap");
  expect(() => readOsm(pbf, { ...CAR, allow: () => JSON.parse("") })).toThrow(SyntaxError);
});

const raw = [toPbf(elements, { isRaw: true }), toPbf(elements, { isRaw: true, isSparse: true })];

property("gives a sound graph or a WayfareError for a mutated file", seeds, 800, (seed) => {
  const { pick, below } = diceFrom(seed);
  const form = pick([...raw, ...raw, xml, json]);
  const parts = typeof form === "string" ? form.match(/"[^"]*"|[\w.-]+|[^]/g) : Buffer.from(form);
  const values =
    typeof form === "string"
      ? ['""', '"-1"', '"98"', "98", "null", "[]", "{}", "1e999", '"via"', ""]
      : [0, 1, 127, 128, 255, below(256)];
  for (let edits = 1 + below(3); edits > 0; edits--) parts[below(parts.length)] = pick(values);
  let graph;
  try {
    graph = readOsm(typeof form === "string" ? parts.join("") : parts, { travel: pick(["car", "foot"]) });
  } catch (error) {
    return expect(error).toBeInstanceOf(WayfareError);
  }
  expect(graph.getColumn("cost").every((cost) => cost >= 0 && cost < Infinity)).toBe(true);
  graph.dispose();
});
