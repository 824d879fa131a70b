import { describe, expect, it } from "vitest";
import { Graph, PathFlags } from "wayfare";

const oneEdge = (fields) => new Graph({ nodeCount: 2, from: [0], to: [1], ...fields });
const commute = (options) =>
  Graph.fromEdges(
    [
      { from: "home", to: "bridge", length: 900, speed: 12 },
      { from: "bridge", to: "work", length: 400, speed: 8, modes: 5, columns: { money: 2 } },
    ],
    options,
  );

describe("an edge's defaults", () => {
  const placed = { x: [1, 4], y: [2, 6] };

  it.each([
    ["nothing", {}, { cost: 1, length: 1, speed: 1 }],
    ["a cost", { cost: [7] }, { cost: 7, length: 7, speed: 1 }],
    ["a length", { length: [6] }, { cost: 6, length: 6, speed: 1 }],
    ["a speed", { speed: [4] }, { cost: 0.25, length: 1, speed: 4 }],
    ["a length and a speed", { length: [6], speed: [4] }, { cost: 1.5, length: 6, speed: 4 }],
    ["a cost and a speed", { cost: [7], speed: [2] }, { cost: 7, length: 7, speed: 2 }],
    ["coordinates", placed, { cost: 5, length: 5, speed: 1 }],
    ["coordinates and a cost", { ...placed, cost: [2] }, { cost: 2, length: 5, speed: 1 }],
    ["coordinates and a length", { ...placed, length: [3] }, { cost: 3, length: 3, speed: 1 }],
    ["coordinates and a speed", { ...placed, speed: [2] }, { cost: 2.5, length: 5, speed: 2 }],
  ])("follow from %s", (_, fields, { cost, length, speed }) => {
    const graph = oneEdge(fields);
    expect(graph.getEdge(0)).toMatchObject({ from: 0, to: 1, cost, length, speed, closed: false });
    expect(graph.findPath(0, 1)).toMatchObject({ cost, distance: length, duration: length / speed });
  });

  it("allow every mode and put 0 in every column", () => {
    const graph = commute();
    expect(graph.getEdge(0).modes >>> 0).toBe(0xffffffff);
    expect(graph.getEdge(0).columns).toEqual({ money: 0 });
    expect(graph.getEdge(1)).toMatchObject({ modes: 5, columns: { money: 2 } });
  });

  it.each([
    ["along the equator", [10, 11], [0, 0], 1],
    ["along a meridian", [5, 5], [-30, 60], 90],
    ["across the antimeridian", [179, -179], [0, 0], 2],
    ["over the pole", [0, 180], [89, 89], 2],
    ["between antipodes", [0, 180], [0, 0], 180],
  ])("measure metres %s on a geographic graph", (_, x, y, degrees) => {
    const { length } = oneEdge({ x, y, geographic: true }).getEdge(0);
    expect(length / ((degrees * Math.PI * 6_371_008.8) / 180)).toBeCloseTo(1, 6);
  });
});

describe("a graph", () => {
  it("routes between keys, and sums distance and duration apart", () => {
    const path = commute().findPath("home", "work");
    expect(path).toMatchObject({ status: "found", partial: false, cost: 125, distance: 1300, duration: 125 });
    expect([path.keys, path.points, [...path.edges]]).toEqual([["home", "bridge", "work"], [], [0, 1]]);
    expect(path.steps).toEqual([
      { edge: 0, forward: true, cost: 75, distance: 900, duration: 75 },
      { edge: 1, forward: true, cost: 50, distance: 400, duration: 50 },
    ]);
  });

  it("is directed unless told otherwise, and then serves both ways under one id", () => {
    expect(commute().findCost("work", "home")).toBe(Infinity);
    const graph = commute({ directed: false });
    expect(graph.edgeCount).toBe(2);
    expect(graph.findPath("work", "home").steps).toMatchObject([
      { edge: 1, forward: false },
      { edge: 0, forward: false },
    ]);
  });

  it("lists the neighbors and edges that leave a node", () => {
    const around = (graph) => ({
      keys: Array.from(graph.neighbors("bridge"), (node) => graph.keyOf(node)).sort(),
      edges: [...graph.edgesOf("bridge")].sort(),
    });
    expect(around(commute())).toEqual({ keys: ["work"], edges: [1] });
    expect(around(commute({ directed: false }))).toEqual({ keys: ["home", "work"], edges: [0, 1] });
  });

  it("numbers edges by their place in the input", () => {
    const graph = new Graph({ nodeCount: 3, from: [2, 0, 1, 0], to: [0, 1, 2, 1], cost: [1, 9, 2, 3] });
    expect([0, 1, 2, 3].map((edge) => graph.getEdge(edge).cost)).toEqual([1, 9, 2, 3]);
    expect([...graph.findPath(1, 0).edges, ...graph.findPath(0, 1).edges]).toEqual([2, 0, 3]);
  });

  it("keeps listed nodes that no edge touches, and their exact coordinates", () => {
    const nodes = ["home", "bridge", "work", "island"].map((key, index) => ({ key, x: 1e9 + index / 10, y: -0.1 }));
    const graph = commute({ nodes });
    expect(graph.nodeCount).toBe(4);
    for (const { key, x, y } of nodes) expect(graph.pointOf(graph.nodeOf(key))).toEqual({ x, y });
    expect(graph.findPath("home", "island").status).toBe("unreachable");
  });

  it("takes numbers in fromEdges as node ids", () => {
    const graph = Graph.fromEdges([{ from: 4, to: 1 }]);
    expect([graph.nodeCount, [...graph.findPath(4, 1).nodes]]).toEqual([5, [4, 1]]);
  });

  it("takes any string as a key, even one that looks like an id or a built-in property", () => {
    const keys = ["2", "__proto__", "", "constructor", "0"];
    const graph = Graph.fromEdges(keys.slice(1).map((to, index) => ({ from: keys[index], to })));
    expect(graph.findPath("2", "0").keys).toEqual(keys);
  });

  it("stores figures as float32", () => {
    const { cost, length, speed } = oneEdge({ cost: [0.1], length: [0.2], speed: [0.3] }).getEdge(0);
    expect([cost, length, speed]).toEqual([0.1, 0.2, 0.3].map(Math.fround));
  });

  it.each([{ speed: [0], cost: [1] }, { speed: [0], length: [0] }, { cost: [Infinity] }])(
    "cannot use an edge with %o",
    (fields) => expect(oneEdge(fields).findPath(0, 1).status).toBe("unreachable"),
  );

  it("takes typed arrays, and copies its input", () => {
    const fields = { to: Uint8Array.of(1), cost: Float32Array.of(3), x: Float64Array.of(1, 2), y: [3, 4] };
    const keys = ["a", "b"];
    const graph = oneEdge({ ...fields, keys });
    for (const list of Object.values(fields)) list.fill(0);
    keys.reverse();
    expect(graph.findPath("a", "b")).toMatchObject({ cost: 3, keys: ["a", "b"], points: [{ x: 1 }, { x: 2, y: 4 }] });
    expect(graph.getEdge(0)).toMatchObject({ to: 1, cost: 3 });
  });

  it("puts the user's entity ids in info, 0 included", () => {
    const ids = { origin: 77, destination: 0 };
    expect(commute().findPath("home", "work", ids).info).toMatchObject({ ...ids, state: PathFlags.Complete });
    expect(commute().findPath("work", "bridge", ids).info).toMatchObject({ ...ids, state: PathFlags.Failed });
  });
});
