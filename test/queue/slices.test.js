// Under `{ ms }`, all long work pauses. The clock here counts calls, so no test depends on a machine's speed.
import { afterEach, expect, it, vi } from "vitest";
import { Grid, PathFlags, PathQueue } from "wayfare";
import { GridPacker } from "../../src/grid/packer.js";
import { coreOf } from "../../src/search/base-map.js";
import { routeOf } from "../support/answer.js";
import { townModel } from "../support/large-worlds.js";
import { diceFrom } from "../support/property.js";
import { at, framesUntilIdle, mockClock, statesOf, winding } from "./scene.js";

const { Complete, Obsolete } = PathFlags;

afterEach(() => vi.restoreAllMocks());

/** Makes each call of a method take 1 ms, if `counts` what it returned. */
function charge(clock, owner, name, counts = () => true) {
  const method = owner[name];
  vi.spyOn(owner, name).mockImplementation(function (...args) {
    const result = method.apply(this, args);
    if (counts(result)) clock.now++;
    return result;
  });
}

/** How long each update took, until `isDone`. */
function timesOf(clock, queue, ms, isDone = () => queue.pending === 0) {
  const times = [];
  while (!isDone() && times.length < 5000) {
    const start = clock.now;
    queue.update({ ms });
    times.push(clock.now - start);
  }
  expect(isDone()).toBe(true);
  return times;
}

function painted() {
  const costs = Float32Array.from({ length: 512 * 512 }, (_, cell) => 1 + (cell % 3));
  return new Grid({ width: 512, height: 512, costs, terrain: new Uint8Array(costs.length).fill(1) });
}
const town = () => townModel(100, diceFrom(1), { share: 1 }).build();

it.each([
  ["a profile and a unit size on a grid", painted, [0, at(9, 9), { profile: { terrain: { 1: 2 } }, unitSize: 2 }]],
  ["points on a graph", town, [at(0.7, 0.1), at(5.7, 5.2)]],
])("pauses in the set-up for %s", (_, build, pathQuery) => {
  const [map, clock] = [build(), mockClock(0)];
  const { engine } = coreOf(map);
  for (const owner of [engine, engine.connectivity]) charge(clock, owner, "catchUp", (isDone) => !isDone);
  const queue = new PathQueue(map);
  const request = queue.request(...pathQuery);
  const times = timesOf(clock, queue, 2);
  expect([times.length > 3, Math.max(...times)]).toEqual([true, 2]);
  expect(routeOf(request.path)).toEqual(routeOf(map.findPath(...pathQuery)));
});

it("pauses while a prepared graph catches up with new speeds, and answers meanwhile", () => {
  const [map, clock] = [town(), mockClock(0)];
  map.prepare();
  const queue = new PathQueue(map);
  charge(clock, coreOf(map).preparation, "catchUp", (isDone) => !isDone);
  map.setColumn("speed", new Float32Array(map.edgeCount).fill(2));
  const request = queue.request(0, 9999);
  const times = timesOf(clock, queue, 2);
  expect(times.length).toBeGreaterThan(3);
  expect(Math.max(...times)).toBeLessThanOrEqual(3);
  expect(request.path.cost).toBeCloseTo(map.findCost(0, 9999), 3);
});

it("pauses while it packs a long path, and heeds edits to the parts that it has packed", () => {
  const [{ map, goal }, clock] = [winding(200, 60), mockClock(0)];
  charge(clock, GridPacker.prototype, "pack");
  const queue = new PathQueue(map);
  const request = queue.request(0, goal);
  const times = timesOf(clock, queue, 8);
  expect([times.length > 10, Math.max(...times)]).toEqual([true, 8]);

  request.requeue();
  const start = clock.now;
  framesUntilIdle(queue, { ms: 8 }, (frame) => clock.now > start && map.setCost(3, 0, 1 / (2 + frame)));
  expect(request.path.steps).toEqual(map.findPath(0, goal).steps);
  expect(request.path.cost).toBeCloseTo(map.findCost(0, goal), 2);
});

it("spreads the recheck for tolerance over updates, but finds an illegal path in the next", () => {
  const [map, clock] = [new Grid({ width: 300, height: 401, moves: 4 }), mockClock(0)];
  const queue = new PathQueue(map, { tolerance: 0.5 });
  const requests = Array.from({ length: 400 }, (_, y) => queue.request(at(0, y), at(299, y)));
  queue.update();
  map.setCosts({ x: 0, y: 0, width: 300, height: 399 }, 2);
  queue.update({ ms: 0 });
  const obsoleteCount = () => statesOf(...requests).filter((state) => state === Obsolete).length;
  expect(obsoleteCount()).toBeLessThan(50);
  map.setCost(7, 398, Infinity);
  queue.update({ ms: 0 });
  expect(statesOf(requests[390], requests[398], requests[399])).toEqual([Complete, Obsolete, Complete]);

  charge(clock, GridPacker.prototype, "unpackCostsNow");
  const times = timesOf(clock, queue, 100, () => obsoleteCount() === 399);
  expect(times.length).toBeGreaterThan(8);
  expect(Math.max(...times)).toBeLessThan(110);
});

it.each([{ ms: 0 }, { expansions: 0 }])(
  "with %o, rechecks every path though all costs change in each frame",
  (budget) => {
    const map = townModel(10, diceFrom(1), { share: 1 }).build();
    const queue = new PathQueue(map, { tolerance: 0.5 });
    const requests = Array.from({ length: 500 }, (_, i) => queue.request(i % 50, 99));
    queue.update();
    // All but the last hundred go no further.
    for (const request of requests.slice(0, 400)) request.advance(request.path.nodes.length - 1);
    for (let frame = 0; frame < 9; frame++) {
      map.setColumn("speed", new Float32Array(map.edgeCount).fill(0.1 / (1 + frame)));
      queue.update(budget);
    }
    expect(statesOf(...requests)).toEqual([...Array(400).fill(Complete), ...Array(100).fill(Obsolete)]);
  },
);
