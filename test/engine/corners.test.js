// Rare situations that the random tests do not reach: large maps, huge costs, and results that their user has changed.
import { describe, expect, it } from "vitest";
import { Graph, Grid, PathFlags, PathMethod, PathQueue } from "wayfare";
import { readTiledMap } from "wayfare/formats";
import { expectRefusal } from "../support/refusal.js";

const at = (x, y) => ({ x, y });

it("gives the same closest path however fresh the components are", () => {
  const grid = new Grid({ width: 100, height: 100 });
  grid.setCosts({ x: 50, y: 0, width: 1, height: 100 }, Infinity);
  const ask = () => [...grid.findPath(at(37, 35), at(65, 30), { closest: true, maxExpanded: 60 }).nodes];
  const first = ask();
  grid.setCost(50, 5, 1);
  grid.setCost(50, 5, Infinity);
  expect([ask(), ask(), ask(), ask()]).toEqual([first, first, first, first]);
});

it.each([
  ["a wall", (grid) => grid.setCost(5, 0, Infinity)],
  ["avoided", () => ({ avoid: [5] })],
])("walks up to a target that is %s without flooding the map", (_, block) => {
  const grid = new Grid({ width: 200, height: 200 });
  const path = grid.findPath(0, 5, { closest: true, ...block(grid) });
  expect([path.status, path.nodes.at(-1)]).toEqual(["unreachable", 4]);
  expect(path.expanded).toBeLessThan(20);
});

describe("a result that its user has changed", () => {
  it("is still smoothed", () => {
    const grid = Grid.fromText("....");
    const path = grid.findPath(0, 3);
    path.points.shift();
    path.steps.shift();
    expect(grid.smooth(path)).toEqual([at(0, 0), at(3, 0)]);
  });

  it("still looks up costs", () => {
    const field = Grid.fromText("....").fieldFrom(3);
    field.nodes.sort();
    field.costs.fill(9);
    expect([field.costAt(3), field.costAt(0)]).toEqual([0, 3]);
  });
});

describe("a cost beyond float32", () => {
  it("is refused by every query", () => {
    const graph = new Graph({ nodeCount: 4, from: [0, 1, 2], to: [1, 2, 3], cost: [3e38, 3e38, 3e38] });
    for (const ask of [
      () => graph.findCost(0, 3),
      () => graph.fieldFrom(0),
      () => graph.matrix([0], [0, 1, 2, 3, 3]),
    ]) {
      expectRefusal(ask, "limit", "float32");
    }
  });

  it("does not close an edge whose duration it is", () => {
    const graph = Graph.fromEdges([{ from: 0, to: 1, length: 2 ** 100, speed: 1e-10 }]);
    expectRefusal(() => graph.findCost(0, 1), "limit", "float32");
    expect(graph.findCost(0, 1, { profile: { weights: { length: 1 } } })).toBe(2 ** 100);
  });

  it("keeps a hierarchy out of use only while it could be reached", () => {
    const graph = Graph.fromEdges([{ from: 0, to: 1 }]);
    graph.prepare();
    const climbsAt = (cost) => (graph.setEdge(0, { cost }), graph.findPath(0, 1).info.methods === PathMethod.Hierarchy);
    expect([1e31, 1].map(climbsAt)).toEqual([false, true]);
  });
});

describe("a request", () => {
  it("that is pending when its map is disposed is released", async () => {
    const grid = Grid.fromText("...");
    const queue = new PathQueue(grid);
    const { done } = queue.request(0, 2);
    grid.dispose();
    expect([await done, queue.pending]).toEqual([undefined, 0]);
  });

  it("goes on avoiding the edge that its point snapped to", () => {
    const graph = new Graph({ nodeCount: 4, from: [0, 2], to: [1, 3], x: [0, 10, 0, 10], y: [0, 0, 3, 3] });
    const queue = new PathQueue(graph);
    const request = queue.request(0, 1, { avoid: [at(5, 2)] });
    queue.update();
    graph.setEdge(1, { closed: true });
    queue.update();
    expect([request.info.state, graph.costOf(request.path)]).toEqual([PathFlags.Complete, 10]);
  });
});

it("takes no round that costs nothing where the two sides of a search meet", () => {
  for (let speed = 1; speed < 40; speed++) {
    for (const spur of [1, 2]) {
      const edges = [
        [0, 1, 1],
        [1, 2, 2],
        [2, 3, 5],
        [spur, 4, 0],
        [4, spur, 0],
      ];
      const graph = Graph.fromEdges(edges.map(([from, to, length]) => ({ from, to, length, speed })));
      const path = graph.findPath(0, 3, { algorithm: "bidirectional", profile: { weights: { duration: 1 } } });
      expect([...path.nodes]).toEqual([0, 1, 2, 3]);
      graph.dispose();
    }
  }
});

it("brings a hierarchy up to date after more edits than its update has room for", () => {
  // Parallel edges allow many edits between two queries, but make few arcs.
  const from = Int32Array.from({ length: 200_000 }, (_, edge) => (edge < 199_999 ? 0 : 1));
  const graph = new Graph({ nodeCount: 3, from, to: from.map((node) => node + 1) });
  graph.prepare();
  for (let edge = 0; edge < 300; edge++) graph.setEdge(edge, { cost: 2 });
  graph.setEdge(199_999, { cost: 7 });
  expect(graph.findCost(0, 2, { algorithm: "hierarchy" })).toBe(8);
});

it("guides a traveller's own weights by a hierarchy only while its bounds come near them", () => {
  const graph = Graph.fromEdges([{ from: 0, to: 1, cost: 10, columns: { money: 1 } }]);
  graph.prepare();
  const ask = (money) => graph.findPath(0, 1, { profile: { weights: { cost: 2, money } } });
  expect(ask(1)).toMatchObject({ cost: 21, info: { methods: PathMethod.AStar | PathMethod.Hierarchy } });
  expect([ask(100).cost, ask(100).info.methods & PathMethod.Hierarchy]).toEqual([120, 0]);
});

it.each([
  ["y", "odd", "hex-odd-r"],
  ["y", "even", "hex-even-r"],
  ["x", "odd", "hex-odd-q"],
  ["x", "even", "hex-even-q"],
])("reads a Tiled hex map staggered along %s, %s, as %s", (staggeraxis, staggerindex, moves) => {
  const layers = [{ type: "tilelayer", name: "ground", width: 2, height: 2, data: [0, 0, 0, 0] }];
  const map = {
    type: "map",
    orientation: "hexagonal",
    staggeraxis,
    staggerindex,
    width: 2,
    height: 2,
    layers,
    tilesets: [],
  };
  expect(readTiledMap(map).moves).toBe(moves);
});
