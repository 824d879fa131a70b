import { describe, expect, it } from "vitest";
import { Graph, PathQueue } from "wayfare";
import { toGeoJson, toSvg } from "wayfare/formats";
import { curvedRoads, lengthAlong, straightened } from "../support/curved-roads.js";
import { at, gapBetween } from "../support/geometry.js";
import { assertNear } from "../support/oracle.js";
import { property, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";

const CLOSE = 1e-5;

/** A hairpin from node 0 to node 1, and a straight road that passes nearer to its bend than its chord does. */
const hairpin = (options) =>
  Graph.fromEdges(
    [
      { from: 0, to: 1, shape: [at(0, 30), at(40, 30)] },
      { from: 2, to: 3 },
    ],
    { nodes: [at(0, 0), at(40, 0), at(0, 40), at(40, 40)], ...options },
  );

describe("an edge with a shape", () => {
  it("is as long as its line", () => {
    expect(hairpin().getEdge(0)).toMatchObject({ length: 100, cost: 100, shape: [at(0, 30), at(40, 30)] });
    expect(hairpin().getEdge(1)).not.toHaveProperty("shape");
  });

  it("takes the points on its bends", () => {
    expect(hairpin().snap(at(20, 32))).toEqual({ edge: 0, fraction: 0.5, point: at(20, 30), distance: 2 });
  });

  it("is drawn from where a path joins it to where it leaves, either way", () => {
    const graph = hairpin({ directed: false });
    const line = [at(0, 10), at(0, 30), at(40, 30), at(40, 20)];
    expect(graph.findPath(at(-1, 10), at(41, 20)).points).toEqual(line);
    expect(graph.findPath(at(41, 20), at(-1, 10)).points).toEqual([...line].reverse());
    expect(graph.findPath(at(0, 30), 1).points).toEqual([at(0, 30), at(40, 30), at(40, 0)]);
    expect(toGeoJson(graph.findPath(0, 1)).geometry.coordinates).toHaveLength(4);
  });

  it("gives a field one line for each segment", () => {
    const lines = hairpin().fieldFrom(0, { maxCost: 50 }).lines;
    expect(lines).toEqual([
      { edge: 0, from: at(0, 0), to: at(0, 30), fromCost: 0, toCost: 30 },
      { edge: 0, from: at(0, 30), to: at(20, 30), fromCost: 30, toCost: 50 },
    ]);
  });

  it("is in the picture, even beyond the outermost nodes", () => {
    const graph = Graph.fromEdges([{ from: 0, to: 1, shape: [at(5, 10)] }], { nodes: [at(0, 0), at(10, 0)] });
    const [, road] = /stroke="#a8b3c2"[^>]* d="([^"]*)"/.exec(toSvg(graph));
    const [, fromY, middleX, middleY, toX] = road.match(/[\d.]+/g).map(Number);
    expect([middleY, 2 * middleX, fromY]).toEqual([0, toX, toX]);
  });

  it("can be given by column, or added later", () => {
    const shape = [undefined, [at(0, 3)]];
    const graph = new Graph({ nodeCount: 2, from: [0, 0], to: [1, 1], x: [0, 4], y: [0, 0], shape });
    expect([...graph.getColumn("length")]).toEqual([4, 8]);
    const straight = new Graph({ nodeCount: 2, from: [0], to: [1], x: [0, 4], y: [0, 0] });
    straight.snap(at(0, 0));
    straight.addEdge({ from: 1, to: 0, shape: [at(4, -3)] });
    straight.addEdge({ from: 1, to: 0 });
    expect([...straight.getColumn("length")]).toEqual([4, 8, 4]);
    expect(straight.snap(at(5, -4))).toMatchObject({ edge: 1, point: at(4, -3) });
  });

  it("keeps its path's points after the graph is gone", () => {
    const graph = hairpin();
    const path = graph.findPath(0, 1);
    graph.dispose();
    expect(path.points).toHaveLength(4);
  });

  it("is refused with the cause, and changes nothing", () => {
    const graph = hairpin();
    const adding = (shape) => () => graph.addEdge({ from: 0, to: 1, shape });
    expectRefusal(adding([at(0, 0), at(NaN, 1)]), "invalid-input", "The x of point 1 in the shape of edge 2");
    expectRefusal(adding([null]), "invalid-input", "Point 0 in the shape of edge 2");
    expectRefusal(adding([[1, 2]]), "invalid-input", "in the shape of edge 2");
    expectRefusal(adding(7), "invalid-input", "The shape of edge 2");
    expect([graph.edgeCount, graph.revision]).toEqual([2, 0]);
    expectRefusal(() => Graph.fromEdges([{ from: 0, to: 1, shape: [at(1, 1)] }]), "invalid-input", "no coordinates");
  });
});

