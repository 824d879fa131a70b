// Random mixes of ends and options, against the plain search.
import { describe, expect } from "vitest";
import { checkAnswer, checkPathQuery, explained, routeOf, solve } from "../support/answer.js";
import { randomPathQuery } from "../support/random-queries.js";
import { inWorlds } from "../support/worlds.js";

describe("any mix of ends and options", () => {
  inWorlds("is answered exactly by every algorithm that serves it", 200, ({ map, model, dice }) => {
    for (let count = 0; count < 5; count++) checkPathQuery(map, model, randomPathQuery(model, dice));
  });

  inWorlds("is answered exactly by a Search", 100, ({ map, model, dice }) => {
    const pathQuery = randomPathQuery(model, dice);
    delete pathQuery.query.turnCost;
    const search = map.createSearch(pathQuery.from, pathQuery.to, pathQuery.query);
    while (!search.step(1 + dice.below(9)));
    explained(pathQuery, () => checkAnswer(search.path, solve(model, pathQuery), pathQuery.query));
  });

  inWorlds("needs a budget of just the nodes that it expands", 100, ({ map, model, dice }) => {
    const { from, to, query } = randomPathQuery(model, dice);
    const algorithm = dice.pick(["dijkstra", "astar"]);
    const find = (maxExpanded) => map.findPath(from, to, { ...query, algorithm, maxExpanded });
    const path = find(undefined);
    if (path.status !== "found") return;
    expect(routeOf(find(path.expanded))).toEqual(routeOf(path));
    if (path.expanded > 0) expect(find(path.expanded - 1).status).toBe("over-budget");
  });
});
