import { expect, it, onTestFinished } from "vitest";
import { PathFlags, PathMethod, PathQueue } from "wayfare";
import { NavMesh } from "wayfare/navmesh";
import { createPool } from "wayfare/workers";
import { diceFrom, property, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { box, meshOf, points, sceneFrom, twoFloors, walledRoom } from "./scenes.js";

const { Complete, Failed, Obsolete } = PathFlags;
const [west, east] = points(1, 4, 9, 4);

/** Enough pillars that a search across them turns to the landmarks. */
function pillars() {
  const obstacles = Array.from({ length: 400 }, (_, i) =>
    box(3 * (i % 20) + ((i * 7) % 5) / 5, 3 * Math.floor(i / 20), 2, 2),
  );
  return NavMesh.fromPolygons({ outlines: [box(-1, -1, 62, 62)], obstacles });
}

it("makes a path obsolete when an obstacle lies on what is left of it", () => {
  const mesh = walledRoom();
  const queue = new PathQueue(mesh);
  const request = queue.request(west, east);
  const stateAfter = (edit) => (edit(), queue.update(), request.info.state);
  expect(stateAfter(() => {})).toBe(Complete);
  request.advance(1);
  expect(stateAfter(() => mesh.addObstacle(box(2, 5, 1, 2)))).toBe(Complete);
  expect(stateAfter(() => mesh.addObstacle(box(4.5, 7, 1, 4)))).toBe(Obsolete);
  expect(stateAfter(() => request.requeue())).toBe(Failed);
  expect(stateAfter(() => mesh.removeObstacle(1))).toBe(Obsolete);
  expectRefusal(() => queue.requestField("to", west), "unsupported", "fields");
});

property("holds only legal paths under edits, and resumes from a save as it would have gone on", seeds, 40, (seed) => {
  const dice = diceFrom(seed);
  const scene = sceneFrom(dice);
  const first = meshOf({ outlines: scene.outlines, obstacles: scene.obstacles });
  if (!first) return;
  const [steady, reloaded] = [first, NavMesh.fromBytes(first.toBytes())].map((mesh) => ({
    mesh,
    queue: new PathQueue(mesh),
  }));
  const both = (act) => [steady, reloaded].map(act)[0];
  const stateOf = ({ queue }) => Array.from(queue, ({ info, path }) => [info.state, path?.cost, path?.points]);
  const ids = [];
  for (let frame = 0; frame < 20; frame++) {
    const [from, to, polygon, expansions] = [scene.point(), scene.point(), scene.polygon(1), 1 + dice.below(40)];
    dice.pick([
      () => both(({ queue }) => queue.request(from, to)),
      () => both(({ queue }) => [...queue].forEach((request) => request.info.state === Obsolete && request.requeue())),
      () => ids.push(both(({ mesh }) => mesh.addObstacle(polygon))),
      (id = ids.shift()) => id === undefined || both(({ mesh }) => mesh.removeObstacle(id)),
    ])();
    both(({ queue }) => queue.update({ expansions }));
    for (const { info, path } of steady.queue)
      if (info.state === Complete) expect(steady.mesh.costOf(path)).toBe(path.cost);
    expect(stateOf(reloaded)).toEqual(stateOf(steady));
    if (dice.below(3)) continue;
    const [mesh, bytes] = [NavMesh.fromBytes(reloaded.mesh.toBytes()), reloaded.queue.toBytes()];
    reloaded.mesh.dispose();
    Object.assign(reloaded, { mesh, queue: PathQueue.fromBytes(mesh, bytes, { resume: true }) });
  }
  both(({ mesh }) => mesh.dispose());
});

it("finds the same costs prepared, and across pauses and edits", async () => {
  const [plain, prepared] = [pillars(), pillars()];
  await prepared.prepareAsync();
  const dice = diceFrom(5);
  const point = () => ({ x: dice.below(600) / 10, y: dice.below(600) / 10 });
  for (const mesh of [plain, prepared]) mesh.addObstacle(box(-5, 30, 50, 1));
  const trips = Array.from({ length: 60 }, () => [point(), dice.below(3) ? point() : [point(), point()]]);
  const [slow, fast] = [plain, prepared].map((mesh) => trips.map((trip) => mesh.findPath(...trip)));
  const costsOf = (paths) => paths.map(({ cost }) => cost.toFixed(7));
  expect(costsOf(fast)).toEqual(costsOf(slow));
  expect(fast.some(({ info }) => info.methods & PathMethod.Landmarks)).toBe(true);

  const queue = new PathQueue(prepared);
  const requests = trips.slice(0, 10).map((trip) => queue.request(...trip));
  while (queue.pending > 0) {
    queue.update({ expansions: 200 });
    prepared.removeObstacle(prepared.addObstacle(box(60.2, 60.2, 0.5, 0.5)));
  }
  expect(costsOf(requests.map(({ path }) => path))).toEqual(costsOf(slow.slice(0, 10)));

  const far = [
    { x: -1, y: -1 },
    { x: 20, y: 61 },
  ];
  const paused = queue.request(...far);
  queue.update({ expansions: 100 });
  const link = prepared.addLink(west, east, 99);
  expect([queue.pending, prepared.isPrepared()]).toEqual([1, false]);
  prepared.prepare();
  prepared.removeLink(link);
  pillars().prepare();
  queue.update();
  expect(paused.path.cost).toBeCloseTo(plain.findCost(...far), 7);
});

it("is searched on a pool, which follows its edits", async () => {
  const mesh = twoFloors();
  const pool = await createPool(mesh, { size: 1 });
  onTestFinished(() => pool.close());
  const [low, high] = [0, 3].map((y) => ({ x: 1, y, z: 1 }));
  const edits = [
    () => {},
    () =>
      mesh.addObstacle([
        { x: 2, y: 3, z: 1 },
        { x: 3, y: 3, z: 1 },
        { x: 2, y: 3, z: 5 },
      ]),
    () => mesh.addLink(low, high, 2),
    () => mesh.removeLink(0),
  ];
  const costs = new Set();
  for (const edit of edits) {
    edit();
    const [{ points, cost, steps }, own] = [await pool.findPath(low, high), mesh.findPath(low, high)];
    expect([points, cost, steps]).toEqual([own.points, own.cost, own.steps]);
    costs.add(cost);
  }
  expect(costs.size).toBe(3);
  const queue = new PathQueue(mesh, { pool });
  const { done } = queue.request(low, high);
  const timer = setInterval(() => queue.update({ ms: 1 }), 1);
  expect((await done.finally(() => clearInterval(timer))).points).toEqual(mesh.findPath(low, high).points);
});
