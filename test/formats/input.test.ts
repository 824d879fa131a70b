import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { WayfareError } from "wayfare";
import { readDimacs, readMovingAiMap, readMovingAiScenarios } from "wayfare/formats";
import { property } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { COORDINATES, GRAPH, MAP, SCENARIOS } from "./samples.js";

/** What a map holds, as plain data. It disposes of the map. */
function contentsOf(map) {
  const count = Math.min(map.nodeCount, 20);
  const costs = Array.from({ length: count }, (_, node) => map.findCost(0, node));
  map.dispose();
  return costs;
}

const READERS = [
  { name: "a DIMACS graph", text: GRAPH, read: (input) => contentsOf(readDimacs(input)) },
  {
    name: "DIMACS coordinates",
    text: COORDINATES,
    read: (coordinates) => [readDimacs(GRAPH, { coordinates, geographic: true }).findPath("1", "4").distance],
  },
  { name: "a Moving AI map", text: MAP.replace("G", "W"), read: (input) => contentsOf(readMovingAiMap(input)) },
  {
    name: "Moving AI scenarios",
    text: SCENARIOS,
    // Any of these may be below 0.
    read: (input) =>
      readMovingAiScenarios(input).flatMap(({ from, to, optimal }) => [from.x, to.y, optimal].map(Math.abs)),
  },
];

const utf16 = (text) => Buffer.from(text, "utf16le");
const FORMS = {
  "a view into a larger buffer": (text) => Buffer.from(`xx${text}yy`).subarray(2, -2),
  "an ArrayBuffer": (text) => new TextEncoder().encode(text).buffer,
  gzip: (text) => gzipSync(text),
  "gzip in two members": (text) => Buffer.concat([gzipSync(text.slice(0, 30)), gzipSync(text.slice(30))]),
  "text with a byte-order mark": (text) => `\ufeff${text}`,
  "UTF-8 with a byte-order mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16LE": (text) => utf16(`\ufeff${text}`),
  "UTF-16BE": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16LE with no mark, gzipped": (text) => gzipSync(utf16(text)),
  "UTF-16BE with no mark": (text) => utf16(text).swap16(),
  "CRLF lines": (text) => text.replaceAll("\n", "\r\n"),
  "CR lines": (text) => text.replaceAll("\n", "\r"),
  "blank lines and stray blanks": (text) => `\n ${text.replaceAll(" ", " \t").replaceAll("\n", " \n\t\n ")}`,
  "no final newline": (text) => text.trimEnd(),
};

/** Files that differ from the sample by a few cuts and insertions. */
function mutationsOf(sample: Buffer) {
  const pieces = ["", " ", "\n", "\r", "\0", "-", ".", "0", "7", "e9", "a", "c", "p", "v", "W", "ÿ", "99999999999"];
  const inserted = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...pieces).map((piece) => Buffer.from(piece)) },
    { weight: 1, arbitrary: fc.uint8Array({ maxLength: 2 }) },
  );
  const edits = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(3), inserted), { minLength: 1, maxLength: 3 });
  return edits.map((list) =>
    list.reduce(
      (bytes, [at, cut, piece]) => Buffer.concat([bytes.subarray(0, at), piece, bytes.subarray(at + cut)]),
      sample,
    ),
  );
}

/** What `read` returns, or the WayfareError that it throws. */
function outcomeOf(read, input) {
  try {
    return read(input);
  } catch (error) {
    if (error instanceof WayfareError) return error;
    throw error;
  }
}

describe.each(READERS)("reading $name", ({ text, read }) => {
  it.each(Object.keys(FORMS))("gives the same from %s", (form) => {
    expect(read(FORMS[form](text))).toEqual(read(text));
  });

  it.each([null, 7, [1, 2], {}])("refuses %j as input", (input) => {
    expectRefusal(() => read(input), "invalid-input", "must be a string or bytes");
  });

  it("answers a mutated file with a usable result or the line at fault", () => {
    const outcomes = fc
      .sample(mutationsOf(Buffer.from(text)), { seed: 4, numRuns: 3000 })
      .map((bytes) => outcomeOf(read, bytes));
    const errors = outcomes.filter((outcome) => outcome instanceof WayfareError);
    const results = outcomes.filter(Array.isArray);
    expect(errors.filter(({ message }) => !/, line \d+: /.test(message))).toEqual([]);
    expect(results.flat().filter((value) => !(value >= 0))).toEqual([]);
    expect(Math.min(errors.length, results.length)).toBeGreaterThan(20);
  });

  property("never misreads mutated gzip data", mutationsOf(gzipSync(text)), 500, (bytes) => {
    const outcome = outcomeOf(read, bytes);
    if (!(outcome instanceof WayfareError)) expect(outcome).toEqual(read(text));
  });
});

describe("gzip input", () => {
  it("is refused when cut short at any byte", () => {
    const packed = gzipSync(GRAPH);
    for (let size = 2; size < packed.length; size++) {
      expectRefusal(() => readDimacs(packed.subarray(0, size)), "parse", "damaged or cut short");
    }
  });

  it("is refused when it unpacks out of all proportion", () => {
    const mebibyte = gzipSync(Buffer.alloc(2 ** 20, "\n"));
    const gibibyte = Buffer.concat(Array(1024).fill(mebibyte));
    expectRefusal(() => readDimacs(gibibyte), "limit", "unpacks to more than 128 MiB");
  });
});
