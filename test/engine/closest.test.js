// With `closest`, a path to a point may end anywhere on an edge.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, PathFlags, PathQueue } from "wayfare";
import { explained, routeOf } from "../support/answer.js";
import { checkClosest } from "../support/closest.js";
import { at } from "../support/geometry.js";
import { fraction, onStreets, randomFilter } from "../support/random-streets.js";
import { assertClose, costOfEdge, walkPoints } from "../support/reach.js";

const near = (x, y) => at(expect.closeTo(x), expect.closeTo(y));

function closestPathQuery({ model, dice, anyEnds, anyPoint }) {
  const limit = dice.some(0.6, { maxCost: () => 30 * fraction(dice) });
  const to = dice.chance(0.7) ? anyPoint() : anyEnds();
  return { from: anyEnds(), to, query: { ...randomFilter(model, dice), ...limit, closest: true } };
}

describe("closest to a point", () => {
  /** A long road, and a short one beside its middle that it does not meet. */
  const roads = (directed = false) =>
    new Graph({ nodeCount: 4, from: [0, 2], to: [1, 3], x: [0, 100, 50, 50], y: [0, 0, 10, 20], directed });

  it.each([
    ["on the start's own edge", roads(), at(49, 0), {}, 50, 1],
    ["inside an edge that leaves the start", roads(), 1, {}, 50, 50],
    ["where maxCost cuts the edge", roads(), 0, { maxCost: 30 }, 30, 30],
    ["at the start, if a one-way edge leads away", roads(true), at(60, 0), {}, 60, 0],
    ["inside an edge that leads to an avoided node", roads(), 0, { avoid: [1] }, 50, 50],
  ])("ends %s", (_, graph, from, query, x, cost) => {
    const path = graph.findPath(from, at(50, 15), { ...query, closest: true });
    expect([path.partial, path.points.at(-1), path.cost]).toEqual([true, near(x, 0), expect.closeTo(cost)]);
  });

  it("is measured to the point as given, not to where it snaps", () => {
    expect(roads().findPath(0, at(53, 15), { closest: true }).points.at(-1)).toEqual(near(53, 0));
  });

  it("takes the cheaper of two edges that are as near", () => {
    const graph = roads();
    const edge = graph.addEdge({ from: 1, to: 0, cost: 10 });
    const path = graph.findPath(0, at(50, 15), { closest: true });
    expect([[...path.edges], path.cost]).toEqual([[edge], expect.closeTo(5)]);
  });

  it("differs from closest to a node, which ends at a node", () => {
    const path = roads().findPath(at(49, 0), 2, { closest: true });
    expect([path.points.at(-1), path.cost]).toEqual([at(0, 0), expect.closeTo(49)]);
  });

  onStreets("ends at the nearest point that can be reached, by every algorithm", 200, (world) => {
    const { map, model, dice } = world;
    const { from, to, query } = closestPathQuery(world);
    const prepared = dice.chance(0.3);
    if (prepared) map.prepare({ profile: query.profile });
    const isPlain = prepared && !query.avoid && !query.avoidEdges;
    for (const algorithm of [...model.algorithms, ...(isPlain ? ["hierarchy"] : [])]) {
      explained({ from, to, query, algorithm, prepared, model }, () => {
        const path = map.findPath(from, to, { ...query, algorithm });
        checkClosest(model, path, { from, to, query });
        assertClose(map.findCost(from, to, { ...query, algorithm }), path.cost, "findCost");
        assertClose(map.costOf(path), path.cost, "costOf");
      });
    }
    const search = map.createSearch(from, to, query);
    while (!search.step(2));
    explained({ from, to, query, model }, () => checkClosest(model, search.path, { from, to, query }));
  });

  onStreets("gives a matrix the costs of its paths", 40, (world) => {
    const { map, model, anyPlace } = world;
    const { query } = closestPathQuery(world);
    const [from, targets] = [anyPlace(), Array.from({ length: 5 }, anyPlace)];
    map.matrix([from], targets, query).forEach((cost, column) => {
      const to = targets[column];
      const path = map.findPath(from, to, query);
      explained({ from, to, query, model }, () => checkClosest(model, path, { from, to, query }));
      assertClose(cost, path.cost, "an entry");
    });
  });

  onStreets("gives a path that costOf prices after edits", 100, (world) => {
    const { map, model, dice } = world;
    const { from, to, query } = closestPathQuery(world);
    const path = map.findPath(from, to, query);
    if (path.edges.length === 0) return;
    const shares = walkPoints(model, path, query);
    const price = () =>
      shares.reduce((sum, share, step) => {
        const cost = costOfEdge(model, path.edges[step], query);
        return cost === Infinity ? cost : sum + share * cost;
      }, 0);
    const ownCost = path.cost - price();
    for (const change of [{ cost: 77 }, { cost: 2 }, { closed: true }]) {
      const edge = dice.chance(0.5) ? path.edges.at(-1) : dice.pick(path.edges);
      for (const each of [map, model]) each.setEdge(edge, change);
      assertClose(map.costOf(path), ownCost + price(), "costOf", 100);
    }
  });

  onStreets("is answered by a queue, and survives its save", 100, (world) => {
    const { map, model } = world;
    const { from, to, query } = closestPathQuery(world);
    const queue = new PathQueue(map);
    const request = queue.request(from, to, query);
    while (queue.pending > 0) queue.update({ expansions: 2 });
    explained({ from, to, query, model }, () => checkClosest(model, request.path, { from, to, query }));
    const loaded = PathQueue.fromBytes(map, queue.toBytes());
    loaded.update();
    const { path, info } = loaded.get(request.id);
    assert.deepEqual([routeOf(path), info.state], [routeOf(request.path), request.info.state]);
    assertClose(map.costOf(path), path.cost, "costOf");
  });

  it("turns obsolete in a queue when the edge that it ends on closes", () => {
    const graph = roads();
    const queue = new PathQueue(graph);
    const request = queue.request(0, at(50, 15), { closest: true });
    queue.update();
    expect([request.info.state, [...request.path.edges]]).toEqual([PathFlags.Failed, [0]]);
    graph.setEdge(0, { closed: true });
    queue.update();
    expect([request.info.state, graph.costOf(request.path)]).toEqual([PathFlags.Obsolete, Infinity]);
  });
});
