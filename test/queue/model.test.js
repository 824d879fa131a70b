// The queue against a plain model, which looks at every request again after every update.
import assert from "node:assert/strict";
import { PathFlags, PathQueue } from "wayfare";
import { prepareFor, withRandomAlgorithm } from "../support/algorithms.js";
import { checkAnswer, explained, ownCostsOf, routeOf, solve } from "../support/answer.js";
import { costAlong, isNear } from "../support/oracle.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomEnds, randomPathQuery } from "../support/random-queries.js";
import { checkAcrossEdits, touchedBy } from "../support/touched.js";
import { inWorlds } from "../support/worlds.js";

const { Pending, Complete, Failed, Obsolete } = PathFlags;

/**
 * The states that an answered request may have after edits. Two are allowed only where the contract leaves a choice.
 */
function statesAfterEdits(model, { state, pathQuery, path, endCost }, tolerance) {
  const cost = endCost + costAlong(model.network(pathQuery.query), path);
  if (state === Failed) {
    const { least } = solve(model, pathQuery);
    const opened = path.status !== "over-budget" && least < (pathQuery.query.maxCost ?? Infinity) * (1 - 1e-4);
    return opened || (path.partial && cost === Infinity) ? [Obsolete] : [Failed, Obsolete];
  }
  if (cost === Infinity) return [Obsolete];
  if (tolerance === undefined) return [Complete];
  const limit = path.cost * (1 + tolerance);
  if (isNear(cost, limit, 1e-5) && !isNear(cost, path.cost, 1e-12)) return [Complete, Obsolete];
  return cost > limit * (1 + 1e-5) ? [Obsolete] : [Complete];
}

class Run {
  /** By id: `{ pathQuery, priority, state, path, endCost, edited, touched, unheard }`, in the order of queuing. */
  entries = new Map();
  changed = [];
  lastId = 0;

  constructor({ map, model, dice }) {
    const tolerance = dice.pick([undefined, undefined, 0, 0.2]);
    const options = { tolerance, onChange: ({ id }) => void this.changed.push(id) };
    Object.assign(this, { map, model, dice, options, queue: new PathQueue(map, options) });
  }

  request() {
    const pathQuery = withRandomAlgorithm(this.model, this.dice, randomPathQuery(this.model, this.dice));
    const priority = this.dice.pick([0, 0, -1, 2.5]);
    prepareFor(this.map, pathQuery.query);
    const { id } = this.queue.request(pathQuery.from, pathQuery.to, { ...pathQuery.query, priority });
    assert.equal(id, ++this.lastId);
    this.entries.set(id, { pathQuery, priority, state: Pending });
  }

  edit() {
    const edit = randomEdit(this.model, this.dice);
    applyEdit(this.map, this.model, edit);
    for (const entry of this.entries.values()) {
      entry.edited = true;
      if (entry.state === Pending) entry.touched = [...(entry.touched ?? []), ...touchedBy(this.model, edit)];
    }
  }

  requeue() {
    const id = this.dice.pick([...this.entries.keys()]);
    if (!id) return;
    const entry = this.entries.get(id);
    const draw = () => randomEnds(this.model.network(entry.pathQuery.query), this.dice);
    const ends = this.dice.some(0.3, { from: draw, to: draw });
    this.queue.get(id).requeue(ends);
    this.entries.delete(id);
    const pathQuery = { ...entry.pathQuery, ...ends };
    this.entries.set(id, { pathQuery, priority: entry.priority, path: entry.path, state: Pending });
  }

  release() {
    const id = this.dice.pick([...this.entries.keys()]);
    this.entries.delete(id);
    if (id) this.queue.get(id).release();
    if (id) assert.equal(this.queue.get(id), undefined);
  }

  save() {
    const [bytes, resume] = [this.queue.toBytes(), this.dice.chance(0.5)];
    this.queue.dispose();
    this.queue = PathQueue.fromBytes(this.map, bytes, { ...this.options, resume });
    for (const [id, entry] of this.entries) {
      const { path } = this.queue.get(id);
      if (entry.state === Pending && !resume) Object.assign(entry, { state: Obsolete, unheard: true });
      assert.deepEqual(path && routeOf(path), entry.path && routeOf(entry.path), "a loaded path");
      entry.path = path;
    }
  }

  update(budget = this.dice.pick([undefined, ...[0, 1, 7, 60, 400].map((expansions) => ({ expansions }))])) {
    assert.deepEqual(this.changed, [], "onChange fired outside update");
    this.queue.update(budget);
    const expected = [];
    for (const [id, entry] of this.entries) {
      const { info, path } = this.queue.get(id);
      explained({ id, ...entry.pathQuery, ...this.options }, () => this.judge(entry, info.state, path));
      if (info.state !== entry.state || entry.unheard) expected.push(id);
      // An edit during its search may have let a path exist, which the next update says.
      const edited = entry.state === Pending && info.state === Failed && entry.touched !== undefined;
      Object.assign(entry, { state: info.state, edited, unheard: false });
    }
    assert.deepEqual(this.changed.splice(0).sort(), expected.sort(), "the calls of onChange");
    if (!budget) assert.equal(this.queue.pending, 0);
  }

  judge(entry, state, path) {
    const { model, map } = this;
    const { pathQuery } = entry;
    if (entry.state === Pending && state !== Pending) {
      const solution = solve(model, pathQuery);
      if (entry.touched) {
        checkAcrossEdits(path, model, pathQuery, entry.touched);
      } else {
        checkAnswer(path, solution, pathQuery.query);
        assert.deepEqual(routeOf(path), routeOf(map.findPath(pathQuery.from, pathQuery.to, pathQuery.query)));
      }
      assert.equal(state, path.status === "found" ? Complete : Failed);
      const endCost = path.nodes.length > 0 ? ownCostsOf(path, solution, pathQuery.query) : 0;
      return Object.assign(entry, { path, endCost });
    }
    const mayAge = entry.edited && (entry.state === Complete || entry.state === Failed);
    const allowed = mayAge ? statesAfterEdits(model, entry, this.options.tolerance) : [entry.state];
    assert.ok(allowed.includes(state), `state ${entry.state} became ${state}, not ${allowed}`);
  }

  /** What holds after every call. */
  check() {
    const entries = [...this.entries];
    assert.equal(this.queue.pending, entries.filter(([, { state }]) => state === Pending).length, "pending");
    for (const [id, { state, path }] of entries) {
      assert.equal(this.queue.get(id).info.state, state, `the state of request ${id}`);
      assert.ok(this.queue.get(id).path === path, `the path of request ${id} was replaced`);
    }
  }
}

const WEIGHTS = { request: 5, edit: 5, update: 5, requeue: 2, release: 1, save: 1 };
const CALLS = Object.entries(WEIGHTS).flatMap(([call, weight]) => Array(weight).fill(call));

inWorlds("the queue follows a plain model", 60, (world) => {
  const run = new Run(world);
  for (let turn = 0; turn < 50; turn++) {
    run[world.dice.pick(CALLS)]();
    run.check();
  }
});

inWorlds("requests are answered by priority, then in order of coming", 20, (world) => {
  const run = new Run(world);
  for (let turn = 0; turn < 25; turn++) run[world.dice.pick(["request", "request", "requeue", "release"])]();
  const order = [...run.entries].sort(([, a], [, b]) => b.priority - a.priority).map(([id]) => id);
  while (run.queue.pending > 0) run.queue.update({ expansions: 25 });
  assert.deepEqual(run.changed, order);
});
