import { describe, expect, it } from "vitest";
import { json, wayfare, write } from "./shell.js";

const level = (...sources) => `<map width="2" height="1" tilewidth="8" tileheight="8">
  ${sources.map((source, i) => `<tileset firstgid="${i + 1}" source="${source}"/>`).join("")}
  <layer name="Ground"><data encoding="csv">1,2</data></layer>
  <objectgroup name="Rocks"><object x="8" y="0" width="8" height="8"/></objectgroup></map>`;

describe("the command", () => {
  it.each([
    ["from,to,effort\na,b,4", /"effort"; choose the column of costs with --cost-column$/, "--cost-column effort"],
    [Buffer.from("from,to\n\xcc\xee,b", "latin1"), /windows-1252.*--encoding$/, "--encoding windows-1251"],
    ["a b {'weight': 4}", /NetworkX.*--directed or --undirected$/, "--directed"],
    [level(), /"Ground", "Rocks".*--wall-layer$/, "--wall-layer Rocks"],
  ])("warns in terms of a flag that then mends it %#", (file, advice, flags) => {
    write({ file });
    const { code, err } = wayfare("info file");
    const [{ message }] = json("info file").warnings;
    expect([code, err]).toEqual([0, `wayfare: warning: ${message}\n`]);
    expect(message).toMatch(advice);
    expect(wayfare(`info file ${flags}`)).toMatchObject({ code: 0, err: "" });
  });

  it("leaves a file's own text alone, however much it looks like advice", () => {
    write({ "e.csv": "from,to,cost\na,b,pass onSkip" });
    expect(wayfare("info e.csv").err).toContain('not "pass onSkip"');
  });

  it("routes on a list between spaces, on a header that it is told of, and on keys in another encoding", () => {
    write({
      "e.txt": "# my roads\n1 2 4\n2 3 5\n",
      "h.csv": "here,there\na,b",
      "r.csv": Buffer.from("u,v\n\xc6,b", "latin1"),
    });
    expect(json("route e.txt --from 1 --to 3").cost).toBe(9);
    expect(json("info h.csv --from-column 0 --to-column 1 --header").edgeCount).toBe(1);
    expect(json("route r.csv --encoding cp1251 --from Ж --to b").cost).toBe(1);
  });

  it("makes walls of a layer's objects", () => {
    write({ "m.tmx": level() });
    expect(wayfare("route m.tmx --wall-layer Rocks --from 0,0 --to 1,0").out).toContain("--to is a wall");
  });

  it("takes no tileset for another of the same name", () => {
    write({ "m.tmx": level("a/t.tsx", "b/t.tsx"), "a/t.tsx": "<tileset/>", "t.tsx": "<tileset/>" });
    expect(wayfare("info m.tmx")).toMatchObject({
      code: 2,
      err: expect.stringMatching(/"b\/t.tsx".*put it beside the map/),
    });
  });
});
