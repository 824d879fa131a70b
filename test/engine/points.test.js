// Every answer that takes a point on a graph, with several ends, own costs and options.
import assert from "node:assert/strict";
import { describe } from "vitest";
import { explained } from "../support/answer.js";
import { gapBetween } from "../support/geometry.js";
import { fraction, onStreets, randomFilter } from "../support/random-streets.js";
import { assertClose, listEnds, locate, reachOf, walkPoints } from "../support/reach.js";
import { assertEmpty } from "../support/walk.js";

function randomQuery({ model, dice }) {
  return { ...randomFilter(model, dice), ...dice.some(0.3, { maxCost: () => 60 * fraction(dice) }) };
}

const limited = (cost, { maxCost = Infinity }) => (cost <= maxCost ? cost : Infinity);

function checkPath(model, path, least, query) {
  assertClose(path.cost, least, "the path's cost", 10);
  assert.equal(path.status === "found", least < Infinity);
  if (least < Infinity) walkPoints(model, path, query);
  else assertEmpty(path);
}

describe("between points", () => {
  onStreets("findPath and matrix agree with the plain search, prepared or not", 100, (world) => {
    const { map, model, dice, anyEnds, anyPlace } = world;
    const [from, to, query] = [anyEnds(), anyEnds(), randomQuery(world)];
    if (dice.chance(0.5)) map.prepare({ profile: query.profile });
    const reach = reachOf(model, from, query);
    const least = limited(Math.min(...listEnds(to).map(({ at, cost }) => reach.costAt(at) + cost)), query);
    const [sources, targets] = [dice.list(1, 6, anyPlace), dice.list(1, 6, anyPlace)];
    const entries = sources.flatMap((source) => targets.map(reachOf(model, source, query).costAt));
    for (const algorithm of model.algorithms) {
      explained({ from, to, sources, targets, query, algorithm, model }, () => {
        checkPath(model, map.findPath(from, to, { ...query, algorithm }), least, query);
        const matrix = map.matrix(sources, targets, { ...query, algorithm });
        entries.forEach((cost, entry) => assertClose(matrix[entry], limited(cost, query), `entry ${entry}`, 10));
      });
    }
  });

  onStreets("within stops at the cheapest node near the point as given", 100, (world) => {
    const { map, model, anyEnds, anyPoint } = world;
    const [from, to] = [anyEnds(), anyPoint()];
    const query = { ...randomQuery(world), within: gapBetween(model, anyPoint(), anyPoint()) * 0.6 };
    const { costs, costAt } = reachOf(model, from, query);
    const near = costs.filter((_, node) => gapBetween(model, model.pointOf(node), to) <= query.within);
    const least = limited(Math.min(costAt(to), ...near), query);
    explained({ from, to, query, model }, () => checkPath(model, map.findPath(from, to, query), least, query));
  });
});

describe.each(["fieldFrom", "fieldTo"])("%s", (method) => {
  const reversed = method === "fieldTo";

  onStreets("gives the cost, the path and the next node at a point", 100, (world) => {
    const { map, model, dice, anyEnds, anyPoint } = world;
    const [ends, query] = [dice.chance(0.1) ? dice.list(30, 30, anyEnds).flat() : anyEnds(), randomQuery(world)];
    const [field, reach] = [map[method](ends, query), reachOf(model, ends, query, reversed)];
    for (const point of dice.list(6, 6, anyPoint)) {
      explained({ ends, query, point, model }, () => {
        const [least, path] = [limited(reach.costAt(point), query), field.path(point)];
        assertClose(field.costAt(point), least, "costAt", 10);
        checkPath(model, path, least, query);
        const inward = reversed ? path.nodes : path.nodes.toReversed();
        const isAtNode = locate(model, point, query).some(({ node }) => node !== undefined);
        assert.equal(field.next(point), inward[isAtNode ? 1 : 0] ?? -1, "next");
      });
    }
  });
});

describe("a point", () => {
  onStreets("stands for the nearer end of its edge where a node is called for", 60, ({ map, model, anyPoint }) => {
    const point = anyPoint();
    const nodes = locate(model, point).map(({ node, edge, along }) => {
      return node ?? model.edges[edge][along <= 0.5 ? "from" : "to"];
    });
    const answersAt = (place) => [map.neighbors(place), map.edgesOf(place), map.componentOf(place)];
    if (nodes.length > 0) assert.deepEqual(answersAt(point), answersAt(nodes[0]));
    else assert.throws(() => answersAt(point), { code: "invalid-input" });
  });

  onStreets("that is avoided stands for the node or the edges that it snaps to", 60, (world) => {
    const { map, model, anyPoint, anyPlace } = world;
    const [from, to, point] = [anyPlace(), anyPlace(), anyPoint()];
    const locations = locate(model, point);
    const [avoid, avoidEdges] = ["node", "edge"].map((name) => locations.flatMap((location) => location[name] ?? []));
    const least = reachOf(model, from, { avoid, avoidEdges }).costAt(to);
    checkPath(model, map.findPath(from, to, { avoid: [point] }), least, { avoid, avoidEdges });
  });
});
