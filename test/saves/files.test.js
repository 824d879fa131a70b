// Saves of every format version must open in every later release.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Graph, Grid, PathFlags, PathMethod, PathQueue } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";
import { expectRefusal } from "../support/refusal.js";
import { busyOnGraph, busyOnGrid } from "./busy-queues.js";

const { Pending, Complete, Failed, Obsolete } = PathFlags;
const file = (name) => readFileSync(new URL(`files/${name}.bin`, import.meta.url));
const upTo = (count, read) => Array.from({ length: count }, (_, i) => read(i));

it("opens a graph of version 1", () => {
  const graph = Graph.fromBytes(file("graph-v1"));
  expect(upTo(graph.nodeCount, (node) => ({ key: graph.keyOf(node), ...graph.pointOf(node) }))).toEqual([
    { key: "home", x: 0, y: 0 },
    { key: "brücke", x: 3, y: 4 },
    { key: "work", x: 6, y: 8 },
  ]);
  const plain = { speed: 1, modes: 2 ** 32 - 1, columns: { money: 0 }, closed: false };
  expect(upTo(graph.edgeCount, (edge) => graph.getEdge(edge))).toEqual([
    { from: 0, to: 1, cost: 2.5, length: 5, speed: 2, modes: 3, columns: { money: 2 }, closed: false },
    { ...plain, from: 1, to: 2, cost: 4, length: 7, properties: { name: "Ring" } },
    { ...plain, from: 0, to: 2, cost: 1, length: 10, closed: true },
    { ...plain, from: 2, to: 0, cost: 0.5, length: 10, closed: true },
  ]);
  expect(graph.findCost("work", "home", { algorithm: "hierarchy" })).toBe(6.5);
  expect(graph.isPrepared({ weights: { money: 2 }, maxSpeed: 9, modes: 1 })).toBe(true);
  expect(graph.findCost("work", "home", { profile: { maxSpeed: 0.5 } })).toBe(14);
  expectRefusal(() => graph.setEdge(3, { closed: false }), "invalid-input", "removed");
  graph.setEdge(2, { closed: false });
  expect(graph.findCost("work", "home")).toBe(1);
});

it("opens a graph of version 2", () => {
  const graph = Graph.fromBytes(file("graph-v2"));
  const route = () => graph.findPath("shop", "home", { algorithm: "hierarchy" });
  expect([graph.nodeCount, graph.edgeCount, graph.getEdge(4).closed]).toEqual([4, 37, true]);
  expect([route().cost, [...route().edges]]).toEqual([8.5, [36, 1, 0]]);
  expect(graph.isPrepared({ weights: { money: 2 }, maxSpeed: 9, modes: 1 })).toBe(true);
  graph.removeEdge(1);
  expect([route().cost, [...route().edges]]).toEqual([9, [36, 5]]);
});

it("opens roads of version 2, with their queue of version 3", () => {
  const graph = Graph.fromBytes(file("roads-v2"));
  expect([graph.getEdge(0).shape, graph.getEdge(3).snappable]).toEqual([[{ x: 0, y: 3 }], false]);
  expect([graph.getTurn(0, 1), graph.getTurn(2, 2, { at: 3 })]).toEqual([2, 9]);
  expect(graph.findPath(0, 3)).toMatchObject({ cost: 22, info: { methods: PathMethod.Hierarchy } });
  const queue = PathQueue.fromBytes(graph, file("roads-queue-v3"));
  const [{ path }, { field }] = [queue.get(1), queue.get(2)];
  expect(path.steps.map(({ cost }) => Math.fround(cost))).toEqual([5.5, 4, 2, 7]);
  expect([path.points.length, path.snaps.start.distance]).toEqual([6, 1]);
  expect([field.costAt(1), field.sourceAt(1), field.costAt({ edge: 0, fraction: 1 / 7 })]).toEqual([6, 1, 1]);
});

it("opens a grid of version 1", () => {
  const grid = Grid.fromBytes(file("grid-v1"));
  const cells = (method) => upTo(3, (y) => upTo(4, (x) => grid[method](x, y)).join(" "));
  expect([grid.width, grid.height, grid.isPrepared({ terrain: { 7: 2 } })]).toEqual([4, 3, true]);
  expect(cells("getCost")).toEqual(["1 1 Infinity 1", "1 3 Infinity 1", "1 1 Infinity 1"]);
  expect(cells("getTerrain")).toEqual(["0 0 0 0", "7 0 0 0", "0 0 0 0"]);
  expect([...grid.findPath(0, 1).nodes], "the barred step").toEqual([0, 4, 1]);
  expect([...grid.findPath(0, 3).nodes], "the links").toEqual([0, 4, 9, 11, 7, 3]);
  expect([grid.findCost(1, 0), grid.findCost(9, 11), grid.addLink(0, 3, 1)]).toEqual([1, 2.5, 2]);
  expect([[5], [5, 0]].map((avoid) => grid.findPath(4, 1, { avoid }).status)).toEqual(["found", "unreachable"]);
});

