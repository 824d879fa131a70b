import { describe, expect, it } from "vitest";
import { Graph, Grid, PathQueue } from "wayfare";
import { readGeoJson } from "wayfare/formats";
import { createPool } from "wayfare/workers";
import { curvedRoads } from "../support/curved-roads.js";
import { at } from "../support/geometry.js";
import { GraphModel } from "../support/graph-model.js";
import { assertNear, searchFrom } from "../support/oracle.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { anyGraph } from "../support/random-graphs.js";
import { expectRefusal } from "../support/refusal.js";

/** A one-way ring of four edges, and a yard of two nodes that no road leads to. */
const town = (options) =>
  new Graph({
    nodeCount: 6,
    x: [0, 100, 100, 0, 40, 60],
    y: [0, 0, 100, 100, 10, 10],
    from: [0, 1, 2, 3, 4, 5],
    to: [1, 2, 3, 0, 5, 4],
    ...options,
  });

describe("path.snaps", () => {
  it("shows where each point went", () => {
    const graph = town();
    const path = graph.findPath(at(25, -3), at(104, 103));
    expect(path.snaps).toEqual({
      start: { edge: 0, fraction: 0.25, point: at(25, 0), distance: 3 },
      end: { edge: 1, fraction: 1, point: at(100, 100), distance: 5 },
    });
    expect(path.toJSON().snaps).toEqual(path.snaps);
    expect(graph.fieldFrom(at(25, -3)).path(at(104, 103)).snaps).toEqual(path.snaps);
    expect(graph.fieldTo(at(104, 103)).path(at(25, -3)).snaps).toEqual(path.snaps);
    expect(graph.findPath(at(25, -3), at(75, 1)).snaps.end).toEqual(graph.snap(at(75, 1)));
  });

  it("has nothing for nodes and cells", () => {
    expect(town().findPath(0, 2).snaps).toStrictEqual({});
    expect(Grid.fromText("..").findPath(at(0, 0), at(1, 0)).snaps).toStrictEqual({});
  });

  it("is there when no path is", () => {
    const path = town().findPath(at(50, 9), at(50, 101));
    expect([path.status, path.snaps.start.edge, path.snaps.end.edge]).toEqual(["unreachable", 4, 2]);
  });

  it("shows that avoiding its edge has moved a point", () => {
    const { snaps } = town().findPath(at(100, 60), at(100, 70), { avoidEdges: [1] });
    expect([snaps.start.distance, snaps.end.distance]).toEqual([40, 30]);
  });
});

describe("a fraction of an edge", () => {
  it("is a place, with or without coordinates", () => {
    const graph = Graph.fromEdges([
      { from: 0, to: 1, cost: 8 },
      { from: 1, to: 0, cost: 4 },
    ]);
    const [early, late] = [0.25, 0.75].map((fraction) => ({ edge: 0, fraction }));
    expect([graph.findCost(early, late), graph.findCost(late, early)]).toEqual([4, 8]);
    expect([...graph.matrix([early, { edge: 0, fraction: 1 }], [late, 0])]).toEqual([4, 10, 10, 4]);
    expect(graph.fieldTo(late).costAt(early)).toBe(4);
    expect(graph.findPath(early, late)).toMatchObject({ points: [], snaps: {} });
    expect(graph.findPath(1, 0, { avoid: [{ edge: 1, fraction: 0.5 }] }).status).toBe("unreachable");
  });

  it("stays on its edge, and is blocked if that is closed", () => {
    const graph = town({ snap: "connected" });
    expect(graph.findCost({ edge: 4, fraction: 0.25 }, { edge: 5, fraction: 0.5 })).toBe(25);
    expect(graph.findPath({ edge: 4, fraction: 0.5 }, 0).reason).toBe("disconnected");
    expect(graph.findPath({ edge: 0, fraction: 0.5 }, 2, { avoidEdges: [0] }).reason).toBe("start-blocked");
  });

  it("goes through a queue's save and the pool", async () => {
    const graph = town();
    const [from, to] = [{ edge: 0, fraction: 0.5 }, graph.snap(at(101, 25))];
    const queue = new PathQueue(graph);
    const { id } = queue.request(from, to, { snap: "connected" });
    const loaded = PathQueue.fromBytes(graph, queue.toBytes(), { resume: true });
    loaded.update({ expansions: 1000 });
    expect(loaded.get(id).path.cost).toBe(75);
    const pool = await createPool(graph, { size: 1 });
    expect((await pool.findPath(from, to)).snaps).toEqual(graph.findPath(from, to).snaps);
    expect([...(await pool.matrix([from], [to]))]).toEqual([75]);
    await pool.close();
  });

  it("is not taken for a point that has an edge of the user's", () => {
    expect(town().findCost({ x: 50, y: 0, edge: 2, fraction: 0.1 }, 1)).toBe(50);
  });

  it("is refused with the cause", () => {
    expectRefusal(() => town().findPath({ edge: 6, fraction: 0 }, 0), "invalid-input", "The edge of from");
    expectRefusal(() => town().findPath(0, { edge: 0, fraction: 1.5 }), "invalid-input", "The fraction of to");
    expectRefusal(() => town().findPath(0, { edge: 0 }), "invalid-input", "The fraction of to");
  });
});

