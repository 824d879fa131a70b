// One Map holds 2^24 entries. Filling it takes half a minute, so here a Map is made to refuse far sooner.
import { expect, it, vi } from "vitest";
import { Graph } from "wayfare";
import { readEdgeTable } from "wayfare/formats";

const { MOST } = vi.hoisted(() => ({ MOST: 100 }));
vi.mock("../../src/base/limits.js", async (original) => ({ ...(await original()), MAX_MAP_SIZE: MOST }));

function withSmallMaps(work) {
  const { set } = Map.prototype;
  Map.prototype.set = function (key, value) {
    if (this.size >= MOST && !this.has(key)) throw new RangeError("Map maximum size exceeded");
    return set.call(this, key, value);
  };
  try {
    return work();
  } finally {
    Map.prototype.set = set;
  }
}

const keys = Array.from({ length: 3 * MOST + 1 }, (_, node) => `n${node}`);
const edges = keys.slice(1).map((to, edge) => ({ from: keys[edge], to, properties: { edge } }));

it.each([
  ["the constructor", () => new Graph({ nodeCount: keys.length, keys, from: [], to: [] })],
  ["fromEdges", () => Graph.fromEdges(edges)],
  ["a save", () => Graph.fromBytes(Graph.fromEdges(edges).toBytes())],
  ["a table", () => readEdgeTable(`from,to\n${edges.map(({ from, to }) => `${from},${to}`).join("\n")}`)],
])("a graph from %s has more keys than one Map holds", (_, build) => {
  const graph = withSmallMaps(build);
  expect(withSmallMaps(() => graph.addNode({ key: "new" }))).toBe(keys.length);
  expect([...keys, "new", "none"].map((key) => graph.nodeOf(key))).toEqual([...keys.keys(), keys.length, undefined]);
  expect(() => graph.addNode({ key: keys[MOST + 1] })).toThrow("same key");
});
