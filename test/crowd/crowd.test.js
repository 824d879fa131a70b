import { setImmediate } from "node:timers/promises";
import { afterAll, expect, it } from "vitest";
import { Grid, PathFlags, PathMethod } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";
import { createPool } from "wayfare/workers";
import { box, walledRoom } from "../navmesh/scenes.js";
import { limitMemory } from "../support/memory.js";
import { expectRefusal } from "../support/refusal.js";
import { positionOf } from "./worlds.js";

const { None, Pending, Complete } = PathFlags;

function onCorridor(options) {
  const grid = Grid.fromText(".........#");
  return { grid, crowd: new Crowd(grid, options) };
}

it("ids are used again, and a new agent has nothing of the old one", () => {
  const { crowd } = onCorridor();
  expect([crowd.add(1), crowd.add(2, { speed: 3 }), crowd.add(3)]).toEqual([0, 1, 2]);
  crowd.goTo(Int32Array.of(0, 1), 8);
  crowd.update(1);
  crowd.remove(1);
  expect([crowd.size, crowd.has(1), [...crowd.positions], [...crowd.states]]).toEqual([
    2,
    false,
    [2, 0, 0, 0, 3, 0],
    [Complete, None, None],
  ]);
  expect(crowd.add({ x: 4.25, y: 0 })).toBe(1);
  crowd.update(1);
  expect([crowd.positions[2], crowd.velocities[2], crowd.pathOf(1)]).toEqual([4.25, 0, undefined]);
});

it("the record follows an agent from goTo to stop", () => {
  const { crowd } = onCorridor();
  const id = crowd.add(1, { query: { destination: 99, algorithm: "dijkstra" } });
  crowd.goTo(id, [8, { x: 5.2, y: 0 }]);
  expect(crowd.infoOf(id)).toMatchObject({ origin: 1, destination: 99, state: Pending });
  crowd.update(1.5);
  const found = { origin: 1, destination: 99, distance: 4, duration: 4, totalCost: 4, methods: PathMethod.Dijkstra };
  expect([{ ...crowd.infoOf(id) }, { ...crowd.pathOf(id).info }]).toEqual(Array(2).fill({ ...found, state: Complete }));
  crowd.stop(id);
  crowd.update(9);
  expect([crowd.infoOf(id).state, crowd.positions[0], crowd.velocities[0], crowd.arrived.length]).toEqual([
    None,
    2.5,
    0,
    0,
  ]);
});

it("agents take turns, even if all are sent elsewhere in every frame", () => {
  const { crowd } = onCorridor();
  const ids = [0, 1, 2].map((cell) => crowd.add(cell));
  const served = ids.map((frame) => {
    crowd.goTo(ids, 6 + frame);
    while (!crowd.states.includes(Complete)) crowd.update(0, { expansions: 1 });
    return crowd.states.indexOf(Complete);
  });
  expect(served).toEqual(ids);
});

it("arrived holds while a loop over it makes the memory grow", () => {
  const { crowd } = onCorridor();
  crowd.goTo([crowd.add(0), crowd.add(1)], 2);
  crowd.update(5);
  const { arrived } = crowd;
  new Grid({ width: 2000, height: 2000 }).dispose();
  expect([[...arrived], [...crowd.positions]]).toEqual([
    [0, 1],
    [2, 0, 2, 0],
  ]);
});

it("a link takes its cost over the speed, and an agent that is stopped on it gets to its end", () => {
  const grid = Grid.fromText("..#..");
  grid.addLink(1, 3, 8);
  const crowd = new Crowd(grid);
  crowd.goTo(crowd.add(0, { speed: 2 }), 4);
  crowd.update(2.5);
  expect(crowd.positions[0]).toBe(2);
  crowd.stop(0);
  crowd.update(10);
  expect(crowd.positions[0]).toBe(3);
});

