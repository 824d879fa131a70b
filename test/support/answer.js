// Judges the answer to a query `{ from, to, query }` that has any ends and options.
import assert from "node:assert/strict";
import { inspect } from "node:util";
import { PathFlags, PathMethod } from "wayfare";
import { ALGORITHMS, hasClusters, isShortTrip, servesOnGrid, unlessRefused } from "./algorithms.js";
import { GridModel } from "./grid-model.js";
import { assertNear, endsOf, reasonOf, searchFrom } from "./oracle.js";
import { assertEmpty, walk } from "./walk.js";

/** Runs a check, and adds `context` to the message if it fails. */
export function explained(context, check) {
  try {
    return check();
  } catch (error) {
    throw new Error(`${error.message}\nfor ${inspect(context, { depth: 6, breakLength: 200 })}`, { cause: error });
  }
}

/** The straight line from an agent at a node to a target. */
const gapTo = ({ model, nearestCovered }, node, target) => model.straightLine(nearestCovered(node, target), target);

/** The least own cost among the targets that an agent at a node meets, or is `within` a distance of. */
export function targetCostAt(network, targets, node, within) {
  const isMet = (target) =>
    network.nearestCovered(node, target) === target || (within !== undefined && gapTo(network, node, target) <= within);
  return Math.min(...targets.filter((target) => isMet(target.node)).map((target) => target.cost));
}

/** The share by which float32 sums may be off in a search that found `truth`. */
export function shareOf({ whole, costs, stepCounts }, stepCount = 0) {
  const exact = whole && costs.every((cost) => cost === Infinity || cost < 2 ** 23);
  return exact ? 0 : (Math.max(stepCount, ...stepCounts) + 4) * 2 ** -23;
}

/** All that the plain search knows about a query. Queries with the same sources and options can share a `truth`. */
export function solve(model, { from, to, query = {} }, truth = searchFrom(model.network(query), from)) {
  const { network, costs } = truth;
  const [sources, targets] = [endsOf(model, from), endsOf(model, to)];
  const totals =
    query.within === undefined
      ? targets.flatMap(({ node, cost }) => network.positionsAt(node).map((position) => costs[position] + cost))
      : costs.map((cost, node) => cost + targetCostAt(network, targets, node, query.within));
  return { ...truth, sources, targets, least: Math.min(...totals) };
}

/** What the ends of a path bring themselves; Infinity if it does not join the ends of its query. */
export function ownCostsOf({ nodes, partial }, { network, sources, targets }, { within } = {}) {
  const sourceCost = Math.min(...sources.filter(({ node }) => node === nodes[0]).map(({ cost }) => cost));
  return sourceCost + (partial ? 0 : targetCostAt(network, targets, nodes.at(-1), within));
}

/** A `weight` of Infinity allows any excess. */
function assertWithin(cost, least, weight, share) {
  const most = weight === Infinity ? Number.MAX_VALUE : least * weight * (1 + share);
  if (!(cost >= least * (1 - share) && cost <= most)) assert.fail(`costs ${cost}, not ${least}`);
}

/** How many times the least cost a path may cost. Asserts that clusters were used only where they may be. */
function allowedWeight({ info }, { network, sources, targets }, { algorithm, heuristicWeight = 1 }) {
  if (!(info.methods & PathMethod.Hpa)) return heuristicWeight;
  assert.equal(algorithm, "hpa", "clusters were used unasked");
  const starts = sources.filter(({ node }) => network.canStart(node));
  const goals = targets.filter(({ node }) => network.canEnter(node));
  assert.ok(!isShortTrip(network.model, starts, goals), "clusters were used for a short trip");
  return Infinity;
}

function checkClosest(path, { network, costs, targets }, maxCost, weight, share) {
  const gapAt = (node) => Math.min(...targets.map((target) => gapTo(network, node, target.node)));
  const end = path.nodes.at(-1);
  const gap = gapAt(end);
  assertWithin(path.cost, costs[end], weight, share);
  costs.forEach((cost, node) => {
    if (cost === Infinity || cost > maxCost) return;
    if (gapAt(node) < gap * (1 - 1e-6)) assert.fail(`node ${node} is closer than ${end}`);
    const cheaper = gapAt(node) === gap && cost * weight * (1 + share) < path.cost;
    if (cheaper) assert.fail(`node ${node} is as close as ${end}, and cheaper`);
  });
}

