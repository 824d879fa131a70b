import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { writeFiles } from "../../src/cli/files.js";
import { read, wayfare, write } from "./shell.js";

const TRIP = "route streets.json --from -74,40.7 --to -73.99,40.71";

describe("the command's output", () => {
  it.each([TRIP, "reach streets.json --from -74,40.7 --max-cost 900"])("holds pictures of %s", (line) => {
    expect(wayfare(`${line} --svg a.svg --geojson a.json`)).toEqual(wayfare(line));
    expect(read("a.svg")).toMatch(/<svg[^]*<\/svg>/);
    expect(read("a.json")).toContain("[-74,40.7]");
    expect(wayfare(`${line} --svg -`).out).toBe(read("a.svg"));
  });

  it.each([
    ["route pond.map --from 0,0 --to 6,0 --svg old", 1],
    ["route pond.map --from 0,0 --to 9,9 --svg old", 2],
    ["route ring.gr --from 1 --to 2 --geojson old", 2],
    [`${TRIP} --svg old --geojson absent/a.json`, 2],
    ["prepare ring.gr --weights toll=1 -o old", 2],
  ])("leaves a file as it was after %s", (line, code) => {
    write({ old: "before" });
    const names = readdirSync(".");
    expect(wayfare(line).code).toBe(code);
    expect([read("old"), readdirSync(".")]).toEqual(["before", names]);
  });

  it("replaces no file if a later one cannot be written", () => {
    write({ old: "before" });
    const names = readdirSync(".");
    expect(() => writeFiles(["old", "absent/new"].map((path) => ({ path, contents: "after" })))).toThrow("absent/new");
    expect([read("old"), readdirSync(".")]).toEqual(["before", names]);
  });

  it.skipIf(process.platform === "win32")("writes through a link, and keeps the file's mode", () => {
    write({ old: "before" });
    chmodSync("old", 0o600);
    symlinkSync("old", "link");
    wayfare(`${TRIP} --svg link`);
    expect(read("old")).toContain("<svg");
    expect([lstatSync("link").isSymbolicLink(), statSync("old").mode & 0o777]).toEqual([true, 0o600]);
  });

  it("keeps a sentence off a pipe that expects a picture", () => {
    const err = expect.stringMatching(/^no path/);
    expect(wayfare("route pond.map --from 0,0 --to 6,0 --svg -")).toEqual({ code: 1, out: "", err });
  });

  it("lets no key become a formula, and leaves negative numbers alone", () => {
    write({ "e.csv": "from,to\n=1+1,@a\n", "n.csv": "key,x,y\n=1+1,-3,0\n@a,0,-4\n" });
    expect(wayfare("reach e.csv --nodes n.csv --from =1+1 --csv -").out).toBe(
      "node,key,x,y,cost\n0,'=1+1,-3,0,0\n1,'@a,0,-4,5\n",
    );
    expect(wayfare("matrix e.csv --from =1+1 --from @a --csv -").out).toBe("from,'=1+1,'@a\n'=1+1,0,1\n'@a,,0\n");
  });

  it("spells out control characters for people", () => {
    write({ "e.csv": "from,to\na,b\x1b[2J\nb\x1b[2J,c\n" });
    expect(wayfare("route e.csv --from a --to c").out).toContain("a b\\x1b[2J c\n");
  });
});
