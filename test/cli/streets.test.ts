import { describe, expect, it } from "vitest";
import { formatDistance, formatSeconds } from "../../src/cli/units.js";
import { draw, keyOf, toGeoJson, toPbf, toXml } from "../formats/osm/files.js";
import { json, read, wayfare, write } from "./shell.js";

/** A drawing, moved to where longitude and latitude cannot be mistaken for each other. */
const placed = (elements) =>
  elements.map((each) => (each.type === "node" ? { ...each, lon: each.lon + 9, lat: each.lat + 47 } : each));

const TOWN = placed(
  draw("a...b.....c\n\n\nd.........e.f", {
    abc: { name: "High Street" },
    ce: { name: "Mill Road" },
    ade: { name: "Low Road", maxspeed: "20" },
    ef: { name: "Quay", oneway: "yes" },
  }),
);
const town = () => write({ "town.pbf": toPbf(TOWN) });
const CAR = "town.pbf --travel car";
const TRIP = "--from 9,47 --to 9.01,46.997";

describe("the command on an extract", () => {
  it("reads each form and its save alike", () => {
    write({ "town.pbf": toPbf(TOWN), "town.osm": toXml(TOWN), "town.json": JSON.stringify({ elements: TOWN }) });
    wayfare(`prepare ${CAR} -o town.saved`);
    const maps = ["town.osm --travel car", "town.json --travel car", "town.saved"];
    for (const map of maps) expect(wayfare(`route ${map} ${TRIP}`)).toEqual(wayfare(`route ${CAR} ${TRIP}`));
  });

  it("prints directions with units below the figures", () => {
    town();
    expect(wayfare(`route ${CAR} ${TRIP}`).out).toMatch(
      /^cost .*\n(.*\n){4}\ndirections: 1.1 km, \d min\n {2}758 m, .* Head east on High Street\n.*right onto Mill Road\n/,
    );
    const { units, directions, snaps, warnings } = json(`route ${CAR} ${TRIP}`);
    expect([units, warnings]).toEqual([{ distance: "m", duration: "s" }, undefined]);
    expect(directions.map(({ name }) => name).slice(0, 2)).toEqual(["High Street", "Mill Road"]);
    expect(snaps.start.point).toEqual({ x: 9, y: 47 });
  });

  it("gives the duration as the time, where a local road costs more", () => {
    const ways = { ab: {}, bc: { motor_vehicle: "destination" }, cd: {} };
    write({ "m.osm": toXml(draw("a.b.c.d", ways)) });
    const line = `route m.osm --travel car --from ${keyOf("a")} --to ${keyOf("d")}`;
    const { cost, duration } = json(line);
    expect(cost).toBeGreaterThan(duration + 300);
    expect(wayfare(line).out).toContain(`directions: 667 m, ${formatSeconds(duration)}\n`);
  });

  it("goes through stops, and names the leg that fails", () => {
    town();
    const line = `route ${CAR} ${TRIP} --via 9,46.998`;
    const { legs, cost, directions } = json(line);
    expect(legs[0].cost + legs[1].cost).toBeCloseTo(cost, 3);
    expect(directions.filter(({ type }) => type === "arrive")).toHaveLength(2);
    expect(wayfare(line).out).toContain("leg 1, 9,47 to 9,46.998: 222 m, ");
    expect(wayfare(`route ${CAR} --from 97 --via 102 --to 99`)).toMatchObject({
      code: 1,
      out: expect.stringMatching(/^no path from 102 to 99: /),
    });
    const back = `route ${CAR} --from 9,47 --via 9.001,47 --to 9,47`;
    expect(json(`${back} --u-turn-at-stops`).distance).toBeCloseTo(152, 0);
    expect(json(back).distance).toBeGreaterThan(1000);
  });

  it("shows alternatives in every form", () => {
    town();
    const line = `route town.pbf --travel foot ${TRIP}`;
    const { alternatives, ...best } = json(`${line} --alternatives`);
    expect([best, alternatives.length]).toEqual([json(line), 1]);
    expect(wayfare(`${line} --alternatives 1 --svg a.svg --geojson a.json`).out).toContain("alternative 1: 1.1 km, ");
    expect(read("a.svg").match(/<circle/g)).toHaveLength(4);
    const { features } = JSON.parse(read("a.json"));
    expect([features.length, features[0]]).toEqual([2, JSON.parse(wayfare(`${line} --geojson -`).out)]);
    expect(json(`route ${CAR} --from 102 --to 97 --alternatives`)).toMatchObject({ reason: "disconnected" });
  });

  it("counts and outlines bands, and tells which place is nearest", () => {
    town();
    write({ "p.csv": "id,lon,lat\nwest,9,47\neast,9.01,46.997\n" });
    const line = "reach town.pbf --travel foot --from-file p.csv --bands 300,60";
    const { bands, reached } = json(`${line} --isochrones i.json`);
    expect(bands).toEqual([
      { cost: 60, count: 2 },
      { cost: 300, count: 4 },
    ]);
    const nearest = Object.fromEntries(reached.map(({ key, nearest }) => [String.fromCharCode(key), nearest]));
    expect(nearest).toEqual({ a: "west", c: "east", e: "east", f: "east" });
    const shapes = JSON.parse(read("i.json")).features.map((f) => [f.properties.cost, f.geometry.coordinates.length]);
    expect(shapes).toEqual([
      [300, 2],
      [60, 2],
    ]);
    expect(json(`reach ${CAR} --to-file p.csv`).reached).toHaveLength(3);
  });

  it("counts strong components", () => {
    town();
    expect(json(`info ${CAR}`)).toMatchObject({
      ...{ format: "osm", componentCount: 1, strongComponentCount: 2 },
      largestStrongComponents: [{ size: 3 }, { size: 1, example: keyOf("f") }],
    });
  });

  it("simplifies GeoJSON", () => {
    write({ "t.json": JSON.stringify(toGeoJson(TOWN)) });
    expect(["", "--simplify"].map((flag) => json(`info t.json ${flag}`).nodeCount)).toEqual([6, 4]);
  });

  it.each([
    ["info town.pbf", "give --travel car, --travel bike or --travel foot"],
    ["info odd.json --travel car", "leave out --travel"],
    ["info odd.osm --travel car", '"trail", so it is left out; if that is wrong, change its tags'],
    [`info ${CAR} --simplify`, "--simplify does not apply"],
    [`route ${CAR} ${TRIP} --via 97 --alternatives`, "cannot be used with"],
    [`route ${CAR} ${TRIP} --via 97 --from 99`, "a single --from"],
    [`route ${CAR} ${TRIP} --alternatives 100`, "--alternatives must be"],
    ["route pond.map --from 0,0 --to 1,0 --alternatives", "is for graphs"],
    [`reach ${CAR} --from 97 --bands 5,50 --max-cost 10`, "the band 50 is above --max-cost 10"],
    ["reach ring.gr --from 1 --isochrones -", "coordinates"],
    [`matrix ${CAR} --from 97 --measure cost,duration --csv -`, "--csv holds one measure"],
  ])("advises in terms of flags for %s", (line, text) => {
    const odd = draw("a.b", { ab: { highway: "trail" } });
    town();
    write({ "odd.osm": toXml(odd), "odd.json": JSON.stringify(toGeoJson(odd)).replace("highway", "kind") });
    expect(wayfare(line).err).toContain(text);
  });
});