it("a wall that is built on an agent moves it out, and it goes on", () => {
  const grid = new Grid({ width: 9, height: 9 });
  const mesh = NavMesh.fromGrid(grid);
  for (const [map, build] of [
    [grid, () => grid.setCost(2, 0, Infinity)],
    [mesh, () => mesh.addObstacle(box(1.5, -1, 1, 1.5))],
  ]) {
    const crowd = new Crowd(map);
    crowd.goTo(crowd.add({ x: 0, y: 0 }), { x: 8, y: 0 });
    crowd.update(1.8);
    build();
    crowd.update(0, { expansions: 0 });
    expect([crowd.states[0], positionOf(crowd, 0)]).toEqual([Pending, { x: map === grid ? 1 : 1.5, y: 0 }]);
    crowd.update(20);
    expect([...crowd.arrived, ...crowd.positions]).toEqual([0, 8, 0]);
  }
});

it("an agent that is built on does not come out beyond an older wall", () => {
  const grid = Grid.fromText(".....#..\n".repeat(7).trim());
  const mesh = NavMesh.fromGrid(grid);
  const crowds = [grid, mesh].map((map) => new Crowd(map));
  for (const crowd of crowds) crowd.add({ x: 4, y: 3 });
  grid.setCosts({ x: 1, y: 0, width: 4, height: 7 }, Infinity);
  mesh.addObstacle(box(0.5, -1, 4, 9));
  for (const crowd of crowds) crowd.update(0);
  expect(crowds.map((crowd) => [...crowd.positions])).toEqual([
    [0, 3],
    [0.5, 3],
  ]);
});

it("a large crowd hears of a wall in time, and nobody walks into it before then", () => {
  const { grid, crowd } = onCorridor();
  crowd.goTo(
    Array.from({ length: 300 }, () => crowd.add(0)),
    8,
  );
  crowd.update(1);
  grid.setCost(6, 0, Infinity);
  crowd.update(0, { expansions: 0 });
  expect(new Set(crowd.states)).toEqual(new Set([Pending, Complete]));
  crowd.update(20, { expansions: 0 });
  expect(new Set(crowd.states)).toEqual(new Set([Pending]));
  expect(Math.max(...crowd.positions)).toBeLessThan(5.5);
});

it("agents wait while obstacles cover all of a mesh", () => {
  const mesh = walledRoom();
  const crowd = new Crowd(mesh, { avoidance: true });
  crowd.goTo(crowd.add({ x: 1, y: 1 }), { x: 9, y: 1 });
  const flood = mesh.addObstacle(box(-1, -1, 12, 12));
  crowd.update(1);
  expect([...crowd.failed, ...crowd.positions]).toEqual([0, 1, 1]);
  Crowd.fromBytes(mesh, crowd.toBytes()).update(1);
  mesh.removeObstacle(flood);
  crowd.goTo(0, { x: 9, y: 1 });
  crowd.update(30);
  expect([...crowd.arrived]).toEqual([0]);
});

it("a pool finds the paths, and this thread does once the pool is closed", async () => {
  const grid = Grid.fromText(".....\n.....");
  const pool = await createPool(grid, { size: 1 });
  const crowd = new Crowd(grid, { pool });
  const ids = [0, 1, 2, 5, 6].map((cell) => crowd.add(cell));
  expectRefusal(() => crowd.update(0, { expansions: 1 }), "unsupported", "pool");
  for (const [target, edit] of [
    [4, () => grid.setCost(3, 0, Infinity)],
    [0, () => pool.close()],
  ]) {
    crowd.goTo(ids.slice(1), target);
    crowd.goTo(0, 9 - target);
    crowd.update(0);
    expect(new Set(crowd.states)).toEqual(new Set([Pending]));
    await edit();
    for (; crowd.states.includes(Pending); await setImmediate()) crowd.update(0, { ms: 1 });
    expect(ids.map((id) => grid.costOf(crowd.pathOf(id)) < Infinity)).toEqual(ids.map(() => true));
    crowd.update(20);
    expect(crowd.arrived).toHaveLength(ids.length);
  }
});

