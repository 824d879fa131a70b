import assert from "node:assert/strict";
import { it } from "vitest";
import { coreOf } from "../../src/search/base-map.js";
import { DEFAULT_OPTIONS } from "../../src/search/query.js";
import { diceFrom, property, seeds } from "../support/property.js";
import { answerOf, countCalls, townEdit, townFields, withTwins } from "./maps.js";

const SIDE = 72;
const PROFILES = [undefined, { weights: { duration: 1, cost: 2 }, maxSpeed: 2 }];
const TOWN = townFields(SIDE, diceFrom(1), true);

const setSpeeds = (map, speed) => map.setColumn("speed", new Float32Array(map.edgeCount).fill(speed));

/** For each node, the first node of its component. */
function partitionOf(map) {
  const firstOf = new Map();
  return Array.from({ length: map.nodeCount }, (_, node) => {
    const component = map.componentOf(node);
    if (!firstOf.has(component)) firstOf.set(component, node);
    return firstOf.get(component);
  });
}

property("slices of set-up between edits and queries change no answer", seeds, 6, (seed) => {
  const dice = diceFrom(seed);
  withTwins(townFields(SIDE, dice), (map, twin) => {
    const { store, scales, snapper } = coreOf(map);
    const point = () => ({ x: dice.below(SIDE * 10) / 10, y: dice.below(SIDE * 10) / 10 });
    const same = (read) => assert.deepEqual(read(map), read(twin));
    const profile = () => dice.pick(PROFILES);
    const reads = [
      (given = profile()) => same((of) => coreOf(of).scales.scaleOf(given, 0.5)),
      (points = dice.list(20, 20, point)) =>
        same((of) => points.map((at) => coreOf(of).snapper.snap(at, DEFAULT_OPTIONS))),
      (pathQuery = { from: point(), to: dice.below(map.nodeCount), query: { profile: profile() } }) =>
        same((of) => answerOf(of, pathQuery)),
      () => same(partitionOf),
    ];
    for (let step = 0; step < 100; step++) {
      if (dice.chance(0.3)) store.components.catchUp();
      if (dice.chance(0.3)) scales.catchUp(profile());
      for (let count = dice.below(4); count > 0; count--) snapper.catchUp();
      const edit = dice.chance(0.05) ? (of) => setSpeeds(of, 1 + step) : townEdit(map, dice);
      for (const of of [map, twin]) edit(of);
      if (dice.chance(0.08)) dice.pick(reads)();
    }
    for (const read of reads) read();
  });
});

it("each set-up takes several slices, and then has nothing to do", () => {
  withTwins(TOWN, (map) => {
    const { store, scales, snapper } = coreOf(map);
    for (const slice of [() => store.components.catchUp(), () => scales.catchUp(), () => snapper.catchUp()]) {
      assert.ok(countCalls(slice) > 2);
      assert.equal(countCalls(slice), 1);
    }
  });
});

it("components follow an edge that opens or closes behind the slices", () => {
  for (const closed of [true, false]) {
    withTwins(TOWN, (map) => {
      const node = map.addNode({ x: 0, y: 0 });
      const edge = map.addEdge({ from: 0, to: node });
      map.setEdge(edge, { closed: !closed });
      assert.equal(coreOf(map).store.components.catchUp(), false);
      map.setEdge(edge, { closed });
      assert.equal(map.componentOf(0) !== map.componentOf(node), closed);
    });
  }
});

it("coarse components are found anew once failed searches have paid for it", () => {
  withTwins(TOWN, (map) => {
    const { components } = coreOf(map).store;
    components.refresh();
    map.removeEdge(0);
    components.noteFailure(components.priceOfExactness - 1);
    assert.equal(components.catchUp(), true);
    components.noteFailure(1);
    assert.equal(components.catchUp(), false);
  });
});

it("a new column between any two slices cannot keep the heuristic from being ready", () => {
  withTwins(TOWN, (map) => {
    const frame = () => {
      setSpeeds(map, 2);
      return coreOf(map).scales.catchUp(PROFILES[1]);
    };
    assert.deepEqual(Array.from({ length: 6 }, frame), [false, false, true, false, false, true]);
  });
});

it("new edges between any two slices cannot keep snapping from being ready", () => {
  withTwins(townFields(20, diceFrom(1)), (map) => {
    const frame = () => {
      for (let from = 0; from < 300; from++) map.addEdge({ from, to: from + 1 });
      return coreOf(map).snapper.catchUp();
    };
    assert.ok(Array.from({ length: 60 }).some(frame));
  });
});
