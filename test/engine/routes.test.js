// Routes through several stops, against a search over every way to stand at each of them.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, Grid, PathFlags } from "wayfare";
import { explained } from "../support/answer.js";
import { costAlong, take } from "../support/oracle.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomRules } from "../support/random-queries.js";
import { expectRefusal } from "../support/refusal.js";
import { leastAt, near, randomStop, randomStreet, randomStreets } from "../support/split-streets.js";
import { splitAt, spread, startingAt } from "../support/split-streets.js";
import { inWorlds } from "../support/worlds.js";

const at = (x, y) => ({ x, y });
const sumOf = (items, figure) => items.reduce((sum, item) => sum + item[figure], 0);

function leastOverNodes(network, [first, ...stops], mayTurn) {
  if (!network.canStart(first)) return Infinity;
  let arrivals = [{ node: first, heading: network.headingAt(first), cost: 0 }];
  for (const stop of stops) {
    const best = new Map();
    for (const state of arrivals) {
      const key = `${state.node} ${state.heading}`;
      if (best.get(key)?.cost <= state.cost) continue;
      best.set(key, state);
      for (const move of network.stepsFrom(state.node)) {
        const { cost, heading } = take(network, move, state.heading);
        arrivals.push({ node: move.to, heading, cost: state.cost + cost });
      }
    }
    arrivals = [...best.values()].filter(({ node }) => node === stop);
    if (mayTurn) arrivals = arrivals.map((state) => ({ ...state, heading: undefined }));
  }
  return Math.min(...arrivals.map(({ cost }) => cost));
}

function leastOverStreets({ moves, vertices: [first, ...stops] }, mayTurn) {
  let starts = startingAt(first);
  for (const stop of stops) {
    const costs = spread(moves, starts);
    starts = stop.map((vertex) => [vertex, leastAt(costs, mayTurn ? stop : [vertex])]);
  }
  return Math.min(...starts.map(([, cost]) => cost));
}

/** Checks what holds for any route, and returns it. */
function checkRoute(map, stops, query, least) {
  const route = map.findRoute(stops, query);
  near(route.cost, least, "the cost");
  near(map.costOf(route), least, "costOf");
  assert.equal(route.status, least < Infinity ? "found" : "unreachable");
  assert.ok(route.legs.every(({ status }) => status === "found"));
  assert.equal(route.legs.length === stops.length - 1, least < Infinity);
  if (least === Infinity) return route;
  for (const figure of ["cost", "distance", "duration"]) {
    near(sumOf(route.legs, figure), route[figure], figure);
    near(sumOf(route.steps, figure), route[figure], figure);
  }
  near(map.findRoute(stops, { ...query, maxCost: route.cost }).cost, least, "the cost at the limit");
  if (least > 0) assert.equal(map.findRoute(stops, { ...query, maxCost: 0.99 * least }).status, "over-cost");
  return route;
}

