// Edits and options that are refused say why, and change nothing.
import { describe, expect, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { routeOf } from "../support/answer.js";
import { expectRefusal } from "../support/refusal.js";

const at = (x, y) => ({ x, y });
const area = (x, y, width, height) => ({ x, y, width, height });
const idsTo = (count) => [...Array(count).keys()];
const [INVALID, UNSUPPORTED] = ["invalid-input", "unsupported"];

/** Declares a test for each `[method, args, code, mention]`. `contentsOf` reads what a map holds. */
function refusals(build, contentsOf, cases) {
  it.each(cases)("%s refuses %j as %s, naming %s", (method, args, code, mention) => {
    const map = build();
    const read = () => [
      map.revision,
      contentsOf(map),
      idsTo(map.nodeCount).map((node) => [map.neighbors(node), routeOf(map.findPath(0, node))]),
    ];
    const before = read();
    expectRefusal(() => map[method](...args), code, mention);
    expect(read()).toEqual(before);
  });
}

const asking = (query, code, mention) => ["findPath", [0, 1, query], code, mention];
const inFields = (query, mention) =>
  ["fieldFrom", "fieldTo"].map((method) => [method, [0, query], UNSUPPORTED, mention]);

describe("a graph", () => {
  const build = () => {
    const graph = Graph.fromEdges([
      { from: "a", to: "b", cost: 1, columns: { money: 2 } },
      { from: "b", to: "c", length: 4, speed: 2 },
      { from: "a", to: "c" },
    ]);
    graph.removeEdge(2);
    return graph;
  };
  const contentsOf = (graph) => [graph.nodeOf("d"), idsTo(graph.edgeCount).map((edge) => graph.getEdge(edge))];
  refusals(build, contentsOf, [
    ["setEdge", [3, { cost: 1 }], INVALID, "3"],
    ["setEdge", [0, { cost: 5, speed: -1 }], INVALID, "speed"],
    ["setEdge", [0, { closed: true, length: 1e39 }], INVALID, "length"],
    ["setEdge", [0, { cost: 5, modes: 0.5 }], INVALID, "modes"],
    ["setEdge", [0, { cost: 5, columns: { fresh: 1, money: -2 } }], INVALID, "money"],
    ["setEdge", [0, { cost: 5, closed: "yes" }], INVALID, "closed"],
    ["setEdge", [0, { cost: 5, weight: 1 }], INVALID, "weight"],
    ["setEdge", [2, { closed: false }], INVALID, "removed"],
    ["setColumn", ["cost", [5, 5]], INVALID, "3"],
    ["setColumn", ["cost", [5, 5, -7]], INVALID, "-7"],
    ["setColumn", ["fresh", [5, NaN, 5]], INVALID, "NaN"],
    ["getColumn", ["fresh"], INVALID, "fresh"],
    ["addNode", [{ key: "a" }], INVALID, /"a"/],
    ["addNode", [{ key: "d", colour: 1 }], INVALID, "colour"],
    ["addEdge", [{ from: "a", to: "d" }], INVALID, /"d"/],
    ["addEdge", [{ from: 0, to: 3 }], INVALID, "3"],
    ["addEdge", [{ from: 0, to: 2, columns: { fresh: 1 }, cost: -1 }], INVALID, "cost"],
    ["removeEdge", [-1], INVALID, "-1"],
    ["costOf", [{ nodes: [0, 1] }], INVALID, "path"],
    ["findPath", [[{ at: 0, cost: -1 }], 1], INVALID, "cost"],
    asking({ profile: { weights: { fresh: 1 } } }, INVALID, "fresh"),
    asking({ profile: { weights: { money: -1 } } }, INVALID, "money"),
    asking({ profile: { speed: 1 } }, INVALID, "speed"),
    asking({ avoidEdges: [3] }, INVALID, "avoidEdges"),
    asking({ avoid: ["d"] }, INVALID, "avoid"),
    asking({ maxCost: NaN }, INVALID, "maxCost"),
    asking({ maxExpanded: 1.5 }, INVALID, "maxExpanded"),
    asking({ heuristicWeight: 0.5 }, INVALID, "heuristicWeight"),
    asking({ profile: { terrain: { 1: 2 } } }, UNSUPPORTED, "terrain"),
    asking({ unitSize: 2 }, UNSUPPORTED, "unitSize"),
    asking({ turnCost: 1 }, UNSUPPORTED, "turnCost"),
    asking({ heading: at(1, 0) }, UNSUPPORTED, "heading"),
    asking({ footprint: true }, UNSUPPORTED, "footprint"),
    asking({ allowBlockedStart: true }, UNSUPPORTED, "allowBlockedStart"),
    ["prepare", [{ algorithm: "hpa" }], UNSUPPORTED, "hpa"],
    ["isReachable", [0, "d"], INVALID, /"d"/],
    ["isReachable", [0, 1, { unitSize: 2 }], UNSUPPORTED, "unitSize"],
    asking({ closest: true }, UNSUPPORTED, "coordinates"),
    asking({ within: 1 }, UNSUPPORTED, "coordinates"),
    ...inFields({ algorithm: "bidirectional" }, "bidirectional"),
  ]);

  it("lets an edge be removed twice, and keeps the ids", () => {
    const graph = build();
    graph.removeEdge(2);
    expect([graph.edgeCount, graph.getEdge(2).closed, graph.edgesOf("a")]).toEqual([3, true, [0]]);
    expect(graph.addEdge({ from: "c", to: "a" })).toBe(3);
  });
});

const cellsOf = (grid) =>
  idsTo(grid.nodeCount).map((node) => {
    const { x, y } = grid.pointOf(node);
    return [grid.getCost(x, y), grid.getTerrain(x, y)];
  });

describe("a grid", () => {
  refusals(() => Grid.fromText("..#\n.2.", { moves: 4 }), cellsOf, [
    ["setCost", [3, 0, 1], INVALID, "3"],
    ["setCost", [0, 0, NaN], INVALID, "NaN"],
    ["setCosts", [area(2, 0, 2, 1), 5], INVALID, /width|outside/],
    ["setCosts", [area(0, 0, 2, 1), [5]], INVALID, "2"],
    ["setCosts", [area(0, 0, 2, 2), [5, 5, 5, -7]], INVALID, "-7"],
    ["setTerrain", [0, 0, 256], INVALID, "256"],
    ["addLink", [0, 6, 1], INVALID, "6"],
    ["addLink", [0, 5, -1], INVALID, "-1"],
    ...[-1, 256, 0.5, "1", null].map((terrain) => ["addLink", [0, 5, 1, { terrain }], INVALID, "terrain"]),
    ["addLink", [0, 5, 1, { twoWay: true }], INVALID, "twoWay"],
    ["addLink", [0, 5, 1, 7], INVALID, "7"],
    ["removeLink", [0], INVALID, "link"],
    ["allowStep", [at(0, 0), at(1, 1), false], INVALID, "neighbours"],
    ["allowStep", [2, 3, false], INVALID, "neighbours"],
    ["allowStep", [0, 1, 0], INVALID, "allowed"],
    ["lineOfSight", [0, at(0, 2)], INVALID, "2"],
    ["smooth", [[at(0, 0)]], INVALID, "path"],
    asking({ unitSize: 0 }, INVALID, "unitSize"),
    asking({ footprint: 1 }, INVALID, "footprint"),
    asking({ allowBlockedStart: "yes" }, INVALID, "allowBlockedStart"),
    asking({ avoid: Int32Array.of(0, 6) }, INVALID, "avoid[1]"),
    ["findPath", [Int32Array.of(0, -1), 1], INVALID, "from[1]"],
    ["findPath", [0, Int32Array.of(6)], INVALID, "to[0]"],
    ["isReachable", [0, 6], INVALID, "6"],
    ["isReachable", [0, 1, { fast: true }], INVALID, "fast"],
    ["isReachable", [0, 1, { maxCost: -1 }], INVALID, "maxCost"],
    ["isReachable", [0, 1, { avoidEdges: [0] }], UNSUPPORTED, "avoidEdges"],
    ["prepare", [{ algorithm: "theta" }], INVALID, "algorithm"],
    ["prepare", [{ algorithm: "hpa", unitSize: 0 }], INVALID, "unitSize"],
    ["isPrepared", [undefined, { algorithm: "theta" }], INVALID, "algorithm"],
    ["isPrepared", [undefined, { algorithm: "hpa", unitSize: 1.5 }], INVALID, "unitSize"],
    ["isPrepared", [undefined, { size: 2 }], INVALID, "size"],
    ["fieldFrom", [0, { unitSize: 2, footprint: true }], UNSUPPORTED, "footprint"],
    asking({ algorithm: "jps", turnCost: 1 }, UNSUPPORTED, "turnCost"),
    asking({ algorithm: "jps", within: 1 }, UNSUPPORTED, "within"),
    asking({ algorithm: "jps", closest: true, maxExpanded: 9 }, UNSUPPORTED, "closest"),
    ["createSearch", [0, 1, { algorithm: "jps", closest: true }], UNSUPPORTED, "closest"],
    asking({ turnCost: -1 }, INVALID, "turnCost"),
    asking({ heading: at(0, 0) }, INVALID, "heading"),
    asking({ profile: { terrain: { 256: 1 } } }, INVALID, "256"),
    asking({ profile: { weights: { cost: 1 } } }, UNSUPPORTED, "weights"),
    asking({ profile: { maxSpeed: 1 } }, UNSUPPORTED, "maxSpeed"),
    asking({ profile: { modes: 1 } }, UNSUPPORTED, "modes"),
    asking({ avoidEdges: [0] }, UNSUPPORTED, "avoidEdges"),
    ["createSearch", [0, 1, { turnCost: 1 }], UNSUPPORTED, "turnCost"],
    ["fieldTo", [0, { turnCost: 1, heading: at(1, 0) }], UNSUPPORTED, "heading"],
    ...inFields({ closest: true }, "closest"),
    ...inFields({ within: 1 }, "within"),
    ...inFields({ heuristicWeight: 2 }, "heuristicWeight"),
    ...inFields({ algorithm: "astar" }, "astar"),
  ]);
});

describe("a grid of hexes", () => {
  const build = () => Grid.fromText("...\n...", { moves: "hex-odd-r" });
  refusals(build, cellsOf, [
    ["allowStep", [at(0, 0), at(1, 1), false], INVALID, "neighbours"],
    asking({ unitSize: 2 }, UNSUPPORTED, "hexes"),
    ["prepare", [{ algorithm: "hpa", unitSize: 2 }], UNSUPPORTED, "hexes"],
  ]);

  it("cannot smooth a path", () => {
    const grid = build();
    expectRefusal(() => grid.smooth(grid.findPath(0, 5)), UNSUPPORTED, "hexes");
  });
});
