import { describe, expect, it } from "vitest";
import { NavMesh } from "wayfare/navmesh";
import { diceFrom, property, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { distanceOf, Ground } from "../support/visibility.js";
import { box, freePoint, quad, twoFloors } from "./scenes.js";

const at = (x, y, z) => ({ x, y, z });
const listed = ({ points }) => points.map(({ x, y, z }) => [x, y, z].map((value) => +value.toFixed(6) + 0));

property("joins tiles of any sizes that are unwelded, shaken and wound either way", seeds, 40, (seed) => {
  const dice = diceFrom(seed);
  const tiles = [];
  (function split(x, y, width, height) {
    const [across, down] = [dice.below(width), dice.below(height)];
    if (across && dice.below(2)) {
      split(x, y, across, height);
      split(x + across, y, width - across, height);
    } else if (down) {
      split(x, y, width, down);
      split(x, y + down, width, height - down);
    } else if (dice.below(5)) tiles.push(box(x, y, width, height));
  })(0, 0, 7, 7);
  if (tiles.length === 0) return;
  const [up, noise] = [dice.pick(["y", "z"]), dice.pick([0, 1e-6])];
  const heightAt = ({ x, y }) => x / 2 - y / 4;
  const lifted = (p) => (up === "y" ? at(p.x, heightAt(p), p.y) : at(p.x, p.y, heightAt(p)));
  const lowered = ({ x, y, z }) => (up === "y" ? at(x, z, y) : at(x, y, z));
  const triangles = tiles.flatMap(([a, b, c, d]) => [[a, b, c], [a, c, d], ...(dice.below(4) ? [] : [[a, b, b]])]);
  const corners = triangles.flatMap((triangle) => (dice.below(2) ? triangle : triangle.reverse())).map(lifted);
  const positions = corners.flatMap(Object.values).map((value) => value + noise * (dice.below(3) - 1));
  const mesh = NavMesh.fromTriangles({ positions: new Float32Array(positions), up });
  const ground = new Ground(tiles, []);
  const point = () => ({ x: dice.below(7000) / 1000 + 0.0005, y: dice.below(7000) / 1000 + 0.0005 });
  for (let trip = 0; trip < 3; trip++) {
    const [from, to] = [freePoint({ point }, ground), freePoint({ point }, ground)];
    if (!from || !to) continue;
    const path = mesh.findPath(lifted(from), lifted(to));
    expect(path.cost).toBeCloseTo(ground.costOf(from, [to]), 3);
    const line = path.points.map(lowered);
    for (const each of line) expect(each.z).toBeCloseTo(heightAt(each), 4);
    if (line.length > 0) expect(distanceOf(line.at(-1), to)).toBeLessThan(1e-9);
  }
  mesh.dispose();
});

describe("floors above each other", () => {
  it("are told apart by height, and joined by their ramp", () => {
    const mesh = twoFloors();
    const path = mesh.findPath(at(1, 0.2, 1), at(1, 2.9, 1));
    expect(listed(path)).toEqual([
      [1, 0, 1],
      [8, 0, 2],
      [8, 0, 4],
      [4, 3, 4],
      [1, 3, 1],
    ]);
    expect(mesh.costOf(path)).toBe(path.cost);
    expect([1, 2].map((y) => mesh.closestPoint(at(1, y, 1)).y)).toEqual([0, 3]);
    expect(mesh.findCost({ x: 0, y: 3, z: 0 }, at(3, 3, 4))).toBe(5);
  });

  it("have obstacles of their own", () => {
    const mesh = twoFloors();
    mesh.addObstacle([at(1, 3, -1), at(2, 3, -1), at(2, 3, 7), at(1, 3, 7)]);
    expect([0, 3].map((y) => mesh.findCost(at(0, y, 1), at(3, y, 1)))).toEqual([3, Infinity]);
  });

  it("keep a mover on its own", () => {
    const mesh = twoFloors();
    expect(mesh.moveAlong(at(1, 3, 1), at(6, 0, 1))).toEqual(at(4, 3, 1));
    expect(mesh.moveAlong(at(1, 3, 5), at(6, 0, 5))).toEqual(at(6, 1.5, 5));
    expect(mesh.raycast(at(1, 0, 1), at(6, 9, 1))).toEqual({ hit: false, point: at(6, 0, 1) });
  });
});

describe("stairs", () => {
  const treads = [0, 1, 2].flatMap((i) => quad([i, i / 4, 0], [i + 1, i / 4, 0], [i + 1, i / 4, 1], [i, i / 4, 1]));
  const risers = [1, 2].flatMap((i) => quad([i, (i - 1) / 4, 0], [i, i / 4, 0], [i, i / 4, 1], [i, (i - 1) / 4, 1]));
  const climb = (fields) => NavMesh.fromTriangles(fields).findPath(at(0.5, 0, 0.5), at(2.5, 0.5, 0.5));
  const line = [
    [0.5, 0],
    [1, 0],
    [1, 0.25],
    [2, 0.25],
    [2, 0.5],
    [2.5, 0.5],
  ].map(([x, y]) => [x, y, 0.5]);

  it("are joined by their risers, and a path has a point at each edge", () => {
    const path = climb({ positions: [...treads, ...risers] });
    expect([path.cost, listed(path)]).toEqual([2, line]);
  });

  it("are joined without them up to maxStep", () => {
    expect([undefined, 0.2].map((maxStep) => climb({ positions: treads, maxStep }).cost)).toEqual([Infinity, Infinity]);
    expect(listed(climb({ positions: treads, maxStep: 0.25 }))).toEqual(line);
  });

  it("may wind round a pole", () => {
    const rim = (i, radius) => [radius * Math.cos((i * Math.PI) / 4), i / 2, radius * Math.sin((i * Math.PI) / 4)];
    const positions = Array.from({ length: 20 }, (_, i) =>
      quad(rim(i, 1), rim(i, 3), rim(i + 1, 3), rim(i + 1, 1)),
    ).flat();
    const cost = NavMesh.fromTriangles({ positions }).findCost(at(...rim(0, 1)), at(...rim(20, 1)));
    expect(cost).toBeCloseTo(40 * Math.sin(Math.PI / 8), 9);
  });
});

it("draws the ground that is left, facing up", () => {
  const mesh = twoFloors();
  mesh.addObstacle([at(5, 1, 5), at(6, 1, 5), at(6, 1, 9), at(5, 1, 9)]);
  const { positions, indices } = mesh.triangles();
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(3 * indices[i + corner]));
    area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  }
  expect(area).toBeCloseTo(16 + 12 + 8 + 24 - 1, 4);
});

