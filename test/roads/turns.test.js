import { describe, expect, it } from "vitest";
import { Graph, PathFlags, PathMethod, PathQueue } from "wayfare";
import { createPool } from "wayfare/workers";
import { at } from "../support/geometry.js";
import { expectRefusal } from "../support/refusal.js";

const [WEST, NORTH, EAST] = [0, 1, 2];

/** A junction at node 0, with an undirected road of length 10 to the west, the north and the east. */
const junction = (options) =>
  new Graph({
    nodeCount: 4,
    x: [0, -10, 0, 10],
    y: [0, 0, 10, 0],
    from: [1, 0, 0],
    to: [0, 2, 3],
    directed: false,
    ...options,
  });

/** One-way edges in a row. */
function line(edgeCount) {
  const from = new Int32Array(edgeCount).map((_, edge) => edge);
  return new Graph({ nodeCount: edgeCount + 1, from, to: from.map((node) => node + 1) });
}

describe("a turn", () => {
  it("has a delay that counts in cost and duration, in one direction", () => {
    const graph = junction();
    graph.setTurn(WEST, NORTH, 3);
    expect(graph.findPath(1, 2)).toMatchObject({ cost: 23, duration: 23, distance: 20 });
    expect(graph.findPath(1, at(1, 5)).steps.map(({ cost }) => cost)).toEqual([10, 8]);
    expect([graph.findCost(2, 1), graph.getTurn(WEST, NORTH), graph.getTurn(NORTH, WEST)]).toEqual([20, 3, 0]);
    expect(graph.findCost(1, 2, { profile: { weights: { length: 1 } } })).toBe(20);
  });

  it("can be forbidden, so that a path passes a node twice", () => {
    const graph = junction({ uTurnCost: 5 });
    graph.setTurn(WEST, NORTH, Infinity);
    expect([[...graph.findPath(1, 2).nodes], graph.findCost(1, 2)]).toEqual([[1, 0, 3, 0, 2], 45]);
    expect(graph.getTurn(EAST, EAST, { at: 3 })).toBe(5);
    graph.setTurn(EAST, EAST, 1, { at: 3 });
    expect(graph.findCost(1, 2)).toBe(41);
    graph.setTurn(WEST, NORTH, 0);
    expect(graph.findCost(1, 2)).toBe(20);
  });

  it("is a U-turn between one-way edges only if they run along one line", () => {
    const edges = [
      { from: 0, to: 1, shape: [at(3, 4)] },
      { from: 1, to: 0, shape: [at(3, 4)] },
      { from: 1, to: 0, shape: [at(3, -4)] },
    ];
    const graph = Graph.fromEdges(edges, { nodes: [at(0, 0), at(6, 0)], uTurnCost: 7 });
    expect([graph.getTurn(0, 1), graph.getTurn(0, 2)]).toEqual([7, 0]);
  });

  it("keeps a graph prepared, and a graph whose rules are cleared is plain again", () => {
    const graph = junction();
    graph.prepare();
    graph.setTurn(WEST, NORTH, 3);
    expect([graph.isPrepared(), graph.findPath(1, 2).info.methods]).toEqual([
      true,
      PathMethod.Hierarchy | PathMethod.AStar,
    ]);
    graph.prepare();
    graph.setTurn(WEST, NORTH, 4);
    for (const map of [graph, Graph.fromBytes(graph.toBytes())])
      expect(map.findPath(1, 2)).toMatchObject({ cost: 24, info: { methods: PathMethod.Hierarchy } });
    expectRefusal(() => graph.createSearch(1, 2), "unsupported", "turn rules");
    graph.setTurn(WEST, NORTH, 0);
    expect(graph.createSearch(1, 2).states.length).toBe(4);
  });

  it("holds for closest, within and the lines of a field", () => {
    const graph = junction({ uTurnCost: Infinity });
    graph.setTurn(WEST, NORTH, 4);
    graph.setTurn(WEST, EAST, Infinity);
    const partial = graph.findPath(1, at(0, 10), { closest: true, maxCost: 17 });
    expect([partial.cost, partial.duration, partial.points.at(-1)]).toEqual([17, 17, at(0, 3)]);
    expect(graph.findPath(1, at(9, 1), { closest: true }).points.at(-1)).toEqual(at(0, 1));
    expect([graph.findCost(1, at(0, 11), { within: 2 }), graph.findCost(1, at(11, 0), { within: 2 })]).toEqual([
      24,
      Infinity,
    ]);
    const costsOf = ({ lines }) => lines.map(({ edge, fromCost, toCost }) => [edge, fromCost, toCost]).sort();
    expect(costsOf(graph.fieldFrom(1))).toEqual([
      [WEST, 0, 10],
      [NORTH, 14, 24],
    ]);
    expect(costsOf(graph.fieldTo(2, { maxCost: 16 }))).toEqual([
      [WEST, 14, 16],
      [NORTH, 0, 10],
      [EAST, 10, 16],
    ]);
  });

  it("is seen by a field that was made before the graph grew", () => {
    const graph = junction({ uTurnCost: 1 });
    graph.setTurn(WEST, NORTH, 4);
    const fields = [graph.fieldFrom(1), graph.fieldTo(2)];
    graph.addEdge({ from: 3, to: graph.addNode({ x: 50, y: 0 }) });
    expect([fields[0].costAt(at(0, 5)), fields[1].costAt(at(-5, 0))]).toEqual([19, 19]);
  });

  it("leaves alternatives that obey it, prepared or not", () => {
    // Three roads from node 0 to node 4, by nodes 1, 2 and 3.
    const graph = new Graph({
      nodeCount: 5,
      from: [0, 0, 0, 1, 2, 3],
      to: [1, 2, 3, 4, 4, 4],
      cost: [9, 10, 11, 9, 10, 11],
    });
    graph.setTurn(1, 4, Infinity);
    const costs = () =>
      [graph.findAlternatives(0, 4), graph.findShortestPaths(0, 4, 5)].map((paths) => paths.map(({ cost }) => cost));
    expect(costs()).toEqual(Array(2).fill([18, 22]));
    graph.prepare();
    graph.setTurn(1, 4, 1);
    expect(costs()).toEqual(Array(2).fill([18, 21, 22]));
  });

  it("takes a few searches for a stop at a hub", () => {
    const to = Array.from({ length: 300 }, (_, edge) => edge + 1);
    const star = new Graph({ nodeCount: 301, from: to.map(() => 0), to, directed: false, uTurnCost: 5 });
    const route = star.findRoute([1, 0, 0, 2]);
    expect(route.cost).toBe(2);
    expect(route.expanded).toBeLessThan(20 * star.edgeCount);
  });

  it("reaches the pool", async () => {
    const graph = junction({ uTurnCost: 5 });
    const pool = await createPool(graph, { size: 1 });
    graph.setTurn(WEST, NORTH, Infinity);
    expect((await pool.findPath(1, 2)).cost).toBe(45);
    graph.setTurnSequence([WEST, EAST, EAST], 2);
    expect([...(await pool.matrix([1], [2]))]).toEqual([47]);
    expect((await pool.fieldFrom(1)).costAt(at(0, 5))).toBe(42);
    await pool.close();
  });

  it("is refused with the cause, and changes nothing", () => {
    const graph = junction();
    expectRefusal(() => graph.setTurn(WEST, WEST, 1), "invalid-input", "say which with { at }");
    expectRefusal(() => graph.setTurn(WEST, NORTH, 1, { at: 3 }), "invalid-input", "at node 3");
    expectRefusal(() => graph.setTurn(WEST, 3, 1), "invalid-input", "toEdge");
    expectRefusal(() => graph.setTurn(WEST, NORTH, -1), "invalid-input", "delay");
    expectRefusal(() => graph.setTurnSequence([WEST, NORTH], 1), "invalid-input", "sequence");
    expectRefusal(() => graph.setTurnSequence([WEST, NORTH, EAST], 1), "invalid-input", "Edge 2 does not start");
    expectRefusal(() => line(2).setTurn(1, 0, 1), "invalid-input", "Edge 0 does not start where edge 1 ends");
    expectRefusal(() => junction({ uTurnCost: NaN }), "invalid-input", "uTurnCost");
    expect([graph.revision, graph.findCost(1, 2)]).toEqual([0, 20]);
  });
});

