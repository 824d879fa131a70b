// The allocator's free list, against a plain array of which units are in use.
import assert from "node:assert/strict";
import { FreeList } from "../../src/kernel/free-list.js";
import { diceFrom, property, seeds } from "../support/property.js";

const FIRST = 3;

/** The longest run of free units below the top. */
function longestGap(used, top) {
  let [longest, run] = [0, 0];
  for (let unit = FIRST; unit < top; unit++) longest = Math.max(longest, (run = used[unit] ? 0 : run + 1));
  return longest;
}

property(
  "a free list never hands a unit out twice, finds any gap that fits, and merges all back",
  seeds,
  60,
  (seed) => {
    const dice = diceFrom(seed);
    const [list, used, blocks] = [new FreeList(FIRST), new Uint8Array(1 << 18), []];
    const release = (index) => {
      const [{ start, size }] = blocks.splice(index, 1);
      used.fill(0, start, start + size);
      list.add(start, size);
    };
    for (let step = 0; step < 400; step++) {
      if (blocks.length > 0 && dice.chance(0.45)) {
        release(dice.below(blocks.length));
        assert.ok(list.top === FIRST || used[list.top - 1], "a free block lies just below the top");
        continue;
      }
      // Sizes from 64 to 71 share a class.
      const size = dice.pick([1 + dice.below(20), 64 + dice.below(8), 1 + dice.below(600)]);
      const fits = longestGap(used, list.top) >= size;
      let start = list.take(size) ?? list.take(size, Infinity);
      assert.equal(start !== undefined, fits);
      start ??= (list.top += size) - size;
      assert.ok(start >= FIRST && start + size <= list.top && !used.subarray(start, start + size).includes(1));
      used.fill(1, start, start + size);
      blocks.push({ start, size });
    }
    while (blocks.length > 0) release(dice.below(blocks.length));
    assert.deepEqual([list.top, list.take(1, Infinity)], [FIRST, undefined]);
  },
);
