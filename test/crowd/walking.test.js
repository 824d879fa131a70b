// Without avoidance, an agent is where a plain model of walking its path says.
import { describe, expect } from "vitest";
import { Grid, PathFlags } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { diceFrom, property, seeds } from "../support/property.js";
import { piecesOf, walkerAt } from "./model.js";
import { positionOf, tryToAdd, WORLDS } from "./worlds.js";

const gapOf = (a, b) => Math.hypot(...Object.keys(a).map((axis) => a[axis] - b[axis]));

/** Whether a path on squares has a move that only a link explains, or that one may. */
const mayTakeLink = (map, path) =>
  map instanceof Grid &&
  typeof map.moves === "number" &&
  path.steps.some(
    ({ duration, distance }, i) =>
      !map.lineOfSight(path.points[i], path.points[i + 1]) ||
      distance > 1.5 ||
      duration !== distance * map.getCost(path.points[i + 1].x, path.points[i + 1].y),
  );

describe.each(Object.entries(WORLDS))("on %s", (kind, worldOf) => {
  property("an agent gets the path of findPath, and walks it in time", seeds, 250, (seed) => {
    const dice = diceFrom(seed);
    const { map, ...draw } = worldOf(dice);
    const crowd = new Crowd(map);
    const [from, to, query, speed] = [draw.start(), draw.target(), draw.query(), draw.speed()];
    const id = tryToAdd(crowd, from, { speed, query });
    if (id === undefined) return map.dispose();
    const expected = map.findPath(from, to, query);
    crowd.goTo(id, to);
    expect(crowd.states[id]).toBe(PathFlags.Pending);
    crowd.update(0);
    const [info, path] = [crowd.infoOf(id), crowd.pathOf(id)];
    expect([info.state, crowd.states[id]]).toEqual([expected.info.state, expected.info.state]);
    if (expected.status !== "found") {
      expect([[...crowd.failed], path]).toEqual([[id], undefined]);
      return map.dispose();
    }
    expect(info.totalCost).toBeCloseTo(expected.cost, 3);
    expect([path.cost, path.distance, path.duration].map(Math.fround)).toEqual([
      info.totalCost,
      info.distance,
      info.duration,
    ]);
    expect(map.costOf(path)).toBeCloseTo(expected.cost, 3);
    expect(info.origin).toBe(query.origin ?? path.nodes[0] ?? -1);
    if (kind !== "graphs")
      expect(path.points).toEqual(
        expected.points.map((point) =>
          Object.fromEntries(Object.entries(point).map(([axis, value]) => [axis, expect.closeTo(value, 5)])),
        ),
      );
    if (mayTakeLink(map, path) || (kind === "graphs" && path.edges.join() !== expected.edges.join()))
      return map.dispose();

    const pieces = piecesOf(map, kind === "graphs" ? expected : path, speed, query);
    const duration = pieces.reduce((sum, { seconds }) => sum + seconds, 0);
    const tolerance = map.geographic ? 8e-6 : 1e-3;
    let arrivals = crowd.arrived.length;
    for (let time = 0; time < duration + 0.01;) {
      const step = (0.01 + duration) * dice.pick([0.013, 0.07, 0.31]);
      crowd.update(step);
      const { point = positionOf(crowd, id), hasArrived, edge, margin } = walkerAt(pieces, (time += step));
      arrivals += crowd.arrived.length;
      if (margin < 1e-3) continue;
      expect(gapOf(point, positionOf(crowd, id))).toBeLessThan(tolerance);
      expect(arrivals).toBe(hasArrived ? 1 : 0);
      if (kind === "graphs")
        expect([...crowd.edgeLoads]).toEqual(Array.from(crowd.edgeLoads, (_, each) => Number(each === edge)));
    }
    expect(crowd.velocities.some(Boolean)).toBe(false);
    map.dispose();
  });
});
