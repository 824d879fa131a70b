import { describe, expect, it } from "vitest";
import { readEdgeTable, readMap } from "wayfare/formats";
import { expectRefusal } from "../../support/refusal.js";
import { readWarned, warning } from "../warnings.js";

const read = (text, options) => readWarned(readEdgeTable, text.replaceAll(" / ", "\n"), options);

describe("the cost of a table's edges", () => {
  it.each("minutes time travel_time dist length_m Duration(min) km TravelTime cost_s Shape_Length seconds".split(" "))(
    "comes from a lone column headed %s, which stays a named cost",
    (title) => {
      const { map, warnings } = read(`from,to,${title} / a,b,1 / b,c,1 / a,c,100`);
      expect([map.findPath("a", "c").keys, map.findCost("a", "c"), warnings]).toEqual([["a", "b", "c"], 2, []]);
      expect(map.getEdge(2).columns).toEqual({ [title.toLowerCase()]: 100 });
    },
  );

  it.each([
    ["0:05:00", 300],
    ["1:02:03.5", 3723.5],
    ["0 days 00:05:00", 300],
    ["1 day 02:00:00", 93_600],
  ])("is %s in seconds", (clock, seconds) => {
    for (const title of ["time", "cost", "duration"]) {
      const { map, warnings } = read(`from,to,${title} / a,b,${clock}`);
      expect([map.findCost("a", "b"), warnings]).toEqual([seconds, []]);
    }
  });

  it("is no mix of clocks and plain numbers, nor of numbers and words", () => {
    expectRefusal(() => read("from,to,time / a,b,0:05:00 / b,c,7"), "parse", /line 3.*such as 0:05:00/);
    expectRefusal(() => read("from,to,minutes / a,b,5 / b,c,soon"), "parse", /line 3.*"soon"/);
  });

  it.each([
    ["from,to,effort / a,b,4", 1, warning("guessed-cost", /costs 1, and not "effort"/, "cost")],
    ["from,to,price / a,b,$5.00", 1, warning("guessed-cost", /costs 1, and not "price"/, "cost")],
    ["from,to,time / a,b,1082040961", 1, warning("guessed-cost", /costs 1, and not "time"/, "cost")],
    ["from,to,time_id,min,max / a,b,7,2,9", 1, warning("guessed-cost", /"time_id", "min", "max"/, "cost")],
    ["from,to,minutes,speed / a,b,5,0", 5, warning("ignored-value", /not read as the speed/, "speed")],
    ["from,to,time / a,b,5 min", 1, warning("guessed-cost", /costs 1, and not "time"/, "cost")],
    ["from,to,length,minutes / a,b,90,4", 90, warning("guessed-cost", /"length", and not "minutes"/, "cost")],
    ["from,to,minutes,seconds / a,b,2,120", 2, warning("guessed-cost", /"minutes", and not "seconds"/, "cost")],
    ["from,to,time / a,b,5:30", 330, warning("guessed-cost", /minutes and seconds/)],
    ["a,b,8.5,1 / b,c,2,0", 8.5, warning("guessed-cost", /no header.*column 2/, "cost")],
    ["from,to,cost / a,b, / b,c,5 / a,c,", 1, warning("missing-value", /line 2 \(and 1 more\).*"cost".*costs 1/)],
    ["from,to,duration / b,c,5 / a,b,NA", 1, warning("missing-value", /line 3.*"duration"/)],
    ["from,to,length,speed / a,b,90, / b,c,5,5", 90, warning("missing-value", /line 2.*speed of 1/)],
    ["from,to,cost,toll / a,b,3, / b,c,5,5", 3, warning("missing-value", /line 2.*"toll".*has 0/)],
    ["from,to,cost,speed / a,b,3,0 / b,c,5,9", Infinity, warning("missing-value", /line 2.*is 0.*closed/)],
    ["from,to,cost,speed / a,b,3,0 / b,c,5,0", 3, warning("ignored-value", /not read as the speed/, "speed")],
  ])("in %j is %d, with a warning", (text, cost, expected) => {
    const { map, warnings } = read(text);
    expect([map.findCost("a", "b"), warnings]).toEqual([cost, [expected]]);
  });

  it.each([
    ["from,to,effort / a,b,4", { cost: "effort" }, 4],
    [",id,from,to / 0,7,a,b", {}, 1],
    ["from,to,cost,minutes / a,b,4,9", {}, 4],
    ["from,to,distance,duration / a,b,90,7", {}, 7],
    ["from,to,length_m,speed / a,b,90,3", {}, 30],
    ["from,to,minutes / a,b,7", { nodes: "id,x,y\na,0,0\nb,3,4" }, 7],
    ["from,to,hours / a,b,1:30", {}, 5400],
    ["#my roads, old / a b 2 / b c 3", {}, 2],
    ["# 1,c,9 / a,b,2", {}, 2],
    ["a,b,2 / b,c,3", { from: 0, to: 1 }, 2],
    ["2,a,b / 3,b,c", { from: 1, to: 2 }, 2],
    ["a,b,High Street", { from: 0, to: 1 }, 1],
  ])("in %j with %j is %d, with no warning", (text, options, cost) => {
    const { map, warnings } = read(text, options);
    expect([map.findCost("a", "b"), warnings]).toEqual([cost, []]);
  });

  it.each(["0", "fast", "-1"])("is the chosen column's, even beside a speed of %s", (speed) => {
    const text = `from,to,effort,speed / a,b,4,${speed} / b,c,1,9`;
    const { map, warnings } = read(text, { cost: "effort" });
    expect([map.findCost("a", "c"), warnings]).toEqual([5, [warning("ignored-value", /line 2.*"speed"/, "speed")]]);
  });

  it("never takes a guessed length over coordinates", () => {
    const nodes = "id,x,y\na,0,0\nb,3,4";
    const figures = (text) => {
      const { map, warnings } = read(text, { nodes });
      return [map.findCost("a", "b"), map.getEdge(0).length, warnings];
    };
    expect(figures("from,to,cost,Shape_Length / a,b,10,0.5")).toEqual([10, 5, []]);
    expect(figures("from,to,km / a,b,0.5")).toEqual([
      0.5,
      5,
      [warning("guessed-cost", /not the straight line/, "cost")],
    ]);
    expect(figures("from,to,effort / a,b,2")).toEqual([5, 5, [warning("guessed-cost", /not "effort"/, "cost")]]);
  });

  it("yields to a speed that was chosen too", () => {
    const { map } = read("from,to,effort,speed / a,b,4,0", { cost: "effort", speed: "speed" });
    expect(map.findCost("a", "b")).toBe(Infinity);
  });

  it.each(["u,v,2\nv,w,3", "v,w,3\nu,v,2", "# my roads, 2024\nu v 2\n# later\nv w 3 # slow"])(
    "counts u,v in %j",
    (text) => {
      expect(readMap(text).findCost("u", "w")).toBe(5);
    },
  );

  it.each(["1 2 4\n2 3 5", "# my roads\n1 2 4\n2 3 5", "% asym\n1\t2\t4\n2\t3\t5\n"])(
    "is found by readMap in %j",
    (text) => {
      expect(readMap(text).findCost("1", "3")).toBe(9);
    },
  );
});

