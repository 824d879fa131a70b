import { describe, expect, it } from "vitest";
import { Graph, Grid } from "wayfare";
import { expectRefusal } from "../support/refusal.js";

const graphWith = (fields) => new Graph({ nodeCount: 3, from: [0, 1], to: [1, 2], ...fields });
const gridWith = (fields) => new Grid({ width: 3, height: 1, ...fields });
const BAD_AMOUNTS = [-3, -Infinity, NaN, 1e39, "4", null];

describe("building a graph refuses", () => {
  describe.each(["cost", "length", "speed"])("a bad %s", (field) => {
    it.each(BAD_AMOUNTS)("%s, naming the edge", (value) => {
      const mentions = [field, `${value}`, /\[1\]|edge 1/];
      const edges = [
        { from: 0, to: 1 },
        { from: 1, to: 2, [field]: value },
      ];
      expectRefusal(() => graphWith({ [field]: [1, value] }), "invalid-input", ...mentions);
      expectRefusal(() => Graph.fromEdges(edges), "invalid-input", ...mentions);
    });
  });

  it.each([
    [{ nodeCount: -1 }, "nodeCount", "-1"],
    [{ nodeCount: 3.5 }, "nodeCount", "3.5"],
    [{ nodeCount: undefined }, "nodeCount", "undefined"],
    [{ from: undefined }, "from", "undefined"],
    [{ from: [0, -1] }, "from", "-1"],
    [{ from: [0, NaN] }, "from", "NaN"],
    [{ to: [1, 3] }, "to", "3"],
    [{ to: [1, 1.9] }, "to", "1.9"],
    [{ to: [1, 2 ** 32] }, "to", "4294967296"],
    [{ to: [1] }, "to", "1"],
    [{ cost: [1, 2, 3] }, "cost", "3"],
    [{ cost: 5 }, "cost", "5"],
    [{ modes: [1, 0.5] }, "modes", "0.5"],
    [{ columns: { money: [1, -2] } }, "money", "-2"],
    [{ columns: { money: [1] } }, "money", "1"],
    [{ x: [0, 1, 2] }, /\by\b/],
    [{ x: [0, 1], y: [0, 1, 2] }, /\bx\b/, "2"],
    [{ x: [0, NaN, 2], y: [0, 1, 2] }, /\bx\b/, "NaN"],
    [{ x: [0, 1, 2], y: [0, 1, Infinity] }, /\by\b/, "Infinity"],
    [{ x: [0, 1, 2], y: [0, 1, 91], geographic: true }, "91"],
    [{ keys: ["a", "twin", "twin"] }, "twin"],
    [{ keys: ["a", "b", 7] }, "key", "7"],
    [{ keys: ["a"] }, "keys", "1"],
    [{ directed: "no" }, "directed", "no"],
    [{ weight: [1, 2] }, "weight"],
  ])("%o", (fields, ...mentions) => {
    expectRefusal(() => graphWith(fields), "invalid-input", ...mentions);
  });

  it.each([
    ["no fields", () => new Graph(), "undefined"],
    ["no edges", () => Graph.fromEdges(), "undefined"],
    ["an edge that is not an object", () => Graph.fromEdges([null]), "null"],
    ["an edge with one end", () => Graph.fromEdges([{ from: "a" }]), "undefined"],
    ["keys mixed with ids", () => Graph.fromEdges([{ from: "a", to: 17 }]), "17"],
    ["an unknown field of an edge", () => Graph.fromEdges([{ from: 0, to: 1, weight: 2 }]), "weight"],
    ["an unknown option", () => Graph.fromEdges([{ from: 0, to: 1 }], { oriented: true }), "oriented"],
    [
      "an end that has no coordinates where others do",
      () => Graph.fromEdges([{ from: "a", to: "lost" }], { nodes: [{ key: "a", x: 0, y: 0 }] }),
      "lost",
    ],
  ])("%s", (_, call, mention) => expectRefusal(call, "invalid-input", mention));
});