/** Asserts that a path is a right answer, given what `solve` found. */
export function checkAnswer(path, solution, query = {}) {
  const { network, sources, targets, least, costs } = solution;
  const { maxCost = Infinity, maxExpanded = Infinity, closest, within } = query;
  const { status, nodes } = path;
  const share = shareOf(solution, nodes.length);
  const found = status === "found";
  const weight = allowedWeight(path, solution, query);
  assert.ok(path.expanded <= maxExpanded, `expanded ${path.expanded}`);
  assert.equal(path.info.state, found ? PathFlags.Complete : PathFlags.Failed);
  assert.equal(path.partial, !found && nodes.length > 0, "partial");
  if (found) assertWithin(path.cost, least, weight, share);
  else if (status === "over-budget") assert.equal(path.expanded, maxExpanded, "over budget, with some left");
  else if (status === "over-cost") assert.ok(least > maxCost, `over cost, though a path costs ${least}`);
  else assert.deepEqual([status, least], ["unreachable", Infinity]);
  assert.equal(path.reason, status === "unreachable" ? reasonOf(network, sources, targets, within) : undefined);

  if (!found && !(closest && nodes.length > 0)) {
    const canGo = targets.length > 0 && costs.some((cost) => cost < Infinity && cost <= maxCost);
    assert.ok(!closest || !canGo || status === "over-budget", "closest gave no path");
    return assertEmpty(path);
  }
  const endCost = ownCostsOf(path, solution, query);
  assert.ok(endCost < Infinity, `from ${nodes[0]} to ${nodes.at(-1)} does not join the ends`);
  assert.ok(path.cost <= maxCost * (1 + share + 2 ** -20), `costs ${path.cost}, over the limit`);
  walk(network, path, path.partial ? { ...query, algorithm: "auto" } : query, endCost);
  // A goal may be known to be out of reach while the budget still ends the search for the closest node.
  if (path.partial && path.expanded < maxExpanded) checkClosest(path, solution, maxCost, weight, share);
}

/** Asserts that `isReachable` says whether `findPath` would find a path if nothing cut its search short. */
function checkReachable(map, { from, to, query = {} }, { least }) {
  const { algorithm, maxExpanded, closest, heuristicWeight, ...rest } = query;
  // Just over the limit, rounding decides.
  const isOver = least > (query.maxCost ?? Infinity);
  const expected = least < Infinity && (!isOver || map.findPath(from, to, rest).status === "found");
  assert.equal(map.isReachable(from, to, query), expected, `isReachable, where the least cost is ${least}`);
}

/** Asserts what only grids promise: which algorithms serve, and that a missing path is known without a search. */
function checkOnGrid(grid, path, { network, least }, query) {
  const serves = servesOnGrid(network.model, query) && (query.algorithm !== "hpa" || hasClusters(grid, query));
  assert.equal(path !== undefined, serves, serves ? "the query was refused" : "the query was not refused");
  if (path && least === Infinity && !query.avoid?.length && query.within === undefined && !query.closest)
    assert.deepEqual([path.status, path.expanded], ["unreachable", 0]);
}

/** Checks `isReachable`, and `findPath` and `findCost` by each of the algorithms that can serve the query. */
export function checkPathQuery(map, model, pathQuery, { algorithms = ALGORITHMS, truth } = {}) {
  const solution = solve(model, pathQuery, truth);
  explained(pathQuery, () => checkReachable(map, pathQuery, solution));
  for (const algorithm of algorithms) {
    const { from, to } = pathQuery;
    const query = { ...pathQuery.query, algorithm };
    explained({ from, to, query }, () => {
      const path = unlessRefused(algorithm, () => map.findPath(from, to, query));
      if (model instanceof GridModel) checkOnGrid(map, path, solution, query);
      if (!path) return;
      checkAnswer(path, solution, query);
      const share = path.cost % 1 === 0 ? shareOf(solution) : shareOf({ ...solution, whole: false }, path.nodes.length);
      assertNear(map.findCost(from, to, query), path.cost, share, "findCost");
    });
  }
}

/** All that a caller can see of a path, but for how much work it took, as plain data. */
export function routeOf({ status, reason, partial, nodes, edges, keys, points, steps, cost, distance, duration }) {
  return {
    status,
    reason,
    partial,
    nodes: [...nodes],
    edges: [...edges],
    keys,
    points,
    steps,
    cost,
    distance,
    duration,
  };
}

/** What two grids with the same contents and preparation must agree on. */
export function outcomeOf({ status, reason, nodes, expanded, info }) {
  return { status, reason, nodes: [...nodes], expanded, methods: info.methods };
}
