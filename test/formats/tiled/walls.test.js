import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { diceFrom } from "../../support/property.js";
import { expectRefusal } from "../../support/refusal.js";
import { warning } from "../warnings.js";
import { COLLIDES, mapOf, objectLayer, propertiesOf, read, tileLayer } from "./maps.js";

const box = (x, y, width, height, more) => ({ x, y, width, height, ...more });
const polygon = (x, y, ...corners) => ({ x, y, polygon: corners.map(([x, y]) => ({ x, y })) });
const shaped = (...objects) => ({ objectgroup: { objects } });
const WALL = { properties: COLLIDES };
const [ACROSS, DOWN, TRANSPOSED] = [2 ** 31, 2 ** 30, 2 ** 29];

describe("a tile", () => {
  const beside = (tile, layer) => read(mapOf(2, 1, [tileLayer([1, 2], layer)], [tile, WALL]));

  it.each([
    [shaped(box(0, 0, 16, 16)), "#"],
    [shaped(box(0, 0, 8, 16)), "#"],
    [shaped(box(4, 4, 8, 8, { ellipse: true })), "#"],
    [shaped(polygon(0, 0, [0, 0], [16, 16], [0, 16])), "#"],
    [shaped(box(10, 0, 16, 4, { rotation: 90 })), "#"],
    [{ ...shaped(box(0, 0, 16, 16)), properties: propertiesOf({ collides: false }) }, "."],
    ...[1, "1", "yes", " True"].map((collides) => [{ properties: propertiesOf({ collides }) }, "#"]),
    ...[0, "no", "false"].map((collides) => [{ properties: propertiesOf({ collides }) }, "."]),
    [shaped(box(0, 0, 16, 16, { properties: propertiesOf({ collides: false }) })), "."],
    [{ properties: propertiesOf({ Collides: true }) }, "#"],
    [{ properties: propertiesOf({ Cost: "5" }) }, "5"],
  ])("%j is %s", (tile, cell) => expect(beside(tile)).toMatchObject({ rows: `${cell}#`, warnings: [] }));

  it.each([
    [shaped(box(0, 0, 16, 3)), warning("ignored-shapes", /tile 1 .*no cell's centre/, "cost")],
    [shaped(box(0, 0, 9, 9, { ellipse: true })), warning("ignored-shapes", /tile 1/, "cost")],
    [{ properties: propertiesOf({ collides: "maybe" }) }, warning("ignored-value", /collides "maybe"/)],
    [{ properties: propertiesOf({ COST: "high" }) }, warning("ignored-value", /COST "high"/)],
    [{ properties: propertiesOf({ solid: true }) }, warning("ignored-value", /solid true/, "cost")],
    [{ properties: propertiesOf({ walkable: false }) }, warning("ignored-value", /walkable false/, "cost")],
    [{ properties: propertiesOf({ body: { collides: true } }) }, warning("ignored-value", /collides true/, "cost")],
    [{ type: "Wall" }, warning("ignored-value", /class "Wall"/, "cost")],
  ])("%j is open, with a warning", (tile, expected) =>
    expect(beside(tile)).toMatchObject({ rows: ".#", warnings: [expected] }),
  );

  it("overrules its layer", () => {
    expect(beside({ properties: propertiesOf({ collides: false }) }, WALL).rows).toBe(".#");
    expect(beside({}, { properties: propertiesOf({ collides: false }) }).rows).toBe(".#");
  });

  it("shows cost its class and its shapes, from JSON and from TMX", () => {
    const shape = {
      kind: "polygon",
      x: 1,
      y: 2,
      width: 0,
      height: 0,
      rotation: 0,
      points: [
        { x: 0, y: 0 },
        { x: 3.5, y: -4 },
      ],
    };
    const tmx = (name) => `<map width="1" height="1"><tileset firstgid="1"><tile id="0" ${name}="Wall">
      <objectgroup><object x="1" y="2"><polygon points="0,0 3.5,-4"/></object></objectgroup></tile></tileset>
      <layer><data encoding="csv">1</data></layer></map>`;
    const json = (name) =>
      mapOf(1, 1, [tileLayer([1])], [{ [name]: "Wall", ...shaped(polygon(1, 2, [0, 0], [3.5, -4])) }]);
    for (const input of ["type", "class"].flatMap((name) => [tmx(name), json(name)])) {
      const seen = [];
      read(input, { cost: (tile) => seen.push([tile.class, tile.shapes]) });
      expect(seen).toEqual([["Wall", [shape]]]);
    }
  });

  it.each([
    [0, "#../.../..."],
    [ACROSS, ".#./.../..."],
    [DOWN, ".../#../..."],
    [ACROSS + DOWN, ".../.#./..."],
    [TRANSPOSED + ACROSS, ".#./.../..."],
  ])("that is larger than its cell stands on it, flipped by %i", (flags, rows) => {
    const data = [0, 0, 0, 1 + flags, 0, 0, 0, 0, 0];
    const input = mapOf(3, 3, [tileLayer(data)], [shaped(box(0, 0, 16, 16))], {}, { tilewidth: 32, tileheight: 32 });
    expect(read(input).rows).toBe(rows);
  });
});

describe("an object", () => {
  const among = (objects, layer = WALL, options = {}, fields = {}) =>
    read(mapOf(4, 3, [objectLayer(objects, layer)], [shaped(box(0, 8, 16, 8)), WALL], fields), options);

  it.each([
    [box(16, 0, 32, 20), ".##./..../...."],
    [box(0, 0, 64, 48, { ellipse: true }), ".##./####/.##."],
    [box(0, 0, 64, 16, { capsule: true }), "####/..../...."],
    [polygon(0, 0, [0, 0], [50, 0], [0, 50]), "###./##../#..."],
    [box(16, 0, 48, 16, { rotation: 90 }), "#.../#.../#..."],
    [box(16, 48, 32, 32, { gid: 2 }), "..../.##./.##."],
    [box(16, 48, 32, 32, { gid: 1 }), "..../..../.##."],
  ])("%j in a layer that collides covers %s", (object, rows) => {
    expect(among([object])).toMatchObject({ rows, warnings: [] });
  });

  it("is the same in TMX, with the offsets of its layer and groups", () => {
    const tmx = `<map width="4" height="2" tilewidth="16" tileheight="16"><group offsetx="16">
      <objectgroup offsety="16"><properties><property name="collides" type="bool" value="true"/></properties>
      <object x="0" y="0" width="16" height="16"><ellipse/></object>
      <object x="32" y="-16"><polygon points="0,0 16,0 16,16 0,16"/></object></objectgroup></group></map>`;
    expect(read(tmx).rows).toBe("...#/.#..");
  });

  const CORNER = "#.../..../....";
  const OPEN = "..../..../....";
  const corner = box(0, 0, 16, 16);

  it("is a wall by its own property, by its layer's name, or if its layer is chosen", () => {
    expect(among([{ ...corner, ...WALL }, box(16, 0, 16, 16)], {})).toMatchObject({ rows: CORNER, warnings: [] });
    expect(among([corner], { name: "Collisions" })).toMatchObject({
      rows: CORNER,
      warnings: [warning("guessed-walls", /by its name/)],
    });
    expect(among([corner], {}, { layers: ["Things"] })).toMatchObject({ rows: CORNER, warnings: [] });
    expect(among([corner], {}).rows).toBe(OPEN);
  });

  it("is a wall by its group, but not by a name that also selects tiles", () => {
    const inGroup = (name, ...more) => mapOf(4, 3, [{ type: "group", name, layers: [objectLayer([corner]), ...more] }]);
    expect(read(inGroup("Rocks"), { layers: ["Rocks"], cost: () => Infinity }).rows).toBe(CORNER);
    expect(read(inGroup("Collision")).rows).toBe(CORNER);
    expect(among([corner], { class: "Walls" }).rows).toBe(CORNER);
    expect(read(inGroup("Level", tileLayer(Array(12).fill(1))), { layers: ["Level"] }).rows).toBe(OPEN);
  });

  it.each([{ name: "wall" }, { template: "parts/Wall.tx" }])("that is called %j gets a warning", (names) => {
    expect(among([{ ...corner, ...names }], {}).warnings[0]).toEqual(warning("ignored-value", /wall/i, "cost"));
  });

  it("has its own cost, or that of cost, if its layer is chosen", () => {
    expect(among([{ ...corner, properties: propertiesOf({ cost: 4 }) }], {}, { layers: ["Things"] }).rows).toBe(
      CORNER.replace("#", "4"),
    );
    const cost = (object) => (object.class === "Mud" ? object.shapes[0].width / 2 : 1);
    expect(among([{ ...corner, type: "Mud" }], {}, { layers: ["Things"], cost }).rows).toBe(CORNER.replace("#", "8"));
  });

  it.each([
    [
      {
        x: 0,
        y: 8,
        polyline: [
          { x: 0, y: 0 },
          { x: 64, y: 0 },
        ],
      },
      WALL,
      {},
      /no cell's centre/,
    ],
    [{ x: 0, y: 0, template: "wall.tx" }, WALL, {}, /template/],
    [corner, WALL, { cost: () => 1 }, /for tiles alone/],
    [box(0, 16, 16, 16, { gid: 1 }), {}, {}, /collision shapes/],
    [{ ...corner, properties: propertiesOf({ cost: 4 }) }, {}, {}, /has a cost/],
  ])("%j is left out with a warning", (object, layer, options, cause) => {
    const { rows, warnings } = among([object], layer, options);
    expect([rows, warnings[0]]).toMatchObject([
      OPEN,
      { code: "ignored-shapes", problem: expect.stringMatching(cause) },
    ]);
  });

  it.each([
    [{ orientation: "isometric", tilewidth: 32 }, box(16, 32, 16, 16), "..../..../.#.."],
    [
      { orientation: "staggered", tilewidth: 32, staggeraxis: "y", staggerindex: "odd" },
      box(60, 12, 8, 8),
      "..../.#../....",
    ],
    [
      { orientation: "hexagonal", hexsidelength: 8, staggeraxis: "x", staggerindex: "even" },
      box(30, 30, 4, 4),
      "..../..#./....",
    ],
  ])("finds its cell in %j", (fields, object, rows) => expect(among([object], WALL, {}, fields).rows).toBe(rows));

  it("covers what a winding count says, for random turned polygons", () => {
    const { below, list } = diceFrom(3);
    for (let run = 0; run < 200; run++) {
      const corners = list(3, 7, () => [below(9000) / 97 - 30, below(9000) / 89 - 30]);
      const [x, y, rotation] = [below(64), below(48), below(360)];
      const covers = (cell) => {
        const centre = [16 * (cell % 4) + 8 - x, 16 * (cell >> 2) + 8 - y];
        const [radius, angle] = [Math.hypot(...centre), Math.atan2(centre[1], centre[0]) - (rotation * Math.PI) / 180];
        const bearings = corners.map(([x, y]) =>
          Math.atan2(y - radius * Math.sin(angle), x - radius * Math.cos(angle)),
        );
        const turns = bearings.map((bearing, i) => bearing - bearings.at(i - 1));
        const total = turns.reduce((sum, turn) => sum + Math.atan2(Math.sin(turn), Math.cos(turn)), 0);
        return Math.round(total / (2 * Math.PI)) % 2 !== 0;
      };
      const expected = Array.from({ length: 12 }, (_, cell) => (covers(cell) ? "#" : ".")).join("");
      expect(among([{ ...polygon(x, y, ...corners), rotation }]).rows.replaceAll("/", "")).toBe(expected);
    }
  });
});

describe("a map's tilesets", () => {
  const input = (layer) =>
    mapOf(2, 1, [tileLayer([1, 2], layer)], [], {
      tilesets: ["a/t.tsx", "b/t.tsx"].map((source, i) => ({ firstgid: i + 1, source })),
    });
  const WALLS = { tiles: [{ id: 0, ...WALL }] };

  it("do not stand in for one of the same name", () => {
    expect(read(input(), { tilesets: { "a/t.tsx": WALLS, "b/t.tsx": {} } }).rows).toBe("#.");
    expectRefusal(() => read(input(), { tilesets: { "a/t.tsx": WALLS } }), "invalid-input", '"b/t.tsx"');
    expectRefusal(() => read(input(), { tilesets: { "t.tsx": WALLS } }), "invalid-input", '"a/t.tsx"');
  });

  it("may be missing under a layer that collides", () => {
    const { rows, warnings } = read(input(WALL), { tilesets: { "a/t.tsx": {} } });
    expect([rows, warnings]).toEqual(["##", [warning("guessed-walls", /"b\/t.tsx" is missing/, "tilesets")]]);
  });
});

describe("a map without walls", () => {
  it("gets a warning that lists its layers, unless cost decides", () => {
    const input = mapOf(1, 1, [tileLayer([1]), objectLayer([])]);
    expect(read(input).warnings).toEqual([warning("no-walls", /"Ground", "Things"/, "cost")]);
    expect(read(input, { cost: () => 1 }).warnings).toEqual([]);
  });

  it("in a layer that is named for them gets one too", () => {
    const input = mapOf(2, 1, [tileLayer([1, 2]), tileLayer([1, 0], { name: "Walls" })], [{}, WALL]);
    expect(read(input).warnings).toEqual([warning("no-walls", /layer "Walls"/, "cost")]);
  });

  it.skipIf(!process.env.WAYFARE_DATA)("such as the example city", () => {
    const { warnings } = read(readFileSync(join(process.env.WAYFARE_DATA, "tiled", "example-city.json")));
    expect(warnings).toContainEqual(warning("no-walls", /"Ground", "Ground Level 2", "Solid"/, "cost"));
  });
});