describe("building a grid refuses", () => {
  it.each(BAD_AMOUNTS)("a cost of %s", (value) => {
    expectRefusal(() => gridWith({ costs: [1, 1, value] }), "invalid-input", `${value}`, "2");
    expectRefusal(() => Grid.fromMatrix([[0]], { cost: () => value }), "invalid-input", `${value}`);
    expectRefusal(() => Grid.fromText("~", { legend: { "~": value } }), "invalid-input", `${value}`);
  });

  it.each([
    [{ width: -3 }, "width", "-3"],
    [{ width: 2.5 }, "width", "2.5"],
    [{ height: NaN }, "height", "NaN"],
    [{ height: undefined }, "height", "undefined"],
    [{ costs: [1, 1] }, "costs", "2"],
    [{ moves: 6 }, "moves", "6"],
    [{ corners: "sometimes" }, "corners", "sometimes"],
    [{ diagonal: true }, "diagonal"],
  ])("%o", (fields, ...mentions) => {
    expectRefusal(() => gridWith(fields), "invalid-input", ...mentions);
  });

  it.each([
    ["no fields", () => new Grid(), "undefined"],
    ["text that is not a string", () => Grid.fromText(42), "42"],
    ["a character outside the legend", () => Grid.fromText("..\n.?"), "?"],
    ["an unknown option of fromText", () => Grid.fromText(".", { width: 9 }), "width"],
    ["a matrix of one dimension", () => Grid.fromMatrix([7, 7]), "7"],
    ["a cost that is not a function", () => Grid.fromMatrix([[0]], { cost: 5 }), "5"],
    ["an unknown option of fromMatrix", () => Grid.fromMatrix([[0]], { legend: {} }), "legend"],
  ])("%s", (_, call, mention) => expectRefusal(call, "invalid-input", mention));
});

describe("a map beyond the limits is refused before anything is allocated", () => {
  it.each([
    [2 ** 25 + 1, (nodeCount) => graphWith({ nodeCount })],
    [1e9, (nodeCount) => graphWith({ nodeCount })],
    [1e9 + 1, (nodeCount) => Graph.fromEdges([{ from: 0, to: nodeCount - 1 }])],
    [2 ** 26 + 1, (edgeCount) => graphWith({ from: new Uint8Array(edgeCount), to: new Uint8Array(edgeCount) })],
    [2 ** 25 + 2, (cellCount) => gridWith({ width: 2, height: cellCount / 2 })],
    [2 ** 32, (cellCount) => gridWith({ width: Math.sqrt(cellCount), height: Math.sqrt(cellCount) })],
  ])("case %$: a count of %d", (count, build) => {
    const search = gridWith().createSearch(0, 2);
    const size = search.states.bytes.buffer.byteLength;
    expectRefusal(() => build(count), "limit", `${count}`);
    expect(search.states.bytes.buffer.byteLength).toBe(size);
  });
});

describe.each([
  ["graph", () => graphWith({ keys: ["a", "b", "c"] })],
  ["grid", gridWith],
])("a %s stays usable after refusing", (_, build) => {
  function expectRefusedQuery(args, code, ...mentions) {
    const map = build();
    for (const method of ["findPath", "findCost", "createSearch"]) {
      expectRefusal(() => map[method](...args), code, ...mentions);
      expect(map.findCost(0, 2)).toBe(2);
    }
  }

  it.each([-1, 3, 1.9, NaN, Infinity, 2 ** 32, undefined, null, true, "nowhere"])("the place %s", (place) => {
    expectRefusedQuery([place, 2], "invalid-input", `${place}`);
    expectRefusedQuery([0, place], "invalid-input", `${place}`);
    expectRefusal(() => build().neighbors(place), "invalid-input", `${place}`);
    expectRefusal(() => build().pointOf(place), "invalid-input", `${place}`);
  });

  it.each([
    [{ algorithm: "bfs" }, "algorithm", "bfs"],
    [{ algorithm: "constructor" }, "algorithm", "constructor"],
    [{ algoritm: "astar" }, "algoritm"],
    [{ origin: 1.5 }, "origin", "1.5"],
    [{ destination: 2 ** 31 }, "destination", "2147483648"],
    ["astar", "astar"],
  ])("the query %o", (query, ...mentions) => {
    expectRefusedQuery([0, 2, query], "invalid-input", ...mentions);
  });

  it("a hierarchy that was never prepared", () => {
    expectRefusedQuery([0, 2, { algorithm: "hierarchy" }], "unsupported", "hierarchy");
  });
});

describe("an algorithm that cannot serve a map is refused with the reason", () => {
  it.each([
    ["jps", "a graph", graphWith, /grid|graph/],
    ["jps", "hexes", () => gridWith({ moves: "hex-odd-r" }), "hex"],
    ["hpa", "a graph", graphWith, /grid|graph/],
    ["bidirectional", "a grid", gridWith, /grid|graph/],
  ])("%s on %s, even from a node to itself", (algorithm, _, build, reason) => {
    for (const target of [0, 2]) {
      expectRefusal(() => build().findPath(0, target, { algorithm }), "unsupported", algorithm, reason);
    }
  });
});

describe("an accessor refuses", () => {
  it.each([-1, 3, 0.5, NaN, undefined])("the index %s", (index) => {
    const graph = graphWith({ keys: ["a", "b", "c"] });
    const grid = gridWith({ height: 3 });
    for (const name of ["getEdge", "edgesOf", "keyOf"]) {
      expectRefusal(() => graph[name](index), "invalid-input", `${index}`);
    }
    expectRefusal(() => grid.getCost(index, 0), "invalid-input", `${index}`);
    expectRefusal(() => grid.getCost(0, index), "invalid-input", `${index}`);
  });
});
