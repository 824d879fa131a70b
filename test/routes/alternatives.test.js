// `findAlternatives` by what it promises of each path, and by the routes that it must not miss.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, PathMethod } from "wayfare";
import { at, gapBetween } from "../support/geometry.js";
import { GraphModel } from "../support/graph-model.js";
import { listLoopless, nameOf } from "../support/loopless.js";
import { searchFrom } from "../support/oracle.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomEnds, randomRules } from "../support/random-queries.js";
import { onStreets, randomFilter } from "../support/random-streets.js";
import { alongOf, assertClose, walkPoints } from "../support/reach.js";
import { inWorlds } from "../support/worlds.js";

const LEEWAY = 1 + 1e-4;
const sumOf = (items, valueOf) => items.reduce((sum, item) => sum + valueOf(item), 0);

/** Each step's edge, and the two fractions of it between which it runs. */
function spansOf(model, { steps, points, nodes }) {
  const isWhole = nodes.length === steps.length + 1;
  return steps.map(({ edge, distance }, step) => {
    const isPart = !isWhole && (step === 0 || step === steps.length - 1);
    const ends = isPart ? [step, step + 1].map((point) => alongOf(model, edge, points[point])) : [0, 1];
    return { edge, distance, first: Math.min(...ends), last: Math.max(...ends) };
  });
}

function sharedDistance(spans, others) {
  return sumOf(spans, ({ edge, distance, first, last }) => {
    const common = (other) => Math.max(Math.min(last, other.last) - Math.max(first, other.first), 0);
    const onEdge = others.filter((other) => other.edge === edge);
    return distance && (distance * sumOf(onEdge, common)) / (last - first || 1);
  });
}

/** Asserts that each stretch between two nodes that costs less than `span` is a cheapest path. */
function assertLocallyOptimal(network, { nodes, steps }, skipped, span) {
  nodes.forEach((node, first) => {
    const { costs } = searchFrom(network, node);
    for (let last = first + 1, cost = 0; last < nodes.length; last++) {
      if ((cost += steps[skipped + last - 1].cost) * LEEWAY >= span) break;
      assert.ok(cost <= costs[nodes[last]] * LEEWAY + 1e-4 * span, `a detour from ${node} to ${nodes[last]}`);
    }
  });
}

function findChecked(map, model, from, to, query = {}) {
  const { count = 3, maxStretch = 1.3, maxOverlap = 0.7, ...filter } = query;
  const [paths, best] = [map.findAlternatives(from, to, query), map.findPath(from, to, filter)];
  assert.equal(paths.length > 0, best.status === "found");
  assert.ok(paths.length <= count, "too many paths");
  const span = 0.25 * (1 - maxOverlap) * sumOf(best.steps, ({ cost }) => cost);
  const spans = paths.map((path) => spansOf(model, path));
  assert.equal(new Set(paths.map((path) => nameOf(path) + JSON.stringify(path.points))).size, paths.length);
  paths.forEach((path, index) => {
    const { nodes, cost, distance, points } = path;
    assertClose(map.costOf(path), cost, "costOf");
    if (index === 0) return assert.deepEqual([nameOf(path), cost], [nameOf(best), best.cost]);
    assert.equal(new Set(nodes).size, nodes.length, "a node comes twice");
    assert.ok(cost <= Math.min(maxStretch * best.cost, filter.maxCost ?? Infinity) * LEEWAY, "it costs too much");
    assert.ok(cost * LEEWAY >= paths[index - 1].cost, "the paths are not in order of cost");
    for (const earlier of spans.slice(0, index))
      assert.ok(sharedDistance(spans[index], earlier) <= (maxOverlap + 1e-4) * distance, "it shares too much");
    const startsInEdge = points.length > nodes.length && gapBetween(model, points[0], model.pointOf(nodes[0])) > 0;
    assertLocallyOptimal(model.network(filter), path, Number(startsInEdge), span);
  });
  return paths;
}

const randomLimits = (dice) =>
  dice.some(0.6, {
    count: () => dice.pick([1, 2, 6]),
    maxStretch: () => dice.pick([1, 1.1, 2, 10]),
    maxOverlap: () => dice.pick([0, 0.3, 0.9, 1]),
  });

/** Streets on a square lattice, a few of them missing. */
function town(side, dice, directed, costOf = () => 10 + dice.below(20)) {
  const nodes = Array.from({ length: side * side }, (_, id) => at(id % side, Math.floor(id / side)));
  const model = new GraphModel({ nodes, edges: [], directed });
  nodes.forEach(({ x, y }, from) => {
    for (const to of [x + 1 < side && from + 1, y + 1 < side && from + side]) {
      if (!to || dice.chance(0.05)) continue;
      model.addEdge({ from, to, cost: costOf() });
      if (directed) model.addEdge({ from: to, to: from, cost: costOf() });
    }
  });
  return model;
}

