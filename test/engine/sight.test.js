import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Grid } from "wayfare";
import { explained } from "../support/answer.js";
import { isHex } from "../support/lattice.js";
import { isNear } from "../support/oracle.js";
import { randomPathQuery, randomRules } from "../support/random-queries.js";
import { costOfLine, isHexLineOpen } from "../support/sight.js";
import { STORED } from "../support/walk.js";
import { inWorlds } from "../support/worlds.js";

const at = (x, y) => ({ x, y });

/** What a step of a path costs as a leg: the integral along it, or a link's own cost. */
function costAsLeg(network, { nodes, points, steps }, index) {
  const { duration } = steps[index];
  const isStep = (move) =>
    move.to === nodes[index + 1] && move.heading !== undefined && isNear(duration, move.cost, STORED);
  return network.stepsFrom(nodes[index]).some(isStep)
    ? costOfLine(network, points[index], points[index + 1])
    : duration;
}

describe("lineOfSight", () => {
  inWorlds(
    "agrees with plain geometry",
    150,
    ({ map, model, dice }) => {
      const { footprint, allowBlockedStart, ...query } = randomRules(model, dice);
      const network = model.network(query);
      for (let count = 0; count < 25; count++) {
        const [a, b] = dice.list(2, 2, () => model.pointOf(dice.below(model.nodeCount)));
        const open = isHex(model.moves) ? isHexLineOpen(network, a, b) : costOfLine(network, a, b) < Infinity;
        explained({ a, b, query }, () => assert.equal(map.lineOfSight(a, b, query), open));
      }
    },
    ["squares", "hexes"],
  );
});

describe("smooth", () => {
  inWorlds(
    "keeps the ends, and cuts short only where that is clear and no dearer",
    400,
    ({ map, model, dice }) => {
      const pathQuery = randomPathQuery(model, dice);
      const network = model.network(pathQuery.query);
      const path = map.findPath(pathQuery.from, pathQuery.to, pathQuery.query);
      const points = map.smooth(path);
      const costs = path.steps.map((_, index) => costAsLeg(network, path, index));
      explained({ ...pathQuery, nodes: path.nodes, points }, () => {
        assert.deepEqual([points[0], points.at(-1)], [path.points[0], path.points.at(-1)]);
        for (let leg = 1, start = 0; leg < points.length; leg++) {
          const end = path.nodes.indexOf(model.nodeOf(points[leg]), start + 1);
          assert.ok(end > start, `point ${leg} is not further along the path`);
          const walked = costs.slice(start, end).reduce((sum, cost) => sum + cost, 0);
          const direct = costOfLine(network, points[leg - 1], points[leg]);
          assert.ok(end === start + 1 || direct <= walked * (1 + 1e-6), `leg ${leg} costs ${direct}, not ${walked}`);
          start = end;
        }
      });
    },
    ["squares"],
  );

  const smoothed = (text, to, options, query) => {
    const grid = Grid.fromText(text.replaceAll("/", "\n"), options);
    return grid.smooth(grid.findPath(at(0, 0), to, query));
  };

  it.each([4, 8])("crosses open ground in one leg with %d moves", (moves) => {
    expect(smoothed("....../....../......", at(5, 2), { moves })).toEqual([at(0, 0), at(5, 2)]);
  });

  it.each(["..#../.....", "...../..#.."])("does not clip the wall of %s", (text) => {
    expect(smoothed(text, at(4, 1)).length).toBeGreaterThan(2);
  });

  it("does not clip a cell that the path's query avoids", () => {
    expect(smoothed("...../.....", at(4, 1), {}, { avoid: [at(2, 0)] }).length).toBeGreaterThan(2);
  });

  it("keeps the cell that leads round a corner", () => {
    expect(smoothed(".#/..", at(1, 1))).toEqual([at(0, 0), at(0, 1), at(1, 1)]);
  });

  it("leaves no path empty", () => {
    expect(smoothed(".#.", at(2, 0))).toEqual([]);
  });
});
