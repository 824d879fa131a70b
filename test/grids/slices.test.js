// A grid catches up in slices, and a frozen search goes on across edits. Neither may show in an answer.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Grid } from "wayfare";
import { coreOf } from "../../src/search/base-map.js";
import { checkQuery } from "../../src/search/query.js";
import { Searcher } from "../../src/search/searcher.js";
import { kept } from "../prepared/maps.js";
import { explained, outcomeOf } from "../support/answer.js";
import { onLargeGrids, randomAgent } from "../support/large-grids.js";
import { isHex } from "../support/lattice.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { HEXES, MOVEMENTS } from "../support/random-grids.js";
import { randomEnds } from "../support/random-queries.js";

const ALL = { movements: [...MOVEMENTS, HEXES[0]] };

const queryOn = (grid, from, to, query) => checkQuery(coreOf(grid).places, from, to, query);
const withCopy = (grid, use) => withMap({ build: () => Grid.fromBytes(grid.toBytes()) }, use);
const randomTrip = (model, dice, query) => [...[0, 1].map(() => randomEnds(model.network(query), dice)), query];

/** A slice of what a query needs before it can start. */
function catchUp(grid, query) {
  const { engine } = coreOf(grid);
  return engine.catchUp(query) && engine.catchUp(query, engine.plan(query, false));
}

const catchUpRegions = (grid, { options }) => coreOf(grid).engine.connectivity.catchUp(options);

/** Calls `slice` until it returns true, and `between` after each other call. Returns how many those were. */
function countSlices(slice, between) {
  let count = 0;
  for (; !slice(); between?.(count)) assert.ok(++count < 5000, "it does not end");
  return count;
}

onLargeGrids(
  "answers are those of a loaded grid, whatever slices, edits and queries came before",
  8,
  ({ map, model, dice, edit }) => {
    const agents = [{}, ...dice.list(3, 3, () => randomAgent(model, dice))];
    map.prepare({ algorithm: "hpa" });
    const queries = [...agents, { algorithm: "hpa" }];
    for (let round = 0; round < 3; round++) {
      for (let turn = 0; turn < 10; turn++) {
        const query = queryOn(map, ...randomTrip(model, dice, dice.pick(queries)));
        const slice = dice.pick([catchUp, catchUpRegions]);
        for (let count = dice.pick([1, 2, 5, 30]); count > 0; count--) slice(map, query);
        if (dice.chance(0.5)) edit();
        if (dice.chance(0.1)) map.findPath(...randomTrip(model, dice, dice.pick(queries)));
      }
      withCopy(map, (copy) => {
        for (const query of queries.filter(() => dice.chance(0.6))) {
          const trip = randomTrip(model, dice, query);
          if (dice.chance(0.5)) countSlices(() => catchUpRegions(map, queryOn(map, ...trip)));
          const ask = (grid) => [outcomeOf(grid.findPath(...trip)), grid.isReachable(...trip)];
          explained(trip, () => assert.deepEqual(ask(map), ask(copy)));
        }
      });
    }
  },
  ALL,
);

onLargeGrids(
  "a frozen search gives the route, and expands the states, that it would have without edits",
  8,
  ({ map, model, dice, edit }) => {
    const agents = dice.list(2, 2, () => randomAgent(model, dice));
    const searcher = new Searcher(coreOf(map));
    if (dice.chance(0.3)) map.prepare();
    for (let round = 0; round < 6; round++) {
      const options = dice.some(0.25, {
        algorithm: () => (isHex(model.moves) ? "astar" : dice.pick(["jps", "jps", "dijkstra"])),
        avoid: () => dice.list(1, 20, () => dice.below(model.nodeCount)),
      });
      if (!options.algorithm && dice.chance(0.3)) options[dice.pick(["within", "turnCost"])] = 2;
      const trip = randomTrip(model, dice, { ...dice.pick(agents), ...options });
      const expected = coreOf(map)
        .searcher.answer(queryOn(map, ...trip), "path")
        .route();
      searcher.start(queryOn(map, ...trip), "path");
      if (dice.chance(0.8)) searcher.run(dice.below(10));
      for (let budget = 5, hasEnded = false; !hasEnded; budget *= 16) {
        if (dice.chance(0.3)) map.findPath(...randomTrip(model, dice, dice.pick(agents)));
        assert.ok(searcher.space.freeze());
        edit();
        hasEnded = searcher.run(budget);
      }
      explained(trip, () => assert.deepEqual(searcher.route(), expected));
    }
  },
  ALL,
);

/** The bytes that searches read, and the regions with each named after its first cell. */
function contentsOfLayer(grid, options) {
  const layer = coreOf(grid).layers.of(options);
  const regions = layer.regions.refresh();
  const { moves, bitmap, openCount, irregularCount } = layer.struct;
  const names = new Map();
  const labels = new Int32Array(moves.length).map((_, cell) => {
    if (!names.has(regions.of(cell))) names.set(regions.of(cell), cell);
    return names.get(regions.of(cell));
  });
  return { labels, moves: moves.view.slice(), bits: bitmap.bytes.view.slice(), openCount, irregularCount };
}

