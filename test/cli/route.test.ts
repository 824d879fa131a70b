import { describe, expect, it } from "vitest";
import { json, wayfare, write } from "./shell.js";

const warningsOf = (line) =>
  /^streets.json (?!--travel)/.test(line)
    ? expect.stringMatching(/oneway.*--travel\n(.*beyond --max-snap-distance\n)?$/)
    : "";

describe("wayfare route", () => {
  it("prints a path on a grid", () => {
    const out = "cost      4.8284\ndistance  4.8284\nduration  4.8284\nsteps     4\nroute     0,0 1,1 2,1 3,1 4,0\n";
    expect(wayfare("route pond.map --from 0,0 --to 4,0")).toEqual({ code: 0, out, err: "" });
  });

  it.each([
    ["pond.map --from 0,0 --to 4,0 --moves 4", "cost      6\n"],
    ["pond.map --from 1,0 --to 3,0 --corners always", "route     1,0 2,1 3,0\n"],
    ["pond.map --from 0,0 --to 6,0 --closest", "gets closest:\ncost      4.8284"],
    ["pond.map --from 0,0 --to 2,0 --within 1", "route     0,0 1,0\n"],
    ["pond.map --from 0,0 --to 1,0 --turn-cost 2 --heading -1,0", "cost      3\n"],
    ["pond.map --from 0,0 --to 1,0 --terrain 0=4", "cost      4\n"],
    ["pond.map --from 0,0 --to 1,1 --unit-size 2 --footprint", "route     0,0\n"],
    ["pond.map --from 2,0 --to 4,0 --allow-blocked-start", "route     2,0 3,0 4,0\n"],
    ["ring.gr --from 1 --to 4 --algorithm bidirectional", "route     1 2 3 4\n"],
    ["ring.gr --from 1 --to 4 --avoid 2", "route     1 3 4\n"],
    ["ring.gr --from 1 --to 4 --avoid-edge 1", "route     1 3 4\n"],
    ["ring.gr --from 1 --from 3 --to 4", "route     3 4\n"],
    ["ring.bin --from 1 --to 4", "cost      32.5\n"],
    ["ring.gr --from 1 --to 2 --coordinates ring.co --geographic", "distance  111."],
    ["towns.csv --from Alton --to 'Castle Hill'", 'route     Alton Brook "Castle Hill"\n'],
    ["towns.csv --from Alton --to 'Castle Hill' --weights duration=1,toll=3", "cost      15\n"],
    ["towns.csv --from Alton --to Brook --weights duration=1 --weights toll=3", "cost      16\n"],
    ["towns.csv --from Alton --to Brook --max-speed 2", "duration  5\n"],
    ["towns.csv --from NA --to 007 --undirected", "route     NA 007\n"],
    ["towns.csv --from Brook --to Alton --from-column to --to-column 0 --cost-column toll", "cost      5\n"],
    ["streets.json --from -74.001,40.7 --to -73.99,40.705", "route     -74,40.7 -73.99,40.7 -73.99,40.705\n"],
  ])("answers %s", (line, text) => {
    expect(wayfare(`route ${line}`)).toEqual({ code: 0, out: expect.stringContaining(text), err: warningsOf(line) });
  });

  it.each([
    ["pond.map --from 0,0 --to 6,0", "from 0,0 to 6,0: they lie in different components", "disconnected"],
    ["pond.map --from 0,0 --to 2,0", "--to is a wall", "goal-blocked"],
    ["pond.map --from 2,0 --to 0,0", "--from is a wall", "start-blocked"],
    ["pond.map --from 2,0 --to 6,0 --allow-blocked-start", ": walls or the options bar", "disconnected"],
    ["pond.map --from 0,0 --to 3,0 --unit-size 2", "the options bar every way", "disconnected"],
    ["pond.map --from 0,0 --to 4,0 --unit-size 2", "--to is blocked by --unit-size\n", "goal-blocked"],
    ["pond.map --from 0,0 --to 2,0 --to 1,0 --avoid 1,0", "--to is blocked by a wall or --avoid\n", "goal-blocked"],
    ["pond.map --from 0,0 --to 1,0 --terrain 0=inf --avoid 0,0", "--from is blocked by --terrain\n", "start-blocked"],
    ["ring.gr --from 1 --to 4 --avoid 4", "--to is blocked by --avoid\n", "goal-blocked"],
    ["ring.gr --from 1 --to 4 --max-cost 30", "within --max-cost", undefined],
    ["ring.gr --from 1 --to 4 --max-expanded 0", "within --max-expanded", undefined],
    ["towns.csv --from Alton --to Brook --modes 0", "the options bar every way", "disconnected"],
    ["streets.json --travel car --from -73.99,40.7 --to -74,40.7", "one-way", "disconnected"],
    ["streets.json --from -74,40.8 --to -74,40.7 --max-snap-distance 50", "distance of --from", "start-off-map"],
    ["streets.json --from -74,40.7 --to -74,40.8 --max-snap-distance 50", "distance of --to", "goal-off-map"],
    ["streets.json --from -74,40.7 --to -74,40.8 --modes 0", "no usable edge is near --from", "start-off-map"],
  ])("exits with 1 and says why for %s", (line, text, reason) => {
    expect(wayfare(`route ${line}`)).toEqual({ code: 1, out: expect.stringContaining(text), err: warningsOf(line) });
    expect(json(`route ${line}`).reason).toBe(reason);
  });

  it("prepares a grid for hpa, with the query's profile and unit size", () => {
    write({ "hall.txt": `${".".repeat(50)}\n`.repeat(2) });
    const line = "route hall.txt --from 0,0 --to 48,0 --algorithm hpa";
    expect(json(line).cost).toBe(48);
    expect(json(`${line} --unit-size 2 --terrain 0=3`).cost).toBe(144);
  });

  it("prints JSON, with null for the cost of no path", () => {
    expect(json("route towns.csv --from Alton --to Brook")).toEqual({
      ...{ status: "found", partial: false, cost: 1, distance: 10, duration: 1 },
      ...{ nodes: [0, 1], edges: [0], keys: ["Alton", "Brook"], points: [] },
    });
    expect(json("route towns.csv --from Brook --to Alton")).toMatchObject({ status: "unreachable", cost: null });
  });

  it("costs seconds with --travel", () => {
    const { cost, distance } = json("route streets.json --travel car --from -74.0,40.7 --to -73.99,40.7");
    expect(distance).toBeCloseTo(843, -1);
    expect(cost).toBeCloseTo(distance / 10, 3);
  });

  it("takes a key before a point", () => {
    write({ "e.csv": 'from,to\na,"0,0"\n', "n.csv": 'key,x,y\na,0,0\n"0,0",3,4\n' });
    expect(json("route e.csv --nodes n.csv --from a --to 0,0").distance).toBe(5);
  });

  it("reads tables that have no header", () => {
    write({ "e.dat": "x,a,b\n", "n.dat": "0,0,a\n0,1,b\n" });
    const edges = "e.dat --no-header --from-column 1 --to-column 2";
    const nodes = "--nodes n.dat --no-nodes-header --key-column 2 --x-column 0 --y-column 1 --geographic";
    expect(json(`route ${edges} ${nodes} --from a --to b`).distance).toBeCloseTo(111_195, -3);
  });

  it("reads a text grid with a legend", () => {
    write({ "lake.txt": ".~,.\n" });
    expect(json("route lake.txt --legend ~=5,,=2 --from 0,0 --to 3,0").cost).toBe(8);
  });

  it("does without a missing tileset only when told how", () => {
    const layer = (name, ids) =>
      `<layer name="${name}" width="3" height="1"><data encoding="csv">${ids}</data></layer>`;
    write({
      "yard.tmx": `<map width="3" height="1"><tileset firstgid="1" source="lost.tsx"/>
        ${layer("grass", "1,1,1")}${layer("fence", "0,0,2")}</map>`,
    });
    expect(wayfare("info yard.tmx").err).toMatch(/"lost.tsx".*--wall-layer or --no-tilesets/);
    expect(json("info yard.tmx --no-tilesets").openCount).toBe(3);
    expect(json("info yard.tmx --wall-layer fence").openCount).toBe(2);
    expect(wayfare("info yard.tmx --wall-layer hedge").err).toContain('"hedge"');
  });

  it.each(["sets/a & b.tsx", "a & b.tsx"])("finds a Tiled map's tileset at %s", (place) => {
    const tile = '<tile id="0"><properties><property name="cost" type="float" value="7"/></properties></tile>';
    const size = { width: 2, height: 1 };
    write({
      [`levels/${place}`]: `<tileset name="a" tilecount="1">${tile}</tileset>`,
      "levels/one.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="sets/a &amp; b.tsx"/>
        <layer name="mud" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`,
      "levels/one.tmj": JSON.stringify({
        ...{ type: "map", orientation: "orthogonal", ...size, tilewidth: 8, tileheight: 8 },
        tilesets: [{ firstgid: 1, source: "sets/a & b.tsx" }],
        layers: [{ type: "tilelayer", name: "mud", ...size, data: [0, 1] }],
      }),
    });
    for (const map of ["one.tmx", "one.tmj"])
      expect(json(`route levels/${map} --layer mud --from 0,0 --to 1,0`).cost).toBe(7);
  });
});
