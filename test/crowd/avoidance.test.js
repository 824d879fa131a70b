// Avoidance is judged by its outcomes.
import { describe, expect, it } from "vitest";
import { Grid } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";
import { twoFloors } from "../navmesh/scenes.js";
import { play, SCENES } from "./scenes.js";
import { positionOf } from "./worlds.js";

const gapOf = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

function run(crowd, seconds, watch) {
  const arrived = [];
  for (let frame = 0; frame < 30 * seconds; frame++) {
    crowd.update(1 / 30);
    arrived.push(...crowd.arrived);
    watch?.();
  }
  return arrived;
}

describe.each([
  ["a grid", false],
  ["a mesh", true],
])("on %s", (_, onMesh) => {
  // The last figure is how far from its target an agent may settle.
  it.each([
    ["a circle that swaps sides", () => SCENES.circle(60), 0.6],
    ["crossing streams", SCENES.streams, 0.6],
    ["a gap, from both sides", () => SCENES.gap(2, 5), 0.6],
    ["a corridor that is one agent wide, from both sides", () => SCENES.corridor(1, 3), 0.6],
    ["a dead end", () => SCENES.deadEnd(2), 2],
    ["a crowd that stands in the way", SCENES.bystanders, 0.6],
    ["scattered walls", SCENES.scatter, 4],
    ["one goal", SCENES.gathering, 10],
  ])("all get through %s", (_, sceneOf, farthest) => {
    const outcome = play(sceneOf(), { onMesh, step: 1 / 15, limit: 120 });
    expect([outcome.arrivedCount, outcome.inWalls]).toEqual([outcome.sentCount, 0]);
    expect(outcome.overlap).toBeLessThan(0.201);
    expect(outcome.farthest).toBeLessThan(farthest);
    const { crowd, map } = outcome;
    crowd.update(10);
    crowd.update(0.1);
    expect(Math.max(...crowd.velocities.map(Math.abs)), "they come to rest").toBeLessThan(0.05);
    for (let id = 0; onMesh && id < crowd.size; id++)
      expect(gapOf(positionOf(crowd, id), map.closestPoint(positionOf(crowd, id)))).toBeLessThan(1e-5);
    map.dispose();
  });

  const openGround = (width, height) =>
    onMesh ? NavMesh.fromGrid(new Grid({ width, height })) : new Grid({ width, height });

  it("those who are added on one spot move apart", () => {
    const crowd = new Crowd(openGround(21, 21), { avoidance: true });
    const ids = Array.from({ length: 40 }, () => crowd.add({ x: 10, y: 10 }));
    crowd.update(6);
    const gaps = ids.flatMap((a) => ids.slice(0, a).map((b) => gapOf(positionOf(crowd, a), positionOf(crowd, b))));
    expect(Math.min(...gaps)).toBeGreaterThan(0.6);
  });

  it("a giant walks through a crowd of small ones", () => {
    const crowd = new Crowd(openGround(40, 24), { avoidance: true });
    const giant = crowd.add({ x: 5, y: 12 }, { radius: 4, speed: 2 });
    const others = Array.from({ length: 144 }, (_, i) =>
      crowd.add({ x: 14 + (i % 12), y: 6 + Math.floor(i / 12) }, { radius: 0.3 }),
    );
    crowd.goTo(giant, { x: 35, y: 12 });
    let least = Infinity;
    const measure = () =>
      (least = Math.min(least, ...others.map((id) => gapOf(positionOf(crowd, giant), positionOf(crowd, id)))));
    expect(run(crowd, 40, measure)).toEqual([giant]);
    expect(least).toBeGreaterThan(0.799 * 4.3);
  });

  it("a group takes a link to an island", () => {
    const grid = Grid.fromText("......#......\n".repeat(7).trim());
    grid.addLink({ x: 5, y: 3 }, { x: 7, y: 3 }, 2);
    const crowd = new Crowd(onMesh ? NavMesh.fromGrid(grid) : grid, { avoidance: true });
    const ids = [0, 1, 2, 3, 4, 5].map((y) => crowd.add({ x: 0, y }, { speed: 2 }));
    crowd.goTo(ids, { x: 11, y: 3 });
    expect(run(crowd, 30).sort()).toEqual(ids);
    expect(Math.min(...ids.map((id) => positionOf(crowd, id).x))).toBeGreaterThan(8);
  });
});

it("agents on different floors pass over each other, and one climbs from floor to floor", () => {
  const crowd = new Crowd(twoFloors(), { avoidance: true });
  const [below, above] = [0, 3].map((y) => crowd.add({ x: 1, y, z: 1 }, { speed: 2 }));
  crowd.update(1);
  expect([below, above].map((id) => positionOf(crowd, id))).toEqual([0, 3].map((y) => ({ x: 1, y, z: 1 })));
  crowd.goTo(below, { x: 3, y: 3, z: 1 });
  expect(run(crowd, 15)).toEqual([below]);
  expect(gapOf(positionOf(crowd, below), { x: 3, y: 3, z: 1 })).toBeLessThan(0.05);
});

it("an agent gets between walls that touch, where the corner rule lets it", () => {
  const crowd = new Crowd(Grid.fromText("..##\n..##\n##..\n##..", { corners: "always" }), { avoidance: true });
  crowd.goTo(crowd.add(0), 15);
  expect(run(crowd, 6)).toEqual([0]);
});

it("large units keep their centres apart", () => {
  const crowd = new Crowd(new Grid({ width: 20, height: 9 }), { avoidance: true });
  const [large, small] = [crowd.add({ x: 0, y: 3 }, { query: { unitSize: 3 } }), crowd.add({ x: 19, y: 4 })];
  crowd.goTo(large, { x: 17, y: 3 });
  crowd.goTo(small, { x: 0, y: 4 });
  let least = Infinity;
  const arrived = run(crowd, 30, () => {
    const { x, y } = positionOf(crowd, large);
    least = Math.min(least, gapOf({ x: x + 1, y: y + 1 }, positionOf(crowd, small)));
  });
  expect(arrived).toHaveLength(2);
  expect(least).toBeGreaterThan(1.7);
});