it("opens a queue of version 1", () => {
  const queue = PathQueue.fromBytes(Grid.fromBytes(file("grid-v1")), file("queue-v1"));
  const requests = [1, 3, 4, 5].map((id) => queue.get(id));
  const contents = () =>
    requests.map(({ info, path }) => [info.state, info.origin, path?.status, path?.nodes.join(" "), path?.cost]);
  const complete = [Complete, 70, "found", "0 4 9 11 7 3", expect.closeTo(6.5 + Math.SQRT2)];
  const failed = [Failed, 3, "unreachable", "3 7 11", 2];
  expect(contents().slice(0, 3)).toEqual([complete, failed, [Obsolete, 1, "found", "1 8", 0.25]]);
  expect([requests[3].info.state, requests[3].path]).toEqual([Obsolete, undefined]);
  expect([queue.pending, queue.get(2), requests[0].info.destination]).toEqual([0, undefined, 71]);

  for (const request of requests) request.requeue();
  queue.update();
  expect(contents()).toEqual([
    complete,
    failed,
    [Complete, 1, "found", "1 4 8", expect.closeTo(1 + Math.SQRT2)],
    [Complete, 8, "found", "8 9 5 0", expect.closeTo(4 + Math.SQRT2)],
  ]);
  expect(queue.request(0, 1).id).toBe(6);
});

it.each([1, 2, 3])("opens a queue of version %i for a graph", (version) => {
  const graph = Graph.fromBytes(file("graph-v1"));
  const { path, info } = PathQueue.fromBytes(graph, file(`graph-queue-v${version}`)).get(1);
  expect([info.state, path.keys, path.cost, graph.costOf(path)]).toEqual([Complete, ["brücke"], 3.25, 3.25]);
  expect(path.points.map(({ x }) => x)).toEqual([1.5, 3, 4.5]);
  expect(path.steps).toEqual([
    { edge: 0, forward: true, cost: 1.25, distance: 2.5, duration: 1.25 },
    { edge: 1, forward: true, cost: 2, distance: 3.5, duration: 3.5 },
  ]);
});

it("opens a grid of version 2", () => {
  const grid = Grid.fromBytes(file("grid-v2"));
  const profile = { terrain: { 7: 2 } };
  const landmarks = () => [grid.isPrepared(), grid.isPrepared(profile)];
  expect([grid.width, grid.height, grid.getCost(1, 1), grid.getTerrain(0, 1)]).toEqual([4, 3, 5, 7]);
  expect([...grid.findPath(0, 3).nodes], "the blocked step and the plain link").toEqual([0, 4, 9, 11, 7, 3]);
  expect([grid.findCost(3, 0), grid.findCost(3, 0, { profile })], "the link with terrain").toEqual([2, 4]);
  expect([1, 2].map((unitSize) => grid.isPrepared(profile, { algorithm: "hpa", unitSize }))).toEqual([false, true]);
  expect(landmarks()).toEqual([true, false]);
  grid.removeLink(2);
  grid.setCost(1, 1, 3);
  expect(landmarks()).toEqual([true, true]);
  grid.setCost(1, 1, 2);
  expect(landmarks()).toEqual([false, false]);
});

it.each([2, 3])("opens a queue of version %i", (version) => {
  const queue = PathQueue.fromBytes(Grid.fromBytes(file("grid-v2")), file(`queue-v${version}`));
  const contents = () =>
    Array.from(queue, ({ info, path }) => [info.state, path.reason, path.nodes.join(" "), path.cost]);
  const expected = [
    [Complete, undefined, "0 4", 2],
    [Complete, undefined, "2 3", 1],
    ...["start-blocked", "goal-blocked", "disconnected"].map((reason) => [Failed, reason, "", Infinity]),
  ];
  expect(contents()).toEqual(expected);
  for (const request of [...queue]) request.requeue();
  queue.update();
  expect(contents()).toEqual(expected);
});