describe("a hierarchy of turns", () => {
  it("takes in edits that come while it is built", () => {
    const side = 24;
    const from = Array.from({ length: side * (side - 1) }, (_, node) => [node, node + Math.floor(node / (side - 1))]);
    const to = from.flatMap(([above, left]) => [above + side, left + 1]);
    for (const share of [0.1, 0.5, 0.71, 0.8]) {
      const graph = new Graph({ nodeCount: side * side, from: from.flat(), to, directed: false, uTurnCost: 3 });
      let isEdited = false;
      const onProgress = (progress) => {
        if (progress < share || isEdited) return;
        isEdited = true;
        graph.setColumn(
          "cost",
          to.map((node) => 2 + (node % 7)),
        );
        graph.setTurn(0, 1, Infinity);
      };
      graph.prepare({ onProgress });
      for (const trip of [
        [side, 1],
        [0, side * side - 1],
      ]) {
        const cost = graph.findCost(...trip, { algorithm: "dijkstra" });
        expect(graph.findPath(...trip)).toMatchObject({ cost, info: { methods: PathMethod.Hierarchy } });
      }
    }
  });
});

describe("turn rules in a queue", () => {
  it("make a long path obsolete wherever they lie, unless that is behind the agent", () => {
    for (const [edges, state] of [
      [[127, 128], PathFlags.Obsolete],
      [[125, 126, 127, 128, 129], PathFlags.Obsolete],
      [[3, 4], PathFlags.Complete],
    ]) {
      const graph = line(300);
      const queue = new PathQueue(graph);
      const [request, later] = [queue.request(0, 300), queue.request(128, 300)];
      queue.update({ expansions: 1e4 });
      request.advance(10);
      if (edges.length > 2) graph.setTurnSequence(edges, Infinity);
      else graph.setTurn(...edges, Infinity);
      queue.update({ expansions: 1e4 });
      expect([request.info.state, later.info.state]).toEqual([state, PathFlags.Complete]);
    }
  });

  it("count for tolerance, spoil a field, and let a failed request try again", () => {
    const graph = line(4);
    graph.setTurn(2, 3, Infinity);
    const queue = new PathQueue(graph, { tolerance: 0.5 });
    const requests = [queue.request(0, 2), queue.request(0, 4), queue.requestField("from", 0, { until: [2] })];
    const states = () => (queue.update({ expansions: 1e4 }), requests.map(({ info }) => info.state));
    const { Complete, Failed, Obsolete } = PathFlags;
    expect(states()).toEqual([Complete, Failed, Complete]);
    graph.setTurn(0, 1, 0.5);
    expect(states()).toEqual([Complete, Failed, Obsolete]);
    graph.setTurn(0, 1, 2);
    graph.setTurn(2, 3, 0);
    expect(states()).toEqual([Obsolete, Obsolete, Obsolete]);
  });
});
