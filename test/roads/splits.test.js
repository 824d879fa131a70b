import { describe, expect, it } from "vitest";
import { Graph, PathFlags, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";
import { curvedRoads, lengthAlong } from "../support/curved-roads.js";
import { at } from "../support/geometry.js";
import { GraphModel } from "../support/graph-model.js";
import { assertNear, costAlong, searchFrom } from "../support/oracle.js";
import { diceFrom, property, seeds } from "../support/property.js";
import { GRAPHS } from "../support/random-graphs.js";
import { expectRefusal } from "../support/refusal.js";

const bent = () =>
  Graph.fromEdges(
    [
      {
        from: 0,
        to: 1,
        speed: 2,
        modes: 5,
        columns: { toll: 8 },
        shape: [at(0, 30), at(40, 30)],
        properties: { a: 1 },
      },
      { from: 1, to: 2 },
    ],
    { nodes: [at(0, 0), at(40, 0), at(50, 0)] },
  );

const modelOf = (graph) =>
  new GraphModel({
    nodes: Array.from({ length: graph.nodeCount }, () => ({})),
    edges: Array.from({ length: graph.edgeCount }, (_, edge) => graph.getEdge(edge)),
    directed: graph.directed,
  });

describe("splitEdge", () => {
  it("shares out the amounts and the shape, and copies the rest", () => {
    const graph = bent();
    expect(graph.splitEdge(0, 0.5)).toEqual({ node: 3, edge: 2 });
    const half = { cost: 25, length: 50, speed: 2, modes: 5, columns: { toll: 4 }, properties: { a: 1 } };
    expect(graph.getEdge(0)).toMatchObject({ ...half, from: 0, to: 3, shape: [at(0, 30)] });
    expect(graph.getEdge(2)).toMatchObject({ ...half, from: 3, to: 1, shape: [at(40, 30)] });
    expect(graph.findPath(0, 1).points).toEqual([at(0, 0), at(0, 30), at(20, 30), at(40, 30), at(40, 0)]);
    graph.setEdge(2, { speed: 1 });
    expect(graph.findCost(0, 1)).toBe(75);
  });

  it("makes a node of a bend", () => {
    const graph = bent();
    const { node, edge } = graph.splitEdge(0, 0.3);
    expect([graph.pointOf(node), graph.getEdge(0).shape, graph.getEdge(edge).shape]).toEqual([
      at(0, 30),
      undefined,
      [at(40, 30)],
    ]);
  });

  it("shares out a cost of 1 by default, and one of Infinity", () => {
    const graph = new Graph({ nodeCount: 2, from: [0, 1], to: [1, 0], cost: [undefined, Infinity] });
    graph.splitEdge(0, 0.25);
    graph.splitEdge(1, 0.25);
    expect([...graph.getColumn("cost")]).toEqual([0.25, Infinity, 0.75, Infinity]);
  });

  it("leaves earlier paths as they were, and no longer legal", () => {
    const graph = bent();
    const trips = [
      [0, 2],
      [0, at(30, 31)],
      [at(-1, 10), at(41, 10)],
    ];
    const expected = trips.map((trip) => graph.findPath(...trip).points);
    const paths = trips.map((trip) => graph.findPath(...trip));
    const [untouched, field] = [graph.findPath(1, 2), graph.fieldFrom(0)];
    graph.splitEdge(graph.splitEdge(0, 0.3).edge, 0.5);
    graph.splitEdge(0, 0.5);
    expect(paths.map(({ points }) => points)).toEqual(expected);
    expect(field.path(2).points).toEqual(expected[0]);
    expect([...paths, untouched].map((path) => graph.costOf(path))).toEqual([Infinity, Infinity, Infinity, 10]);
  });

  it("makes a queue's path obsolete, and keeps a waiting request's place", () => {
    const graph = bent();
    const queue = new PathQueue(graph);
    const [over, beside, field] = [queue.request(0, 2), queue.request(1, 2), queue.requestField("from", 0)];
    queue.update({ expansions: 1000 });
    const waiting = queue.request({ edge: 0, fraction: 0.75 }, 1);
    const before = queue.toBytes();
    const { points } = graph.findPath(0, 2);
    graph.splitEdge(0, 0.5);
    const copy = Graph.fromBytes(graph.toBytes());
    for (const each of [
      queue,
      ...[before, queue.toBytes()].map((bytes) => PathQueue.fromBytes(copy, bytes, { resume: true })),
    ]) {
      each.update({ expansions: 1000 });
      const states = [over, beside, field].map(({ id }) => each.get(id).info.state);
      expect(states).toEqual([PathFlags.Obsolete, PathFlags.Complete, PathFlags.Obsolete]);
      expect([[...each.get(over.id).path.nodes], each.get(over.id).path.points]).toEqual([[0, 1, 2], points]);
      expect(each.get(waiting.id).path.cost).toBe(12.5);
    }
  });

  it("leaves the two lanes of a street one street, unlike two roads between the same nodes", () => {
    const fields = { nodeCount: 2, from: [0, 1], to: [1, 0], x: [0, 100], y: [0, 0] };
    const [street, stop] = [new Graph(fields), at(10, 1)];
    street.splitEdge(0, 0.5);
    expect(street.findRoute([0, stop, 0], { uTurnAtStops: true }).cost).toBeCloseTo(20);
    expect(street.findShortestPaths(0, stop, 3)).toHaveLength(1);
    const shape = [
      [at(0, 20), at(100, 20)],
      [at(100, -20), at(0, -20)],
    ];
    expect(new Graph({ ...fields, shape }).findRoute([0, at(30, 0), 0], { uTurnAtStops: true }).cost).toBeCloseTo(280);
  });

  it("reaches the pool", async () => {
    const graph = bent();
    const pool = await createPool(graph, { size: 1 });
    const { node } = graph.splitEdge(0, 0.5);
    const path = await pool.findPath(0, node);
    expect([path.cost, graph.costOf(path), path.points]).toEqual([25, 25, graph.findPath(0, node).points]);
    await pool.close();
  });

  it("is refused with the cause, and changes nothing", () => {
    const graph = bent();
    graph.removeEdge(1);
    for (const fraction of [0, 1, NaN, "0.5"])
      expectRefusal(() => graph.splitEdge(0, fraction), "invalid-input", "above 0 and below 1");
    expectRefusal(() => graph.splitEdge(1, 0.5), "invalid-input", "removed");
    expectRefusal(() => graph.splitEdge(2, 0.5), "invalid-input", "edge");
    expect([graph.nodeCount, graph.edgeCount, graph.revision]).toEqual([3, 2, 1]);
  });

  property("changes no cost between points", seeds, 100, (seed) => {
    const roads = curvedRoads(seed);
    const [whole, graph] = [roads.build(), roads.build()];
    for (let round = 0; round < 8; round++) {
      graph.splitEdge(roads.dice.below(graph.edgeCount), 0.01 + 0.98 * roads.random());
      const point = roads.anyPoint();
      assertNear(graph.snap(point).distance, whole.snap(point).distance, 1e-6, "the distance");
      const [from, to] = [0, 1].map(() => roads.dice.below(whole.nodeCount));
      const path = graph.findPath(from, to);
      assertNear(path.cost, whole.findCost(from, to), 1e-5, "the cost");
      if (path.status === "found") assertNear(lengthAlong(roads, path.points), path.distance, 1e-5, "the line");
    }
    for (const map of [whole, graph]) map.dispose();
  });

  const kinds = ["whole costs, some zero or infinite", "streets on a plane"];
  for (const kind of kinds) {
    const cases = GRAPHS[kind]
      .filter(({ edges }) => edges.length > 0)
      .chain((model) => seeds.map((seed) => [model, seed]));
    property(`keeps a prepared graph and its queue exact: ${kind}`, cases, 20, ([model, seed]) => {
      const { below, chance, pick } = diceFrom(seed);
      let graph = model.build();
      graph.prepare();
      let queue = new PathQueue(graph);
      const removed = new Set();
      const ids = [];
      for (let round = 0; round < 60; round++) {
        const [edge, from, to] = [below(graph.edgeCount), below(graph.nodeCount), below(graph.nodeCount)];
        if (removed.has(edge) || chance(0.15)) graph.addEdge({ from, to, cost: graph.getEdge(edge).cost });
        else if (chance(0.7)) graph.splitEdge(edge, pick([0.25, 0.5]));
        else if (chance(0.75)) graph.setEdge(edge, { closed: chance(0.5) });
        else if (removed.add(edge)) graph.removeEdge(edge);
        if (chance(0.1)) {
          const saved = queue.toBytes();
          graph = Graph.fromBytes(graph.toBytes());
          queue = PathQueue.fromBytes(graph, saved, { resume: true });
        }
        ids.push(queue.request(from, to, { algorithm: pick(["auto", "dijkstra"]) }).id);
        queue.update({ expansions: 30 });
        if (chance(0.5)) continue;

        const network = modelOf(graph).network();
        const least = searchFrom(network, from).costs[to];
        for (const algorithm of ["hierarchy", "astar", "bidirectional"]) {
          const path = graph.findPath(from, to, { algorithm });
          assertNear(path.cost, least, 1e-5, algorithm);
          assertNear(costAlong(network, path), least, 1e-5, `the path of ${algorithm}`);
        }
        assertNear(graph.matrix([from, to], [to, from])[0], least, 1e-5, "the entry");
        const detour = { avoidEdges: [edge] };
        const around = searchFrom(modelOf(graph).network(detour), from).costs[to];
        assertNear(graph.findCost(from, to, detour), around, 1e-5, "the detour");
        for (const { info, path } of ids.map((id) => queue.get(id))) {
          if (info.state === PathFlags.Complete) expect(costAlong(network, path)).toBeLessThan(Infinity);
        }
      }
    });
  }
});