property("a layer that is copied, or changes its agent, between edits is like one built at once", seeds, 3, (seed) => {
  const dice = diceFrom(seed);
  const [width, height] = [260 + dice.below(30), 130 + dice.below(10)];
  withMap({ build: () => new Grid({ width, height, moves: dice.pick([4, 8]) }) }, (grid) => {
    const edit = () => {
      const [x, y] = [dice.below(width - 20), dice.below(height - 20)];
      grid.setCosts({ x, y, width: 1 + dice.below(20), height: 1 + dice.below(20) }, dice.pick([1, 2, Infinity]));
      grid.setTerrain(x, y + 1, 1 + dice.below(2));
      if (dice.chance(0.03)) grid.allowStep({ x, y }, { x: x + 1, y }, false);
    };
    for (let count = 0; count < 60; count++) edit();
    const unitSize = dice.pick([1, 2]);
    const [first, second, third] = [{}, { 1: Infinity }, { 2: 3 }].map(
      (terrain) => queryOn(grid, 0, 1, { unitSize, profile: { terrain } }).options,
    );
    const { layers } = coreOf(grid);
    const disturb = () => {
      if (dice.chance(0.7)) edit();
      if (dice.chance(0.3)) grid.findPath(0, 1, { unitSize, algorithm: "jps", avoid: [dice.below(width * height)] });
    };
    countSlices(() => layers.catchUp(first), disturb);
    countSlices(() => catchUpRegions(grid, { options: second }), disturb);
    const layer = layers.of(second);
    const expectAsBuilt = (options) =>
      assert.deepEqual(
        contentsOfLayer(grid, second),
        withCopy(grid, (copy) => contentsOfLayer(copy, options)),
      );
    expectAsBuilt(second);
    layer.setKinds(layers.of(third).kinds);
    countSlices(() => layer.catchUp() && layer.regions.catchUp(), disturb);
    expectAsBuilt(third);
  });
});

it("clusters serve a loaded grid as they do one whose only blocked step was allowed again", () => {
  const dice = diceFrom(4);
  const costs = Array.from({ length: 80 * 80 }, () => 1 + dice.below(4));
  const grid = kept(new Grid({ width: 80, height: 80, costs }));
  for (const isAllowed of [false, true]) grid.allowStep(0, 1, isAllowed);
  grid.prepare({ algorithm: "hpa" });
  const ask = (map) => outcomeOf(map.findPath(0, 70 * 81, { algorithm: "hpa" }));
  expect(ask(grid)).toEqual(withCopy(grid, ask));
});

describe("on a grid of two halves with a gate between them", () => {
  const SIDE = 256;
  const ALL_CELLS = { x: 0, y: 0, width: SIDE, height: SIDE };
  const [WEST, EAST] = [0, SIDE * SIDE - 1];

  function halves() {
    const grid = kept(new Grid({ width: SIDE, height: SIDE }));
    grid.setCosts({ x: SIDE / 2, y: 1, width: 1, height: SIDE - 1 }, Infinity);
    const setGate = (isOpen) => grid.setCost(SIDE / 2, 0, isOpen ? 1 : Infinity);
    return { grid, setGate, query: queryOn(grid, WEST, EAST) };
  }

  it("a layer is built in many slices, copied in fewer, and follows a small edit in one", () => {
    const { grid, setGate, query } = halves();
    grid.setTerrain(5, 5, 1);
    const other = queryOn(grid, WEST, EAST, { profile: { terrain: { 1: Infinity } } });
    const [built, copied] = [query, other].map((asked) => countSlices(() => catchUp(grid, asked)));
    setGate(false);
    expect([built > 50, copied > 2, copied < 10, catchUp(grid, query)]).toEqual([true, true, true, true]);
  });

  it("the regions follow the gate in slices, only when asked, and not at all if it is back as it was", () => {
    const { grid, setGate, query } = halves();
    const core = coreOf(grid);
    const route = core.searcher.answer(query, "path").route();
    for (const isOpen of [false, true]) {
      setGate(isOpen);
      expect(core.costOf(route, query.options) < Infinity).toBe(isOpen);
      const closest = queryOn(grid, WEST, WEST + 1, { closest: true });
      core.searcher.attempt.load(closest, { method: "astar", ignoresConnectivity: true }, "path");
      expect(countSlices(() => catchUpRegions(grid, query))).toBeGreaterThan(1);
      expect(grid.isReachable(WEST, EAST)).toBe(isOpen);
    }
    for (const isOpen of [false, true]) {
      setGate(isOpen);
      core.costOf(route, query.options);
    }
    expect(catchUpRegions(grid, query)).toBe(true);
  });

  it.each([1, 2, 3])("the regions are right if the gate moves after %i slices", (count) => {
    const { grid, setGate, query } = halves();
    grid.isReachable(WEST, EAST);
    for (const isOpen of [false, true]) {
      setGate(isOpen);
      for (let slice = 0; slice < count; slice++) catchUpRegions(grid, query);
      setGate(!isOpen);
      expect(grid.isReachable(WEST, EAST)).toBe(!isOpen);
      setGate(isOpen);
      expect(grid.isReachable(WEST, EAST)).toBe(isOpen);
    }
  });

  it.each(["auto", "hpa"])("set-up for %s ends though all cells are edited after every slice", (algorithm) => {
    const { grid } = halves();
    if (algorithm === "hpa") grid.prepare({ algorithm });
    const query = queryOn(grid, WEST, EAST, { algorithm });
    const repaint = (count) => grid.setCosts(ALL_CELLS, 2 + count);
    repaint(0);
    expect(countSlices(() => catchUp(grid, query), repaint)).toBeLessThan(10);
  });

  it("a search on clusters cannot be frozen", () => {
    const { grid } = halves();
    grid.prepare({ algorithm: "hpa" });
    const { searcher } = coreOf(grid);
    searcher.start(queryOn(grid, WEST, EAST, { algorithm: "hpa" }), "path");
    searcher.run(1);
    expect(searcher.space.freeze()).toBe(false);
  });
});