it("bad input is refused, and leaves the crowd as it was", () => {
  const { grid, crowd } = onCorridor({ avoidance: true });
  crowd.goTo(crowd.add(0), 5);
  crowd.remove(crowd.add(1));
  const before = crowd.toBytes();
  const refused = [
    [() => crowd.add(9), "wall"],
    [() => crowd.add({ x: NaN, y: 0 }), "outside the grid"],
    [() => crowd.goTo(0, 3, { closest: true }), "no query"],
    [() => crowd.add(0, { speed: 0 }), "speed"],
    [() => crowd.add(0, { speed: Infinity }), "speed"],
    [() => crowd.add(0, { radius: 0 }), "radius"],
    [() => crowd.add(0, { sped: 1 }), "sped"],
    [() => crowd.add(0, { query: { maxCost: -1 } }), "maxCost"],
    [() => crowd.goTo([0, 1], 3), "Agent 1 has been removed"],
    [() => crowd.goTo(0, 10), "target"],
    [() => crowd.goTo("0", 3), "id"],
    ...["stop", "remove", "infoOf", "pathOf"].map((method) => [() => crowd[method](1), "removed"]),
    ...[-1, NaN, Infinity, "1"].map((seconds) => [() => crowd.update(seconds), "seconds"]),
    [() => crowd.update(1, { ms: -1 }), "ms"],
    [() => new Crowd({}), "map"],
    [() => new Crowd(grid, { avoidance: 1 }), "avoidance"],
  ];
  for (const [call, mention] of refused) expectRefusal(call, "invalid-input", mention);
  expectRefusal(() => crowd.edgeLoads, "unsupported", "graphs");
  expectRefusal(() => crowd.add(0, { query: { algorithm: "hpa" } }), "unsupported", "hpa");
  expectRefusal(
    () => new Crowd(Grid.fromText("..", { moves: "hex-odd-r" }), { avoidance: true }),
    "unsupported",
    "hexes",
  );
  expectRefusal(() => Crowd.fromBytes(Grid.fromText(".."), before), "corrupt", "another map");
  expect(crowd.toBytes()).toEqual(before);
});

it("nothing works once the crowd or its map is disposed", () => {
  for (const name of ["grid", "crowd"]) {
    const made = onCorridor();
    const { crowd } = made;
    crowd.goTo(crowd.add(0), 5);
    made[name].dispose();
    for (const call of [
      () => crowd.update(1),
      () => crowd.add(0),
      () => crowd.positions,
      () => crowd.stop(0),
      () => crowd.toBytes(),
    ])
      expectRefusal(call, "disposed", name === "grid" ? "map" : "crowd");
    crowd.dispose();
  }
});

afterAll(() => limitMemory());

it("a full memory leaves agents waiting, and they go on once there is room", () => {
  const grid = new Grid({ width: 50, height: 50 });
  const crowd = new Crowd(grid);
  const ids = Array.from({ length: 2000 }, (_, cell) => crowd.add(cell));
  crowd.goTo(0, 49);
  crowd.update(0);
  for (const id of ids.slice(1)) crowd.goTo(id, 2499 - id);
  limitMemory(2 ** 16 * Math.ceil(crowd.positions.buffer.byteLength / 2 ** 16));
  const ballast = [];
  for (const width of [1000, 100, 20])
    expectRefusal(() => {
      for (;;) ballast.push(new Grid({ width, height: width }));
    }, "limit");

  expectRefusal(() => crowd.update(1), "limit", "memory");
  expect([crowd.positions[0], crowd.states[1999]]).toEqual([1, Pending]);
  expectRefusal(() => {
    for (;;) ids.push(crowd.add(0));
  }, "limit");
  expect(crowd.size).toBe(ids.length);
  for (const map of ballast) map.dispose();
  limitMemory();
  crowd.update(100);
  expect(crowd.arrived).toHaveLength(2000);
});
