import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Graph, PathFlags, PathQueue } from "wayfare";
import { explained } from "../support/answer.js";
import { costAlong } from "../support/oracle.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { expectRefusal } from "../support/refusal.js";
import { inWorlds } from "../support/worlds.js";
import { at, scene } from "./scene.js";

const { Complete, Obsolete } = PathFlags;
/** A path along it has several pieces. */
const LENGTH = 400;
const ids = Array.from({ length: LENGTH }, (_, id) => id);

/** Each has a way to set the cost of the step into a node. */
const LINES = {
  grid: () => [".".repeat(LENGTH + 1), (map, node, cost) => map.setCost(node, 0, cost)],
  graph: () => [
    new Graph({ nodeCount: LENGTH + 1, from: ids, to: ids.map((id) => id + 1) }),
    (map, node, cost) => map.setEdge(node - 1, { cost }),
  ],
};

/** The state after some moves: a number advances, a pair sets a cost, and the rest are named. */
function stateAfter(kind, moves, options) {
  const [line, setCost] = LINES[kind]();
  let { map, queue } = scene(line, options);
  queue.request(0, LENGTH);
  queue.update();
  for (const move of [...moves, "update"]) {
    if (typeof move === "number") queue.get(1).advance(move);
    else if (move === "update") queue.update();
    else if (move === "requeue") queue.get(1).requeue();
    else if (move === "save") queue = PathQueue.fromBytes(map, queue.toBytes(), options);
    else setCost(map, ...move);
  }
  expect(queue.get(1).path.nodes).toHaveLength(LENGTH + 1);
  return queue.get(1).info.state;
}

const wall = (node) => [node, Infinity];
const tolerance = { tolerance: 0.5 };

for (const kind of Object.keys(LINES)) {
  it.each([
    ["a wall far behind", [300, wall(5)], Complete],
    ["a wall just behind", [300, wall(299)], Complete],
    ["a wall behind, at the end of a piece", [128, wall(127)], Complete],
    ["a wall that the agent has passed by the next update", [wall(5), 6], Complete],
    ["a wall behind an agent that has arrived", [LENGTH, wall(LENGTH - 1)], Complete],
    ["a wall just ahead", [300, wall(301)], Obsolete],
    ["a wall ahead, at the start of a piece", [128, wall(129)], Obsolete],
    ["a wall in a later piece", [3, wall(LENGTH)], Obsolete],
    ["going back behind a wall", [300, wall(5), "update", 4], Obsolete],
    ["going back, but not as far as a wall", [300, wall(5), "update", 6], Complete],
    ["a wall behind, after a save", [300, "save", wall(5)], Complete],
    ["a wall behind, before a save", [300, wall(5), "save"], Complete],
    ["going back before a save", [300, wall(5), "update", 4, "save"], Obsolete],
    ["a wall at the start of the next answer", [300, "requeue", "update", wall(5)], Obsolete],
    ["a rise behind", [300, [5, 1000]], Complete, tolerance],
    ["a rise of less than half of what is left", [300, [350, 50]], Complete, tolerance],
    ["a rise of more than half of what is left", [300, [350, 52]], Obsolete, tolerance],
    ["going back behind a rise", [300, [5, 1000], "update", 0], Obsolete, tolerance],
  ])(`on a ${kind}, judges %s`, (_, moves, state, options) => {
    expect(stateAfter(kind, moves, options)).toBe(state);
  });
}

inWorlds("a path is obsolete just when the rest of it is illegal", 10, ({ map, model, dice }) => {
  const queue = new PathQueue(map);
  const pathQueries = dice.list(8, 8, () => randomPathQuery(model, dice));
  const indexes = new Map();
  for (const { from, to, query } of pathQueries) queue.request(from, to, { ...query, allowBlockedStart: undefined });
  queue.update();
  for (let turn = 0; turn < 10; turn++) {
    const walking = [...queue].filter(({ info }) => info.state === Complete);
    for (const request of walking.filter(() => dice.chance(0.5))) {
      indexes.set(request, dice.below(request.path.nodes.length));
      request.advance(indexes.get(request));
    }
    applyEdit(map, model, randomEdit(model, dice));
    queue.update();
    for (const request of walking) {
      const [{ path, id, info }, index = 0] = [request, indexes.get(request)];
      const rest = { nodes: path.nodes.slice(index), edges: path.edges.slice(index) };
      const query = { ...pathQueries[id - 1].query, allowBlockedStart: false };
      const state = costAlong(model.network(query), rest) < Infinity ? Complete : Obsolete;
      explained({ query, nodes: path.nodes, index }, () => assert.equal(info.state, state));
    }
  }
});

it.each([
  [undefined, 0, Obsolete],
  [0, 0, Complete],
  [0, 1, Obsolete],
  [1, 1, Complete],
  [1, 2, Obsolete],
])("between snapped points, at index %s, closing edge %i gives state %i", (index, edge, state) => {
  const street = new Graph({ nodeCount: 4, from: [0, 1, 2], to: [1, 2, 3], x: [0, 8, 16, 24], y: [0, 0, 0, 0] });
  const { queue } = scene(street);
  const request = queue.request(at(4, 1), at(20, 1));
  queue.update();
  if (index !== undefined) request.advance(index);
  street.setEdge(edge, { closed: true });
  queue.update();
  expect([[...request.path.nodes], request.info.state]).toEqual([[1, 2], state]);
});

it.each([-1, 4, 1.5, NaN, "1", undefined])("refuses the index %o, and stays where it was", (index) => {
  const { map, queue } = scene("....");
  const request = queue.request(0, 3);
  queue.update();
  request.advance(2);
  expectRefusal(() => request.advance(index), "invalid-input", "index");
  map.setCost(1, 0, Infinity);
  queue.update();
  expect(request.info.state).toBe(Complete);
});

it("refuses to advance without a path, or once released", () => {
  const { queue } = scene("..#.");
  const [failed, released] = [queue.request(0, 3), queue.request(0, 1)];
  expectRefusal(() => failed.advance(0), "invalid-input", "no path");
  queue.update();
  released.release();
  expectRefusal(() => failed.advance(0), "invalid-input", "no path");
  expectRefusal(() => released.advance(0), "invalid-input", "released");
});
