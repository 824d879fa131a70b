// Walks a returned path over a model, trusting nothing that the path says about itself.
import assert from "node:assert/strict";
import { PathFlags, PathInformation, PathMethod } from "wayfare";
import { GridModel } from "./grid-model.js";
import { assertLeast, assertNear, endsOf, isNear, reasonOf, searchFrom, take } from "./oracle.js";

const FIGURES = ["cost", "distance", "duration"];
/** A step's figure comes from a length and a speed stored as float32, and may be weighted and rounded again. */
export const STORED = 2 ** -22;
/** Float64 sums may differ by the order of their terms. */
const SUMMED = 1e-11;
const METHOD_OF_ALGORITHM = {
  dijkstra: PathMethod.Dijkstra,
  astar: PathMethod.AStar,
  bidirectional: PathMethod.Bidirectional,
  jps: PathMethod.JumpPoint,
};

function walkSteps(network, { nodes, edges, steps }) {
  const onGrid = network.model instanceof GridModel;
  if (network.turnCost === 0) assert.equal(new Set(nodes).size, nodes.length, "the path visits a node twice");
  assert.equal(steps.length, nodes.length - 1, "the number of steps");
  assert.equal(edges.length, onGrid ? 0 : steps.length, "the number of edges");
  // A step and a link may join the same two cells, so the heading is not always known.
  let headings = new Set([network.headingAt(nodes[0])]);
  steps.forEach((step, index) => {
    const [from, to, edge] = [nodes[index], nodes[index + 1], onGrid ? -1 : edges[index]];
    const moves = network.stepsFrom(from).filter((move) => move.to === to && move.edge === edge);
    if (moves.length === 0) assert.fail(`step ${index}, from ${from} to ${to} by edge ${edge}, is not legal`);
    assert.equal(step.edge, edge, "a step's edge");
    const ways = moves.flatMap((move) =>
      [...headings].map((heading) => ({ ...move, ...take(network, move, heading) })),
    );
    const matches = ways.filter(
      (way) => way.forward === step.forward && FIGURES.every((name) => isNear(step[name], way[name], STORED)),
    );
    if (matches.length === 0) assert.fail(`step ${index} is ${JSON.stringify(step)}, not ${JSON.stringify(ways)}`);
    headings = new Set(matches.map((way) => way.heading));
  });
}

/**
 * Asserts that a path is legal and that all it says of itself is true. Whether it is the cheapest is not asked.
 * `endCost` is what its ends bring themselves.
 */
export function walk(network, path, query = {}, endCost = 0) {
  const { model } = network;
  const { info } = path;
  const nodes = [...path.nodes];
  assert.ok(path.nodes instanceof Int32Array && path.edges instanceof Int32Array, "nodes and edges are Int32Arrays");
  assert.ok(network.canStart(nodes[0]), "the path starts in a wall");
  walkSteps(network, path);
  assert.deepEqual(
    path.keys,
    nodes.map((node) => model.keyOf(node)).filter((key) => key !== undefined),
  );
  assert.deepEqual(path.points, nodes.map((node) => model.pointOf(node)).filter(Boolean));
  for (const figure of FIGURES) {
    const sum = path.steps.reduce((total, step) => total + step[figure], figure === "cost" ? endCost : 0);
    assertNear(path[figure], sum, SUMMED, `the path's ${figure}`);
  }
  assert.ok(info instanceof PathInformation, "info is a PathInformation");
  assert.deepEqual([info.origin, info.destination], [query.origin ?? nodes[0], query.destination ?? nodes.at(-1)]);
  assert.deepEqual(
    [info.totalCost, info.distance, info.duration].map(Math.fround),
    FIGURES.map((figure) => Math.fround(path[figure])),
  );
  const method = METHOD_OF_ALGORITHM[query.algorithm] ?? ~PathMethod.None;
  if (nodes.length > 1) assert.ok(info.methods & method, `methods ${info.methods} do not show ${query.algorithm}`);
}

export function assertEmpty(path) {
  for (const list of ["nodes", "edges", "keys", "points", "steps"]) assert.equal(path[list].length, 0, list);
  for (const figure of FIGURES) assert.equal(path[figure], Infinity, figure);
}

/** Asserts that a path is the right answer for a target, given the `truth` that `searchFrom` found for its source. */
export function checkPath(path, truth, target, query = {}) {
  const { network, source } = truth;
  const found = truth.costs[target] !== Infinity;
  const what = `the cost by ${query.algorithm ?? "default"}`;
  assertLeast(path.cost, truth, target, { stepCount: path.nodes.length - 1, what });
  assert.equal(path.status, found ? "found" : "unreachable");
  const [sources, targets] = [source, target].map((end) => endsOf(network.model, end));
  assert.equal(path.reason, found ? undefined : reasonOf(network, sources, targets));
  assert.equal(path.partial, false);
  assert.equal(path.info.state, found ? PathFlags.Complete : PathFlags.Failed);
  assert.ok(Number.isInteger(path.expanded) && path.expanded >= 0, `expanded is ${path.expanded}`);
  if (!found) return assertEmpty(path);
  assert.deepEqual([path.nodes[0], path.nodes.at(-1)], [source, target]);
  walk(network, path, query);
}

/** Asks a map for a path, checks it against the map's model, and returns it. */
export function findChecked(map, model, from, to, query) {
  const path = map.findPath(from, to, query);
  checkPath(path, searchFrom(model.network(), model.nodeOf(from)), model.nodeOf(to), query);
  return path;
}