describe("a point far from any road", () => {
  const commands = ["route --to 97", "reach", "matrix"];

  it.each(commands)("is a warning in %s", (command) => {
    town();
    const line = `${command} ${CAR} --from 9,47.01`;
    const [{ code, message }] = json(line).warnings;
    expect([code, message]).toEqual(["far-point", expect.stringContaining("--from 9,47.01 is 1.1 km from any road")]);
    expect(wayfare(line)).toMatchObject({ code: 0, err: `wayfare: warning: ${message}\n` });
    expect(wayfare(`${line} --max-snap-distance 2000`).err).toBe("");
  });

  it.each(commands)("is refused by %s if it looks swapped", (command) => {
    town();
    const err = expect.stringMatching(/longitude and latitude look swapped; write 9,47\n$/);
    expect(wayfare(`${command} ${CAR} --from 47,9`)).toEqual({ code: 2, out: "", err });
    expect(wayfare(`${command} ${CAR} --from 47,9 --max-snap-distance 50`)).toMatchObject({ code: 1, err });
    expect(wayfare(`${command} ${CAR} --from 97 --avoid 47,9`)).toMatchObject({ code: 2, err });
  });

  it("stands for the others of its file", () => {
    town();
    write({ "p.csv": "a,9,47\nb,9,47.01\nc,9,47.02\n" });
    expect(wayfare(`matrix ${CAR} --from-file p.csv`).err).toMatch(/^.*line 3: 9,47.02 \(and 1 more\) is 2.2 km.*\n$/);
  });
});

describe("units", () => {
  it.each([
    ["from,to\na,b", { distance: "m" }],
    ["from,to,length,speed\na,b,1200,50", { distance: "m" }],
    ["from,to,length\na,b,1.2", undefined],
  ])("are given only where they are known, for %j", (edges, units) => {
    write({ "e.csv": edges, "n.csv": "id,lon,lat\na,0,0\nb,0.01,0" });
    expect(json("route e.csv --nodes n.csv --from a --to b").units).toEqual(units);
  });

  it("have no time without speeds", () => {
    expect(wayfare("route streets.json --from -74,40.7 --to -73.99,40.7").out).toMatch(/directions: 843 m, cost 843/);
  });

  it("change where a figure is rounded up to the next", () => {
    const distances = [999.4, 999.6, 99_960].map((metres) => formatDistance(metres, { distance: "m" }));
    expect(distances).toEqual(["999 m", "1.0 km", "100 km"]);
    expect([59.4, 59.6, 3590].map(formatSeconds)).toEqual(["59 s", "1 min", "1 h 0 min"]);
  });
});
