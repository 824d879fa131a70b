// Runs properties from a fixed seed. WAYFARE_SEED picks another, and WAYFARE_RUNS multiplies the number of runs.
// Its default keeps the whole suite to a few minutes.
import fc from "fast-check";
import { it } from "vitest";

const SEED = Number(process.env.WAYFARE_SEED ?? 20_481);
export const RUNS_FACTOR = Number(process.env.WAYFARE_RUNS ?? 0.4);
const TIMEOUT = 120_000;

/** Declares a test that `check` holds for `runs` values of an arbitrary. */
export function property(name, arbitrary, runs, check) {
  const options = { seed: SEED, numRuns: Math.ceil(runs * RUNS_FACTOR), includeErrorInReport: true };
  const holds = fc.property(arbitrary, (value) => void check(value));
  it(name, () => fc.assert(holds, options), TIMEOUT * Math.max(1, RUNS_FACTOR));
}

/** Repeatable numbers in [0, 1), for input too large to draw value by value. A Weyl sequence, scrambled. */
export function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Ways to draw from a seed. */
export function diceFrom(seed) {
  const random = randomFrom(seed);
  const below = (count) => Math.floor(random() * count);
  const chance = (share) => random() < share;
  return {
    below,
    chance,
    pick: (choices) => choices[below(choices.length)],
    list: (least, most, draw) => Array.from({ length: least + below(most - least + 1) }, draw),
    /** An object that has each of the fields by chance. */
    some: (share, draws) =>
      Object.fromEntries(Object.entries(draws).flatMap(([name, draw]) => (chance(share) ? [[name, draw()]] : []))),
  };
}

export const seeds = fc.noBias(fc.nat());

/** Adds a `source` and some `targets` to each model. Ends are mostly open cells, and now and then walls. */
export function trips(models, targetCount = 4) {
  return fc.tuple(models, seeds).map(([model, seed]) => {
    const random = randomFrom(seed);
    const { canStart } = model.network();
    const anyNode = () => Math.floor(random() * model.nodeCount);
    const pick = () => {
      let node = anyNode();
      while (!canStart(node) && random() < 0.9) node = anyNode();
      return node;
    };
    return { model, source: pick(), targets: Array.from({ length: targetCount }, pick) };
  });
}

/** Builds a model's map, lends it to `use`, and frees it. */
export function withMap(model, use) {
  const map = model.build();
  try {
    return use(map);
  } finally {
    map.dispose();
  }
}
