import assert from "node:assert/strict";
import { expect, it, vi } from "vitest";
import { Graph, PathQueue } from "wayfare";
import { Postings } from "../../src/queue/postings.js";
import { diceFrom, property, seeds } from "../support/property.js";

property("postings follow plain lists, across wide gaps and the end of 32 bits", seeds, 20, (seed: number) => {
  const dice = diceFrom(seed);
  const postings = new Postings();
  const lists: number[][] = [[], [], []];
  postings.reserve(lists.length);
  for (let turn = 0, serial = dice.pick([0, 2 ** 31 - 9999, -9999]); turn < 1000; turn++) {
    const bucket = dice.below(lists.length);
    serial = (serial + (dice.chance(0.05) ? dice.pick([65_534, 65_535, 65_536]) : 1 + dice.below(9))) | 0;
    postings.add(bucket, serial);
    lists[bucket].unshift(serial);
    if (!dice.chance(0.02)) continue;
    const passes = (each: number): boolean => each % (2 + (turn % 3)) === 0;
    assert.equal(postings.filter(bucket, passes), lists[bucket].length);
    lists[bucket] = lists[bucket].filter(passes);
  }
  assert.deepEqual(
    [postings.size, ...lists.map((_, i) => postings.found.slice(0, postings.read(i)))],
    [lists.flat().length, ...lists],
  );
});

it("sweeps out the postings of routes that are gone", () => {
  const from = Array.from({ length: 500 }, (_, node) => node);
  const queue = new PathQueue(new Graph({ nodeCount: 501, from, to: from.map((node) => node + 1) }));
  const reserve = vi.spyOn(Postings.prototype, "reserve");
  const request = queue.request(0, 500);
  for (let round = 0; round < 200; round++, request.requeue()) queue.update();
  expect((reserve.mock.contexts[0] as Postings).size).toBeLessThan(10_000);
  reserve.mockRestore();
});