describe("shapes, against the same roads with a node at each bend", () => {
  property("give the same snaps, costs and lines", seeds, 150, (seed) => {
    const roads = curvedRoads(seed);
    const [built, plain] = [roads.build(), straightened(roads)];
    const graph = roads.dice.chance(0.5) ? Graph.fromBytes(built.toBytes()) : built;
    if (roads.dice.chance(0.5)) graph.prepare();
    const queue = new PathQueue(graph);
    for (let trip = 0; trip < 6; trip++) {
      const [from, to] = [roads.anyPoint(), roads.anyPoint()];
      const snap = graph.snap(from);
      assertNear(snap.distance, plain.snap(from).distance, CLOSE, "the distance");
      assertNear(gapBetween(roads, from, snap.point), snap.distance, CLOSE, "the gap");
      expect(gapBetween(roads, graph.findPath(snap, snap).points[0], snap.point)).toBeLessThan(CLOSE);

      // A line that doubles back lies on itself, and a point snaps to it only once.
      const ends = [from, to].map((point) => graph.getEdge(graph.snap(point).edge));
      if (ends.some((edge) => edge.from === edge.to && edge.shape?.length === 1)) continue;
      const path = graph.findPath(from, to);
      assertNear(1 + path.cost, 1 + plain.findCost(from, to), CLOSE, "the cost");
      if (path.status !== "found") continue;
      assertNear(1 + lengthAlong(roads, path.points), 1 + path.distance, CLOSE, "the length of the points");
      const request = queue.request(from, to);
      queue.update({ expansions: 1e6 });
      const held = PathQueue.fromBytes(graph, queue.toBytes()).get(request.id).path;
      expect([held.points, held.snaps]).toEqual([request.path.points, request.path.snaps]);
      assertNear(1 + lengthAlong(roads, held.points), 1 + path.distance, CLOSE, "the length of the queue's points");
    }
    for (const map of [built, graph, plain]) map.dispose();
  });

  property("give the same fields and closest places", seeds, 100, (seed) => {
    const roads = curvedRoads(seed);
    const [graph, plain] = [roads.build(), straightened(roads)];
    const maxCost = (roads.geographic ? 600 : 80) * roads.random();
    const [goal, method] = [roads.anyPoint(), roads.dice.pick(["fieldFrom", "fieldTo"])];
    const [own, expected] = [graph, plain].map((map) => {
      const { lines } = map[method](0, { maxCost });
      const { points } = map.findPath(0, goal, { maxCost, closest: true });
      const sum = (valueOf) => lines.reduce((total, line) => total + valueOf(line), 1);
      return [
        sum(({ from, to }) => gapBetween(roads, from, to)),
        sum(({ fromCost, toCost }) => toCost ** 2 - fromCost ** 2),
        1 + gapBetween(roads, points.at(-1), goal),
      ];
    });
    assertNear(own[0], expected[0], 1e-4, "the length of the lines");
    assertNear(own[1], expected[1], 1e-4, "the costs along the lines");
    assertNear(own[2], expected[2], 1e-4, "the gap that is left");
    for (const map of [graph, plain]) map.dispose();
  });
});
