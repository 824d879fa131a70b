import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it } from "vitest";
import { run } from "../../src/cli/program.js";
import { COORDINATES, GRAPH, MAP, SCENARIOS } from "../formats/samples.js";

const FILES = {
  "pond.map": MAP,
  "pond.scen": SCENARIOS,
  "wrong.scen": SCENARIOS.replace("4.82843", "4.84"),
  "outside.scen": SCENARIOS.replace("6\t0\t6", "60\t0\t6"),
  "none.scen": "version 1\n",
  "ring.gr": GRAPH,
  "ring.co": COORDINATES,
  "ring.bin": gzipSync(GRAPH),
  "broken.gr": GRAPH.replace("20", "twenty"),
  "empty.gr": "",
};
const folder = mkdtempSync(join(tmpdir(), "wayfare-cli-"));
for (const [name, contents] of Object.entries(FILES)) writeFileSync(join(folder, name), contents);
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs a command line whose file names stand for the files above. */
function wayfare(line: string) {
  const args = line.split(" ").map((word) => (word in FILES ? join(folder, word) : word));
  const printed = { out: "", err: "" };
  const to = (stream) => (text) => void (printed[stream] += text.replaceAll(folder + sep, ""));
  return { code: run(args, { out: to("out"), err: to("err") }), ...printed };
}

describe("wayfare route", () => {
  it("prints a path on a grid", () => {
    const out = "cost      4.8284\ndistance  4.8284\nduration  4.8284\nsteps     4\nroute     0,0 1,1 2,1 3,1 4,0\n";
    expect(wayfare("route pond.map --from 0,0 --to 4,0")).toEqual({ code: 0, out, err: "" });
  });

  it.each([
    ["route pond.map --from 0,0 --to 4,0 --moves 4", "cost      6\n"],
    ["route pond.map --from 1,0 --to 3,0 --corners always", "route     1,0 2,1 3,0\n"],
    ["route ring.gr --from 1 --to 4 --algorithm bidirectional", "route     1 2 3 4\n"],
    ["route ring.bin --from 1 --to 4", "cost      32.5\n"],
    ["route ring.gr --from 1 --to 2 --coordinates ring.co --geographic", "distance  111."],
  ])("answers %s", (line, text) => {
    expect(wayfare(line)).toEqual({ code: 0, out: expect.stringContaining(text), err: "" });
  });

  it("exits with 1 when there is no path", () => {
    expect(wayfare("route pond.map --from 0,0 --to 6,0")).toEqual({
      code: 1,
      out: "no path from 0,0 to 6,0\n",
      err: "",
    });
  });
});

describe("wayfare scen", () => {
  it("accepts right lengths, and 0 for no path", () => {
    expect(wayfare("scen pond.map pond.scen")).toEqual({
      code: 0,
      out: "3 of 3 scenarios match within 0.01\n",
      err: "",
    });
  });

  it("lists a wrong length and exits with 1", () => {
    const out = "scenario 1, 0,0 to 4,0: found 4.8284, but the file says 4.84\n2 of 3 scenarios match within 0.01\n";
    expect(wayfare("scen pond.map wrong.scen --algorithm dijkstra")).toEqual({ code: 1, out, err: "" });
  });
});

describe("wayfare", () => {
  it.each([
    ["--help", /route .*\n\s+scen /],
    ["route --help", /--from <place>/],
    ["--version", /^\d+\.\d+\.\d+/],
  ])("answers %s", (line, text) => {
    expect(wayfare(line)).toEqual({ code: 0, out: expect.stringMatching(text), err: "" });
  });

  it.each([
    ["rout", "Did you mean route?"],
    ["route pond.map --from 0,0", "--to"],
    ["route absent.map --from 0,0 --to 1,1", "cannot read absent.map: no such file or directory"],
    ["route empty.gr --from 1 --to 2", "empty.gr is empty"],
    ["route pond.scen --from 1 --to 2", "pond.scen, line 1: expected the start of a Moving AI map or a DIMACS graph"],
    ["route broken.gr --from 1 --to 2", "broken.gr: the DIMACS graph, line 4:"],
    ["route ring.gr --from 1 --to 99", '"99"'],
    ["route ring.gr --from 1 --to 2 --algorithm jps", "jps"],
    ["route ring.gr --from 1 --to 2 --moves 4", "--moves does not apply: ring.gr is a graph"],
    ["route ring.gr --from 1 --to 2 --geographic", "no --coordinates are given"],
    ["route pond.map --from 0,0 --to 7,0", '--to must be a cell x,y from 0,0 to 6,1, not "7,0"'],
    ["route pond.map --from 0.5,0 --to 1,0", "--from must be a cell"],
    ["route pond.map --from 0,0 --to 1,0 --moves 5", "moves"],
    ["scen pond.scen pond.map", "pond.scen: the Moving AI map, line 1:"],
    ["scen pond.map outside.scen", "outside.scen, scenario 2:"],
    ["scen pond.map none.scen", "none.scen holds no scenario"],
  ])("refuses %s with one line and exit code 2", (line, text) => {
    const result = wayfare(line);
    expect(result).toEqual({ code: 2, out: "", err: expect.stringMatching(/^wayfare: (?!unexpected).*\n$/) });
    expect(result.err).toContain(text);
  });
});
