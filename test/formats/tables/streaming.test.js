import { describe, expect, it } from "vitest";
import { readEdgeTable, readMap } from "wayfare/formats";
import { diceFrom } from "../../support/property.js";
import { expectRefusal } from "../../support/refusal.js";

describe("a table of many chunks", () => {
  it.each([
    ["\n", "utf8"],
    ["\r\n", "utf8"],
    ["\r", "utf16le"],
    ["\r\n", undefined],
  ])("keeps every cell and line, with %j line ends in %s", (end, encoding) => {
    const { below, pick, list } = diceFrom(end.length);
    const text = () => `x${list(0, 6, () => pick(["é", "😀", ",", '"', "\n", "ab"])).join("")}y`;
    const rows = Array.from({ length: 12_000 }, () => [text(), text(), below(1000) / 8, text()]);
    rows[6000][3] = "long\n".repeat(60_000).trim();
    const quote = (cell) => (/[,"\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const csv = ["from,to,cost,name", ...rows.map((row) => row.map(quote))].join("\n");
    const fileOf = (lines) =>
      encoding ? Buffer.from(lines.replaceAll("\n", end), encoding) : lines.replaceAll("\n", end);

    const graph = readEdgeTable(fileOf(csv));
    const found = Array.from({ length: graph.edgeCount }, (_, edge) => {
      const { from, to, cost, properties } = graph.getEdge(edge);
      return [graph.keyOf(from), graph.keyOf(to), cost, properties.name];
    });
    expect(found).toEqual(rows);
    expect(graph.nodeCount).toBe(new Set(rows.flatMap(([from, to]) => [from, to])).size);
    expectRefusal(() => readEdgeTable(fileOf(`${csv}\na,b,lots,`)), "parse", `line ${csv.split("\n").length + 1}:`);
  });

  const BULK = "a,b,1,2\n".repeat(20_000);

  it("is judged by its last row as much as by its first", () => {
    expect(readEdgeTable(`u,v,cost,ref\n${BULK}a,b,1,A7`).getEdge(0)).toMatchObject({ properties: { ref: "2" } });
    expect(readEdgeTable(`u,v,cost,ref\na,b,1.250,2\n${BULK}a,b,"0,5",2`).getEdge(0).cost).toBe(1250);
    expect(readEdgeTable(Buffer.from(`u,v,cost,ref\n${BULK}Caf\xe9,b,1,2`, "latin1")).keyOf(2)).toBe("Café");
  });

  it("names the line of a quote that never closes", () => {
    expectRefusal(() => readEdgeTable(`u,v,cost,ref\n${BULK}"a,b,1,2\n${BULK}`), "parse", /line 20002.*quote/);
  });

  it("is refused past the limit, before a row is read", () => {
    const bytes = Buffer.alloc(500 * 2 ** 20 + 1);
    bytes.write(`u,v,cost,ref\n${BULK}`);
    for (const read of [readEdgeTable, readMap]) expectRefusal(() => read(bytes), "limit", "500 MiB");
  });
});
