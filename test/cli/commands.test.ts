import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Grid } from "wayfare";
import { SCENARIOS } from "../formats/samples.js";
import { json, wayfare, write } from "./shell.js";

describe("wayfare reach", () => {
  it("tells how much is reached, and how far", () => {
    const out = "reached   3 of 4 nodes\nfarthest  3 at cost 30\n";
    expect(wayfare("reach ring.gr --from 1 --max-cost 30")).toEqual({ code: 0, out, err: "" });
  });

  it("lists what can get to a place", () => {
    expect(wayfare("reach ring.gr --to 1 --max-cost 3 --csv -").out).toBe("node,key,cost\n0,1,0\n3,4,0\n2,3,2.5\n");
    expect(json("reach pond.map --to 6,0").reached).toEqual([
      { node: 6, x: 6, y: 0, cost: 0 },
      { node: 13, x: 6, y: 1, cost: 1 },
    ]);
  });

  it("takes --footprint and --allow-blocked-start", () => {
    expect(json("reach pond.map --to 1,1 --unit-size 2 --footprint").reached).toEqual([
      { node: 0, x: 0, y: 0, cost: 0 },
    ]);
    expect(wayfare("reach pond.map --from 2,0 --allow-blocked-start").out).toContain("10 of 14 cells");
  });

  it("exits with 1 from a wall, but with 0 for a stretch of one edge", () => {
    expect(wayfare("reach pond.map --from 2,0").code).toBe(1);
    expect(wayfare("reach streets.json --from -73.995,40.7 --max-cost 5").code).toBe(0);
  });
});

describe("wayfare matrix", () => {
  it("prints a table among the sources", () => {
    const out = "from   Alton  Brook\nAlton  0      1\nBrook  -      0\n";
    expect(wayfare("matrix towns.csv --from Alton --from Brook")).toEqual({ code: 0, out, err: "" });
  });

  it("takes places from files", () => {
    write({ "from.txt": "\uFEFFAlton\r\n\r\n007\r\n", "to.txt": "Castle Hill\n" });
    expect(json("matrix towns.csv --from-file from.txt --to NA --to-file to.txt")).toEqual({
      from: ["Alton", "007"],
      to: ["NA", "Castle Hill"],
      costs: [
        [null, 2],
        [1, null],
      ],
    });
  });

  it("gives the same rows when it shows progress", () => {
    const line = `matrix ring.gr${" --from 1 --from 3 --from 4".repeat(4)} --from 2`;
    expect(wayfare(line, () => {})).toEqual(wayfare(line));
  });

  it("takes --footprint and --allow-blocked-start", () => {
    expect(json("matrix pond.map --from 0,0 --to 1,1 --unit-size 2 --footprint").costs).toEqual([[0]]);
    expect(json("matrix pond.map --from 2,0 --to 4,0 --allow-blocked-start").costs).toEqual([[2]]);
  });

  it("exits with 1 if no pair has a path", () => {
    expect(wayfare("matrix towns.csv --from Alton --to NA").code).toBe(1);
  });
});

