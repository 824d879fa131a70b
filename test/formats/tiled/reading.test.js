import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readTiledMap } from "wayfare/formats";
import { expectRefusal } from "../../support/refusal.js";
import { fuzz } from "../fuzz.js";

const IDS = [1, 0x80000002, 0, 0x30000003];
const COSTS = [1, Infinity, 1, 0.5];
const BYTES = Buffer.from(Uint32Array.from(IDS).buffer);
/** One frame of 16 bytes, in one raw block. */
const ZSTD = Buffer.concat([Buffer.from("28b52ffd2010810000", "hex"), BYTES]);
const PACKED = { "": BYTES, gzip: gzipSync(BYTES), zlib: deflateSync(BYTES), zstd: ZSTD };
const COLLIDES = [{ name: "collides", type: "bool", value: true }];
const TILES = [
  { id: 1, properties: COLLIDES },
  { id: 2, properties: [{ name: "cost", type: "float", value: 0.5 }] },
];
const XML_TILES = `<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="2"><properties><property name="cost" type="float" value="0.5"/></properties></tile>`;

const layer = (fields) => ({ type: "tilelayer", name: "ground", data: IDS, ...fields });
const packed = (compression, bytes) => layer({ encoding: "base64", compression, data: bytes.toString("base64") });
const map = (layers, fields) => ({ width: 2, height: 2, layers, tilesets: [{ firstgid: 1, tiles: TILES }], ...fields });
const tmx = (layers) => `<map width="2" height="2"><tileset firstgid="1">${XML_TILES}</tileset>${layers}</map>`;
const CSV_LAYER = `<layer name="ground"><data encoding="csv">\n${IDS.join(",\n")}\n</data></layer>`;

function costsOf(input, options) {
  const grid = readTiledMap(input, options);
  return Array.from({ length: grid.nodeCount }, (_, i) => grid.getCost(i % grid.width, Math.floor(i / grid.width)));
}

