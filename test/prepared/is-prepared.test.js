// `isPrepared` is true only while the preparation helps.
import assert from "node:assert/strict";
import { beforeAll, describe, expect, it } from "vitest";
import { Graph } from "wayfare";
import { coreOf } from "../../src/search/base-map.js";
import { checkOptions } from "../../src/search/query.js";
import { outcomeOf } from "../support/answer.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit } from "../support/random-edits.js";
import { findChecked } from "../support/walk.js";
import { HIERARCHY, kept, ran, tangle, town } from "./maps.js";

const copyOf = (graph) => kept(Graph.fromBytes(graph.toBytes()));
/** What a graph claims, and whether its next query bears that out. */
const claimOf = (graph, method, profile) => [graph.isPrepared(profile), ran(graph.findPath(0, 1, { profile }), method)];

describe("a graph that settled for landmarks", () => {
  const profile = { weights: { length: 2 } };
  let bytes;
  beforeAll(() => {
    bytes = withMap(tangle(3000, 20), (graph) => {
      graph.prepare();
      graph.prepare({ profile });
      return graph.toBytes();
    });
  });

  it.each([
    ["a lower cost", [false, true], (graph) => graph.setEdge(7, { cost: 0, length: graph.getEdge(7).length })],
    ["a higher cost", [true, true], (graph) => graph.setEdge(7, { cost: 99 })],
    ["a closed edge", [true, true], (graph) => graph.setEdge(7, { closed: true })],
    ["setColumn", [false, false], (graph) => graph.setColumn("cost", graph.getColumn("cost").reverse())],
    ["removeEdge", [true, true], (graph) => graph.removeEdge(7)],
    ["addEdge", [false, false], (graph) => graph.addEdge({ from: 5, to: 6 })],
    ["an edge that comes and goes", [true, true], (graph) => graph.removeEdge(graph.addEdge({ from: 5, to: 6 }))],
    ["addNode", [true, true], (graph) => graph.addNode()],
  ])("after %s, is prepared for the profiles under which nothing is cheaper", (_, [plain, byLength], edit) => {
    const graph = kept(Graph.fromBytes(bytes));
    expect(claimOf(graph, "Landmarks")).toEqual([true, true]);
    edit(graph);
    expect([...claimOf(graph, "Landmarks"), ...claimOf(graph, "Landmarks", profile)]).toEqual([
      plain,
      plain,
      byLength,
      byLength,
    ]);
  });

  it("is saved with its baseline, so a copy gives the same exact answers", () => {
    const [graph, dice] = [kept(Graph.fromBytes(bytes)), diceFrom(6)];
    const { cost } = graph.getEdge(7);
    graph.setColumn(
      "cost",
      graph.getColumn("cost").map((own) => own + dice.below(9)),
    );
    graph.setEdge(7, { cost: 0 });
    const twins = [graph, copyOf(graph)];
    for (const map of twins) {
      expect(claimOf(map, "Landmarks")).toEqual([false, false]);
      map.setEdge(7, { cost });
      for (let count = 0; count < 400; count++) map.addNode();
      expect(claimOf(map, "Landmarks")).toEqual([true, true]);
    }
    for (const ends of dice.list(20, 20, () => [dice.below(3400), [dice.below(3400), dice.below(3400)]])) {
      expect(graph.findCost(...ends)).toBe(graph.findCost(...ends, { algorithm: "dijkstra" }));
      expect(outcomeOf(twins[1].findPath(...ends))).toEqual(outcomeOf(graph.findPath(...ends)));
    }
  });

  it("starts again if an edit undercuts what it is building, but not at the last try", () => {
    const graph = kept(Graph.fromBytes(bytes));
    const { preparation, places } = coreOf(graph);
    graph.setEdge(7, { cost: 0 });
    const results = [false, true].map((isLastTry) => {
      const work = preparation.build(checkOptions(places, {}), isLastTry);
      for (let cost = 1e6, step = work.next(); ; step = work.next()) {
        if (step.done) return step.value;
        graph.setEdge(8, { cost: cost-- });
      }
    });
    expect(results).toEqual([false, true]);
    graph.prepare();
    expect([...claimOf(graph, "Landmarks"), graph.isPrepared(profile)]).toEqual([true, true, false]);
  });
});

describe("a hierarchy", () => {
  it("is not prepared while an open edge costs more than 1e30", () => {
    const graph = kept(town(4).build());
    graph.prepare();
    const changes = [{ cost: 1e31 }, { closed: true }, { closed: false }, { cost: Infinity }, { cost: 1e29 }];
    const claims = changes.map((change) => (graph.setEdge(9, change), graph.isPrepared()));
    expect(claims).toEqual([false, true, false, true, true]);
  });

  property("is prepared for just the profiles under which no open edge costs that much", seeds, 40, (seed) => {
    const [dice, model] = [diceFrom(seed), town(4, { seed })];
    const profiles = [undefined, { weights: { length: 1 } }];
    const amount = () => dice.pick([1, 5, 1e31]);
    withMap(model, (graph) => {
      for (const profile of profiles) graph.prepare({ profile });
      for (let round = 0; round < 12; round++) {
        const edge = dice.below(3);
        const change = dice.some(0.5, { cost: amount, length: amount, closed: () => dice.chance(0.5) });
        const column = model.edges.map((_, index) => (index < 3 ? amount() : 2));
        const edit = dice.chance(0.15)
          ? { method: "setColumn", args: [dice.pick(["cost", "length"]), column] }
          : dice.chance(0.1)
            ? { method: "removeEdge", args: [edge] }
            : { method: "setEdge", args: [edge, { cost: amount(), ...change }] };
        if (!model.edges[edge].removed) applyEdit(graph, model, edit);
        const asked = dice.chance(0.2) ? copyOf(graph) : graph;
        for (const profile of profiles) {
          const costs = model.edges.map((_, index) => model.figuresOf(index, profile).cost);
          const helps = costs.every((cost) => cost <= 1e30 || cost === Infinity);
          assert.equal(asked.isPrepared(profile), helps, `isPrepared after ${edit.method}`);
          if (helps) asked.findPath(0, 15, { profile, ...HIERARCHY });
        }
      }
    });
  });

  it("is built for a town whose removed edges would rule it out", () => {
    const [model, { edges }] = [town(55), tangle(55 * 55, 20)];
    const graph = kept(model.build());
    for (const edge of edges) graph.addEdge(edge);
    edges.forEach((_, index) => graph.removeEdge(model.edges.length + index));
    graph.prepare();
    for (const map of [graph, copyOf(graph)])
      expect(findChecked(map, model, 112, 2900, HIERARCHY).status).toBe("found");
  });
});
