import { describe, expect, it } from "vitest";
import { Grid, PathMethod } from "wayfare";
import { NavMesh } from "wayfare/navmesh";
import { diceFrom, property, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { distanceOf, distanceToEdge, Ground, SLACK } from "../support/visibility.js";
import { box, freePoint, meshOf, points, sceneFrom, walledRoom } from "./scenes.js";

const [west, east] = points(1, 4, 9, 4);

property("keeps rays and moves on the ground", seeds, 100, (seed) => {
  const scene = sceneFrom(diceFrom(seed));
  const { outlines, obstacles } = scene;
  const [mesh, ground] = [meshOf({ outlines, obstacles }), new Ground(outlines, obstacles)];
  const [from, wish] = [freePoint(scene, ground), scene.point()];
  if (!mesh || !from) return;
  const { hit, point, normal } = mesh.raycast(from, wish);
  expect(ground.costOf(from, [point])).toBeLessThan(distanceOf(from, point) + SLACK);
  expect(distanceOf(from, point) + distanceOf(point, wish)).toBeLessThan(distanceOf(from, wish) + SLACK);
  if (hit) {
    expect(Math.min(...ground.edges.map((edge) => distanceToEdge(point, edge)))).toBeLessThan(SLACK);
    expect(normal.x * (wish.x - from.x) + normal.y * (wish.y - from.y)).toBeLessThan(1e-9);
  } else expect(distanceOf(point, wish)).toBeLessThan(SLACK);
  if (!ground.isPinch(wish) && ground.costOf(from, [wish]) > distanceOf(from, wish) + SLACK) expect(hit).toBe(true);
  expect(mesh.findCost(from, mesh.moveAlong(from, wish))).toBeLessThan(distanceOf(from, wish) + SLACK);
  const nearest = mesh.closestPoint(wish);
  for (const other of [point, ...ground.corners])
    expect(distanceOf(nearest, wish)).toBeLessThan(distanceOf(other, wish) + SLACK);
  mesh.dispose();
});

property("keeps a radius from all walls, and from later obstacles", seeds, 40, (seed) => {
  const dice = diceFrom(seed);
  const scene = sceneFrom(dice);
  const [outline, radius] = [box(-20, -20, 150, 150), dice.pick([0.1, 0.5])];
  const mesh = NavMesh.fromPolygons({ outlines: [outline], obstacles: scene.obstacles.slice(2), radius });
  for (const obstacle of scene.obstacles.slice(0, 2)) mesh.addObstacle(obstacle);
  const ground = new Ground([outline], scene.obstacles);
  const line = mesh.findPath(scene.point(), scene.point()).points;
  for (const [i, point] of line.entries()) {
    const step = [line[Math.max(i - 1, 0)], point];
    const gaps = ground.edges.flatMap((edge) => [distanceToEdge(point, edge), distanceToEdge(edge[0], step)]);
    expect([ground.isFree(point), Math.min(...gaps) > radius - 1e-6]).toEqual([true, true]);
  }
  mesh.dispose();
});

describe("a query", () => {
  const mesh = walledRoom();

  it("gives points, steps and a record", () => {
    const path = mesh.findPath(west, east);
    expect([path.points, path.cost, path.distance]).toEqual([points(1, 4, 4, 8, 6, 8, 9, 4), 12, 12]);
    expect(path.steps.map(({ edge, cost }) => [edge, cost])).toEqual([
      [-1, 5],
      [-1, 2],
      [-1, 5],
    ]);
    expect(path.info).toMatchObject({ totalCost: 12, methods: PathMethod.AnyAngle });
    expect(mesh.findRoute([west, east, { x: 9, y: 1 }]).points).toEqual(points(1, 4, 4, 8, 6, 8, 9, 4, 9, 1));
    expect(mesh.findCost(west, [east, { at: { x: 1, y: 5 }, cost: 10 }])).toBe(11);
  });

  it("snaps up to maxSnapDistance", () => {
    expect(mesh.findPath({ x: -3, y: 4 }, west).points).toEqual(points(0, 4, 1, 4));
    expect(mesh.findPath({ x: -3, y: 4 }, west, { maxSnapDistance: 2 }).reason).toBe("start-off-map");
    expect(mesh.findPath(west, { x: 4.5, y: 4 }, { maxSnapDistance: 0 }).reason).toBe("goal-off-map");
  });

  it("stops at its limits, with closest as near as it got", () => {
    expect([11.9, 12].map((maxCost) => mesh.findPath(west, east, { maxCost }).status)).toEqual(["over-cost", "found"]);
    expect([11.9, 12].map((maxCost) => mesh.isReachable(west, east, { maxCost }))).toEqual([false, true]);
    expect(mesh.findPath(west, east, { maxExpanded: 1 })).toMatchObject({ status: "over-budget", expanded: 1 });
    const near = (maxCost) => mesh.findPath(west, east, { maxCost, closest: true });
    expect([near(2).partial, near(2).points]).toEqual([true, points(1, 4, 3, 4)]);
    expect(near(9.5).points.at(-1)).toEqual({ x: 7.5, y: 6 });
  });

  it("is refused without a search where nothing joins its ends", () => {
    const shut = walledRoom();
    shut.addObstacle(box(4, 7, 2, 4));
    expect(shut.findPath(west, east)).toMatchObject({ reason: "disconnected", expanded: 0 });
    expect(shut.findPath(west, east, { closest: true }).points).toEqual(points(1, 4, 4, 4));
    const link = shut.addLink({ x: 3, y: 4 }, { x: 7, y: 4 }, 1);
    expect(shut.findPath(west, east).steps.map(({ edge }) => edge)).toEqual([-1, link, -1]);
    expect([shut.findCost(west, east), shut.isReachable(east, west)]).toEqual([5, false]);
  });

  it("says what a mesh does not have", () => {
    for (const query of [{ avoid: [east] }, { algorithm: "jps" }, { unitSize: 2 }, { profile: { maxSpeed: 2 } }])
      expectRefusal(() => mesh.findPath(west, east, query), "unsupported", "navigation mesh");
    expectRefusal(() => mesh.findPath(3, east), "invalid-input", "from");
  });
});

it("slides along a wall, and stops in a corner", () => {
  const mesh = walledRoom();
  expect(mesh.raycast(west, east)).toEqual({ hit: true, point: { x: 4, y: 4 }, normal: { x: -1, y: 0 } });
  expect(points(7, 6, 7, -9).map((to) => mesh.moveAlong(west, to))).toEqual(points(expect.closeTo(4, 9), 6, 4, 0));
});

it("is made from a grid's open cells and links", () => {
  const grid = Grid.fromText(".#.#.\n...#.");
  grid.addLink(2, 4, 7);
  const [from, to] = points(0, 0, 4, 1);
  expect(NavMesh.fromGrid(grid).findCost(from, to)).toBeCloseTo(Math.SQRT2 + 1 + 7 + 1, 12);
  expect(NavMesh.fromGrid(grid, { radius: 0.25 }).closestPoint({ x: 0.6, y: 0 }).x).toBeCloseTo(0.25, 6);
});

it("refuses what is no polygon by name, and stays as it was", () => {
  const outlines = [box(0, 0, 9, 9)];
  const build = (obstacle) => () => NavMesh.fromPolygons({ outlines, obstacles: [box(1, 1, 1, 1), obstacle] });
  const mesh = walledRoom();
  for (const bad of [points(0, 0, 1, 1), points(0, 0, 1, 1, 2, 2), points(0, 0, 1, NaN, 2, 0), 7]) {
    expectRefusal(build(bad), "invalid-input", /obstacles\[1\]/);
    expectRefusal(() => mesh.addObstacle(bad), "invalid-input", "obstacle");
  }
  expectRefusal(build(box(-1, -1, 11, 11)), "invalid-input", "no ground");
  expectRefusal(() => mesh.addLink(west, east, -1), "invalid-input", "cost");
  expectRefusal(() => mesh.removeObstacle(0), "invalid-input", "obstacle");
  expect([mesh.revision, mesh.toBytes()]).toEqual([0, walledRoom().toBytes()]);
  mesh.dispose();
  expectRefusal(() => mesh.closestPoint(west), "disposed");
});

it("keeps the end of a link that is added under an obstacle, and closes the link meanwhile", () => {
  const mesh = walledRoom();
  const door = mesh.addObstacle(box(2, 3, 2, 2));
  mesh.addLink({ x: 3, y: 4 }, east, 1);
  expect(mesh.findCost(west, east)).toBeGreaterThan(12 - 1e-9);
  mesh.removeObstacle(door);
  expect(mesh.findCost(west, east)).toBe(3);
});

it("takes a vast obstacle, and refuses a vanishing mesh and a height that it would ignore", () => {
  const mesh = NavMesh.fromPolygons({ outlines: [box(0, 0, 10, 10)], obstacles: [box(4, -1e11, 2, 1e11 + 8)] });
  expect(mesh.findCost(west, east)).toBeCloseTo(12, 9);
  expectRefusal(() => NavMesh.fromPolygons({ outlines: [box(0, 0, 1e-17, 1e-17)] }), "invalid-input", "width");
  expectRefusal(() => mesh.findPath({ x: 1, y: 0, z: 4 }, east), "invalid-input", "The z of from");
});

it("cuts an arena into tiles, so that obstacles far apart share no polygon", () => {
  const mesh = NavMesh.fromPolygons({ outlines: [box(0, 0, 100, 100)] });
  const route = mesh.findRoute(points(5, 5, 35, 5, 35, 35, 95, 35));
  expect([new Set(route.nodes).size, mesh.costOf(route)]).toEqual([4, 120]);
});
