import { describe, expect } from "vitest";
import { Graph, PathFlags, PathQueue } from "wayfare";
import { property, seeds } from "../support/property.js";
import { TurnModel } from "../support/turn-model.js";

const PROFILES = [
  { modes: 1 },
  { weights: { duration: 1 } },
  { weights: { length: 1 } },
  { weights: { cost: 2, duration: 0.5 } },
];

function anyQuery({ dice, nodes, edges }) {
  return dice.some(0.2, {
    profile: () => dice.pick(PROFILES),
    avoid: () => [dice.below(nodes.length)],
    avoidEdges: () => [dice.below(edges.length)],
  });
}

/** Calls `check` after each of some rounds of edits, on a graph that may be prepared, saved and loaded. */
function throughEdits(seed, check) {
  const model = new TurnModel(seed);
  const { chance } = model.dice;
  let graph = model.build();
  const isPrepared = chance(0.5);
  if (isPrepared) graph.prepare();
  for (let round = 0; round < 6; round++) {
    for (let count = 0; count < 3; count++) {
      if (isPrepared && chance(0.4)) graph.prepare({ profile: model.dice.pick([undefined, undefined, ...PROFILES]) });
      model.edit(graph);
    }
    if (chance(0.2)) {
      const bytes = graph.toBytes();
      graph.dispose();
      graph = Graph.fromBytes(bytes);
    }
    // A new edge or sequence leaves only the roads' own hierarchy, so both kinds are checked.
    expect(graph.isPrepared()).toBe(isPrepared);
    check(model, graph, anyQuery(model));
  }
  graph.dispose();
}

function expectPath(model, graph, path, least, query) {
  expect(path.cost).toBe(least);
  if (least === Infinity) return;
  expect(model.figuresOf(path, query)).toEqual({ cost: least, duration: path.duration });
  expect(graph.costOf(path)).toBe(least);
}

