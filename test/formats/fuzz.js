import { expect } from "vitest";
import { WayfareError } from "wayfare";
import { diceFrom } from "../support/property.js";

/** Reads seeded mutations of a sample. Each must give a WayfareError or a map that answers, and both must occur. */
export function fuzz(sample, pieces, read, runs = 1000) {
  const { below, pick, list } = diceFrom(6);
  let refused = 0;
  for (let run = 0; run < runs; run++) {
    const edits = list(1, 2, () => [below(sample.length), below(3), pick(pieces)]);
    const text = edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), sample);
    let map;
    try {
      map = read(text);
    } catch (error) {
      expect(error, text).toBeInstanceOf(WayfareError);
      refused++;
      continue;
    }
    if (map.nodeCount > 0) expect(map.findCost(0, map.nodeCount - 1), text).toBeGreaterThanOrEqual(0);
    map.dispose();
  }
  expect(Math.min(refused, runs - refused)).toBeGreaterThan(runs / 100);
}
