import assert from "node:assert/strict";
import { describe, expect, it, vi } from "vitest";
import { Grid, PathFlags, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";
import { explained } from "../support/answer.js";
import { answersOf, fieldOf, randomFieldQuery } from "../support/fields.js";
import { GraphModel } from "../support/graph-model.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { expectRefusal } from "../support/refusal.js";
import { inWorlds } from "../support/worlds.js";
import { at, framesUntilIdle, mockClock, scene, settle, statesOf } from "./scene.js";

const { Pending, Complete, Obsolete } = PathFlags;
const ask = (queue, { ends, query, reversed }) => queue.requestField(reversed ? "to" : "from", ends, query);

inWorlds("a field is the map's own as of its first frame, whatever is edited or saved meanwhile", 12, (world) => {
  const { map, model, dice } = world;
  mockClock();
  const places = dice.list(4, 4, () => dice.below(model.nodeCount));
  const asked = randomFieldQuery(model, dice);
  const expected = answersOf(fieldOf(map, asked), places);
  const [expansions, isEdited] = [dice.pick([1, 4, 30]), dice.chance(0.5)];
  const ms = dice.pick([2, Infinity]);
  let queue = new PathQueue(map);
  const reload = () => (queue = PathQueue.fromBytes(map, queue.toBytes(), { resume: true }));
  ask(queue, asked);
  for (queue.update({ expansions }); queue.pending > 0; queue.update({ expansions, ms })) {
    if (isEdited) applyEdit(map, model, randomEdit(model, dice));
    // Only a count of expansions promises that a save changes nothing.
    if (ms === Infinity && dice.chance(0.1)) reload();
  }
  const { field } = (dice.chance(0.5) ? reload() : queue).get(1);
  explained(asked, () => assert.deepEqual(answersOf(field, places), expected));
});

inWorlds("a field that stops at `until` has the map's own paths to those places", 12, ({ map, model, dice }) => {
  const asked = randomFieldQuery(model, dice);
  const until = dice.list(1, 3, () => dice.below(model.nodeCount));
  const queue = new PathQueue(map);
  const request = ask(queue, { ...asked, query: { ...asked.query, until } });
  framesUntilIdle(queue, { expansions: dice.pick([2, 30]) });
  const [part, whole] = [request.field, fieldOf(map, asked)].map((field) =>
    until.map((place) => [field.costAt(place), field.path(place).nodes]),
  );
  explained({ ...asked, until }, () => assert.deepEqual(part, whole));
});

inWorlds("a field that is still complete has only legal paths, and lacks no node", 12, ({ map, model, dice }) => {
  const asked = randomFieldQuery(model, dice);
  for (const limit of ["maxCost", "maxExpanded"]) delete asked.query[limit];
  const queue = new PathQueue(map);
  const request = ask(queue, asked);
  const edits = [];
  for (let turn = 0; turn < 12; turn++) {
    queue.update();
    edits.push(randomEdit(model, dice));
    applyEdit(map, model, edits.at(-1));
    queue.update({ expansions: 0 });
    if (request.info.state === Obsolete) {
      request.requeue();
      continue;
    }
    const { field } = request;
    explained({ ...asked, edits }, () => {
      assert.deepEqual(field.nodes.toSorted(), fieldOf(map, asked).nodes.toSorted());
      for (const node of field.nodes) assert.ok(map.costOf(field.path(node)) < Infinity, `the path of ${node}`);
    });
  }
});

describe("a request for a field", () => {
  it("has a field and no path, and resolves done with it", async () => {
    const { queue, changed } = scene("....");
    const request = queue.requestField("to", 3);
    const { done } = request;
    expect([request.info.state, request.field, queue.pending]).toEqual([Pending, undefined, 1]);
    queue.update();
    expect([request.info.state, request.path, changed]).toEqual([Complete, undefined, [1]]);
    expect([request.field.costAt(0), request.field.next(0)]).toEqual([3, 1]);
    expect(await done).toBe(request.field);
    expectRefusal(() => request.advance(0), "invalid-input", "no path");
  });

  it("pays for each node, and stops once `until` is reached", () => {
    const { queue } = scene(".".repeat(95));
    const whole = queue.requestField("from", 0);
    expect(framesUntilIdle(queue, { expansions: 10 })).toBe(10);
    const part = queue.requestField("from", 0, { until: [7, 24] });
    expect(framesUntilIdle(queue, { expansions: 10 })).toBe(3);
    expect([whole.field.costAt(94), part.field.costAt(24), part.field.costAt(30)]).toEqual([94, 24, Infinity]);
  });

  it("takes its turn by priority among paths", () => {
    const { queue, changed } = scene("....");
    queue.requestField("to", 0, { priority: -1 });
    queue.request(0, 3);
    queue.requestField("from", 0, { priority: 1 });
    queue.update();
    expect(changed).toEqual([3, 2, 1]);
  });

  it.each([
    ["from", "to"],
    ["to", "from"],
  ])("of direction %s is requeued with that end alone, and keeps its field meanwhile", (end, other) => {
    const { queue } = scene("....");
    const request = queue.requestField(end, 0);
    queue.update();
    expectRefusal(() => request.requeue({ [other]: 1 }), "invalid-input", other);
    request.requeue({ [end]: 3 });
    expect([request.info.state, request.field.costAt(0)]).toEqual([Pending, 0]);
    queue.update();
    expect(request.field.costAt(0)).toBe(3);
  });

  it("refuses what a field cannot do", () => {
    const { queue } = scene("....");
    expectRefusal(() => queue.requestField("to", 0, { closest: true }), "unsupported", "closest");
    expect([...queue]).toEqual([]);
  });
});

describe("a field", () => {
  const cost = (x, amount) => (grid) => grid.setCost(x, 0, amount);
  const grid = () => "....#....";
  function linked() {
    const map = Grid.fromText("....####.");
    map.addLink(1, 7, 1);
    return map;
  }
  const graph = () => GraphModel.fromText("a>b 1, b>c 1, a>c 5, d>e 1").build();
  const tolerance = { tolerance: 0.5 };

  it.each([
    [Obsolete, "a step is closed", grid, cost(2, Infinity)],
    [Obsolete, "its source is closed", grid, cost(0, Infinity)],
    [Obsolete, "its source opens", () => "#...", cost(0, 1)],
    [Obsolete, "its rim opens", grid, cost(4, 1)],
    [Obsolete, "a link leaves it", grid, (map) => map.addLink(1, 7, 1)],
    [Obsolete, "a wall that a link leads to opens", linked, cost(7, 1)],
    [Obsolete, "a step rises beyond the tolerance", grid, cost(2, 2), tolerance],
    [Complete, "a step rises within the tolerance", grid, cost(2, 1.5), tolerance],
    [Complete, "a step rises, and there is no tolerance", grid, cost(2, 9)],
    [Complete, "a step falls", grid, cost(2, 0.5), tolerance],
    [Complete, "a wall is built out of its reach", grid, cost(7, Infinity), tolerance],
    [Complete, "a wall out of its reach comes and goes", grid, (map) => [Infinity, 1].map((to) => cost(7, to)(map))],
    [Obsolete, "an edge of it is removed", graph, (map) => map.removeEdge(1)],
    [Obsolete, "an edge leaves it", graph, (map) => map.addEdge({ from: "c", to: "d", cost: 1 })],
    [Complete, "an edge that it does not use is removed", graph, (map) => map.removeEdge(2)],
    [Complete, "an edge is added out of its reach", graph, (map) => map.addEdge({ from: "e", to: "d", cost: 1 })],
  ])("has the state %i after %s, in a save too", (state, _, build, edit, options) => {
    const { map, queue } = scene(build(), options);
    const request = queue.requestField("from", 0);
    queue.update();
    const { field } = request;
    edit(map);
    const loaded = PathQueue.fromBytes(map, queue.toBytes(), options);
    for (const each of [queue, loaded]) each.update({ expansions: 0 });
    expect([...statesOf(request, ...loaded), request.field]).toEqual([state, state, field]);
  });

  it("that an edit overtook is obsolete in the next update", () => {
    const { map, queue } = scene(".".repeat(30));
    const request = queue.requestField("from", 0);
    framesUntilIdle(queue, { expansions: 10 }, (frame) => frame === 1 && map.setCost(3, 0, Infinity));
    queue.update();
    expect(request.info.state).toBe(Obsolete);
  });
});

describe("with a pool", () => {
  it("a worker grows the field", async () => {
    const map = new Grid({ width: 20, height: 20 });
    const pool = await createPool(map, { size: 1 });
    try {
      const asked = [vi.spyOn(pool, "fieldFrom"), vi.spyOn(pool, "fieldTo")];
      const queue = new PathQueue(map, { pool });
      const queries = [false, true].map((reversed) => ({ ends: 21, query: { until: [at(9, 9)] }, reversed }));
      const requests = queries.map((each) => ask(queue, each));
      await vi.waitUntil(() => (queue.update(), queue.pending === 0), { timeout: 60_000, interval: 5 });
      const own = new PathQueue(map);
      for (const each of queries) ask(own, each);
      own.update();
      const answersIn = (each) => Array.from(each, ({ field }) => answersOf(field, [0, 189, 399]));
      expect(answersIn(requests)).toEqual(answersIn(own));
      expect(asked.map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
    } finally {
      await pool.close();
    }
  });

  const mockPool = (map, ...calls) => ({
    map,
    size: 1,
    ...Object.fromEntries(calls.map((name) => [name, async (...args) => map[name](...args)])),
  });

  it("a field that an edit overtook turns obsolete", async () => {
    const map = Grid.fromText("....");
    const { queue } = scene(map, { pool: mockPool(map, "findPath", "fieldFrom", "fieldTo") });
    const request = queue.requestField("to", 0);
    queue.update();
    map.setCost(2, 0, Infinity);
    queue.update();
    expect(request.info.state).toBe(Pending);
    await settle();
    queue.update();
    queue.update();
    expect(request.info.state).toBe(Obsolete);
  });

  it("that has no fields, the queue grows them itself", () => {
    const map = Grid.fromText("....");
    const { queue } = scene(map, { pool: mockPool(map, "findPath") });
    const request = queue.requestField("to", 0);
    queue.update();
    expect(request.field.costAt(3)).toBe(3);
  });
});
