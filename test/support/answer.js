// Judges the answer to a query `{ from, to, query }` that has any ends and options.
import assert from "node:assert/strict";
import { inspect } from "node:util";
import { PathFlags, WayfareError } from "wayfare";
import { assertNear, endsOf, searchFrom } from "./oracle.js";
import { assertEmpty, walk } from "./walk.js";

export const ALGORITHMS = ["auto", "dijkstra", "astar", "bidirectional", "jps", "hierarchy"];
const MAY_REFUSE = ALGORITHMS.slice(3);

/** Runs a check, and adds `context` to the message if it fails. */
export function explained(context, check) {
  try {
    return check();
  } catch (error) {
    throw new Error(`${error.message}\nfor ${inspect(context, { depth: 6, breakLength: 200 })}`, { cause: error });
  }
}

/** What `ask` returns; `undefined` if it is refused as unsupported by an algorithm that need not serve everything. */
export function unlessRefused(algorithm, ask) {
  try {
    return ask();
  } catch (error) {
    if (error instanceof WayfareError && error.code === "unsupported" && MAY_REFUSE.includes(algorithm))
      return undefined;
    throw error;
  }
}

/** The least own cost among the ends that lie at a node, or `within` a distance of it. */
export function endCostAt(model, ends, node, within) {
  const isAt = (end) => end.node === node || (within !== undefined && model.straightLine(node, end.node) <= within);
  return Math.min(...ends.filter(isAt).map((end) => end.cost));
}

/** The share by which float32 sums may be off in a search that found `truth`. */
export function shareOf({ whole, costs, stepCounts }, stepCount = 0) {
  const exact = whole && costs.every((cost) => cost === Infinity || cost < 2 ** 23);
  return exact ? 0 : (Math.max(stepCount, ...stepCounts) + 4) * 2 ** -23;
}

/** All that the plain search knows about a query. */
export function solve(model, { from, to, query = {} }) {
  const truth = searchFrom(model.network(query), from);
  const [sources, targets] = [endsOf(model, from), endsOf(model, to)];
  const least = Math.min(...truth.costs.map((cost, node) => cost + endCostAt(model, targets, node, query.within)));
  return { ...truth, sources, targets, least };
}

/** What the ends of a path bring themselves; Infinity if it does not join the ends of its query. */
export function ownCostsOf({ nodes, partial }, { network: { model }, sources, targets }, { within } = {}) {
  return endCostAt(model, sources, nodes[0]) + (partial ? 0 : endCostAt(model, targets, nodes.at(-1), within));
}

function assertWithin(cost, least, weight, share) {
  if (!(cost >= least * (1 - share) && cost <= least * weight * (1 + share)))
    assert.fail(`costs ${cost}, not ${least}`);
}

function checkClosest(path, { network, costs, targets }, { maxCost = Infinity, heuristicWeight = 1 }, share) {
  const gapAt = (node) => Math.min(...targets.map((target) => network.model.straightLine(node, target.node)));
  const end = path.nodes.at(-1);
  const gap = gapAt(end);
  assertWithin(path.cost, costs[end], heuristicWeight, share);
  costs.forEach((cost, node) => {
    if (cost === Infinity || cost > maxCost) return;
    if (gapAt(node) < gap * (1 - 1e-6)) assert.fail(`node ${node} is closer than ${end}`);
    const cheaper = gapAt(node) === gap && cost * heuristicWeight * (1 + share) < path.cost;
    if (cheaper) assert.fail(`node ${node} is as close as ${end}, and cheaper`);
  });
}

/** Asserts that a path is a right answer, given what `solve` found. */
export function checkAnswer(path, solution, query = {}) {
  const { network, targets, least, costs } = solution;
  const { maxCost = Infinity, maxExpanded = Infinity, heuristicWeight = 1, closest } = query;
  const { status, nodes } = path;
  const share = shareOf(solution, nodes.length);
  const found = status === "found";
  assert.ok(path.expanded <= maxExpanded, `expanded ${path.expanded}`);
  assert.equal(path.info.state, found ? PathFlags.Complete : PathFlags.Failed);
  assert.equal(path.partial, !found && nodes.length > 0, "partial");
  if (found) assertWithin(path.cost, least, heuristicWeight, share);
  else if (status === "over-budget") assert.equal(path.expanded, maxExpanded, "over budget, with some left");
  else if (status === "over-cost") assert.ok(least > maxCost, `over cost, though a path costs ${least}`);
  else assert.deepEqual([status, least], ["unreachable", Infinity]);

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
  if (path.partial && path.expanded < maxExpanded) checkClosest(path, solution, query, share);
}

/** Puts a query to every algorithm that can serve it, and checks `findPath` and `findCost`. */
export function checkPathQuery(map, model, pathQuery) {
  const solution = solve(model, pathQuery);
  for (const algorithm of ALGORITHMS) {
    const { from, to } = pathQuery;
    const query = { ...pathQuery.query, algorithm };
    explained({ from, to, query }, () => {
      const path = unlessRefused(algorithm, () => map.findPath(from, to, query));
      if (!path) return;
      checkAnswer(path, solution, query);
      const share = path.cost % 1 === 0 ? shareOf(solution) : shareOf({ ...solution, whole: false }, path.nodes.length);
      assertNear(map.findCost(from, to, query), path.cost, share, "findCost");
    });
  }
}

/** All that a caller can see of a path, but for how much work it took, as plain data. */
export function routeOf({ status, partial, nodes, edges, keys, points, steps, cost, distance, duration }) {
  return { status, partial, nodes: [...nodes], edges: [...edges], keys, points, steps, cost, distance, duration };
}
