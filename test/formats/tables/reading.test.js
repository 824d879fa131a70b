import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readEdgeTable } from "wayfare/formats";
import { expectRefusal } from "../../support/refusal.js";
import { fuzz } from "../fuzz.js";

const TABLE = "from,to,cost,money,road\n007,NA,1.5,2,High Street\nNA,Café d’€,1200.25,,Quay\n";
const EDGES = [
  ["007", "NA", 1.5, { money: 2 }],
  ["NA", "Café d’€", 1200.25, { money: 0 }],
];

function edgesOf(input, options) {
  const graph = readEdgeTable(input, options);
  return Array.from({ length: graph.edgeCount }, (_, edge) => {
    const { from, to, cost, columns } = graph.getEdge(edge);
    return [graph.keyOf(from), graph.keyOf(to), cost, columns];
  });
}

describe("readEdgeTable", () => {
  it.each(
    Object.entries({
      "a clean file": TABLE,
      tabs: TABLE.replaceAll(",", "\t"),
      "semicolons and decimal commas": TABLE.replaceAll(",", ";").replaceAll(".", ","),
      "marked thousands": TABLE.replace("1200.25", '"1,200.25"'),
      "a stated delimiter": `sep=|\n${TABLE.replaceAll(",", "|")}`,
      "a byte-order mark": Buffer.from(`\ufeff${TABLE}`),
      "UTF-16": Buffer.from(`\ufeff${TABLE}`, "utf16le"),
      "Windows-1252": Buffer.from(TABLE.replace("’€", "\x92\x80"), "latin1"),
      gzip: gzipSync(TABLE),
      "other headers": TABLE.replace("from,to,cost,money", "SOURCE_ID,Target,Weight (min),Money"),
      "stray spaces": TABLE.replace("High Street", '"High, Street"').replaceAll(/,(?! )/g, " , "),
      "empty rows and CRLF": TABLE.replaceAll("\n", "\r\n,,,,\r\n\r\n"),
      "a title": `Roads, 2024\n\n${TABLE}`,
    }),
  )("reads %s", (_, input) => expect(edgesOf(input)).toEqual(EDGES));

  it("takes columns by name or index", () => {
    expect(edgesOf("a,b,t\nx,y,3", { from: "B", to: "a", cost: "t" })).toEqual([["y", "x", 3, {}]]);
    expect(edgesOf("3,x,y", { from: 1, to: 2, cost: 0 })).toEqual([["x", "y", 3, {}]]);
    expect(edgesOf('u v name\nx y "Quay, east"')).toEqual([["x", "y", 1, {}]]);
    expect(edgesOf("x  y 3\ny z  4")).toEqual([
      ["x", "y", 3, {}],
      ["y", "z", 4, {}],
    ]);
  });

  it("works out costs from lengths, speeds and durations", () => {
    expect(readEdgeTable("u,v,distance,speed\na,b,90,3", { directed: false }).findCost("b", "a")).toBe(30);
    expect(readEdgeTable("u,v,distance,duration\na,b,90,7").findCost("a", "b")).toBe(7);
  });

  it("settles 1,234 by the other numbers or by the option", () => {
    expect(edgesOf("u;v;cost\na;b;1,250\nb;c;0,5")[0][2]).toBe(1.25);
    expect(edgesOf("u;v;cost\na;b;1,250", { decimal: "." })[0][2]).toBe(1250);
  });

  it.each([
    ["", "empty"],
    ["u;v;cost\na;b;1,250", /line 2.*1250 or 1.25/],
    ["u;v;cost\na;b;1.250", /line 2.*decimal/],
    ['u,v,cost\n"a\nb",c,1\n\nc,d,lots', /line 5.*"lots"/],
    ["u,v,cost\na,b,n/a", /line 2.*"n\/a"/],
    ["u,v,cost\na,b,-1", /line 2.*"-1"/],
    ["u,v,cost\na,b,1,5", /line 2.*4 cells/],
    ["u,v,cost\na,b", /line 2.*ends before/],
    ["u,v,cost\na,,1", /line 2.*no key/],
    ['u,v\na,b\n"c,d', /line 3.*quote/],
    ["u,v\na,b\nu,v", /line 3.*repeated/],
    ["a,b\nu,v", /line 1.*looks like data/],
    ["here,there\na,b", /no known header/],
    ["u,source,v\na,b,c", /could each be from/],
  ])("refuses %j", (text, cause) => expectRefusal(() => readEdgeTable(text), "parse", cause));

  it("places nodes, on the globe if their headers say so", () => {
    const length = (nodes, geographic) => readEdgeTable("u,v\na,b", { nodes, geographic }).getEdge(0).length;
    expect(length("id,x,y\na,0,0\nb,3,4")).toBe(5);
    expect(length("Name;Lat;Lon\na;0;0\nb;0;1") / 1000).toBeCloseTo(111.2, 0);
    expect(length("id,lat,lon\na,0,0\nb,0,1", false)).toBe(1);
    expect(length({ table: "0,0,a\n3,4,b", key: 2, x: 0, y: 1 })).toBe(5);
    expectRefusal(() => length("id,x,y\na,0,0"), "parse", /line 2.*"b" is not in/);
    expectRefusal(() => length("id,x,y\na,0,0\na,1,1"), "parse", /nodes, line 3.*twice/);
    expectRefusal(() => length("id,lon,lat\na,0,0\nb,0,91"), "parse", /nodes, line 3.*degrees/);
  });

  it("reports each row that it leaves out", () => {
    const lines = [];
    expect(edgesOf("u,v\na,\\N\na,b", { onSkip: ({ line }) => lines.push(line) })).toEqual([["a", "b", 1, {}]]);
    expect(lines).toEqual([2]);
  });

  it("survives mutations", () => {
    const pieces = ["", ",", ";", '"', "\n", "\r", "\t", " ", "\0", "-", ".", "1e99", "to", "__proto__", "closed"];
    fuzz(TABLE, pieces, readEdgeTable);
    fuzz("id,lon,lat\na,1.5,2\nb,3,4\n", pieces, (nodes) => readEdgeTable("u,v\na,b", { nodes }));
  });

  it.skipIf(!process.env.WAYFARE_DATA)("reads OpenFlights' routes and airports", { timeout: 60_000 }, () => {
    const [routes, table] = ["routes.dat", "airports.dat"].map((name) =>
      readFileSync(join(process.env.WAYFARE_DATA, "tables", name)),
    );
    const rowCount = routes.toString().trim().split("\n").length;
    expect(readEdgeTable(routes, { from: 2, to: 4 }).edgeCount).toBe(rowCount);

    let skipped = 0;
    const onSkip = (row) => (skipped += Number(row.table === "edges"));
    const graph = readEdgeTable(routes, {
      from: 2,
      to: 4,
      nodes: { table, key: 4, x: 7, y: 6 },
      geographic: true,
      onSkip,
    });
    expect(graph.edgeCount + skipped).toBe(rowCount);
    expect(graph.findCost("LHR", "JFK") / 1e5).toBeCloseTo(55.4, 0);
  });
});
