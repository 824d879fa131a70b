import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import { Grid, WayfareError } from "wayfare";
import { explained } from "../support/answer.js";
import { assertNear } from "../support/oracle.js";
import { diceFrom, property, seeds } from "../support/property.js";
import { town } from "./maps.js";

const CHECKSUM = 4;

function grow(graph) {
  for (let count = 0; count < 36; count++) {
    graph.addEdge({ from: count % 25, to: count % 9 ? (7 * count) % 25 : graph.addNode({ x: count, y: 2 }), cost: 3 });
    if (count % 11 === 0) graph.removeEdge(count);
  }
}

for (const [name, build, profile, edit] of [
  ["graph", () => town(5).build(), { weights: { length: 2 }, maxSpeed: 3 }, grow],
  ["grid", () => Grid.fromText("..#..\n.3#..\n....."), { terrain: { 0: 2 } }],
]) {
  let sample;

  /** The save, and where what was prepared begins in it. */
  function makeSample() {
    const map = build();
    const unprepared = build();
    map.prepare();
    map.prepare({ profile });
    for (const each of [map, unprepared]) edit?.(each);
    const start = unprepared.toBytes().length - CHECKSUM - 4;
    return { start, saved: map.toBytes(), Kind: map.constructor };
  }

  property(
    `a ${name} whose prepared data is altered, with the checksum repaired, is corrupt or exact`,
    seeds,
    1500,
    (seed) => {
      const { start, saved, Kind } = (sample ??= makeSample());
      const [dice, bytes] = [diceFrom(seed), Buffer.from(saved)];
      const end = bytes.length - CHECKSUM;
      const anywhere = () => start + dice.below(end - start - 3);
      for (let count = dice.pick([1, 1, 2, 4]); count > 0; count--) {
        const at = anywhere();
        dice.pick([
          () => (bytes[at + dice.below(4)] ^= 1 << dice.below(8)),
          () => bytes.writeUInt32LE(dice.pick([0, 1, 24, 25, 2 ** 31, 2 ** 32 - 1, 0x7f800000]), at),
          () => {
            // Swapped words keep an order a permutation.
            const other = at + 4 * dice.below(Math.floor((end - at) / 4));
            const word = bytes.readUInt32LE(at);
            bytes.writeUInt32LE(bytes.readUInt32LE(other), at);
            bytes.writeUInt32LE(word, other);
          },
        ])();
      }
      bytes.writeUInt32LE(crc32(bytes.subarray(0, end)), end);
      let map;
      try {
        map = Kind.fromBytes(bytes);
      } catch (error) {
        assert.ok(error instanceof WayfareError && error.code === "corrupt", error);
        return;
      }
      for (const query of [{}, {}, {}, { profile }, { avoid: [6] }]) {
        const [from, to] = [dice.below(map.nodeCount), dice.below(map.nodeCount)];
        const least = map.findCost(from, to, { ...query, algorithm: "dijkstra" });
        explained({ from, to, query }, () => assertNear(map.findPath(from, to, query).cost, least, 1e-5, "the cost"));
      }
      map.dispose();
    },
  );
}