describe("wayfare prepare", () => {
  it.each(["ring.saved", "ring.saved.gz"])("writes %s, which the others read", (name) => {
    expect(wayfare(`prepare ring.gr -o ${name}`).code).toBe(0);
    expect(json(`info ${name}`)).toMatchObject({ format: "saved", prepared: true });
    expect(json(`route ${name} --from 1 --to 4 --algorithm hierarchy`).keys).toEqual(["1", "2", "3", "4"]);
  });

  it("prepares for the traveller that is given", () => {
    wayfare("prepare towns.csv --weights length=1 -o towns.saved");
    const line = "route towns.saved --from Alton --to 'Castle Hill' --algorithm hierarchy";
    expect(json(`${line} --weights length=1`).cost).toBe(15);
    expect(wayfare(line).code).toBe(2);
  });

  it("prepares a grid for hpa, which info shows", () => {
    wayfare("prepare pond.map --algorithm hpa -o hpa.saved");
    wayfare("prepare hpa.saved -o both.saved");
    expect(json("info pond.map")).toMatchObject({ prepared: false, preparedForHpa: false });
    expect(json("info hpa.saved")).toMatchObject({ prepared: false, preparedForHpa: true });
    expect(wayfare("info hpa.saved").out).toContain("prepared    only for hpa\n");
    expect(wayfare("info both.saved").out).toContain("prepared    yes, also for hpa\n");
  });

  it("prepares hpa for the profile and unit size that are given", () => {
    wayfare("prepare pond.map --algorithm hpa --unit-size 2 --terrain 0=3 -o hpa.saved");
    const grid = Grid.fromBytes(readFileSync("hpa.saved"));
    const sizes = [1, 2].filter((unitSize) => grid.isPrepared({ terrain: { 0: 3 } }, { algorithm: "hpa", unitSize }));
    expect(sizes).toEqual([2]);
  });

  it("saves a grid for scen", () => {
    wayfare("prepare pond.map -o pond.saved");
    expect(json("scen pond.saved pond.scen")).toEqual({ total: 3, mismatches: [] });
  });

  it("shows progress on a terminal, and rubs it out", () => {
    const shown = [];
    wayfare("prepare ring.gr -o ring.saved", (text) => shown.push(text));
    expect(shown).toContain("preparing 0%");
    expect(shown.slice(-2)).toEqual(["preparing 100%", ""]);
  });
});

describe("wayfare info", () => {
  it("lists a grid's components, without its walls", () => {
    const { out } = wayfare("info pond.map");
    expect(out).toContain("cells       7 by 2, 11 open\n");
    expect(out).toContain("components  2\n  9 cells, with 0,0\n  2 cells, with 6,0\n");
  });

  it("describes a graph", () => {
    expect(json("info towns.csv")).toMatchObject({
      ...{ format: "edge-table", kind: "graph", nodeCount: 5, edgeCount: 4, columns: ["toll"], componentCount: 2 },
      largestComponents: [
        { size: 3, example: "Alton" },
        { size: 2, example: "007" },
      ],
    });
    expect(wayfare("info streets.json").out).toContain("-74,40.7 to -73.99,40.71 (longitude,latitude)");
  });
});

describe("a table's loose ends", () => {
  it("are left out only when asked, and counted", () => {
    write({ "e.csv": "from,to\na,b\nb,\n" });
    expect(wayfare("info e.csv").code).toBe(2);
    expect(wayfare("info e.csv --skip-incomplete").err).toMatch(
      /^wayfare: rows left out: 1, the first at line 3 of the edges: /,
    );
    expect(json("info e.csv --skip-incomplete")).toMatchObject({ edgeCount: 1, skipped: [expect.any(String)] });
  });

  it("include a decimal mark that --decimal settles", () => {
    write({ "e.tsv": "from\tto\tcost\na\tb\t1,500\n" });
    expect(json("route e.tsv --decimal , --from a --to b").cost).toBe(1.5);
  });
});

describe("wayfare scen", () => {
  it("accepts right lengths, and 0 for no path", () => {
    const out = "3 of 3 scenarios match within 0.01\n";
    expect(wayfare("scen pond.map pond.scen")).toEqual({ code: 0, out, err: "" });
  });

  it("prepares the grid for hpa", () => {
    expect(json("scen pond.map pond.scen --algorithm hpa")).toEqual({ total: 3, mismatches: [] });
  });

  it("lists a wrong length and exits with 1", () => {
    write({ "wrong.scen": SCENARIOS.replace("4.82843", "4.84") });
    const out = "scenario 1, 0,0 to 4,0: found 4.8284, but the file says 4.84\n2 of 3 scenarios match within 0.01\n";
    expect(wayfare("scen pond.map wrong.scen --algorithm dijkstra")).toEqual({ code: 1, out, err: "" });
  });
});
