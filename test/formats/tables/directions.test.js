import { describe, expect, it } from "vitest";
import { readEdgeTable, readMap } from "wayfare/formats";
import { diceFrom } from "../../support/property.js";
import { expectRefusal } from "../../support/refusal.js";
import { readWarned, warning } from "../warnings.js";

const read = (text, options) => readWarned(readMap, text.replaceAll(" / ", "\n"), options);
const bothWays = (graph, a = "a", b = "b") => [graph.findCost(a, b), graph.findCost(b, a)];
const NONE = Infinity;

describe("the direction of a table's rows", () => {
  it.each([
    ["source,target,cost,reverse_cost / a,b,4,6", 4, 6, 2],
    ["source,target,cost,reverse_cost / a,b,4,-1", 4, NONE, 1],
    ["source,target,cost,reverse_cost / a,b,-1,6", NONE, 6, 1],
    ["source,target,cost,reverse_cost / a,b,-1,-1", NONE, NONE, 0],
    ["source;target;cost;rcost / a;b;4,5;6,5", 4.5, 6.5, 2],
    ["from,to,weight,reverse_cost / a,b,4,6", 4, 6, 2],
    ["from,to,length,reverse_length / a,b,4,6", 4, 6, 2],
    ["from,to,forward_cost,backward_cost / a,b,4,6", 4, 6, 2],
    ["from,to,cost,reverse_cost,oneway / a,b,4,4,yes", 4, NONE, 1],
    ["from,to,cost,type / a,b,1,forward / b,a,3,reverse", 1, 3, 2],
    ["from,to,cost,direction / a,b,2,backward / b,c,2,both", NONE, 2, 3],
    ["from,to,cost,direction / a,b,2,NB", 2, NONE, 1],
    ["Source,Target,Type,Weight / a,b,Undirected,2", 2, 2, 1],
    ["Source,Target,Type,Weight / a,b,Undirected,2 / b,a,Directed,1", 2, 1, 3],
    ["Source,Target,Type,Weight / a,b,Directed,2", 2, NONE, 1],
    ["from,to,type,cost / a,b,motorway,2", 2, NONE, 1],
    ["from,to,cost,oneway / a,b,2,yes", 2, NONE, 1],
    ["from,to,cost,oneway / a,b,2,no", 2, 2, 1],
    ["from,to,cost,oneway / a,b,2,-1", NONE, 2, 1],
    ["from,to,oneway / a,b,0 / b,c,1", 1, 1, 3],
    ["from,to,cost,One Way / a,b,2,f / b,c,2,t", 2, 2, 3],
    ["from,to,cost,oneway / a,b,2,T / b,c,2,B", NONE, 2, 3],
    ["from,to,cost,oneway / a,b,2,TF", NONE, 2, 1],
    ["from_node_id,to_node_id,directed,length / a,b,FALSE,2", 2, 2, 1],
    ["from,to,cost,bidirectional / a,b,2,true / b,c,2,false", 2, 2, 3],
    ["u,v,key,oneway,reversed,length / a,b,0,False,False,2 / b,a,0,False,True,2 / b,c,0,True,False,1", 2, 2, 3],
    ["# Undirected graph: web.txt / # Nodes: 2 Edges: 1 / # FromNodeId\tToNodeId / a\tb", 1, 1, 1],
    ["# Directed graph (each unordered pair of nodes is saved once): a, b / # FromNodeId ToNodeId / a\tb", 1, NONE, 1],
    ["# from,to,cost / a,b,2", 2, NONE, 1],
    ["#\tfrom\tto\tcost / 1\ta\tb\t2", 2, NONE, 1],
  ])("in %j costs %d and %d back, on %d edges", (text, along, back, edgeCount) => {
    const { map, warnings } = read(text);
    expect([...bothWays(map), map.edgeCount, warnings]).toEqual([along, back, edgeCount, []]);
  });

  it.each([
    ["from,to,cost,oneway / a,b,2,sometimes", NONE, warning("direction", /line 2.*"sometimes".*one-way/)],
    ["from,to,cost,oneway / a,b,2,F", NONE, warning("direction", /line 2.*"F"/)],
    ["from,to,cost,oneway / b,c,1,yes / a,b,2,", 2, warning("direction", /line 3.*empty.*two-way/)],
    ["from,to,cost,reverse_cost / a,b,2, / b,c,1,1", NONE, warning("missing-value", /line 2.*no edge leads back/)],
    ["from,to,cost,oneway / a,b,2,no / b,a,9,no / b,c,1,no", 9, warning("direction", /2 two-way rows.*1 are not/)],
    ["from,to,cost,direction / a,b,2,forward / b,a,3,reverse", 3, warning("direction", /"reverse" and is not read/)],
    ["from,to,cost,dir / a,b,2,B / b,c,2,F", NONE, warning("direction", /"B", "F" and is not read/)],
    ["a b {'weight': 2}", NONE, warning("direction", /NetworkX/, "directed")],
  ])("in %j is a guess", (text, back, expected) => {
    const { map, warnings } = read(text);
    expect([...bothWays(map), warnings]).toEqual([2, back, [expected]]);
  });

  it("pairs each cost of osm2pgrouting with its own reverse", () => {
    const text = "source,target,length_m,cost,reverse_cost,cost_s,reverse_cost_s / a,b,9,1,2,30,40 / b,c,9,1,-1,30,-30";
    expect(bothWays(read(text, { cost: "cost_s" }).map)).toEqual([30, 40]);
    const { map } = read(text, { cost: "length_m" });
    expect([...bothWays(map), ...bothWays(map, "b", "c")]).toEqual([9, 9, 9, NONE]);
  });

  it("yields to directed: false", () => {
    expect(bothWays(read("from,to,cost,oneway / a,b,2,yes", { directed: false }).map)).toEqual([2, 2]);
    expect(bothWays(read("from,to,cost,reverse_cost / a,b,6,4", { directed: false }).map)).toEqual([4, 4]);
  });

  it("takes Gephi's table of nodes, which has no coordinates", () => {
    const { map, warnings } = read("Source,Target,Type,Weight / a,b,Undirected,2", {
      nodes: "Id,Label\nc,C\nb,B\na,A",
    });
    expect([map.keyOf(0), ...bothWays(map), warnings]).toEqual(["c", 2, 2, []]);
  });

  it("gives an edge that leads back the values and properties of its row", () => {
    const { map } = read("from,to,cost,toll,name,oneway / a,b,1,2,First,yes / b,c,3,4,Second,no");
    expect(map.getEdge(2)).toMatchObject({
      from: 2,
      to: 1,
      cost: 3,
      columns: { toll: 4 },
      properties: { name: "Second" },
    });
  });

  it("agrees with a plain reading of random pgRouting tables", () => {
    const { below, list } = diceFrom(13);
    for (let run = 0; run < 100; run++) {
      const rows = list(1, 12, () => [`n${below(5)}`, `n${below(5)}`, below(9) - 3, below(9) - 3]);
      const graph = readEdgeTable(["source,target,cost,reverse_cost", ...rows].join("\n"));
      const edges = Array.from({ length: graph.edgeCount }, (_, edge) => graph.getEdge(edge));
      const expected = rows
        .flatMap(([a, b, cost, back]) => [
          [a, b, cost],
          [b, a, back],
        ])
        .filter(([, , cost]) => cost >= 0);
      expect(edges.map(({ from, to, cost }) => [graph.keyOf(from), graph.keyOf(to), cost]).sort()).toEqual(
        expected.sort(),
      );
    }
  });
});

describe("an edge list of NetworkX", () => {
  it("has a column for each name in its dicts", () => {
    const text = `# roads / 1 2 {'weight': 4, 'name': "St John's, east", 'ids': [1, 2]} / 2 3 {'toll': 2, 'weight': np.float64(0.5)}`;
    const { map } = read(text, { directed: false });
    expect(map.findCost("3", "1")).toBe(4.5);
    expect(map.getEdge(0).properties).toEqual({ name: "St John's, east", ids: "[1, 2]" });
    expect(map.getEdge(1).columns).toEqual({ toll: 2 });
  });

  it("may have empty dicts, but no spaces in its keys", () => {
    expect(read("a b {} / b c {}").map.findCost("a", "c")).toBe(2);
    expectRefusal(() => read("a b {} / New York c {}"), "parse", "line 2");
  });
});
