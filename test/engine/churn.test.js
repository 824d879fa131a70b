// Links and edges that are added and removed by the thousand leave the right map behind.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { checkPathQuery } from "../support/answer.js";
import { GraphModel } from "../support/graph-model.js";
import { GridModel } from "../support/grid-model.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { REGIONS } from "../support/random-streets.js";
import { assertClose, reachOf } from "../support/reach.js";

/** Adds and removes in waves, mostly at two hubs, and goes on with a loaded copy now and then. */
function churn(model, dice, { add, remove, check }) {
  const live = [];
  const anyNode = () => (dice.chance(0.4) ? dice.below(2) : dice.below(model.nodeCount));
  let map = model.build();
  try {
    for (let wave = 0; wave < 5; wave++) {
      const [addShare, left] = [dice.pick([0.5, 0.9]), dice.pick([0, 3, 25, Infinity])];
      const removeAny = () => applyEdit(map, model, remove(...live.splice(dice.below(live.length), 1)));
      for (let count = dice.pick([5, 60, 500]); count > 0; count--) {
        if (live.length > 0 && !dice.chance(addShare)) removeAny();
        else {
          live.push((model.edges ?? model.links).length);
          applyEdit(map, model, add(anyNode(), anyNode(), 1 + dice.below(200)));
        }
      }
      if (dice.chance(0.3)) map.prepare();
      while (live.length > left) removeAny();
      if (dice.chance(0.4)) map.prepare();
      if (dice.chance(0.4)) {
        const bytes = map.toBytes();
        map.dispose();
        map = map.constructor.fromBytes(bytes);
        assert.ok(Buffer.from(map.toBytes()).equals(bytes), "the loaded map has other bytes");
      }
      const network = model.network();
      for (const node of [0, 1, anyNode()])
        assert.deepEqual(new Set(map.neighbors(node)), new Set(network.stepsFrom(node).map(({ to }) => to)));
      checkPathQuery(map, model, { from: anyNode(), to: anyNode() });
      checkPathQuery(map, model, randomPathQuery(model, dice));
      check(map);
    }
  } finally {
    map.dispose();
  }
}

describe("after many edges have come and gone", () => {
  property("paths, fields, snapping and edgesOf are those of the model", seeds, 12, (seed) => {
    const dice = diceFrom(seed);
    const anyPoint = () => REGIONS.plane(dice);
    const nodes = dice.list(3, 40, anyPoint);
    const model = new GraphModel({ nodes, edges: [{ from: 0, to: 1, cost: 50 }], directed: dice.chance(0.5) });
    churn(model, dice, {
      add: (from, to, cost) => ({ method: "addEdge", args: [{ from, to, cost }] }),
      remove: (edge) => ({ method: "removeEdge", args: [edge] }),
      check(graph) {
        const leavesHub = ({ from, to, removed }) => !removed && (from === 0 || (!model.directed && to === 0));
        const edges = [...model.edges.keys()].filter((edge) => leavesHub(model.edges[edge]));
        assert.deepEqual(graph.edgesOf(0), edges);
        const [from, to] = [anyPoint(), anyPoint()];
        assertClose(graph.findCost(from, to), reachOf(model, from).costAt(to), "the cost between points");
        const field = graph.fieldTo(0);
        reachOf(model, 0, {}, true).costs.forEach((cost, node) => assert.equal(field.costAt(node), cost));
      },
    });
  });

  it("on two nodes, the one that is left is found, under its id", () => {
    const graph = new Graph({ nodeCount: 2, from: [], to: [] });
    for (let count = 0; count < 5000; count++) graph.removeEdge(graph.addEdge({ from: 0, to: 1, cost: 1 }));
    expect([graph.findCost(0, 1), graph.addEdge({ from: 0, to: 1, cost: 7 })]).toEqual([Infinity, 5000]);
    expect([graph.edgesOf(0), [...graph.findPath(0, 1).edges], graph.findCost(0, 1)]).toEqual([[5000], [5000], 7]);
    expect(graph.getEdge(4999)).toMatchObject({ from: 0, to: 1, cost: 1, closed: true });
  });
});

describe("after many links have come and gone", () => {
  property("paths and fields are those of the model", seeds, 12, (seed) => {
    const dice = diceFrom(seed);
    const model = GridModel.fromText("....#.../.2..#.../....#.5./#####.../...#....", { moves: dice.pick([4, 8]) });
    churn(model, dice, {
      add: (from, to, cost) => ({ method: "addLink", args: [from, to, cost / 8] }),
      remove: (link) => ({ method: "removeLink", args: [link] }),
      check(grid) {
        const from = dice.below(model.nodeCount);
        const fresh = withMap(model, (rebuilt) => rebuilt.findCost(from, 0));
        assertClose(grid.fieldTo(0).costAt(from), fresh, "the cost in a field");
      },
    });
  });

  it("beside a live one, that one still serves, and can be removed", () => {
    const grid = Grid.fromText(".#.");
    const link = grid.addLink(0, 2, 7);
    for (let count = 0; count < 20_000; count++) grid.removeLink(grid.addLink(0, 2, 1));
    const copy = Grid.fromBytes(grid.toBytes());
    for (const map of [grid, copy]) {
      expect([map.findCost(0, 2), map.addLink(2, 0, 1)]).toEqual([7, 20_001]);
      map.removeLink(link);
      expect([map.findCost(0, 2), map.findCost(2, 0)]).toEqual([Infinity, 1]);
    }
  });
});
