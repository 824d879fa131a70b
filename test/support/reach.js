// The plain search on a graph model, extended to ends that are points and to the insides of edges.
//
// A location is `{ node }`, or `{ edge, along }` strictly inside an edge.
import assert from "node:assert/strict";
import { gapBetween, lineOf, toleranceOf } from "./geometry.js";
import { searchFrom } from "./oracle.js";

/** Ends in any of their forms, as `{ at, cost }`. */
export const listEnds = (ends) => [ends].flat().map((end) => (Object.hasOwn(end, "at") ? end : { at: end, cost: 0 }));

/** Infinity if the query may not use the edge. */
export function costOfEdge(model, edge, { profile, avoidEdges = [] } = {}) {
  return avoidEdges.includes(edge) ? Infinity : model.figuresOf(edge, profile).cost;
}

export const openEdgesOf = (model, query) =>
  [...model.edges.keys()].filter((edge) => costOfEdge(model, edge, query) < Infinity);

/** All the locations that a place stands for, by looking at every edge. Those of a point have their `gap` to it. */
export function locate(model, place, query = {}) {
  if (typeof place !== "object") return [{ node: model.nodeOf(place) }];
  const tolerance = toleranceOf(model);
  const all = openEdgesOf(model, query).map((edge) => {
    const { nearest, length } = lineOf(model, edge);
    const { along, gap } = nearest(place);
    if (along * length <= tolerance) return { node: model.edges[edge].from, gap };
    return (1 - along) * length <= tolerance ? { node: model.edges[edge].to, gap } : { edge, along, gap };
  });
  const least = all.reduce((best, { gap }) => Math.min(best, gap), query.maxSnapDistance ?? Infinity);
  return all.filter(({ gap }) => gap <= least + tolerance);
}

/**
 * Searches from some ends, or with `reversed` towards them, and ignores `maxCost`. `avoid` must hold nodes. Returns:
 *   costs             the least cost of each node
 *   entriesOf(edge)   every way in which the search enters an edge, as { along, cost, end }; it runs on to `end`, 0 or 1
 *   costOn(location)  the least cost of a location
 *   costAt(place)     the least cost of a node or a point
 */
export function reachOf(model, ends, query = {}, reversed = false) {
  const avoided = new Set(Array.from(query.avoid ?? [], (place) => model.nodeOf(place)));
  const edgeCosts = model.edges.map((_, edge) => costOfEdge(model, edge, query));
  const directions = model.directed ? [reversed ? 0 : 1] : [0, 1];
  const nodeAt = (edge, end) => model.edges[edge][end ? "to" : "from"];
  // A path may start on an avoided node, but never enter one.
  const canEnter = (node) => reversed || !avoided.has(node);
  const canLeave = (node) => !reversed || !avoided.has(node);

  const roots = listEnds(ends).flatMap(({ at, cost }) => locate(model, at, query).map((root) => ({ ...root, cost })));
  const seeds = roots.flatMap(({ node, edge, along, cost }) => {
    if (node !== undefined) return [{ at: node, cost }];
    return directions
      .map((end) => ({ at: nodeAt(edge, end), cost: cost + Math.abs(end - along) * edgeCosts[edge] }))
      .filter(({ at }) => canEnter(at));
  });
  const steps = model.nodes.map(() => []);
  edgeCosts.forEach((cost, edge) => {
    for (const end of directions) {
      const [from, to] = [nodeAt(edge, 1 - end), nodeAt(edge, end)];
      if (cost < Infinity && canLeave(from) && canEnter(to)) steps[from].push({ to, cost });
    }
  });
  const network = { model, canStart: () => true, stepsFrom: (node) => steps[node], turnCost: 0, headingAt() {} };
  const { costs } = searchFrom(network, seeds);

  const entriesOf = (edge) =>
    directions
      .flatMap((end) => {
        const node = nodeAt(edge, 1 - end);
        const inside = roots.filter((root) => root.edge === edge).map(({ along, cost }) => ({ along, cost, end }));
        return canLeave(node) ? [{ along: 1 - end, cost: costs[node], end }, ...inside] : inside;
      })
      .filter(({ cost }) => cost + edgeCosts[edge] < Infinity);
  const costOn = ({ node, edge, along }) => {
    if (node !== undefined) return costs[node];
    const before = entriesOf(edge).filter((entry) => (entry.end ? along - entry.along : entry.along - along) > -1e-12);
    return Math.min(...before.map((entry) => entry.cost + Math.abs(along - entry.along) * edgeCosts[edge]));
  };
  const costAt = (place) => Math.min(...locate(model, place, query).map(costOn));
  return { costs, edgeCosts, entriesOf, costOn, costAt };
}

