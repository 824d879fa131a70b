// A grid's answers depend on its contents, and not on how it came by them or on what it was asked before.
import assert from "node:assert/strict";
import { Grid } from "wayfare";
import { explained, outcomeOf } from "../support/answer.js";
import { isHex } from "../support/lattice.js";
import { onLargeGrids, randomAgent } from "../support/large-grids.js";
import { withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { HEXES, MOVEMENTS } from "../support/random-grids.js";
import { randomEnds, randomPathQuery } from "../support/random-queries.js";
import { inWorlds } from "../support/worlds.js";

const NAME = "status, nodes and expanded are those of a grid built afresh, and of a loaded one";

/** The copies get the queries in the opposite order. */
function compareWithCopies(map, model, pathQueries) {
  const ask = (grid, { from, to, query }) => outcomeOf(grid.findPath(from, to, query));
  const outcomes = new Map(pathQueries.map((pathQuery) => [pathQuery, ask(map, pathQuery)]));
  const compare = (copy) => {
    for (const pathQuery of pathQueries.toReversed())
      explained(pathQuery, () => assert.deepEqual(ask(copy, pathQuery), outcomes.get(pathQuery)));
  };
  withMap(model, compare);
  withMap({ build: () => Grid.fromBytes(map.toBytes()) }, compare);
}

inWorlds(
  NAME,
  30,
  ({ map, model, dice }) => {
    for (let round = 0; round < 3; round++) {
      for (let count = 0; count < 4; count++) applyEdit(map, model, randomEdit(model, dice));
      compareWithCopies(
        map,
        model,
        dice.list(4, 4, () => randomPathQuery(model, dice)),
      );
    }
  },
  ["squares", "hexes"],
);

onLargeGrids(
  `${NAME}, on large grids`,
  16,
  ({ map, model, dice, edit }) => {
    const agents = dice.list(3, 3, () => randomAgent(model, dice));
    const draw = () => {
      const agent = dice.pick(agents);
      const options = dice.some(0.2, {
        algorithm: () => (isHex(model.moves) ? "astar" : "jps"),
        avoid: () => dice.list(1, 20, () => dice.below(model.nodeCount)),
        maxCost: () => dice.below(100),
        maxExpanded: () => dice.below(200),
      });
      const [from, to] = [0, 1].map(() => randomEnds(model.network(agent), dice));
      return { from, to, query: { ...agent, ...options } };
    };
    for (let round = 0; round < 3; round++) {
      edit();
      compareWithCopies(map, model, dice.list(8, 8, draw));
    }
  },
  { movements: [...MOVEMENTS, HEXES[0]] },
);
