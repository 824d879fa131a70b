import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { json, read, wayfare, write } from "./shell.js";

const MATRIX = "matrix streets.json --travel foot";
const POINTS = ["-73.995,40.7", "-73.99,40.705"];
const PLAIN = "id,lon,lat\n007,-73.995,40.7\nCafé,-73.99,40.705\n";

describe("a file of places", () => {
  it.each([
    [PLAIN],
    ["007,-73.995,40.7\nCafé,-73.99,40.705"],
    ["007,Main St,-73.995,40.7,3\nCafé,,-73.99,40.705,4"],
    ["-73.995,40.7,007x\n-73.99,40.705,Café", ["007x", "Café"]],
    ["Latitude,Note,LNG,ID\r\n40.7,a,-73.995,007\r\n,,,\r\n\r\n40.705,b,-73.99,Café\r\n"],
    ["Our shops\n\nshop\tx\ty\n007\t-73.995\t40.7\n# closed on Mondays\nCafé\t-73.99\t40.705"],
    ["id,x,y,lon,lat\n007,5e5,4e6,-73.995,40.7\nCafé,5e5,4e6,-73.99,40.705"],
    ["\ufeffid;lon;lat\n007;-73,995;40,7\nCafé;-73,99;40,705"],
    ["007;-73,995;40,7\nCafé;-73,99;40,705"],
    [Buffer.from(`\ufeff${PLAIN}`, "utf16le")],
    ['name,lon,lat\n"a, ""b""","-73,995","40,7"\n,"-73,99","40,705"', ['a, "b"', POINTS[1]]],
    ["lat,lon\n40.7,-73.995\n40.705,-73.99", POINTS],
    ["-73,995;40,7\n-73,99;40,705", POINTS],
    [POINTS.join("\n"), POINTS],
  ])("is read from %j", (contents, ids = ["007", "Café"]) => {
    write({ p: contents });
    const { costs } = json(`${MATRIX} --from ${POINTS.join(" --from ")}`);
    expect(json(`${MATRIX} --from-file p`)).toEqual({ from: ids, to: ids, costs });
  });

  it.each([
    [`${PLAIN}c,,40.7`, 'p, line 4: column "lon" must be a number of degrees, not ""'],
    [`${PLAIN}c,-74`, 'p, line 4: the row ends before column "lat"'],
    [`${PLAIN}c,-73,99,40,7`, "p, line 4: the row has 5 cells"],
    [`${PLAIN}"c,-74,40.7`, "line 4: a quoted cell does not end"],
    [`${PLAIN}c,40.7,-74`, /p, line 4: 40.7,-74 is .* look swapped/],
    [`${PLAIN}c,1.3,103.8`, /p, line 4: .* look swapped/],
    [`a,-74,40.7\n${PLAIN}`, "p, line 1: this looks like a place"],
    ["id,east,north\na,-74,40.7", /p, line 1: .* header such as id,lon,lat/],
    ["-74.0,40.7,1.5", "p, line 1: it is not clear"],
    ["id,lng,long,lat\na,-74,-74,40.7", "could each be the longitude"],
    ["-74,40.7\nnowhere", 'p, line 2: "nowhere" is no node\'s key'],
    ["id,lon,lat\n", "p holds no place"],
  ])("is refused as %j", (contents, message) => {
    write({ p: contents });
    expect(wayfare(`${MATRIX} --from-file p`)).toEqual({ code: 2, out: "", err: expect.stringMatching(message) });
  });

  it("keeps every row, and warns of an id that names two points", () => {
    write({ same: `${PLAIN}007,-73.995,40.7`, other: `${PLAIN}007,-74,40.7` });
    expect(wayfare(`${MATRIX} --from-file same`).err).toBe("");
    expect(json(`${MATRIX} --from-file other`)).toMatchObject({
      from: ["007", "Café", "007"],
      warnings: [{ message: expect.stringMatching(/line 4: the id "007" names another point on line 2/) }],
    });
  });

  it("may hold cells, and keys that look like rows", () => {
    write({ cells: "id,x,y\na,0,0\nb,1,0", "e.csv": 'from,to\n"x,y","a,1,2"', keys: "x,y\na,1,2" });
    expect(json("matrix pond.map --from-file cells").costs[0]).toEqual([0, 1]);
    expect(json("matrix e.csv --from-file keys").from).toEqual(["x,y", "a,1,2"]);
  });
});

describe("one row a pair", () => {
  it("keeps ids as text, and leaves out the figures of no path", () => {
    write({ p: 'id,lon,lat\n007,-74,40.7\n"=A1,B",-73.99,40.7' });
    expect(wayfare("matrix streets.json --travel car --from-file p --measure distance --pairs -").out).toMatch(
      /^from,to,distance\n007,007,0\n007,"'=A1,B",843.\d+\n"'=A1,B",007,\n"'=A1,B","'=A1,B",0\n$/,
    );
  });

  it("agrees with the JSON over many chunks", () => {
    const rows = Array.from({ length: 80 }, (_, i) => `${"é".repeat(i)}${i},${-74 + i / 8000},40.7`);
    write({ p: `id,lon,lat\n${rows.join("\n")}` });
    const { from, durations, distances } = json(`${MATRIX} --from-file p --measure duration,distance --pairs o.csv`);
    const pairs = from.flatMap((a, i) => from.map((b, j) => [a, b, `${durations[i][j]}`, `${distances[i][j]}`]));
    expect(Papa.parse(read("o.csv").trim()).data).toEqual([["from", "to", "duration", "distance"], ...pairs]);
  });
});
