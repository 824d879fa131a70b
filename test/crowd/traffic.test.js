import { expect, it } from "vitest";
import { Graph, PathFlags } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { expectRefusal } from "../support/refusal.js";
import { positionOf } from "./worlds.js";

//   3 --- 4
//   |     |      Edges 0 and 1 run along the bottom, and 2 to 4 over the top. Each is 10 long, at speed 1.
// 0-1 --- 2
function block(options) {
  const nodes = [
    [0, 0],
    [10, 0],
    [20, 0],
    [10, 10],
    [20, 10],
  ].map(([x, y]) => ({ x, y }));
  const edges = [
    [0, 1],
    [1, 2],
    [1, 3],
    [3, 4],
    [4, 2],
  ].map(([from, to]) => ({ from, to }));
  const graph = Graph.fromEdges(edges, { nodes, ...options });
  const crowd = new Crowd(graph);
  crowd.goTo(crowd.add(0), 2);
  crowd.update(4);
  return { graph, crowd };
}

it("a closed edge or a banned turn ahead makes an agent plan again, and one behind does not", () => {
  for (const close of [(graph) => graph.setEdge(1, { closed: true }), (graph) => graph.setTurn(0, 1, Infinity)]) {
    const { graph, crowd } = block();
    close(graph);
    crowd.update(5, { expansions: 0 });
    expect([crowd.states[0], positionOf(crowd, 0), crowd.pathOf(0)]).toEqual([
      PathFlags.Pending,
      { x: 4, y: 0 },
      undefined,
    ]);
    expect([...crowd.edgeLoads]).toEqual([1, 0, 0, 0, 0]);
    crowd.update(11);
    graph.removeEdge(0);
    crowd.update(1, { expansions: 0 });
    expect([crowd.states[0], positionOf(crowd, 0)]).toEqual([PathFlags.Complete, { x: 10, y: 6 }]);
    expect([...crowd.pathOf(0).edges]).toEqual([0, 2, 3, 4]);
  }
});

it("an agent finishes the edge that closes under it, even if it is sent elsewhere", () => {
  const { graph, crowd } = block();
  graph.setEdge(0, { speed: 0 });
  crowd.update(1);
  crowd.goTo(0, 3);
  crowd.update(7);
  expect(positionOf(crowd, 0)).toEqual({ x: 10, y: 2 });
});

it("a new speed applies to those who are on the edge", () => {
  const { graph, crowd } = block();
  graph.setEdge(0, { speed: 2 });
  crowd.update(1);
  expect([...crowd.positions, ...crowd.velocities]).toEqual([6, 0, 2, 0]);
});

it("an agent stays where it is when its edge is split, and takes the new road", () => {
  const { graph, crowd } = block({ directed: false });
  graph.splitEdge(0, 0.2);
  const { node } = graph.splitEdge(5, 0.5);
  const shortCut = graph.addEdge({ from: node, to: 2, speed: 14 });
  crowd.update(0);
  expect(positionOf(crowd, 0).x).toBeCloseTo(4, 5);
  expect([[...crowd.pathOf(0).edges], crowd.edgeLoads[5], crowd.edgeLoads[0]]).toEqual([[5, shortCut], 1, 0]);
  crowd.update(3.01);
  expect([...crowd.arrived]).toEqual([0]);
});

it("a large crowd hears of a closed turn in time, and nobody takes it before then", () => {
  const { graph, crowd } = block();
  const ids = Array.from({ length: 9000 }, () => crowd.add(0));
  crowd.goTo(ids, 2);
  crowd.update(1);
  graph.setTurn(0, 1, Infinity);
  crowd.update(0, { expansions: 0 });
  expect(new Set(crowd.states)).toEqual(new Set([PathFlags.Pending, PathFlags.Complete]));
  crowd.update(10, { expansions: 0 });
  expect([new Set(crowd.states), crowd.edgeLoads[1]]).toEqual([new Set([PathFlags.Pending]), 0]);
  crowd.update(10);
  expect([crowd.edgeLoads[1], crowd.edgeLoads[2] + crowd.edgeLoads[3]]).toEqual([0, 9001]);
});

it("a route through a hub is packed and walked", () => {
  const count = 5000;
  const nodes = Array.from({ length: count + 1 }, (_, node) => ({ x: node, y: node && 1 }));
  const graph = Graph.fromEdges([], { nodes, directed: false });
  const crowd = new Crowd(graph);
  for (let leaf = 1; leaf <= count; leaf++) graph.addEdge({ from: 0, to: leaf, length: 1 });
  crowd.goTo(crowd.add(1), count);
  crowd.update(2);
  expect([[...crowd.pathOf(0).edges], [...crowd.positions], [...crowd.arrived]]).toEqual([
    [0, count - 1],
    [count, 1],
    [0],
  ]);
});

it("a slow walker on the globe keeps its pace, though a frame moves it less than float32 can tell", () => {
  const nodes = [170, 170.001].map((x) => ({ x, y: 0 }));
  const crowd = new Crowd(Graph.fromEdges([{ from: 0, to: 1, length: 100 }], { nodes, geographic: true }));
  crowd.goTo(crowd.add(0), 1);
  for (let frame = 0; frame < 3000; frame++) crowd.update(1 / 60);
  expect(Math.abs(crowd.positions[0] - 170.0005)).toBeLessThan(2e-5);
});

it("refuses avoidance, and a graph without coordinates", () => {
  expectRefusal(() => new Crowd(block().graph, { avoidance: true }), "unsupported", "avoidance");
  expectRefusal(() => new Crowd(Graph.fromEdges([{ from: 0, to: 1 }])), "unsupported", "coordinates");
});

it.each([false, true])(
  "an agent on an edge that has closed still obeys the turns at its end, prepared: %s",
  (isPrepared) => {
    const { graph, crowd } = block();
    graph.setTurn(0, 1, Infinity);
    graph.removeEdge(0);
    if (isPrepared) graph.prepare();
    crowd.update(0, { expansions: 1 });
    const loaded = Crowd.fromBytes(graph, crowd.toBytes());
    loaded.update(37);
    expect([[...loaded.pathOf(0).edges], [...loaded.arrived]]).toEqual([[0, 2, 3, 4], [0]]);
  },
);

it("a new path does not start a turn's delay again", () => {
  const { graph, crowd } = block();
  graph.setTurn(0, 1, 3);
  for (let second = 0; second < 12; second++) {
    crowd.goTo(0, 2);
    crowd.update(1);
  }
  expect(positionOf(crowd, 0).x).toBeCloseTo(13, 3);
});
