import { describe, expect, it } from "vitest";
import * as formats from "wayfare/formats";
import { expectRefusal } from "../support/refusal.js";
import { GRAPH, MAP, SCENARIOS } from "./samples.js";
import { readWarned, warning } from "./warnings.js";

const { readEdgeTable, readGeoJson, readMap, readMovingAiScenarios } = formats;
const bytes = (text) => Buffer.from(text, "latin1");
const MOSCOW = "\xcc\xee\xf1\xea\xe2\xe0";
const guessed = (word) => warning("encoding", new RegExp(`read as windows-1252.*"${word}"`), "encoding");

describe("the encoding of a file", () => {
  it.each([readEdgeTable, readMap])("is the one that is given, and else a guess with a warning", (read) => {
    const file = bytes(`from,to\n${MOSCOW},b`);
    const given = readWarned(read, file, { encoding: "windows-1251", nodes: bytes(`id,x,y\n${MOSCOW},0,0\nb,3,4`) });
    expect([given.map.findCost("Москва", "b"), given.warnings]).toEqual([5, []]);
    expect(readWarned(read, file).warnings).toEqual([guessed("Ìîñêâà")]);
  });

  it("is named when one stray byte spoils UTF-8", () => {
    const file = Buffer.concat([Buffer.from("from,to\nZürich,b\n"), bytes("Caf\xe9,b")]);
    expect(readWarned(readMap, file).warnings).toEqual([guessed("ZÃ¼rich")]);
    const { map, warnings } = readWarned(readMap, file, { encoding: "utf-8" });
    expect([map.keyOf(0), warnings]).toEqual(["Zürich", [warning("encoding", /not all utf-8.*Caf/, "encoding")]]);
  });

  it.each(["utf8", "utf16le"])("needs no warning in %s", (encoding) => {
    const { map, warnings } = readWarned(readMap, Buffer.from("from,to\nМосква,東京", encoding));
    expect([map.keyOf(0), map.keyOf(1), warnings]).toEqual(["Москва", "東京", []]);
  });

  it.each(["utf8", "utf16le"])("is %s if a byte-order mark says so, whatever is given", (encoding) => {
    expect(readMap(Buffer.from("\ufefffrom,to\nZürich,b", encoding), { encoding: "cp1251" }).keyOf(0)).toBe("Zürich");
  });

  it("applies to JSON, text grids and the names in scenarios", () => {
    const line = '"geometry":{"type":"LineString","coordinates":[[0,0],[1,1]]}';
    const json = bytes(`{"type":"Feature","properties":{"name":"${MOSCOW}"},${line}}`);
    for (const read of [readGeoJson, readMap]) {
      expect(read(json, { encoding: "cp1251" }).getEdge(0).properties.name).toBe("Москва");
      expect(readWarned(read, json).warnings).toEqual([guessed("Ìîñêâà")]);
    }
    expect(readMap(bytes(".\xc6"), { encoding: "cp1251", legend: { Ж: 7 } }).getCost(1, 0)).toBe(7);
    expect(readMovingAiScenarios(bytes(`0 ${MOSCOW} 1 1 0 0 0 0 0`), { encoding: "cp1251" })[0].map).toBe("Москва");
  });

  it.each([
    ["readDimacs", GRAPH],
    ["readMovingAiMap", MAP],
    ["readMovingAiScenarios", SCENARIOS],
    ["readEdgeTable", "u,v\na,b"],
    ["readGeoJson", '{"type":"LineString","coordinates":[[0,0],[1,1]]}'],
    ["readTiledMap", '<map width="1" height="1"/>'],
    ["readMap", ".."],
  ])("is checked by %s, as is onWarning", (name, text) => {
    expect(formats[name](Buffer.from(text, "utf16le"), { encoding: "utf-16le", onWarning() {} })).toBeDefined();
    expectRefusal(() => formats[name](text, { encoding: "klingon" }), "invalid-input", '"klingon"');
    expectRefusal(() => formats[name](text, { onWarning: true }), "invalid-input", "onWarning");
  });
});
