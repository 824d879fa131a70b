import { expect, it } from "vitest";
import { NavMesh } from "wayfare/navmesh";
import { diceFrom, property, seeds } from "../support/property.js";
import { Ground } from "../support/visibility.js";
import { box, expectShortest, points, freePoint, meshOf, sceneFrom } from "./scenes.js";

function tryTrips(mesh, ground, scene, dice, count) {
  for (let trip = 0; trip < count; trip++) {
    const [from, ...targets] = Array.from({ length: dice.pick([2, 2, 2, 3, 12]) }, () => freePoint(scene, ground));
    if (from && targets.every(Boolean)) expectShortest(mesh, ground, from, targets);
  }
}

property("finds the paths of a visibility graph", seeds, 120, (seed) => {
  const dice = diceFrom(seed);
  const scene = sceneFrom(dice);
  const { outlines, obstacles } = scene;
  const mesh = meshOf({ outlines, obstacles });
  if (!mesh) return;
  if (dice.below(2)) mesh.prepare();
  tryTrips(mesh, new Ground(outlines, obstacles), scene, dice, 5);
  mesh.dispose();
});

property("finds them as obstacles and links come and go, and the same after a save", seeds, 50, (seed) => {
  const dice = diceFrom(seed);
  const scene = sceneFrom(dice);
  const [fixed, obstacles, links] = [scene.obstacles.slice(0, 3), new Map(), new Map()];
  const mesh = meshOf({ outlines: scene.outlines, obstacles: fixed });
  if (!mesh) return;
  const groundNow = () => new Ground(scene.outlines, [...fixed, ...obstacles.values()], [...links.values()]);
  const addObstacle = (polygon = scene.polygon(dice.pick([1, 2, 4]))) =>
    obstacles.set(mesh.addObstacle(polygon), polygon);
  const removeFrom = (all, method, id = dice.pick([...all.keys()])) => all.delete(id) && mesh[method](id);
  function addLink() {
    // An obstacle must not come to touch another wall just at an end.
    const [from, to] = [0, 1].map(() =>
      freePoint({ point: () => ({ x: scene.point().x + 0.013, y: scene.point().y + 0.029 }) }, groundNow()),
    );
    const cost = dice.pick([0, 0.5, 3, 20]);
    if (from && to) links.set(mesh.addLink(from, to, cost), { from, to, cost });
  }
  const edits = [addObstacle, addObstacle, addObstacle, addLink, () => mesh.prepare()];
  edits.push(
    () => removeFrom(obstacles, "removeObstacle"),
    () => removeFrom(links, "removeLink"),
  );
  for (let edit = 0; edit < 8; edit++) {
    dice.pick(edits)();
    tryTrips(mesh, groundNow(), scene, dice, 2);
  }
  const loaded = NavMesh.fromBytes(mesh.toBytes());
  const [from, to] = [scene.point(), scene.point()];
  const answerOf = (map, { points, cost, expanded } = map.findPath(from, to)) => ({
    points,
    cost,
    expanded,
    bytes: map.toBytes(),
  });
  expect(answerOf(loaded)).toEqual(answerOf(mesh));
  for (const map of [mesh, loaded]) map.dispose();
});

it("comes to an end along a row of vertices that rounding has dented", () => {
  const outlines = [
    points(5, 10, 7, 10, 7, 4, 5, 4),
    points(3, 4, 9, -3, 15, 4, 9, 11),
    points(0, 7, 8, 6, 0, 5, -8, 6),
  ];
  const mesh = NavMesh.fromPolygons({ outlines, obstacles: [points(6, 1, 8, 1, 8, 0, 6, 0)] });
  mesh.prepare();
  expect(mesh.findCost({ x: 8, y: 6 }, { x: 0, y: 7 })).toBeCloseTo(Math.hypot(8, 1), 9);
});

// Scenes must be large for a search to go on long enough to use what `prepare` has built.
property("finds the same lengths prepared as unprepared, among many obstacles", seeds, 40, (seed) => {
  const dice = diceFrom(seed);
  const scene = sceneFrom(dice);
  const { side } = scene;
  const shifted = (ring, dx, dy) => ring.map(({ x, y }) => ({ x: x + dx * side, y: y + dy * side }));
  const tiles = [0, 1, 2].flatMap((dx) => [0, 1, 2].map((dy) => [dx, dy]));
  const obstacles = tiles.flatMap((tile) => dice.list(3, 6, () => shifted(scene.polygon(2), ...tile)));
  const corners = obstacles.flat();
  const [left, top] = ["x", "y"].map((axis) => Math.min(...corners.map((corner) => corner[axis])));
  const [plain, prepared] = [0, 1].map(() =>
    NavMesh.fromPolygons({ outlines: [box(left, top, 4 * side, 4 * side)], obstacles }),
  );
  prepared.prepare();
  prepared.removeObstacle(prepared.addObstacle(shifted(scene.polygon(2), 1, 1)));
  const anyPoint = () => (dice.chance(0.3) ? dice.pick(corners) : shifted([scene.point()], ...dice.pick(tiles))[0]);
  for (let trip = 0; trip < 40; trip++) {
    const [from, to] = [anyPoint(), dice.list(1, 3, () => ({ at: anyPoint(), cost: dice.pick([0, 0, 2]) }))];
    const [path, cost] = [prepared.findPath(from, to), plain.findCost(from, to)];
    expect(path.cost).toBeCloseTo(cost, 5);
    expect(prepared.costOf(path)).toBe(path.cost);
  }
  for (const mesh of [plain, prepared]) mesh.dispose();
});
