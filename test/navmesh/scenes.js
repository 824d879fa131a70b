// Random polygons. Most lie on whole coordinates, so that points are collinear and walls touch.
import { expect } from "vitest";
import { NavMesh } from "wayfare/navmesh";
import { distanceOf, SLACK } from "../support/visibility.js";

export const points = (...values) =>
  Array.from({ length: values.length / 2 }, (_, i) => ({ x: values[2 * i], y: values[2 * i + 1] }));
export const box = (x, y, width, height) => points(x, y, x + width, y, x + width, y + height, x, y + height);

/** The positions of two triangles. */
export const quad = (a, b, c, d) => [a, b, c, a, c, d].flat();

/** A corridor at height 0 that turns, climbs a ramp, and leads to a room above its own start. */
export function twoFloors() {
  const level = (x, z, width, depth, y) => quad(...box(x, z, width, depth).map((corner) => [corner.x, y, corner.y]));
  const ramp = quad([8, 0, 4], [8, 0, 6], [4, 3, 6], [4, 3, 4]);
  return NavMesh.fromTriangles({
    positions: [level(0, 0, 8, 2, 0), level(8, 0, 2, 6, 0), ramp, level(0, 0, 4, 6, 3)].flat(),
  });
}

/** A room of 10 by 10 with a wall from the middle of one side, up to y = 8. */
export const walledRoom = (radius) =>
  NavMesh.fromPolygons({ outlines: [box(0, 0, 10, 10)], obstacles: [box(4, -1, 2, 9)], radius });

/** `undefined` if the obstacles leave no ground. */
export function meshOf(fields) {
  try {
    return NavMesh.fromPolygons(fields);
  } catch (error) {
    expect(error.message).toMatch("no ground");
  }
}

const areaOf = (ring) => ring.reduce((sum, a, i) => sum + a.x * ring.at(i - 1).y - a.y * ring.at(i - 1).x, 0);

export function sceneFrom(dice) {
  const { pick, below } = dice;
  const side = pick([4, 6, 10]);
  const real = () => below(2 ** 30) / 2 ** 30;
  const kind = pick(["boxes", "whole", "whole", "turned", "real"]);
  // Turning keeps points collinear only up to rounding.
  const [angle, shift] = kind === "turned" ? [pick([Math.PI / 4, 6 * real()]), pick([0, 100])] : [0, 0];
  const placed = ({ x, y }) => ({
    x: x * Math.cos(angle) - y * Math.sin(angle) + shift,
    y: x * Math.sin(angle) + y * Math.cos(angle),
  });
  const amount = (most) => (kind === "real" ? most * real() : below(most + 1));

  function polygon(size = pick([1, 2, 3, side])) {
    const [x, y, a, b] = [amount(side) - 1, amount(side) - 1, 1 + amount(size - 1), 1 + amount(size - 1)];
    const shapes = [
      box(x, y, a, b),
      points(x, y, x + amount(size), y + amount(size), x + amount(size), y - amount(size)),
      points(x - a, y, x, y - b, x + a, y, x, y + b),
      points(x, y, x + a + 1, y, x + a + 1, y + 1, x + 1, y + 1, x + 1, y + b + 1, x, y + b + 1),
    ];
    const ring = kind === "boxes" ? pick([shapes[0], shapes[3]]) : pick(shapes);
    return Math.abs(areaOf(ring)) < 0.1 ? polygon(size + 1) : (below(2) ? ring : ring.reverse()).map(placed);
  }
  const point = () =>
    placed(
      pick([
        () => ({ x: side * real(), y: side * real() }),
        () => ({ x: below(2 * side + 1) / 2, y: below(2 * side + 1) / 2 }),
      ])(),
    );
  const some = (most, make) => Array.from({ length: below(most + 1) }, () => make());
  const outlines = below(3)
    ? [box(0, 0, side, side).map(placed)]
    : [polygon(side), polygon(side), ...some(2, () => polygon(side))];
  return { side, outlines, obstacles: some(6, () => polygon(pick([1, 2, 3]))), polygon, point, real };
}

/** A point of the ground at which no walls touch; `undefined` if none was hit. */
export function freePoint({ point }, ground) {
  return Array.from({ length: 12 }, point).find((each) => ground.beside(each).length > 0 && !ground.isPinch(each));
}

export function expectShortest(mesh, ground, from, targets, path = mesh.findPath(from, targets)) {
  const least = ground.costOf(from, targets);
  if (least === Infinity)
    return expect([path.status, path.reason, path.expanded]).toEqual(["unreachable", "disconnected", 0]);
  expect(Math.abs(path.cost - least), `${path.cost} against ${least}`).toBeLessThan(SLACK);
  const { points: line, steps } = path;
  expect([line[0], targets.some((to) => distanceOf(to, line.at(-1)) < 1e-9)]).toEqual([from, true]);
  steps.forEach(({ edge, cost }, i) => {
    if (edge >= 0) return;
    // A step is legal if the oracle can do it in no more than its length. It may start or end where walls touch.
    const length = distanceOf(line[i], line[i + 1]);
    if (Math.abs(cost - length) > 1e-9 || !(ground.costOf(line[i], [line[i + 1]]) < length + SLACK))
      expect.fail(`Step ${i} of ${JSON.stringify(line)} is not straight`);
  });
  expect(mesh.costOf(path)).toBe(path.cost);
}
