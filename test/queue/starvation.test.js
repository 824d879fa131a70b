// Edits that overtake every search. It must end all the same, and never by running to its end at once.
import { afterEach, describe, expect, it, vi } from "vitest";
import { Grid, PathFlags, PathMethod, PathQueue } from "wayfare";
import { Searcher } from "../../src/search/searcher.js";
import { townModel } from "../support/large-worlds.js";
import { diceFrom } from "../support/property.js";
import { at, framesUntilIdle, mockClock, scene } from "./scene.js";

afterEach(() => vi.restoreAllMocks());

/** Two rooms with two doors between them, and a sealed cell in the far corner. */
function rooms() {
  const map = new Grid({ width: 80, height: 12 });
  map.setCosts({ x: 40, y: 0, width: 1, height: 12 }, Infinity);
  map.setCosts({ x: 78, y: 10, width: 2, height: 2 }, [Infinity, Infinity, Infinity, 1]);
  const setDoor = (door, cost) => map.setCost(40, door ? 9 : 2, cost);
  for (const door of [0, 1]) setDoor(door, 1);
  const renew = (dice) => {
    const costs = Array.from({ length: 38 * 12 }, () => 1 + dice.below(3));
    for (const x of [0, 41]) map.setCosts({ x, y: 0, width: 37, height: 12 }, costs.slice(12));
  };
  return { map, setDoor, renew };
}

/** Two halves of a town with two bridges between them, and a node that no street reaches. */
function banks() {
  const model = townModel(20, diceFrom(1), { directed: false, share: 1 });
  model.edges = model.edges.filter(({ from, to }) => from % 20 !== 10 || to % 20 !== 9);
  const doors = [69, 329].map((from) => model.addEdge({ from, to: from + 1, speed: 1, columns: { money: 0 } }));
  model.addNode(at(25, 25));
  const map = model.build();
  const setDoor = (door, cost) => map.setEdge(doors[door], { speed: 1 / cost });
  const renew = (dice) =>
    map.setColumn(
      "speed",
      model.edges.map(() => 1 + dice.below(9)),
    );
  return { map, setDoor, renew };
}

const QUERIES = [
  ["a plain query on a grid", rooms, [at(1, 1), at(75, 5)]],
  ["jps", rooms, [at(1, 1), at(75, 5), { algorithm: "jps" }]],
  ["landmarks", rooms, [at(1, 1), at(75, 5)], {}],
  ["hpa", rooms, [at(1, 1), at(75, 5), { algorithm: "hpa" }], { algorithm: "hpa" }],
  ["closest on a grid", rooms, [at(1, 1), at(79, 11), { closest: true }]],
  ["many targets on a grid", rooms, [at(1, 1), [at(75, 5), at(70, 0), { at: at(60, 11), cost: 9 }]]],
  ["turn costs", rooms, [at(1, 1), at(75, 5), { turnCost: 0.5 }]],
  ["a plain query on a graph", banks, [0, 399]],
  ["closest on a graph", banks, [0, 400, { closest: true }]],
  ["many targets on a graph", banks, [0, [399, 19, { at: 215, cost: 2 }]]],
  ["points on edges", banks, [at(0.7, 0.1), at(18.7, 19.3)]],
  ["a point on a bridge", banks, [0, at(9.75, 3.25)]],
  ["a hierarchy", banks, [0, 399], {}],
  ["a hierarchy that is asked for", banks, [0, 399, { algorithm: "hierarchy" }], {}],
  ["closest on a prepared graph", banks, [0, 400, { closest: true }], {}],
  ["avoid on a prepared graph", banks, [0, 399, { avoid: [21, 378], avoidEdges: [5] }], {}],
];

const EDITS = {
  "the only way costs more in every frame": ({ setDoor }, frame) => {
    setDoor(0, 2 + frame);
    setDoor(1, Infinity);
  },
  "both ways cost more in every frame": ({ setDoor }, frame) => [0, 1].forEach((door) => setDoor(door, 2 + frame)),
  "all costs are new in every frame": ({ renew }, frame) => renew(diceFrom(frame)),
  "two doors take turns": ({ setDoor }, frame) => {
    setDoor(frame % 2, 1);
    setDoor(1 - (frame % 2), Infinity);
  },
};

describe.each(Object.entries(EDITS))("when %s", (_, edit) => {
  it.each(QUERIES)("%s is answered", (_, build, pathQuery, preparation) => {
    mockClock();
    for (const budget of [{ expansions: 40 }, { expansions: 75 }, { ms: 3 }]) {
      const world = build();
      const { map } = world;
      if (preparation) map.prepare(preparation);
      const queue = new PathQueue(map);
      const request = queue.request(...pathQuery);
      framesUntilIdle(queue, budget, (frame) => edit(world, frame), 600);
      const { path, error } = request;
      expect(error).toBeUndefined();
      expect(path.nodes.length, JSON.stringify(budget)).toBeGreaterThan(5);
      expect(map.costOf(path)).toBeCloseTo(path.cost, 4);
      map.dispose();
    }
  });
});

describe.each([2, 3, 5])("when %i doors take turns", (doorCount) => {
  it.each([
    ["a path", at(10, 4), {}],
    ["a path to the closest cell", at(12, 4), { closest: true }],
  ])("%s is given, however the searches fall on the frames", (_, to, query) => {
    for (let expansions = 1; expansions <= 40; expansions++) {
      const { map, queue } = scene(Array(9).fill(".....#.....#.").join("/"));
      const request = queue.request(at(0, 4), to, { ...query, algorithm: "dijkstra" });
      const openOne = (frame) => {
        for (let door = 0; door < doorCount; door++)
          map.setCost(5, 2 * door, door === frame % doorCount ? 1 : Infinity);
      };
      framesUntilIdle(queue, { expansions }, openOne, Math.ceil(2000 / expansions) + 20);
      expect(map.costOf(request.path)).toBeCloseTo(request.path.cost, 5);
      map.dispose();
    }
  });
});

describe("a count of expansions is a hard limit", () => {
  it.each(QUERIES.filter(([, , , preparation]) => !preparation))("under edits, for %s", (_, build, pathQuery) => {
    const world = build();
    const queue = new PathQueue(world.map);
    for (let i = 0; i < 3; i++) queue.request(...pathQuery);
    const { run } = Searcher.prototype;
    const counts = [];
    vi.spyOn(Searcher.prototype, "run").mockImplementation(function (budget) {
      const [before, isOver] = [this.expanded, run.call(this, budget)];
      counts[counts.length - 1] += this.expanded - before;
      return isOver;
    });
    framesUntilIdle(
      queue,
      { expansions: 5 },
      (frame) => {
        counts.push(0);
        world.setDoor(0, 2 + frame);
      },
      5000,
    );
    // A search looks one node ahead, to know whether it has ended.
    expect(Math.max(...counts)).toBeOneOf([5, 6]);
  });

  it.each([1, 7, 100])("for queries of a hierarchy, with %i a frame", (expansions) => {
    const { map } = banks();
    map.prepare();
    const queue = new PathQueue(map);
    const requests = [399, 19, 215, 380].map((to) => queue.request(0, to));
    const answered = () => requests.filter(({ info }) => info.state === PathFlags.Complete);
    const spent = () => answered().reduce((sum, { path }) => sum + path.expanded, 0);
    const frames = framesUntilIdle(queue, { expansions }, (frame) => {
      expect(spent()).toBeLessThanOrEqual(frame * expansions);
    });
    expect(frames).toBe(Math.ceil(spent() / expansions));
    expect(requests.map(({ info }) => info.methods)).toEqual(Array(4).fill(PathMethod.Hierarchy));
  });
});
