import fc from "fast-check";
import { describe, expect } from "vitest";
import { assertLeast, searchFrom } from "../support/oracle.js";
import { property, trips, withMap } from "../support/property.js";
import { anyGraph, GRAPHS, heavyLadders } from "../support/random-graphs.js";
import { anyGrid, grids, MIXED_COSTS, MOVEMENTS, SIZES } from "../support/random-grids.js";
import { checkPath } from "../support/walk.js";

function checkEveryAlgorithm({ model, source, targets }) {
  const truth = searchFrom(model.network(), source);
  withMap(model, (map) => {
    for (const algorithm of model.algorithms) {
      for (const target of targets) {
        const path = map.findPath(source, target, { algorithm });
        checkPath(path, truth, target, { algorithm });
        const cost = map.findCost(source, target, { algorithm });
        assertLeast(cost, truth, target, { stepCount: path.nodes.length - 1, what: `findCost by ${algorithm}` });
      }
    }
  });
}

describe("every algorithm finds a cheapest path on graphs", () => {
  for (const [kind, models] of Object.entries(GRAPHS))
    property(`with ${kind}`, trips(models), 100, checkEveryAlgorithm);

  const endToEnd = heavyLadders.map((model) => ({
    model,
    source: 0,
    targets: [1, 2, 3, 4].map((back) => model.nodeCount - back),
  }));
  property("with whole costs that total nearly 2^24", endToEnd, 200, checkEveryAlgorithm);
});

describe.each(MOVEMENTS)("every algorithm finds a cheapest path with $moves moves and corners $corners", (rules) => {
  const movement = fc.constant(rules);
  const runsOfSize = { small: 120, wide: 20, tall: 20, large: 6 };
  for (const [name, size] of Object.entries(SIZES)) {
    property(`on ${name} grids of one cost`, trips(grids({ size, movement })), runsOfSize[name], checkEveryAlgorithm);
  }
  property("on small grids of mixed costs", trips(grids({ palette: MIXED_COSTS, movement })), 80, checkEveryAlgorithm);
  const large = grids({ size: SIZES.large, palette: MIXED_COSTS, movement });
  property("on large grids of mixed costs", trips(large), 2, checkEveryAlgorithm);
});

describe.each([
  ["graph", anyGraph],
  ["grid", anyGrid],
])("a %s", (_, models) => {
  property("gives the same nodes whatever was asked before", trips(models, 6), 100, ({ model, source, targets }) => {
    const [target, ...others] = targets;
    const routeOn = (map, algorithm) => {
      const { nodes, edges, cost } = map.findPath(source, target, { algorithm });
      return { algorithm, nodes: [...nodes], edges: [...edges], cost };
    };
    const fresh = model.algorithms.map((algorithm) => withMap(model, (map) => routeOn(map, algorithm)));
    withMap(model, (map) => {
      const unfinished = map.createSearch(target, source);
      unfinished.step(2);
      for (const algorithm of model.algorithms) {
        for (const other of others) {
          map.findPath(other, target, { algorithm });
          map.findCost(source, other, { algorithm });
        }
      }
      expect(model.algorithms.map((algorithm) => routeOn(map, algorithm))).toEqual(fresh);
      unfinished.dispose();
    });
  });

  property("lists as neighbors the nodes one legal step away", trips(models), 100, ({ model, targets }) => {
    const network = model.network();
    withMap(model, (map) => {
      for (const node of targets.filter(network.canStart)) {
        expect(new Set(map.neighbors(node))).toEqual(new Set(network.stepsFrom(node).map((step) => step.to)));
      }
    });
  });
});