/** Roads of 50 edges each from node 0 to node 1, with these costs for each edge. */
function roads(...costs) {
  const edges = costs.flatMap((cost, road) => {
    const nodes = [0, ...Array.from({ length: 49 }, (_, i) => 2 + 49 * road + i), 1];
    return nodes.slice(1).map((to, i) => ({ from: nodes[i], to, cost }));
  });
  return Graph.fromEdges(edges);
}

describe.each([false, true])("alternatives, prepared: %s", (prepared) => {
  const ready = (map) => (prepared && map.prepare(), map);
  const costsOf = (map, ...query) =>
    ready(map)
      .findAlternatives(...query)
      .map(({ cost }) => cost);

  inWorlds(
    "keep their promises under any filter and ends, through edits",
    60,
    ({ map, model, dice }) => {
      ready(map);
      for (let round = 0; round < 3; round++) {
        const rules = randomRules(model, dice);
        const [from, to] = [0, 1].map(() => randomEnds(model.network(rules), dice));
        findChecked(map, model, from, to, { ...rules, ...randomLimits(dice) });
        applyEdit(map, model, randomEdit(model, dice));
      }
    },
    ["graphs"],
  );

  onStreets("are loopless paths between points", 200, ({ map, model, dice, anyEnds }) => {
    const [filter, from, to] = [randomFilter(model, dice), anyEnds(), anyEnds()];
    const names = listLoopless(model, from, to, filter).map(({ name }) => name);
    const paths = findChecked(ready(map), model, from, to, { ...filter, maxStretch: 10, ...randomLimits(dice) });
    for (const path of paths.slice(1)) {
      walkPoints(model, path, filter);
      expect(names).toContain(nameOf(path));
    }
  });

  property("cross a town in three ways", seeds, 12, (seed) => {
    const dice = diceFrom(seed);
    const model = town(26, dice, dice.chance(0.5), dice.chance(0.3) ? () => 1 : undefined);
    const [from, to] = dice.chance(0.5) ? [at(2.3, 2.1), at(23.1, 22.6)] : [54, 621];
    const paths = withMap(model, (map) => findChecked(ready(map), model, from, to));
    expect(paths).toHaveLength(3);
    for (const path of paths) walkPoints(model, path);
    expect(paths[2].info.methods).toBe(prepared ? PathMethod.Hierarchy : PathMethod.Dijkstra);
  });

  it("are the separate roads within the limits", () => {
    const map = roads(12, 10, 14, 11, 13);
    expect(costsOf(map, 0, 1)).toEqual([500, 550, 600]);
    expect(costsOf(map, 0, 1, { count: 9 })).toEqual([500, 550, 600, 650]);
    expect(costsOf(map, 0, 1, { count: 9, maxStretch: 1.15 })).toEqual([500, 550]);
    expect(costsOf(map, 0, 1, { count: 9, maxCost: 600 })).toEqual([500, 550, 600]);
    expect(costsOf(map, 0, 1, { avoidEdges: [60] })).toEqual([550, 600, 650]);
    expect(costsOf(map, 1, 0)).toEqual([]);
  });

  it("take an edge that was added since", () => {
    const map = ready(roads(10));
    map.addEdge({ from: 5, to: 45, cost: 450 });
    expect(map.findAlternatives(0, 1).map(({ cost }) => cost)).toEqual([500, 550]);
  });

  it("take ends that were added since, and have no edge", () => {
    const map = ready(roads(10, 11));
    const ends = [map.addNode(), { at: map.addNode(), cost: 0 }];
    expect(map.findAlternatives(ends, ends).map(({ nodes }) => [...nodes])).toEqual([[100], [101]]);
  });

  it("may differ in a single edge", () => {
    expect(costsOf(GraphModel.fromText("a>b 5, b>c 5, a>c 11").build(), "a", "c")).toEqual([10, 11]);
    expect(costsOf(GraphModel.fromText("a-b 10, b-a 12").build(), "a", "b")).toEqual([10, 12]);
  });

  it("leave out a road that is reached by a pointless detour", () => {
    // The side road is far longer than the edge that it avoids, so it overlaps little, but it is a detour of that edge.
    const edges = [
      { from: "a", to: "b", cost: 50, length: 1 },
      { from: "b", to: "c", cost: 1, length: 1 },
      { from: "c", to: "d", cost: 50, length: 1 },
      { from: "b", to: "x", cost: 2, length: 50 },
      { from: "x", to: "c", cost: 2, length: 50 },
    ];
    expect(costsOf(Graph.fromEdges(edges), "a", "d")).toEqual([101]);
    expect(costsOf(Graph.fromEdges(edges), "a", "d", { maxOverlap: 0.9 })).toEqual([101, 104]);
  });
});