describe("readTiledMap", () => {
  it("reads flipped tiles from JSON, CSV and XML elements", () => {
    const elements = `<layer><data>${IDS.map((id) => (id ? `<tile gid="${id}"/>` : "<tile/>")).join("")}</data></layer>`;
    for (const input of [map([layer()]), gzipSync(JSON.stringify(map([layer()]))), tmx(CSV_LAYER), tmx(elements)]) {
      expect(costsOf(input)).toEqual(COSTS);
    }
  });

  it.each(Object.entries(PACKED))("reads base64 with the compression %j, of the right size only", (name, bytes) => {
    expect(costsOf(map([packed(name, bytes)]))).toEqual(COSTS);
    expect(
      costsOf(
        tmx(`<layer><data encoding="base64" compression="${name}">\n ${bytes.toString("base64")}\n</data></layer>`),
      ),
    ).toEqual(COSTS);
    expectRefusal(() => costsOf(map([packed(name, bytes)], { height: 1 })), "parse", "more than its 2 tiles");
    expectRefusal(() => costsOf(map([packed(name, bytes)], { height: 3 })), "parse", "4 of its 6 tiles");
    expectRefusal(() => costsOf(map([packed(name, bytes.subarray(0, -1))])), "parse", "damaged");
  });

  it("takes the dearest layer, with the properties of its groups", () => {
    const group = {
      type: "group",
      name: "walls",
      properties: COLLIDES,
      layers: [layer({ name: "top", data: [1, 0, 0, 0] })],
    };
    const input = map([group, layer()]);
    expect(costsOf(input)).toEqual([Infinity, Infinity, 1, 0.5]);
    expect(costsOf(input, { layers: ["walls"] })).toEqual([Infinity, 1, 1, 1]);
    expect(costsOf(input, { cost: ({ id, layer }) => (layer === "top" ? 9 : id) })).toEqual([9, 2, 1, 3]);
    expect(readTiledMap(input, { terrain: ({ id }) => id }).getTerrain(1, 1)).toBe(3);
    expectRefusal(() => costsOf(input, { layers: ["Top"] }), "invalid-input", '"Top"', '"top"');
  });

  it("names a missing tileset only when the walls depend on it", () => {
    const input = map([layer()], { tilesets: [{ firstgid: 1, source: "../sets/town.tsx" }] });
    expectRefusal(() => costsOf(input), "invalid-input", "../sets/town.tsx");
    expect(costsOf(input, { cost: ({ id }) => id })).toEqual([1, 2, 1, 3]);
    expect(costsOf(input, { tilesets: { "town.tsx": `<tileset>${XML_TILES}</tileset>` } })).toEqual(COSTS);
    expect(costsOf(input, { tilesets: () => ({ tiles: TILES }) })).toEqual(COSTS);
  });

  it("moves an infinite map to the origin, and keeps its hexes' neighbours", () => {
    const chunks = [{ x: -2, y: -1, width: 2, height: 2, data: IDS }];
    const hex = { infinite: true, orientation: "hexagonal", staggeraxis: "y", staggerindex: "odd" };
    let origin;
    const grid = readTiledMap(map([layer({ data: undefined, chunks })], hex), { onOrigin: (at) => (origin = at) });
    expect([origin, grid.width, grid.height, grid.getCost(1, 0)]).toEqual([{ x: -2, y: -1 }, 4, 3, Infinity]);
    // Tiled's row -1 is odd, so it lies half a cell to the right.
    expect([...grid.neighbors({ x: 0, y: 0 })].sort()).toEqual([4, 5]);
  });

  it("refuses what is past its limits", () => {
    expectRefusal(() => costsOf(map([], { width: 1e5, height: 1e5 })), "limit", "cells");
    expectRefusal(() => costsOf(map(Array(20).fill(layer()), { width: 4096, height: 4096 })), "limit", "layers");
    for (const depth of [200, 100_000]) {
      expectRefusal(() => costsOf(tmx("<group>".repeat(depth) + "</group>".repeat(depth))), "limit", "deep");
    }
    expectRefusal(() => costsOf(map([packed("zstd", Buffer.from("28b52ffd00a0010000", "hex"))])), "parse", "window");
    expectRefusal(() => costsOf(map([], { orientation: "radial" })), "unsupported", "radial");
  });

  it("survives mutations", { timeout: 60_000 }, () => {
    const pieces = ["", "0", "7", "-", "A", "/", '"', ",", "<", "&", "null", "[]", "{}", "99999999999"];
    fuzz(tmx(CSV_LAYER), pieces, readTiledMap);
    fuzz(JSON.stringify(map([layer()])), pieces, readTiledMap);
    fuzz(ZSTD.toString("base64"), [..."ABQgw/9"], (data) => readTiledMap(map([{ ...packed("zstd", ZSTD), data }])));
  });

  it("survives any field being replaced", () => {
    const chunks = [{ x: 0, y: 0, width: 2, height: 2, data: IDS }];
    const text = JSON.stringify(
      map([packed("zlib", PACKED.zlib), layer({ data: undefined, chunks })], { infinite: true }),
    );
    const outcomes = new Set();
    for (const field of new Set(text.match(/(?<=")\w+(?=":)/g))) {
      for (const odd of [null, -1, 0.5, "x", [], [null], {}, true]) {
        try {
          readTiledMap(JSON.parse(text, (name, value) => (name === field ? odd : value))).dispose();
          outcomes.add("map");
        } catch (error) {
          outcomes.add(error.name);
        }
      }
    }
    expect(outcomes).toEqual(new Set(["map", "WayfareError"]));
  });
});

describe.skipIf(!process.env.WAYFARE_DATA)("public Tiled maps", () => {
  const read = (name) => readFileSync(join(process.env.WAYFARE_DATA, "tiled", name));
  const idsOf = (name) => costsOf(read(name), { cost: ({ id }) => id + 1 });

  it("all have tiles", () => {
    const names = readdirSync(join(process.env.WAYFARE_DATA, "tiled"));
    expect(names.length).toBeGreaterThan(0);
    for (const name of names) expect(new Set(idsOf(name)).size, name).toBeGreaterThan(2);
  });

  it("agree across compressions", () => {
    expect(idsOf("b64_zstd.json")).toEqual(idsOf("b64.json"));
    expect(idsOf("test-gzip.json")).toEqual(idsOf("test-zlib.json"));
  });

  it("have walls where tiles collide", () => {
    const { layers, tilesets } = JSON.parse(read("tuxemon-town.json"));
    const walls = tilesets[0].tiles.filter(({ properties }) =>
      properties?.some(({ name, value }) => name === "collides" && value),
    );
    const isWall = (cell) => layers.some(({ data }) => data && walls.some(({ id }) => id + 1 === data[cell] % 2 ** 28));
    expect(costsOf(read("tuxemon-town.json"))).toEqual(layers[0].data.map((_, cell) => (isWall(cell) ? Infinity : 1)));
  });
});