describe("an edge that is not snappable", () => {
  it("is passed over by points, and used by paths", () => {
    const graph = town({ snappable: Uint8Array.of(0, 1, 1, 1, 0, 0) });
    for (const map of [graph, Graph.fromBytes(graph.toBytes())]) {
      expect(map.snap(at(40, 1))).toMatchObject({ edge: 3, distance: 40 });
      expect([map.findCost(0, 1), map.getEdge(0).snappable]).toEqual([100, false]);
    }
    graph.setEdge(0, { snappable: true });
    graph.addEdge({ from: 0, to: 4, snappable: false });
    expect(graph.snap(at(4, 1)).edge).toBe(0);
    expectRefusal(() => graph.setEdge(0, { snappable: "no" }), "invalid-input", "The snappable of edge 0");
  });
});

describe('snap: "connected"', () => {
  const [inYard, alsoInYard, onRing] = [at(45, 9), at(55, 9), at(50, 101)];

  it("moves a point out of a small component", () => {
    expect(town().findPath(inYard, onRing).status).toBe("unreachable");
    const graph = Graph.fromBytes(town({ snap: "connected" }).toBytes());
    expect(graph.findPath(inYard, onRing)).toMatchObject({ cost: 205, snaps: { start: { edge: 0, distance: 9 } } });
    expect(graph.findPath(inYard, onRing, { snap: "nearest" }).status).toBe("unreachable");
    expect(town().snap(inYard, { snap: "connected" }).edge).toBe(0);
  });

  it("leaves it where the other end is too, or where no large one is near", () => {
    const graph = town({ snap: "connected" });
    expect([graph.findCost(inYard, alsoInYard), graph.findCost(inYard, 5)].map(Math.fround)).toEqual([10, 15]);
    expect([...graph.matrix([inYard], [alsoInYard, 5, onRing])]).toEqual([10, 15, 205]);
    expect(graph.fieldTo(5).costAt(inYard)).toBe(15);
    expect(graph.snap(inYard, { maxSnapDistance: 8 }).edge).toBe(4);
    const far = town({ snap: "connected", y: [0, 0, 100, 100, -2000, -2000] });
    expect(far.snap(at(50, -1999)).edge).toBe(4);
  });

  it("holds for several paths, and for the stops of a route", () => {
    const graph = town({ snap: "connected" });
    expect(graph.findShortestPaths(inYard, alsoInYard, 3).map(({ cost }) => Math.fround(cost))).toEqual([10]);
    expect(graph.findRoute([inYard, alsoInYard, 5]).snaps.start.edge).toBe(4);
    expect(graph.findRoute([inYard, alsoInYard, onRing]).cost).toBe(205);
  });

  it("leaves it on a one-way dead end only for a place that it can reach there", () => {
    const graph = town({ snap: "connected" });
    graph.removeEdge(5);
    expect(graph.findPath(inYard, alsoInYard).snaps.start.edge).toBe(4);
    expect(graph.findPath(alsoInYard, [inYard, 2])).toMatchObject({ cost: 145, snaps: { start: { edge: 0 } } });
  });

  it("follows edits", () => {
    const graph = town({ snap: "connected" });
    graph.addEdge({ from: 5, to: 1 });
    expect(graph.snap(inYard).edge).toBe(0);
    const entrance = graph.addEdge({ from: 0, to: 4, modes: 1 });
    expect([graph.snap(inYard).edge, graph.snap(inYard, { profile: { modes: 2 } }).edge]).toEqual([4, 0]);
    graph.setEdge(entrance, { closed: true });
    expect(graph.snap(inYard).edge).toBe(0);
    graph.setEdge(entrance, { closed: false });
    graph.setColumn("speed", [1, 1, 1, 1, 1, 1, 0, 1]);
    expect(graph.snap(inYard).edge).toBe(0);
  });

  it("is the rule of streets that are read with travel", () => {
    const line = (...coordinates) => ({
      type: "Feature",
      properties: { highway: "residential" },
      geometry: { type: "LineString", coordinates },
    });
    const features = [line([0, 0], [0.001, 0], [0.002, 0]), line([0, 0.001], [0.001, 0.001])];
    const statusOf = (options) =>
      readGeoJson({ type: "FeatureCollection", features }, options).findPath(at(0, 0.001), at(0.002, 0)).status;
    expect([statusOf({}), statusOf({ travel: "car" })]).toEqual(["unreachable", "found"]);
  });

  it("is refused on a grid, and by any other name", () => {
    expectRefusal(() => Grid.fromText("..").findPath(0, 1, { snap: "connected" }), "unsupported", "snap is for graphs");
    expectRefusal(() => town({ snap: "largest" }), "invalid-input", "snap", "connected");
  });

  property("finds a route between any two points, the same in a matrix and a queue", seeds, 150, (seed) => {
    const roads = curvedRoads(seed);
    const graph = roads.build();
    const query = { snap: "connected", maxSnapDistance: 1e6 };
    const labels = graph.strongComponents();
    const sizeOf = (label) => labels.filter((each) => each === label).length;
    const points = roads.dice.list(4, 4, roads.anyPoint);
    const matrix = graph.matrix(points, points, { ...query, algorithm: "dijkstra" });
    const queue = new PathQueue(graph);
    points.forEach((from, row) =>
      points.forEach((to, column) => {
        const path = graph.findPath(from, to, query);
        assertNear(1 + matrix[4 * row + column], 1 + path.cost, 1e-5, "the entry");
        const request = queue.request(from, to, query);
        while (!request.path) queue.update({ ms: 1 });
        assertNear(1 + request.path.cost, 1 + path.cost, 1e-5, "the queue's cost");
        if (sizeOf(0) > Math.max(sizeOf(1), 1)) expect(path.status).toBe("found");
      }),
    );
    graph.dispose();
  });
});

