// Searches that take many frames, with edits in every frame, against the plain oracle.
import assert from "node:assert/strict";
import { describe } from "vitest";
import { Graph, PathFlags, PathQueue } from "wayfare";
import { prepareFor, withRandomAlgorithm } from "../support/algorithms.js";
import { explained } from "../support/answer.js";
import { meadowModel, townModel } from "../support/large-worlds.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, call, randomEdit } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { onStreets, randomFilter } from "../support/random-streets.js";
import { listEnds, reachOf, walkPoints } from "../support/reach.js";
import { checkAcrossEdits, touchedBy } from "../support/touched.js";
import { inWorlds } from "../support/worlds.js";
import { framesUntilIdle, mockClock } from "./scene.js";

/**
 * Asks one query after another, some at once, and edits before every update. `judge` gets each answer in the moment of
 * its delivery, with all that was touched since its request.
 */
function play({ map, model, dice }, { budget, ask, edit, judge }) {
  const open = new Map();
  const onChange = (request) => {
    if (request.info.state === PathFlags.Obsolete) return;
    const { pathQuery, touched } = open.get(request);
    if (request.error) throw request.error;
    explained({ ...pathQuery, touched, budget }, () => judge(request.path, model, pathQuery, touched));
    open.delete(request);
  };
  const queue = new PathQueue(map, { onChange });
  const request = () => {
    const pathQuery = ask();
    const query = { ...pathQuery.query, priority: dice.below(5) };
    open.set(queue.request(pathQuery.from, pathQuery.to, query), { pathQuery, touched: new Set() });
  };
  const editSome = (frame) => {
    if (frame < 6 && dice.chance(0.5)) request();
    for (let count = 1 + dice.below(2); count > 0; count--) {
      const made = edit([...open.values()][0].pathQuery);
      applyEdit(map, model, made);
      for (const { touched } of open.values()) for (const element of touchedBy(model, made)) touched.add(element);
    }
  };
  request();
  framesUntilIdle(queue, budget, editSome, 3000);
  assert.equal(open.size, 0, "onChange has missed an answer");
}

function playAnyQueries(world, budget) {
  const { map, model, dice } = world;
  if (dice.chance(0.5)) map.prepare();
  const ask = () => {
    const pathQuery = withRandomAlgorithm(model, dice, randomPathQuery(model, dice));
    prepareFor(map, pathQuery.query);
    return pathQuery;
  };
  // Half of the edits change a cost on what is now the best path.
  const edit = ({ from, to, query }) => {
    const { nodes = [], edges } = dice.chance(0.5) ? map.findPath(from, to, { ...query, algorithm: "auto" }) : {};
    const cost = dice.pick([0.5, 2, 3, 9, 50, Infinity]);
    if (nodes.length < 2) return randomEdit(model, dice);
    if (map instanceof Graph) return call("setEdge", dice.pick(edges), { cost });
    const { x, y } = model.pointOf(dice.pick(nodes));
    return call("setCost", x, y, cost);
  };
  play(world, { budget, ask, edit, judge: checkAcrossEdits });
}

/** The places that points snap to may move if an edge closes, so only costs change here. */
function judgeBetweenPoints(path, model, { from, to, query }, touched) {
  const leastIn = (each) => {
    const { costAt } = reachOf(each, from, query);
    return Math.min(...listEnds(to).map(({ at, cost }) => costAt(at) + cost));
  };
  assert.equal(path.status === "found", leastIn(model) < Infinity, "whether there is a path");
  if (path.status !== "found") return;
  walkPoints(model, path, query);
  const untouched = model.clone();
  for (const edge of touched) untouched.setEdge(edge, { cost: 1e30 });
  assert.ok(path.cost <= leastIn(untouched) * (1 + 1e-5) + 1e-4, `costs ${path.cost}, not ${leastIn(untouched)}`);
}

describe.each([
  ["expansions", (dice, scale) => ({ expansions: scale * dice.pick([2, 5, 20]) })],
  ["time", (dice, scale) => mockClock() && { ms: dice.pick([2, 3, 8]), expansions: scale * dice.pick([5, Infinity]) }],
])("with a budget of %s, an answer is current, and no untouched path beats it", (_, budgetOf) => {
  inWorlds("for any query", 12, (world) =>
    playAnyQueries(world, budgetOf(world.dice, Math.ceil(world.model.nodeCount / 100))),
  );

  for (const [name, make] of [
    ["in a town", (dice) => townModel(16, dice)],
    ["on a long grid", (dice) => meadowModel(150, 6, dice)],
  ]) {
    property(name, seeds, 2, (seed) => {
      const dice = diceFrom(seed);
      const model = make(dice);
      withMap(model, (map) => playAnyQueries({ map, model, dice }, budgetOf(dice, 20)));
    });
  }

  onStreets("between points", 12, (world) => {
    const { map, model, dice, anyEnds } = world;
    if (dice.chance(0.5)) map.prepare();
    play(world, {
      budget: { ...budgetOf(dice, 1), expansions: 1 + dice.below(3) },
      ask: () => ({ from: anyEnds(), to: anyEnds(), query: randomFilter(model, dice) }),
      edit: () => call("setEdge", dice.below(model.edges.length), { cost: dice.below(70) }),
      judge: judgeBetweenPoints,
    });
  });
});
