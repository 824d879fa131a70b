// Points on a graph, against a model in which each snapped point is a node that splits its edge.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, PathFlags, PathQueue } from "wayfare";
import { GraphModel } from "../support/graph-model.js";
import { searchFrom } from "../support/oracle.js";
import { diceFrom, property, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";

const at = (x, y) => ({ x, y });
const METRES_A_DEGREE = (Math.PI * 6_371_008.8) / 180;
const near = (a, b) => assert.ok(a === b || Math.abs(a - b) <= 1e-4 * (1 + Math.min(a, b)), `${a} is not ${b}`);

/** Every nearest place on the open edges, by looking at all of them. */
function snapsOf({ nodes, edges }, point, isOpen) {
  const all = [...edges.keys()].filter(isOpen).map((edge) => {
    const [a, b] = [nodes[edges[edge].from], nodes[edges[edge].to]];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const along = Math.min(Math.max(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
    return { edge, along, gap: Math.hypot(a.x + along * dx - point.x, a.y + along * dy - point.y) };
  });
  return all.filter(({ gap }) => all.every((other) => gap <= other.gap + 1e-11));
}

function leastCost(world, from, to, { avoidEdges = [], maxSnapDistance = Infinity }) {
  const isOpen = (edge) => !world.edges[edge].closed && !avoidEdges.includes(edge);
  const [starts, ends] = [from, to].map((point) =>
    snapsOf(world, point, isOpen).filter(({ gap }) => gap <= maxSnapDistance),
  );
  const nodes = world.nodes.map(() => ({}));
  const edges = [];
  world.edges.forEach(({ from: first, to: last, cost }, edge) => {
    if (!isOpen(edge)) return;
    let previous = { node: first, along: 0 };
    const cuts = [...starts, ...ends].filter((snap) => snap.edge === edge).sort((a, b) => a.along - b.along);
    for (const cut of [...cuts, { along: 1 }]) {
      cut.node = cut.along === previous.along ? previous.node : cut.along === 1 ? last : nodes.push({}) - 1;
      edges.push({ from: previous.node, to: cut.node, cost: cost * (cut.along - previous.along) });
      previous = cut;
    }
  });
  const network = new GraphModel({ nodes, edges, directed: world.directed }).network();
  return Math.min(...starts.flatMap((start) => ends.map((end) => searchFrom(network, start.node).costs[end.node])));
}

function checkLine(graph, path) {
  if (path.cost === Infinity) return;
  assert.equal(path.points.length, path.steps.length + 1);
  path.steps.forEach(({ edge, distance }, step) => {
    const [a, b] = path.points.slice(step);
    assert.equal(edge, path.edges[step]);
    near(distance, Math.hypot(b.x - a.x, b.y - a.y));
  });
  near(
    path.steps.reduce((sum, { cost }) => sum + cost, 0),
    path.cost,
  );
  near(graph.costOf(path), path.cost);
}

describe("a point on a graph", () => {
  property("snaps alike in every query and algorithm, prepared or not, after edits", seeds, 150, (seed) => {
    const dice = diceFrom(seed);
    const nodes = dice.list(2, 14, () => at(dice.below(1e6) / 1e4, dice.below(1e6) / 1e4));
    const draw = () => ({ from: dice.below(nodes.length), to: dice.below(nodes.length), cost: dice.below(50) });
    const world = { nodes, edges: dice.list(1, 30, draw), directed: dice.chance(0.5) };
    const graph = Graph.fromEdges(world.edges, { nodes, directed: world.directed });
    for (let round = 0; round < 8; round++) {
      if (dice.chance(0.4)) graph.addEdge(world.edges[world.edges.push(draw()) - 1]);
      const edge = dice.below(world.edges.length);
      if (dice.chance(0.3)) graph.setEdge(edge, { closed: (world.edges[edge].closed = dice.chance(0.7)) });
      if (dice.chance(0.5)) graph.prepare();
      const from = dice.chance(0.2) ? dice.pick(nodes) : at(dice.below(120) - 10, dice.below(120) - 10);
      const to = dice.chance(0.3) ? at(from.x + 2, from.y - 1) : at(dice.below(100), dice.below(100));
      const query = dice.some(0.3, { avoidEdges: () => [edge], maxSnapDistance: () => 8.5 });
      const least = leastCost(world, from, to, query);
      for (const algorithm of ["auto", "dijkstra", "astar", "bidirectional"]) {
        const path = graph.findPath(from, to, { ...query, algorithm });
        checkLine(graph, path);
        near(path.cost, least);
        near(graph.findCost(from, to, { ...query, algorithm }), least);
        near(graph.matrix([0, from], [to, 1, 0, 1, 0], { ...query, algorithm })[5], least);
      }
      for (const [field, place] of [
        [graph.fieldFrom(from, query), to],
        [graph.fieldTo(to, query), from],
      ]) {
        near(field.costAt(place), least);
        near(field.path(place).cost, least);
        checkLine(graph, field.path(place));
      }
      const search = graph.createSearch(from, to, query);
      while (!search.step(5));
      near(search.path.cost, least);
    }
    graph.dispose();
  });

  const street = (options) =>
    new Graph({ nodeCount: 3, from: [0, 1], to: [1, 2], x: [0, 10, 20], y: [0, 0, 0], ...options });

  it("stays within one edge where it can, and against its direction only if that serves both ways", () => {
    const path = street().findPath(at(2, 1), at(7, -3));
    expect(path).toMatchObject({ cost: expect.closeTo(5), points: [at(2, 0), at(7, 0)], info: { origin: -1 } });
    expect([[...path.nodes], [...path.edges]]).toEqual([[], [0]]);
    expect(street().findPath(at(7, 0), at(2, 0)).status).toBe("unreachable");
    expect(street({ directed: false }).findPath(at(7, 0), at(2, 0)).steps).toMatchObject([{ forward: false }]);
    expect(street().findPath(at(2, 0), at(7, 0), { maxCost: 4 }).status).toBe("over-cost");
  });

  it("passes over edges that the profile may not use", () => {
    const path = street({ modes: [1, 2] }).findPath(at(2, 1), at(15, 0), { profile: { modes: 2 } });
    expect(path.points).toEqual([at(10, 0), at(15, 0)]);
  });

  it("can be avoided, and does not lead into an avoided node", () => {
    expect(street().findPath(0, 2, { avoid: [at(15, 1)] }).status).toBe("unreachable");
    expect(street().findPath(at(5, 0), 2, { avoid: [1] }).status).toBe("unreachable");
    expect(street().findCost(at(5, 0), at(6, 0), { avoid: [1] })).toBeCloseTo(1);
  });

  it("is what closest and within measure against", () => {
    expect([...street().findPath(0, at(12, 9), { closest: true, maxSnapDistance: 1 }).nodes]).toEqual([0, 1]);
    expect(street().findPath(0, at(14, 3), { within: 5 }).cost).toBe(10);
  });

  it("stands for the nearer end where a node is called for", () => {
    expect([street().neighbors(at(6, 1)), street().edgesOf(at(4, 1))]).toEqual([[2], [0]]);
  });

  it.each([
    ["at the equator", [10, 12], [0, 0], at(10.5, 0.01), at(11.5, -0.01), 1],
    ["across longitude 180", [179, -179], [0, 0], at(179.5, 0.01), at(-179.25, 0), 1.25],
    ["along a meridian in the far north", [20, 20], [80, 84], at(20, 81), at(20, 83.5), 2.5],
    ["over the pole", [0, 180], [88, 88], at(0, 89), at(180, 88.5), 2.5],
  ])("measures metres %s", (_, x, y, from, to, degrees) => {
    const path = new Graph({ nodeCount: 2, from: [0], to: [1], x, y, geographic: true }).findPath(from, to);
    expect(path.distance / METRES_A_DEGREE).toBeCloseTo(degrees, 5);
    expect(Math.abs(path.points[1].x)).toBeCloseTo(Math.abs(to.x), 6);
  });

  it("takes the edge that is nearer in metres, not in degrees", () => {
    const [x, y] = [
      [0.01, 0.01, -0.1, 0.1],
      [79.9, 80.1, 80.004, 80.004],
    ];
    const graph = new Graph({ nodeCount: 4, from: [0, 2], to: [1, 3], x, y, geographic: true });
    expect([...graph.findPath(at(0, 80), [1, 3]).edges]).toEqual([0]);
    expect([190, 196].map((maxSnapDistance) => graph.findPath(at(0, 80), 1, { maxSnapDistance }).status)).toEqual([
      "unreachable",
      "found",
    ]);
  });

  it("is refused where it makes no sense", () => {
    expectRefusal(() => street().findPath(at(NaN, 0), 1), "invalid-input", "NaN");
    expectRefusal(() => street({ geographic: true }).findPath(at(0, 91), 1), "invalid-input", "latitude");
    expectRefusal(() => street({ x: undefined, y: undefined }).findPath(at(0, 0), 1), "invalid-input", "coordinates");
  });

  it("survives a queue's save, and turns obsolete when its edge closes", () => {
    const graph = street();
    const queue = new PathQueue(graph);
    const requests = [queue.request(at(2, 1), at(15, 1)), queue.request(at(12, 1), at(15, 1))];
    queue.update();
    const loaded = PathQueue.fromBytes(graph, queue.toBytes());
    expect([...loaded].map(({ path }) => [path.points, path.steps])).toEqual(
      requests.map(({ path }) => [path.points, path.steps]),
    );
    graph.setEdge(0, { closed: true });
    loaded.update();
    expect([...loaded].map(({ info }) => info.state)).toEqual([PathFlags.Obsolete, PathFlags.Complete]);
  });

  it("bounds a field's lines, which are cut at maxCost", () => {
    const spans = (field) => field.lines.map(({ from, to, toCost }) => [from.x, to.x, toCost].map(Math.round));
    expect(spans(street().fieldFrom(at(4, 0), { maxCost: 9 }))).toEqual([
      [4, 10, 6],
      [10, 13, 9],
    ]);
    expect(spans(street().fieldTo(2, { maxCost: 12 }))).toEqual([
      [20, 10, 10],
      [10, 8, 12],
    ]);
    expect(spans(street({ directed: false }).fieldFrom([0, { at: 1, cost: 4 }], { maxCost: 8 }))).toEqual([
      [0, 7, 7],
      [10, 7, 7],
      [10, 14, 8],
    ]);
  });
});