it.each([1, 2, 3])("keeps the figures of a graph's path of version %i on a map that has been edited", (version) => {
  const graph = Graph.fromBytes(file("graph-v1"));
  graph.setEdge(1, { cost: 40, length: 9 });
  const first = PathQueue.fromBytes(graph, file(`graph-queue-v${version}`));
  const queues = [first, PathQueue.fromBytes(graph, first.toBytes())];
  graph.removeEdge(0);
  for (const queue of queues) {
    queue.update();
    const { info, path } = queue.get(1);
    expect([info.state, path.cost, path.keys]).toEqual([Obsolete, 3.25, ["brücke"]]);
    expect(path.steps[1]).toEqual({ edge: 1, forward: true, cost: 2, distance: 3.5, duration: 3.5 });
  }
});

it.each([
  [1, "grid-v1", "queue-v1"],
  [2, "grid-v2", "queue-v2"],
  [3, "grid-v2", "queue-v3"],
])("keeps the figures of a grid's path of version %i on a map that has been edited", (_, mapName, name) => {
  const grid = Grid.fromBytes(file(mapName));
  const expected = PathQueue.fromBytes(grid, file(name)).get(1).path.toJSON();
  const { steps } = PathQueue.fromBytes(grid, file(name)).get(1).path;
  grid.setCost(0, 1, Infinity);
  const queue = PathQueue.fromBytes(grid, PathQueue.fromBytes(grid, file(name)).toBytes());
  queue.update();
  const { info, path } = queue.get(1);
  expect([info.state, path.toJSON(), path.steps]).toEqual([Obsolete, expected, steps]);
});

it.each([
  ["graph", busyOnGraph, 6.5],
  ["grid", busyOnGrid, 7],
])("resumes a busy queue of version 3 on a %s", (kind, busy, walkedCost) => {
  const changed = [];
  const options = { resume: true, tolerance: 0.5, onChange: ({ id }) => changed.push(id) };
  const queue = PathQueue.fromBytes(busy().map, file(`busy-${kind}-queue-v3`), options);
  expect(Array.from(queue, ({ info }) => info.state)).toEqual([Complete, Complete, ...Array(4).fill(Pending)]);
  expect([queue.get(1).path.cost, queue.get(2).field.costAt(10)]).toEqual([walkedCost, 2]);
  queue.update();
  expect(changed).toEqual([5, 4, 3, 6]);
  expect([3, 5, 6].map((id) => queue.get(id).path.cost)).toEqual([9, 7, 1]);
  expect(queue.get(4).field.costAt(8)).toBe(7);
});

it("opens a mesh of version 1, with its queue of version 3", () => {
  const mesh = NavMesh.fromBytes(file("mesh-v1"));
  const queue = PathQueue.fromBytes(mesh, file("mesh-queue-v3"), { resume: true });
  queue.update();
  const [back, forth] = Array.from(queue, ({ path }) => path);
  expect([mesh.isPrepared(), back.cost, back.steps[1].edge]).toEqual([true, 4, 1]);
  expect([forth.cost, forth.points[1]]).toEqual([10, { x: 4, y: 2, z: 5 }]);
  mesh.removeObstacle(1);
  expect(mesh.findCost(forth.points[0], forth.points[2])).toBe(6);
});

it.each([
  ["roads", () => Graph.fromBytes(file("roads-v2")), [0, 1], 20, [0, 2, 3], { x: 10, y: 3 }],
  ["grid", () => Grid.fromBytes(file("grid-v1")), [0.7071, 1.7071], 5.9142, [0, 2, 3, 4, 5], { x: 3, y: 0 }],
  ["mesh", () => NavMesh.fromBytes(file("mesh-v1")), [1.6, 0.8, 1.8], 10, [0, 2, 3], { x: 7, y: 3.5, z: 1 }],
])("opens a crowd of version 1 on the sample %s", (name, mapOf, position, cost, ids, end) => {
  const crowd = Crowd.fromBytes(mapOf(), file(`${name}-crowd-v1`));
  expect([...crowd.positions.subarray(0, position.length)]).toEqual(position.map((value) => expect.closeTo(value, 3)));
  expect(crowd.infoOf(0)).toMatchObject({ origin: 40, totalCost: expect.closeTo(cost, 3), state: Complete });
  expect([crowd.pathOf(0).points.at(-1), crowd.has(1), crowd.states.at(-1)]).toEqual([end, false, Pending]);
  crowd.update(200);
  expect([...crowd.arrived].sort()).toEqual(ids);
});
