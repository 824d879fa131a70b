// Which of a field's own ends serves a place.
import assert from "node:assert/strict";
import { describe, expect, it, onTestFinished } from "vitest";
import { Graph, Grid, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";
import { explained } from "../support/answer.js";
import { fieldOf, randomFieldQuery } from "../support/fields.js";
import { endsOf } from "../support/oracle.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { expectRefusal } from "../support/refusal.js";
import { leastAt, near, randomStop, randomStreets, splitAt, spread, startingAt } from "../support/split-streets.js";
import { inWorlds } from "../support/worlds.js";

const at = (x, y) => ({ x, y });
const sourcesAt = (field, places) => places.map((place) => field.sourceAt(place));

/** A field from a queue, and the same from a save that is made after `edit`. */
function throughQueue(map, { ends, query, reversed }, edit = () => {}) {
  const queue = new PathQueue(map);
  const request = queue.requestField(reversed ? "to" : "from", ends, query);
  while (queue.pending > 0) queue.update({ expansions: 50 });
  edit();
  return [request.field, PathQueue.fromBytes(map, queue.toBytes(), { resume: true }).get(request.id).field];
}

describe("sourceAt", () => {
  inWorlds("is the first end that the path fits, also after a save and an edit", 80, ({ map, model, dice }) => {
    const asked = randomFieldQuery(model, dice);
    asked.ends = [asked.ends, asked.ends, dice.below(model.nodeCount)].flat();
    const [field, ends] = [fieldOf(map, asked), endsOf(model, asked.ends)];
    const { positionsAt } = model.network(asked.query);
    const nodes = Array.from({ length: model.nodeCount }, (_, node) => node);
    const expected = nodes.map((node) => {
      const path = field.path(node);
      const root = path.nodes.at(asked.reversed ? -1 : 0);
      const there = ends.filter((end) => (asked.reversed ? positionsAt(end.node) : [end.node]).includes(root));
      return ends.indexOf(there.sort((a, b) => a.cost - b.cost)[0]);
    });
    const others = throughQueue(map, asked, () => applyEdit(map, model, randomEdit(model, dice)));
    for (const each of [field, ...others]) explained(asked, () => assert.deepEqual(sourcesAt(each, nodes), expected));
  });

  property("is the cheapest end for points, and where the path ends", seeds, 200, (seed) => {
    const dice = diceFrom(seed);
    const [model, reversed] = [randomStreets(dice), dice.chance(0.5)];
    const spots = dice.list(3, 3, () => randomStop(model, dice));
    const ends = dice.list(1, 5, () => ({ at: dice.pick(spots), cost: dice.pick([0, 0, 3, 20]) }));
    const places = [...spots, ...dice.list(8, 8, () => randomStop(model, dice))];
    const { moves, vertices, points } = splitAt(model, [...ends.map((end) => end.at), ...places]);
    const followed = reversed ? moves.map((move) => ({ ...move, from: move.to, to: move.from })) : moves;
    const reaches = ends.map(({ cost }, i) => spread(followed, startingAt(vertices[i], cost)));
    withMap(model, (graph) => {
      const field = fieldOf(graph, { ends, reversed });
      places.forEach((place, i) => {
        const costs = reaches.map((reach) => leastAt(reach, vertices[ends.length + i]));
        const index = field.sourceAt(place);
        near(costs[index] ?? Infinity, Math.min(...costs));
        if (Math.min(...costs) === Infinity) return assert.equal(index, -1);
        assert.equal(index, costs.indexOf(costs[index]));
        const { x, y } = field.path(place).points.at(reversed ? -1 : 0);
        near(Math.hypot(x - points[index].x, y - points[index].y), 0, "the gap to the end");
      });
      for (const other of throughQueue(graph, { ends, reversed }))
        assert.deepEqual(sourcesAt(other, places), sourcesAt(field, places));
    });
  });

  const street = () =>
    new Graph({ nodeCount: 4, x: [0, 10, 20, 0], y: [0, 0, 0, 4], from: [0, 1], to: [1, 2], directed: false });

  it("outlives a save in which a point snaps elsewhere", () => {
    const graph = street();
    const asked = { ends: [at(50, 50), 2, at(1, 3), at(9, 0)], query: { maxSnapDistance: 5 } };
    for (const field of throughQueue(graph, asked, () => graph.addEdge({ from: 3, to: 2 })))
      expect(sourcesAt(field, [0, 1, 2, 3])).toEqual([2, 3, 1, -1]);
  });

  it("serves within one edge and up to maxCost, from a pool too", async () => {
    const graph = street();
    const pool = await createPool(graph, { size: 1 });
    onTestFinished(() => pool.close());
    for (const owner of [graph, pool]) {
      const field = await owner.fieldTo([at(8, 0), at(2, 0)], { maxCost: 2.5 });
      expect(sourcesAt(field, [at(3, 0), at(5, 0), at(7, 0), 0, 1, 2])).toEqual([1, -1, 0, 1, 0, -1]);
    }
  });

  it("outlives its map, and refuses a bad place", () => {
    const grid = Grid.fromText("#....");
    const field = grid.fieldFrom([0, 4, 1]);
    grid.dispose();
    expect(sourcesAt(field, [0, 1, 2, 3, 4])).toEqual([-1, 2, 2, 1, 1]);
    expectRefusal(() => field.sourceAt(5), "invalid-input", "place");
  });
});