describe("findRoute", () => {
  inWorlds("is the cheapest through nodes and cells, with any rules and after edits", 120, ({ map, model, dice }) => {
    for (let round = 0; round < 4; round++) {
      const rules = randomRules(model, dice);
      delete rules.footprint;
      if (model.moves && dice.chance(0.6)) rules.turnCost = dice.pick([0.25, 1, 3, 10]);
      if (dice.chance(0.3)) map.prepare({ profile: rules.profile });
      if (dice.chance(0.4)) applyEdit(map, model, randomEdit(model, dice));
      const network = model.network(rules);
      const open = Array.from({ length: model.nodeCount }, (_, node) => node).filter(network.canEnter);
      const stops = dice.list(2, 5, () => (dice.chance(0.97) && dice.pick(open)) || 0);
      const query = { ...rules, uTurnAtStops: dice.chance(0.25) };
      explained({ stops, query }, () => {
        const route = checkRoute(map, stops, query, leastOverNodes(network, stops, query.uTurnAtStops));
        route.legs.forEach(({ nodes }, i) => assert.deepEqual([nodes[0], nodes.at(-1)], stops.slice(i, i + 2)));
        if (route.status !== "found") return;
        assert.deepEqual([...route.nodes], [stops[0], ...route.legs.flatMap(({ nodes }) => [...nodes].slice(1))]);
        if (!query.uTurnAtStops) near(costAlong(network, route), route.cost, "the walk");
      });
    }
  });

  property("drives on through points inside edges, prepared or not", seeds, 250, (seed) => {
    const dice = diceFrom(seed);
    const model = randomStreets(dice);
    withMap(model, (graph) => {
      for (let round = 0; round < 4; round++) {
        if (dice.chance(0.3)) graph.prepare();
        if (dice.chance(0.3)) applyEdit(graph, model, { method: "addEdge", args: [randomStreet(model, dice)] });
        const places = dice.list(4, 4, () => randomStop(model, dice));
        const stops = dice.list(2, 5, () => dice.pick(places));
        const avoidEdges = dice.chance(0.3) ? [dice.below(model.edges.length)] : [];
        const query = { avoidEdges, uTurnAtStops: dice.chance(0.3) };
        const streets = splitAt(model, stops, query);
        explained({ stops, query }, () => {
          const route = checkRoute(graph, stops, query, leastOverStreets(streets, query.uTurnAtStops));
          if (route.status !== "found") return;
          let index = 0;
          streets.points.forEach(({ x, y }, stop) => {
            near(Math.hypot(route.points[index].x - x, route.points[index].y - y), 0, "the gap to a stop");
            index += route.legs[stop]?.steps.length;
          });
          if (query.uTurnAtStops) return;
          const heads = route.steps.map(({ edge, forward }) => model.edges[edge][forward ? "to" : "from"]);
          const skipped = streets.vertices[0].some(Number.isInteger) ? 1 : 0;
          if (!streets.vertices.at(-1).some(Number.isInteger)) heads.pop();
          assert.deepEqual([...route.nodes].slice(skipped), heads);
        });
      }
    });
  });

  const street = () =>
    new Graph({
      nodeCount: 3,
      x: [0, 10, 20],
      y: [0, 0, 0],
      from: [0, 1],
      to: [1, 2],
      keys: ["a", "b", "c"],
      directed: false,
    });

  it("turns round at the next node, or with uTurnAtStops at the stop", () => {
    const graph = street();
    const route = graph.findRoute(["a", at(12, 1), "a"], { origin: 7 });
    expect([route.cost, route.keys, [...route.edges]]).toEqual([40, ["a", "b", "c", "b", "a"], [0, 1, 1, 0]]);
    expect(route.info).toMatchObject({ origin: 7, destination: 0, totalCost: 40, state: PathFlags.Complete });
    const turned = graph.findRoute(["a", at(12, 1), "a"], { uTurnAtStops: true });
    expect([turned.cost, turned.points.map(({ x }) => x)]).toEqual([24, [0, 10, 12, 10, 0]]);
    expect(turned.toJSON()).toMatchObject({ nodes: [0, 1, 1, 0], legs: [{ nodes: [0, 1] }, { nodes: [1, 0] }] });
    expect(turned.toJSON().points).toEqual(turned.points);
  });

  it("is costed anew after an edit, whatever is done to its legs", () => {
    const graph = street();
    const route = graph.findRoute([at(2, 0), at(5, 0), at(15, 0)]);
    route.legs.length = 0;
    graph.setEdge(0, { cost: 20 });
    near(graph.costOf(route), 21);
    graph.setEdge(1, { closed: true });
    expect(graph.costOf(route)).toBe(Infinity);
  });

  it("takes a more expensive leg if that saves a turn at the stop", () => {
    const grid = Grid.fromText("..#\n2..", { moves: 4 });
    const route = grid.findRoute([0, 4, 5], { turnCost: 3 });
    expect([[...route.nodes], route.legs.map(({ cost }) => cost)]).toEqual([
      [0, 3, 4, 5],
      [6, 1],
    ]);
    expect(grid.findCost(0, 4, { turnCost: 3 })).toBe(5);
  });

  it("keeps its stops when it is smoothed", () => {
    const grid = new Grid({ width: 5, height: 5 });
    expect(grid.smooth(grid.findRoute([0, at(2, 4), 4]))).toEqual([at(0, 0), at(2, 4), at(4, 0)]);
  });

  it("fails as its first failed leg does, with the legs before it", () => {
    const grid = Grid.fromText("...#.");
    const failed = grid.findRoute([0, 2, 4, 0]);
    expect(failed).toMatchObject({
      status: "unreachable",
      reason: "disconnected",
      cost: Infinity,
      legs: [{ cost: 2 }],
    });
    expect([failed.nodes.length, failed.points, failed.info.state]).toEqual([0, [], PathFlags.Failed]);
    expect(grid.findRoute([0, 1, 3], { turnCost: 1 }).reason).toBe("goal-blocked");
    expect(grid.findRoute([0, 2, 4], { turnCost: 1, maxCost: 50 }).reason).toBe("disconnected");
    expect(street().findRoute([0, at(5, 9), 2], { maxSnapDistance: 1 }).reason).toBe("goal-off-map");
  });

  it("counts maxExpanded for all its legs", () => {
    const [grid, stops, algorithm] = [Grid.fromText("........"), [0, 7, 0], "dijkstra"];
    const { expanded, legs } = grid.findRoute(stops, { algorithm });
    expect(expanded).toBe(sumOf(legs, "expanded"));
    expect(grid.findRoute(stops, { algorithm, maxExpanded: expanded }).status).toBe("found");
    const short = grid.findRoute(stops, { algorithm, maxExpanded: expanded - 1 });
    expect([short.status, short.legs.length, short.expanded]).toEqual(["over-budget", 1, expanded - 1]);
  });

  it("refuses bad input", () => {
    const grid = new Grid({ width: 4, height: 4 });
    for (const stops of [[], [0], 0]) expectRefusal(() => grid.findRoute(stops), "invalid-input", "stops");
    expectRefusal(() => grid.findRoute([0, 16]), "invalid-input", "stops[1]");
    expectRefusal(() => grid.findRoute([0, 1], { uTurnAtStops: 1 }), "invalid-input", "uTurnAtStops");
    expectRefusal(() => grid.findPath(0, 1, { uTurnAtStops: true }), "invalid-input", "uTurnAtStops");
    for (const query of [{ closest: true }, { within: 0 }, { footprint: true, unitSize: 2 }, { algorithm: "hpa" }])
      expectRefusal(() => grid.findRoute([0, 1], query), "unsupported");
  });
});