describe("strongComponents and incomingEdgesOf", () => {
  function expectComponents(model, graph, profile) {
    const labels = graph.strongComponents(profile);
    const reach = model.nodes.map((_, node) => searchFrom(model.network({ profile }), node).costs);
    const expected = reach.map((costs, a) => reach.findIndex((back, b) => costs[b] + back[a] < Infinity));
    expect(Array.from(labels, (label) => labels.indexOf(label))).toEqual(expected);
    const sizes = Array.from(new Set(labels), (_, label) => labels.filter((each) => each === label).length);
    expect(sizes).toEqual([...sizes].sort((a, b) => b - a).filter((size) => size > 0));
  }

  property(
    "agree with a search from every node, through edits",
    anyGraph.filter(({ nodeCount }) => nodeCount < 40).chain((model) => seeds.map((seed) => [model.clone(), seed])),
    100,
    ([model, seed]) =>
      withMap(model, (graph) => {
        const { below, pick } = diceFrom(seed);
        for (let round = 0; round < 4; round++) {
          expectComponents(model, graph, pick([undefined, { modes: 1 }]));
          const [edge, node] = [below(model.edges.length), below(model.nodeCount)];
          const enters = ({ from, to, removed }) => !removed && (to === node || (!model.directed && from === node));
          expect(graph.incomingEdgesOf(node)).toEqual(model.edges.flatMap((each, id) => (enters(each) ? id : [])));
          const edits = [["addEdge", { from: node, to: below(model.nodeCount), cost: 1 }]];
          if (model.edges[edge] && !model.edges[edge].removed)
            edits.push(["removeEdge", edge], ["setEdge", edge, { modes: 2 }], ["setEdge", edge, { closed: true }]);
          const [call, ...args] = pick(edits);
          for (const map of [model, graph]) map[call](...args);
        }
      }),
  );

  it("needs no deep stack", () => {
    const nodeCount = 200_000;
    const from = new Int32Array(nodeCount).map((_, node) => node);
    const ring = new Graph({ nodeCount, from, to: from.map((node) => (node + 1) % nodeCount) });
    expect(new Set(ring.strongComponents()).size).toBe(1);
    ring.removeEdge(5);
    expect(new Set(ring.strongComponents()).size).toBe(nodeCount);
    expect([...GraphModel.fromText("a>b 1, b>c 1, c>b 1").build().strongComponents()]).toEqual([1, 0, 0]);
  });
});