describe("turn rules, against a plain search over walks", () => {
  property("hold in every algorithm", seeds, 250, (seed) =>
    throughEdits(seed, (model, graph, query) => {
      const [from, to] = [model.anyPlace(), model.anyPlace()];
      const least = model.leastCost([from, to], query);
      const algorithms = ["auto", "dijkstra", "astar", "bidirectional"];
      if (graph.isPrepared() && Object.keys(query).length === 0) algorithms.push("hierarchy");
      for (const algorithm of algorithms) {
        expectPath(model, graph, graph.findPath(from, to, { ...query, algorithm }), least, query);
        expect(graph.findCost(from, to, { ...query, algorithm, maxCost: 12 })).toBe(least <= 12 ? least : Infinity);
      }
      expect(graph.isReachable(from, to, query)).toBe(least < Infinity);
      const other = model.anyPlace();
      const either = Math.min(least, 3 + model.leastCost([other, to], query));
      expect(graph.findCost([from, { at: other, cost: 3 }], to, query)).toBe(either);
    }),
  );

  property("hold in fields", seeds, 120, (seed) =>
    throughEdits(seed, (model, graph, query) => {
      const [ends, isForward] = [[model.anyPlace(), model.anyPlace()], model.dice.chance(0.5)];
      const field = isForward ? graph.fieldFrom(ends, query) : graph.fieldTo(ends, query);
      const costsOf = (place) => ends.map((end) => model.leastCost(isForward ? [end, place] : [place, end], query));
      for (const place of model.dice.list(3, 3, () => model.anyPlace())) {
        const costs = costsOf(place);
        expect([field.costAt(place), costs[field.sourceAt(place)] ?? Infinity]).toEqual(
          Array(2).fill(Math.min(...costs)),
        );
        expectPath(model, graph, field.path(place), Math.min(...costs), query);
      }
      expect([...field.costs]).toEqual(Array.from(field.nodes, (node) => Math.min(...costsOf(node))));
      expect(new Set(field.nodes).size).toBe(field.nodes.length);
    }),
  );

  property("hold in matrices", seeds, 60, (seed) =>
    throughEdits(seed, (model, graph, query) => {
      const [sources, targets] = [0, 1].map(() => model.dice.list(1, 5, () => model.anyPlace()));
      const costs = sources.flatMap((from) => targets.map((to) => model.leastCost([from, to], query)));
      for (const algorithm of ["auto", "dijkstra"])
        expect([...graph.matrix(sources, targets, { ...query, algorithm })]).toEqual(costs);
      const quickest = {
        ...query,
        profile: { weights: { duration: 1 } },
        algorithm: graph.isPrepared() ? "auto" : "dijkstra",
      };
      expect(graph.matrix(sources, targets, { ...quickest, measure: "duration" })).toEqual(
        graph.matrix(sources, targets, quickest),
      );
    }),
  );

  property("hold through the stops of a route", seeds, 100, (seed) =>
    throughEdits(seed, (model, graph, query) => {
      const stops = model.dice.list(2, 4, () => model.anyPlace());
      expectPath(model, graph, graph.findRoute(stops, query), model.leastCost(stops, query), query);
      const legs = stops.slice(1).map((stop, i) => model.leastCost([stops[i], stop], query));
      expect(graph.findRoute(stops, { ...query, uTurnAtStops: true }).cost).toBe(
        legs.reduce((sum, cost) => sum + cost),
      );
    }),
  );

  property("hold for the cheapest few paths, which have no needless loop", seeds, 40, (seed) =>
    throughEdits(seed, (model, graph, query) => {
      const [from, to] = [0, 1].map(() => model.dice.below(model.nodes.length));
      const paths = graph.findShortestPaths(from, to, 4, { ...query, maxCost: 24 });
      for (const path of paths) expectPath(model, graph, path, path.cost, query);
      const costs = model.costsOfWalks(from, to, query, 24);
      expect(paths.map(({ cost }) => cost)).toEqual(costs.slice(0, 4));
    }),
  );

  property("hold for alternatives", seeds, 100, (seed) =>
    throughEdits(seed, (model, graph, query) => {
      const [from, to] = [model.anyPlace(), model.anyPlace()];
      const least = model.leastCost([from, to], query);
      const paths = graph.findAlternatives(from, to, { ...query, maxStretch: 3 });
      expect([paths[0]?.cost, graph.findShortestPaths(from, to, 2, query)[0]?.cost]).toEqual(
        Array(2).fill(least < Infinity ? least : undefined),
      );
      expect(new Set(paths.map(({ steps }) => JSON.stringify(steps))).size).toBe(paths.length);
      for (const path of paths) expectPath(model, graph, path, Math.min(path.cost, 3 * least), query);
    }),
  );

  property("hold in a queue, whose searches go on across edits and saves", seeds, 100, (seed) => {
    const model = new TurnModel(seed);
    const graph = model.build();
    let queue = new PathQueue(graph);
    const [queries, known] = [new Map(), new Map()];
    for (let round = 0; round < 25; round++) {
      const query = anyQuery(model);
      queries.set(queue.request(model.anyPlace(), model.anyPlace(), query).id, query);
      if (model.dice.chance(0.2)) queue.requestField(model.dice.pick(["from", "to"]), model.anyPlace());
      if (model.dice.chance(0.1)) graph.prepare();
      model.edit(graph);
      if (model.dice.chance(0.15)) queue = PathQueue.fromBytes(graph, queue.toBytes(), { resume: true });
      queue.update({ expansions: 12 });
      for (const [id, asked] of queries) {
        const { info, path } = queue.get(id);
        if (path?.status !== "found") continue;
        const now = model.figuresOf(path, asked);
        if (!known.has(id)) expect({ cost: path.cost, duration: path.duration }).toEqual(now);
        expect(path.steps).toEqual(known.get(id) ?? path.steps);
        expect(path.steps.reduce((sum, { cost }) => sum + cost, 0)).toBe(path.cost);
        known.set(id, path.steps);
        expect(info.state).toBe(now.cost < Infinity ? PathFlags.Complete : PathFlags.Obsolete);
        if (now.cost === Infinity) queries.delete(id);
      }
    }
    graph.dispose();
  });

  property("follow a split", seeds, 100, (seed) => {
    const model = new TurnModel(seed);
    // A new node would be one more place to turn round at.
    if (!model.directed) model.uTurnCost = Infinity;
    const graph = model.build();
    for (let count = 0; count < 8; count++) model.setAnyRule(graph);
    for (let round = 0; round < 5; round++) {
      graph.splitEdge(model.dice.below(graph.edgeCount), 0.5);
      const [from, to] = [0, 1].map(() => model.dice.below(model.nodes.length));
      expect(graph.findCost(from, to)).toBe(model.leastCost([from, to]));
    }
    graph.dispose();
  });
});
