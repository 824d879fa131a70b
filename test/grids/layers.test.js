// What a grid keeps for each kind of agent is copied, taken over and shared. None of that may show in an answer.
import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Grid, PathQueue } from "wayfare";
import { kept } from "../prepared/maps.js";
import { diceFrom } from "../support/property.js";

const SIDE = 64;
const CELLS = SIDE * SIDE;
const TERRAINS = 12;

const answerOf = ({ status, cost, nodes, expanded }) => ({ status, cost, nodes: [...nodes], expanded });

/** Mostly plain, with a short wall of each terrain. */
function gridWithTerrains(dice) {
  const terrain = new Uint8Array(CELLS);
  for (let id = 1; id <= TERRAINS; id++) terrain.fill(id, 300 * id, 300 * id + 1 + dice.below(8));
  const costs = Array.from(terrain, () => (dice.chance(0.2) ? Infinity : 1));
  return kept(new Grid({ width: SIDE, height: SIDE, costs, terrain }));
}

function answerOfCopy(grid, ...query) {
  const copy = Grid.fromBytes(grid.toBytes());
  const answer = answerOf(copy.findPath(...query));
  copy.dispose();
  return answer;
}

it("more kinds of agent than a grid keeps layers for get the answers of a fresh grid", () => {
  const dice = diceFrom(1);
  const grid = gridWithTerrains(dice);
  const factors = () => Array.from({ length: TERRAINS + 1 }, (_, id) => (id ? dice.pick([1, 0.5, Infinity]) : 1));
  let found = 0;
  for (let turn = 0; turn < 700; turn++) {
    if (dice.chance(0.1)) grid.setCost(dice.below(SIDE), dice.below(SIDE), dice.pick([1, 3, Infinity]));
    const query = { profile: { terrain: { ...factors() } }, unitSize: dice.pick([1, 1, 1, 2]) };
    const ends = [dice.below(CELLS), dice.below(CELLS)];
    const answer = answerOf(grid.findPath(...ends, query));
    assert.deepEqual(answer, answerOfCopy(grid, ...ends, query));
    found += answer.status === "found";
  }
  expect(found).toBeGreaterThan(200);
});

it("the cells at which one search makes jumps stop do not affect another", () => {
  const dice = diceFrom(2);
  const grid = gridWithTerrains(dice);
  const cells = (count) => dice.list(count, count, () => dice.below(CELLS));
  const queue = new PathQueue(grid);
  for (let turn = 0; turn < 40; turn++) {
    const paused = [cells(1), cells(3), { algorithm: "jps", avoid: cells(20) }];
    const request = queue.request(...paused);
    while (queue.pending > 0) {
      queue.update({ expansions: 200 });
      const other = [cells(1), cells(1 + dice.below(2)), { avoid: cells(dice.below(3)) }];
      assert.deepEqual(answerOf(grid.findPath(...other)), answerOfCopy(grid, ...other));
    }
    assert.deepEqual(answerOf(request.path), answerOfCopy(grid, ...paused));
  }
});

it("a list to avoid that is changed in place is read anew", () => {
  const grid = kept(Grid.fromText("...\n...", { moves: 4 }));
  for (const avoid of [[1], Int32Array.of(1), [{ x: 1, y: 0 }]]) {
    const before = grid.findPath(0, 2, { avoid });
    avoid[0] = typeof avoid[0] === "number" ? 4 : { x: 1, y: 1 };
    expect([grid.findCost(0, 2, { avoid }), grid.costOf(before)]).toEqual([2, 4]);
  }
});
