import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Graph, WayfareError } from "wayfare";
import { readGeoJson, toGeoJson } from "wayfare/formats";
import { diceFrom, property, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { collection, DEGREE, equator, line } from "./geojson-samples.js";

function metresBetween([ax, ay], [bx, by]) {
  const [sin, cos] = [Math.sin, Math.cos].map((ratio) => (degrees) => ratio((degrees * Math.PI) / 180));
  const haversine = sin((by - ay) / 2) ** 2 + cos(ay) * cos(by) * sin((bx - ax) / 2) ** 2;
  return (Math.asin(Math.sqrt(haversine)) * 360 * DEGREE) / Math.PI;
}

describe("readGeoJson", () => {
  const sample = collection(
    equator([0, 1, 1, 2], { name: "Größe", highway: "primary", maxspeed: "30 mph", oneway: "yes" }),
    { type: "Feature", properties: null, geometry: null },
    {
      type: "Feature",
      properties: null,
      geometry: {
        type: "GeometryCollection",
        geometries: [
          { type: "Point", coordinates: [9, 9] },
          {
            type: "MultiLineString",
            coordinates: [
              [
                [1, 0, 55],
                [1, 1, 60],
              ],
              [],
            ],
          },
        ],
      },
    },
  );
  const text = JSON.stringify(sample, null, 1);

  it.each([
    ["an object", sample],
    ["text", text],
    ["gzip", gzipSync(text)],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["Windows-1252", Buffer.from(text, "latin1")],
  ])("joins lines at shared vertices, from %s", (_, input) => {
    const graph = readGeoJson(input);
    expect([graph.nodeCount, graph.edgeCount, graph.directed, graph.geographic]).toEqual([4, 3, false, true]);
    expect(graph.findCost(3, 0) / DEGREE).toBeCloseTo(2, 5);
    expect(graph.getEdge(1).properties.name).toBe("Größe");
  });

  it("takes a lone feature, a lone geometry and an empty collection", () => {
    const inputs = [equator([0, 1]), equator([0, 1, 2]).geometry, collection()];
    expect(inputs.map((input) => readGeoJson(input).edgeCount)).toEqual([1, 2, 0]);
  });

  it("joins lines that were cut at longitude 180", () => {
    const graph = readGeoJson(collection(equator([179, 180]), equator([-180, -179])));
    expect(graph.findCost(0, 2) / DEGREE).toBeCloseTo(2, 5);
  });

  property("closes a gap if and only if it is within the tolerance, anywhere", seeds, 500, (seed) => {
    const { pick, below } = diceFrom(seed);
    const [x, y] = [pick([0, 11.3, 180, -180]), pick([0, 45, -70, 89.9])];
    const near = () =>
      [x + (below(2001) - 1000) * 1e-7, y + (below(2001) - 1000) * 1e-8].map((v) => (v > 180 ? v - 360 : v));
    const [a, b] = [near(), near()];
    const streets = collection(line([[x, y - 0.05], a]), line([[x, y + 0.05], b, [x, y + 0.06]]));
    const nodesAt = (share) => readGeoJson(streets, { tolerance: metresBetween(a, b) * share }).nodeCount;
    expect([nodesAt(1.001), nodesAt(0.999)]).toEqual([4, 5]);
  });

  it("shares a feature's cost, length and named costs by length", () => {
    const edge = () => ({ cost: 8, length: 400, speed: 2, modes: 4, columns: { toll: 2 } });
    const graph = readGeoJson(equator([0, 1, 4]), { edge });
    const columns = ["cost", "length", "speed", "modes", "toll"].map((name) => [...graph.getColumn(name)]);
    expect(columns).toEqual([
      [2, 6],
      [100, 300],
      [2, 2],
      [4, 4],
      [0.5, 1.5],
    ]);
  });

  it("lets edge override travel and drop lines", () => {
    const road = { highway: "primary", oneway: "yes", maxspeed: 36 };
    const streets = collection(equator([0, 1], road), equator([1, 2], { ...road, shut: true }));
    const graph = readGeoJson(streets, { travel: "car", edge: ({ shut }) => (shut ? null : { oneway: -1 }) });
    expect(graph.edgeCount).toBe(1);
    expect(graph.getEdge(0)).toMatchObject({ from: 1, to: 0, speed: 10 });
  });

  it.each([
    ["car", {}, "both", 30],
    ...["yes", true, 1, "1", "True", [false, true]].map((oneway) => ["car", { oneway }, "along", 30]),
    ...[-1, "-1"].map((oneway) => ["car", { oneway }, "against", 30]),
    ["car", { junction: "roundabout" }, "along", 30],
    ["car", { junction: "roundabout", oneway: "no" }, "both", 30],
    ["car", { highway: "motorway" }, "along", 110],
    ["car", { maxspeed: "25 mph" }, "both", 40.23],
    ...[["60", "40"], "['60', '40']", "60;40", "(2:60,40)", 40, "40 km/h", "DE:zone40"].map((maxspeed) => [
      "car",
      { maxspeed },
      "both",
      40,
    ]),
    ["car", { maxspeed: "DE:urban" }, "both", 50],
    ...["signals", 0, null].map((maxspeed) => ["car", { maxspeed }, "both", 30]),
    ["car", { other_tags: '"oneway"=>"yes","maxspeed"=>"70"' }, "along", 70],
    ["car", { tags: { maxspeed: "70" } }, "both", 70],
    ["car", { access: "no", motorcar: "yes" }, "both", 30],
    ["car", { highway: undefined }, "both", 30],
    ["bike", { oneway: "yes", maxspeed: "80" }, "along", 15],
    ["bike", { oneway: "yes", "oneway:bicycle": "no" }, "both", 15],
    ["bike", { highway: "footway", bicycle: "yes" }, "both", 12],
    ["foot", { oneway: "yes" }, "both", 5],
  ])("travels by %s on %j: %s at %d km/h", (travel, tags, ways, speed) => {
    const graph = readGeoJson(equator([0, 1], { highway: "residential", ...tags }), { travel });
    const speeds = [graph.findCost(0, 1), graph.findCost(1, 0)].map((seconds) => (3.6 * DEGREE) / seconds);
    const expected = [ways === "against" ? 0 : speed, ways === "along" ? 0 : speed];
    expect(speeds).toEqual(expected.map((value) => expect.closeTo(value, 1)));
  });

  it.each([
    ["car", { highway: "footway" }],
    ["car", { highway: "service", access: "private" }],
    ["car", { highway: "constructor" }],
    ["car", { waterway: "river" }],
    ["bike", { highway: "steps" }],
    ["foot", { highway: "motorway" }],
    ["foot", { highway: "construction", foot: "yes" }],
  ])("keeps travel by %s off %j", (travel, tags) => {
    const streets = collection(equator([0, 1], { highway: "residential" }), equator([1, 2], tags));
    expect(readGeoJson(streets, { travel }).edgeCount).toBe(1);
  });

  it("names what is wrong, and where", () => {
    const second = (position) => () => readGeoJson(collection(equator([0, 1]), line([[0, 0], position])));
    expectRefusal(second([500_000, 4_000_000]), "parse", "feature 1", "projected");
    expectRefusal(second([35, 139]), "parse", "longitude must come first");
    expectRefusal(second(["1", 2]), "parse", "position 1", "two numbers");
    expectRefusal(
      () => readGeoJson({ ...sample, crs: { properties: { name: "EPSG:3857" } } }),
      "parse",
      "3857",
      "projected",
    );
    expectRefusal(() => readGeoJson({ type: "Topology" }), "parse", "Topology");
    expectRefusal(() => readGeoJson('{\n"a": [1,\n2,]\n}'), "parse", "line 3");
    expectRefusal(() => readGeoJson(text.slice(0, 50)), "parse", "ends too soon");
    expectRefusal(() => readGeoJson("[".repeat(1e5)), "limit", "nested");
    const loop = collection();
    loop.features.push(loop);
    expectRefusal(() => readGeoJson(loop), "limit", "nested");
    expectRefusal(() => readGeoJson(sample, { travel: "boat" }), "invalid-input", "boat");
    expectRefusal(() => readGeoJson(sample, { tolerance: -1 }), "invalid-input", "tolerance");
    expectRefusal(() => readGeoJson(sample, { edge: () => ({ cost: NaN }) }), "invalid-input", "cost of feature 0");
    expectRefusal(() => readGeoJson(sample, { edge: () => ({ oneway: "up" }) }), "invalid-input", "oneway");
  });

  property("gives a sound graph or a WayfareError for a mutated file", seeds, 3000, (seed) => {
    const { pick, below } = diceFrom(seed);
    const values = [
      "null",
      "[]",
      "{}",
      "1e999",
      "-180",
      "90",
      '"Feature"',
      '"__proto__"',
      '{"length":{"toString":0}}',
      "true",
      "",
      ",",
      '"',
      "\\",
    ];
    const tokens = JSON.stringify(sample).match(/"[^"]*"|[\w.]+|./g);
    for (let edits = 1 + below(2); edits > 0; edits--) tokens[below(tokens.length)] = pick(values);
    let graph;
    try {
      graph = readGeoJson(tokens.join(""), { travel: pick([undefined, "car"]), tolerance: pick([0, 5, 1e30]) });
    } catch (error) {
      return expect(error).toBeInstanceOf(WayfareError);
    }
    expect(graph.getColumn("cost").every((cost) => cost >= 0 && cost < Infinity)).toBe(true);
    graph.dispose();
  });

  const folder = process.env.WAYFARE_DATA;
  it
    .skipIf(!folder)
    .each(["hyderabad.geojson", "tokyo-footways.geojson", "network-5-cc.geojson", "network.json", "two-islands.json"])(
    "reads %s whole",
    (name) => {
      const bytes = readFileSync(join(folder, "geojson", name));
      const { features } = JSON.parse(bytes);
      const lines = features.map(({ geometry }) => geometry.coordinates);
      const metres = (line) => line.slice(1).reduce((sum, end, i) => sum + metresBetween(line[i], end), 0);
      const total = (graph) => graph.getColumn("length").reduce((sum, length) => sum + length, 0);
      const graph = readGeoJson(bytes);
      expect(graph.nodeCount).toBe(new Set(lines.flat().map(([x, y]) => `${x},${y}`)).size);
      expect(total(graph) / lines.reduce((sum, line) => sum + metres(line), 0)).toBeCloseTo(1, 6);
      if (name !== "hyderabad.geojson") return;
      const driven = features.reduce((sum, { properties }) => sum + properties.length * (properties.oneway ? 1 : 2), 0);
      expect(total(readGeoJson(bytes, { travel: "car" })) / driven).toBeCloseTo(1, 4);
    },
  );
});

describe("toGeoJson", () => {
  const graph = () => readGeoJson(collection(equator([0, 1, 2]), equator([5, 6])));

  it("writes a path with its snapped ends", () => {
    const { geometry, properties } = toGeoJson(graph().findPath({ x: 0.5, y: 0.1 }, 2));
    expect(geometry.coordinates.map(([x]) => x)).toEqual([expect.closeTo(0.5), 1, 2]);
    expect(properties.distance / DEGREE).toBeCloseTo(1.5);
  });

  it("writes valid GeoJSON for one node and for no path", () => {
    expect(toGeoJson(graph().findPath(1, 1)).geometry.coordinates).toEqual([
      [1, 0],
      [1, 0],
    ]);
    expect(toGeoJson(graph().findPath(0, 4))).toMatchObject({
      geometry: null,
      properties: { status: "unreachable", cost: null },
    });
  });

  it("cuts a field at maxCost", () => {
    const written = toGeoJson(graph().fieldFrom(0, { maxCost: 1.25 * DEGREE }));
    expect([...readGeoJson(written).getColumn("length")].map((metres) => metres / DEGREE)).toEqual([
      expect.closeTo(1),
      expect.closeTo(0.25),
    ]);
  });

  it("refuses what it cannot place", () => {
    const bare = Graph.fromEdges([{ from: 0, to: 1 }]);
    expectRefusal(() => toGeoJson(bare.findPath(0, 1)), "unsupported", "coordinates");
    expectRefusal(() => toGeoJson(bare.fieldFrom(0)), "unsupported", "coordinates");
    expectRefusal(() => toGeoJson(bare), "invalid-input", "a path or a field");
  });
});
