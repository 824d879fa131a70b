import assert from "node:assert/strict";
import { it } from "vitest";
import { Graph } from "wayfare";
import { GraphSnapshot } from "../../src/graph/snapshot.js";
import { coreOf } from "../../src/search/base-map.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { inWorlds } from "../support/worlds.js";
import { answerOf, resultOf, searcherOf, start, townEdit, townFields } from "./maps.js";

inWorlds(
  "a frozen search gives what an unedited twin gives",
  25,
  ({ map, model, dice }) => {
    const searcher = searcherOf(map);
    for (let round = 0; round < 6; round++) {
      const pathQuery = randomPathQuery(model, dice);
      // A second attempt would start on the live map.
      pathQuery.query.algorithm = dice.pick(pathQuery.query.closest ? ["astar"] : ["auto", "astar", "dijkstra"]);
      const twin = Graph.fromBytes(map.toBytes());
      const expected = answerOf(twin, pathQuery);
      twin.dispose();
      let isDone = start(searcher, map, pathQuery).run(dice.below(3));
      if (!isDone) assert.ok(searcher.space.freeze());
      while (!isDone) {
        for (let count = dice.below(3); count > 0; count--) applyEdit(map, model, randomEdit(model, dice));
        if (dice.chance(0.1)) answerOf(map, randomPathQuery(model, dice));
        isDone = searcher.run(1 + dice.below(8));
      }
      // The reason is worked out on the live map.
      assert.deepEqual({ ...resultOf(searcher), reason: expected.reason }, expected);
    }
  },
  ["graphs"],
);

/** All that a search reads of a graph. */
function contentsOf(graph) {
  const { nodeCount, edgeCount, extraCount, maxDegree } = graph;
  const sides = (graph.directed ? [graph.outgoing, graph.incoming] : [graph.outgoing]).map((side) =>
    Array.from({ length: nodeCount }, (_, node) => {
      const [first, end] = side.ranges.view.subarray(2 * node);
      return `${side.arcs.view.subarray(2 * first, 2 * end)};${side.directedEdges.view.subarray(first, end)}`;
    }),
  );
  const columns = ["from", "to", "flags", "cost", "length", "speed", "modes"].map((name) =>
    graph[name].copy(edgeCount),
  );
  const rows = [graph.extras.copy(edgeCount * extraCount), graph.positions.copy(3 * nodeCount)];
  return { maxDegree, sides, columns, rows };
}

property("snapshots catch up with any number of edits, each at its own pace", seeds, 4, (seed) => {
  const dice = diceFrom(seed);
  withMap({ build: () => new Graph(townFields(6, dice)) }, (map) => {
    const { arena, store } = coreOf(map);
    const snapshots = [new GraphSnapshot(arena, store), new GraphSnapshot(arena, store)];
    for (const count of [...dice.list(30, 30, () => dice.pick([0, 1, 2, 9])), 1000, 300, 1]) {
      for (let edit = 0; edit < count; edit++) townEdit(map, dice)(map);
      assert.deepEqual(contentsOf(dice.pick(snapshots).update()), contentsOf(store.graph));
    }
  });
});

it("a snapshot copies only the edges that were edited", () => {
  withMap({ build: () => new Graph(townFields(6, diceFrom(1))) }, (map) => {
    const { arena, store } = coreOf(map);
    const snapshot = new GraphSnapshot(arena, store);
    snapshot.update().cost.view[9] = -1;
    map.setEdge(0, { cost: 7 });
    const { view } = snapshot.update().cost;
    assert.deepEqual([view[0], view[9]], [7, -1]);
  });
});