/** The parts of an edge that a search covers up to `maxCost`, as `[start, stop]` in values of `along`. They may overlap. */
export function stretchesOf({ entriesOf, edgeCosts }, edge, maxCost = Infinity) {
  return entriesOf(edge)
    .filter(({ cost }) => cost <= maxCost)
    .map(({ along, cost, end }) => {
      const share = edgeCosts[edge] === 0 ? 1 : (maxCost - cost) / edgeCosts[edge];
      return [along, end ? Math.min(1, along + share) : Math.max(0, along - share)];
    });
}

/** For costs that went through float32 and through geometry. `scale` is the largest figure that played a part. */
export function assertClose(actual, expected, what, scale = 1) {
  const isClose = actual === expected || Math.abs(actual - expected) <= 1e-5 * (scale + Math.min(actual, expected));
  if (!isClose) assert.fail(`${what} is ${actual}, not ${expected}`);
}

/** Where on an edge a point lies. Fails if it is not on the edge. */
export function alongOf(model, edge, point) {
  const { nearest, length } = lineOf(model, edge);
  const { along, gap } = nearest(point);
  assert.ok(gap <= 1e-6 * length + 10 * toleranceOf(model), `(${point.x}, ${point.y}) is ${gap} off edge ${edge}`);
  return along;
}

/**
 * Asserts that a path whose ends may lie inside edges is legal, and that its lists agree with each other. Returns the
 * share of its edge that each step takes.
 */
export function walkPoints(model, { nodes, edges, steps, points, distance, duration }, query = {}) {
  assert.equal(points.length, steps.length + 1, "the number of points");
  assert.deepEqual([...edges], Array.from(steps.map(({ edge }) => edge)));
  const isAt = (point, node) => gapBetween(model, point, model.pointOf(node)) <= toleranceOf(model);
  const first = nodes.length > 0 && !isAt(points[0], nodes[0]) ? 1 : 0;
  nodes.forEach((node, index) => assert.ok(isAt(points[first + index], node), `node ${node} is not among the points`));
  assert.ok(points.length - first - nodes.length <= (nodes.length > 0 ? 1 : 2), "nodes are missing");
  const avoided = Array.from(query.avoid ?? [], (place) => model.nodeOf(place));
  assert.ok(!nodes.slice(1 - first).some((node) => avoided.includes(node)), "the path enters an avoided node");

  const sumOf = (figure) => steps.reduce((sum, step) => sum + step[figure], 0);
  assertClose(distance, sumOf("distance"), "the distance");
  assertClose(duration, sumOf("duration"), "the duration");
  return steps.map(({ edge, forward, ...figures }, index) => {
    assert.ok(costOfEdge(model, edge, query) < Infinity, `edge ${edge} is not open`);
    assert.ok(forward || !model.directed, `edge ${edge} is taken against its direction`);
    const { from, to } = model.edges[edge];
    const [tail, head] = forward ? [from, to] : [to, from];
    assert.deepEqual([nodes[index - first] ?? tail, nodes[index - first + 1] ?? head], [tail, head], "a step's nodes");
    const [start, stop] = [index, index + 1].map((point) => alongOf(model, edge, points[point]));
    const share = lineOf(model, edge).length === 0 ? 1 : forward ? stop - start : start - stop;
    for (const [name, whole] of Object.entries(model.figuresOf(edge, query.profile)))
      assertClose(figures[name], share * whole, `the ${name} of step ${index}`, whole);
    return share;
  });
}
