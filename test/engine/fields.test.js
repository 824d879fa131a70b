import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { explained, shareOf, solve, targetCostAt } from "../support/answer.js";
import { GraphModel } from "../support/graph-model.js";
import { assertNear, costAlong, endsOf, searchFrom } from "../support/oracle.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomEnds, randomLimit, randomRules } from "../support/random-queries.js";
import { assertEmpty } from "../support/walk.js";
import { inWorlds } from "../support/worlds.js";

/** The nodes met by following `next` until it stops. */
function follow(field, node) {
  const chain = [];
  for (; node !== -1; node = field.next(node)) {
    assert.ok(!chain.includes(node), `next goes round ${chain}`);
    chain.push(node);
  }
  return chain;
}

function checkListing(field, nodeCount) {
  const { nodes, costs } = field;
  const reached = [...Array(nodeCount).keys()].filter((node) => field.costAt(node) < Infinity);
  assert.deepEqual([...nodes.toSorted()], reached);
  assert.deepEqual(
    costs,
    Float32Array.from(nodes, (node) => field.costAt(node)),
  );
  assert.deepEqual(costs, costs.toSorted(), "cheapest first");
  for (const node of nodes) follow(field, node);
}

/** Checks what a field says of one node, whose true cost is `least`. */
function checkNode({ field, network, ends, query, outward }, node, least, share) {
  const { maxCost = Infinity, maxExpanded = Infinity } = query;
  const [cost, path] = [field.costAt(node), field.path(node)];
  if (cost === Infinity) {
    const statuses = {
      unreachable: least === Infinity,
      "over-cost": least > maxCost,
      "over-budget": maxExpanded < Infinity,
    };
    assert.ok(statuses[path.status], `node ${node} costs ${least}, but is ${path.status}`);
    if (path.status !== "unreachable") assert.equal(path.reason, undefined);
    else if (field.nodes.length > 0) assert.equal(path.reason, "disconnected");
    assert.equal(field.next(node), -1);
    return assertEmpty(path);
  }
  assertNear(cost, least, share, `the cost at ${node}`);
  assert.ok(cost <= maxCost * (1 + share + 2 ** -20), `node ${node} is over the limit`);
  const inward = outward ? path.nodes.toReversed() : path.nodes;
  const ownCostAt = (end) => targetCostAt(network, endsOf(network.model, ends), end);
  assert.deepEqual([path.status, inward[0]], ["found", node]);
  assertNear(path.cost, least, share, `the cost of the path at ${node}`);
  assertNear(costAlong(network, path) + ownCostAt(inward.at(-1)), least, share, `the way along ${path.nodes}`);
  const chain = follow(field, node);
  // With turn costs, the best way on from a node depends on how it was entered.
  if (network.turnCost === 0) assert.deepEqual(chain, [...inward]);
  else assert.ok(ownCostAt(chain.at(-1)) < Infinity, `next stops short: ${chain}`);
}

describe.each(["fieldFrom", "fieldTo"])("%s", (method) => {
  const outward = method === "fieldFrom";

  inWorlds("agrees with the plain search under any options", 100, ({ map, model, dice }) => {
    for (let round = 0; round < 2; round++) {
      const query = randomRules(model, dice);
      delete query[outward ? "footprint" : "heading"];
      const network = model.network(query);
      const ends = randomEnds(network, dice);
      const truth = searchFrom(network, ends);
      Object.assign(
        query,
        dice.some(0.25, {
          maxCost: () => randomLimit(truth.costs, dice),
          maxExpanded: () => dice.below(30),
          algorithm: () => "dijkstra",
        }),
      );
      explained({ ends, query }, () => {
        const field = map[method](ends, query);
        checkListing(field, model.nodeCount);
        const anyNode = () => dice.below(model.nodeCount);
        const nodes = outward ? truth.costs.keys() : [...dice.list(4, 4, anyNode), ...field.nodes.slice(-2)];
        for (const node of nodes) {
          const back = outward ? undefined : solve(model, { from: node, to: ends, query });
          const share = shareOf(back ? { ...back, whole: back.whole && back.least % 1 === 0 } : truth);
          checkNode({ field, network, ends, query, outward }, node, back?.least ?? truth.costs[node], share);
        }
      });
      applyEdit(map, model, randomEdit(model, dice));
    }
  });

  it("leads out of loops that cost nothing", () => {
    const graph = GraphModel.fromText("a-b 0, b-c 0, c-a 0, c-c 0, c-d 0, d-b 0").build();
    const field = graph[method]("d");
    expect([...field.costs]).toEqual([0, 0, 0, 0]);
    expect([0, 1, 2, 3].map((node) => follow(field, node).at(-1))).toEqual([3, 3, 3, 3]);
  });
});