it.each([
  [{ positions: [0, 0, 0, 1, 0, 0, 0, NaN, 1] }, "vertex 2, in triangle 0"],
  [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 2, 0, 1, 3] }, "triangle 1"],
  [{ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }, "with y as up"],
  [{ positions: [0, 0] }, "multiple of 3"],
  [{ positions: [] }, "no triangles"],
])("refuses %j", (fields, mention) => expectRefusal(() => NavMesh.fromTriangles(fields), "invalid-input", mention));

const slab = (x, z, width, depth, y) => quad(...box(x, z, width, depth).map((corner) => [corner.x, y, corner.y]));
const crate = (x, z, side, y) => box(x, z, side, side).map((corner) => at(corner.x, y, corner.y));

it.each([1, -1])("climbs along the side of a ramp, not on the floor beside it (%i)", (side) => {
  const ramp = quad([0, 0, 0], [10, 5, 0], [10, 5, 4], [0, 0, 4]);
  const parts = [slab(-4, -4, 4, 12, 0), slab(0, 4, 14, 4, 0), ramp, slab(10, 0, 4, 8, 5)];
  const mesh = NavMesh.fromTriangles({
    positions: parts.flat().map((value, i) => (i % 3 === 2 ? side * value : value)),
  });
  const path = mesh.findPath(at(-2, 0, 7 * side), at(12, 5, 7 * side));
  expect(listed(path).slice(1, -1)).toEqual([
    [0, 0, 4 * side],
    [10, 5, 4 * side],
  ]);
  expect(mesh.costOf(path)).toBe(path.cost);
  expect(listed(mesh.findPath(at(-2, 0, 7 * side), at(6, 3, 4 * side))).at(-1)).toEqual([6, 3, 4 * side]);
});

it("cuts no corridor far below a crate that overhangs a balcony, but a terrace just below", () => {
  const costBeside = (height) => {
    const mesh = NavMesh.fromTriangles({ positions: [...slab(0, 0, 9, 4, 5), ...slab(0, 4, 9, 1, height)] });
    mesh.addObstacle(crate(3, 3, 3, 5));
    return mesh.findCost(at(1, height, 4.5), at(8, height, 4.5));
  };
  expect([0, 4.5].map(costBeside)).toEqual([7, Infinity]);
});

it("moves a point under an obstacle to its rim, not to another floor", () => {
  const mesh = NavMesh.fromTriangles({ positions: [0, 3].flatMap((y) => slab(0, 0, 20, 20, y)) });
  mesh.addObstacle(crate(4, 4, 9, 0));
  expect(mesh.closestPoint(at(8, 0, 8.5))).toEqual(at(4, 0, 8.5));
});

property("gives legal paths that lie on rough ground", seeds, 15, (seed) => {
  const dice = diceFrom(seed);
  const corners = Array.from({ length: 81 }, (_, i) => [0.3 * (i % 9), dice.below(3) / 10, 1.7 * Math.floor(i / 9)]);
  const cells = corners.flatMap((_, i) => (i % 9 < 8 && i < 72 && dice.below(4) ? [[i, i + 1, i + 10, i + 9]] : []));
  const positions = new Float32Array(cells.flatMap((cell) => quad(...cell.map((i) => corners[i]))));
  const mesh = NavMesh.fromTriangles({ positions });
  const anyPoint = () => mesh.closestPoint(at(dice.below(9) * 0.3, 0, dice.below(140) / 10));
  for (let trip = 0; trip < 20; trip++) {
    const path = mesh.findPath(anyPoint(), anyPoint());
    expect(mesh.costOf(path)).toBe(path.cost);
    path.points.slice(1).forEach((to, i) => {
      const middle = at(...["x", "y", "z"].map((axis) => (path.points[i][axis] + to[axis]) / 2));
      expect(mesh.closestPoint(middle).y).toBeCloseTo(middle.y, 4);
    });
  }
  mesh.dispose();
});