describe("the other columns of a table", () => {
  const TEXT = "from,to,cost,name,grade,name\na,b,1,High Street,-2,A1\nb,c,1,,3,\nc,d,1,,,";

  it("become properties, unless they are named costs", () => {
    const graph = readEdgeTable(TEXT);
    expect([0, 1, 2].map((edge) => graph.getEdge(edge).properties)).toEqual([
      { name: "High Street", grade: "-2", name_2: "A1" },
      { grade: "3" },
      undefined,
    ]);
  });

  it("keep what is written to them, in a save too", () => {
    const graph = readEdgeTable(TEXT);
    graph.getEdge(1).properties.lit = true;
    graph.addEdge({ from: "a", to: "d", properties: { name: "New Road" } });
    for (const each of [graph, readMap(graph.toBytes())]) {
      expect([1, 3].map((edge) => each.getEdge(edge).properties)).toEqual([
        { grade: "3", lit: true },
        { name: "New Road" },
      ]);
      expect(each.getEdge(0).properties.name).toBe("High Street");
    }
  });

  it("give all 32 bits of the modes", () => {
    const graph = readEdgeTable("from,to,modes\na,b,2147483649\nb,c,");
    expect([...graph.getColumn("modes")]).toEqual([2 ** 31 + 1, 2 ** 32 - 1]);
  });
});

it("warns of a key that is written both as a whole number and with a point", () => {
  expect(read("from,to / 1,2.0 / 2,3.0").warnings).toEqual([warning("keys", /"2" and "2.0"/)]);
  expect(read("from,to / 1.0,2.0").warnings).toEqual([]);
});

describe("a table of nodes", () => {
  it("has degrees where points would otherwise mark thousands", () => {
    const graph = readEdgeTable("u,v\na,a", { nodes: "id;longitude;latitude\na;-73.991;40.731" });
    expect(graph.pointOf(0)).toEqual({ x: -73.991, y: 40.731 });
    expectRefusal(() => readEdgeTable("u,v\na,a", { nodes: "id;x;y\na;-73.991;40.731" }), "parse", "decimal");
  });

  it.each([
    ["id,easting,northing\na,0,0\nb,3,4", warning("coordinates", /"easting", "northing"/, "nodes.x")],
    ["osmid,y,x\na,40.7,-74\nb,40.8,-74", warning("coordinates", /look like degrees/, "geographic")],
  ])("warns of %j", (nodes, expected) => expect(read("u,v / a,b", { nodes }).warnings).toEqual([expected]));
});
