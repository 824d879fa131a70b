import Graphology from "graphology";
import { dijkstra } from "graphology-shortest-path";
import createGraph from "ngraph.graph";
import { aStar } from "ngraph.path";
import { expect, it } from "vitest";
import { fromGraphology, fromNgraph } from "wayfare/formats";
import { diceFrom, property, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";

const sumOver = (keys, costOf) => keys.slice(1).reduce((sum, key, i) => sum + costOf(keys[i], key), 0);

property("fromNgraph finds the costs that ngraph.path does", seeds, 200, (seed) => {
  const { below, chance } = diceFrom(seed);
  const [theirs, directed] = [createGraph(), chance(0.5)];
  for (let node = 7; node >= 0; node--) theirs.addNode(node, { x: below(99), y: below(99) });
  for (let i = 0; i < 14; i++) theirs.addLink(below(8), below(8), { weight: 1 + below(9) });
  const finder = aStar(theirs, { oriented: directed, distance: (_a, _b, link) => link.data.weight });
  const ids = finder
    .find(0, 7)
    .map(({ id }) => id)
    .reverse();
  const weight = (a, b) => theirs.getLink(a, b)?.data.weight ?? Infinity;
  const cost = sumOver(ids, (a, b) => Math.min(weight(a, b), directed ? Infinity : weight(b, a)));
  const ours = fromNgraph(theirs, { directed });
  expect(ours.findCost("0", "7")).toBe(ids.length > 0 ? cost : Infinity);
  expect(ours.pointOf(ours.nodeOf("3"))).toEqual(theirs.getNode(3).data);
});

property("fromGraphology finds the costs that graphology does", seeds, 200, (seed) => {
  const { below, chance, pick } = diceFrom(seed);
  const type = pick(["directed", "undirected", "mixed"]);
  const theirs = new Graphology({ type });
  for (let node = 0; node < 8; node++) theirs.addNode(node);
  for (let i = 0; i < 14; i++) {
    const [a, b] = [below(8), below(8)];
    const isTwoWay = type === "mixed" ? chance(0.5) : type === "undirected";
    if (theirs.hasEdge(a, b) || theirs.hasEdge(b, a)) continue;
    theirs[isTwoWay ? "addUndirectedEdge" : "addDirectedEdge"](a, b, chance(0.8) ? { weight: below(9) } : {});
  }
  const keys = dijkstra.bidirectional(theirs, "0", "7");
  const cost = keys ? sumOver(keys, (a, b) => theirs.getEdgeAttribute(theirs.edges(a, b)[0], "weight") ?? 1) : Infinity;
  const ours = fromGraphology(theirs);
  expect([ours.findCost("0", "7"), ours.directed]).toEqual([cost, type !== "undirected"]);
});

it("reads data through the user's functions, and keeps it", () => {
  const theirs = createGraph();
  theirs.addNode("a", { lon: 0 });
  theirs.addNode("b", { lon: 1 });
  theirs.addLink("a", "b", { minutes: 3 });
  theirs.addLink("b", "a", { shut: true });
  const ours = fromNgraph(theirs, {
    geographic: true,
    node: ({ lon }) => ({ x: lon, y: 0 }),
    edge: ({ shut, minutes }) => (shut ? null : { cost: minutes }),
  });
  expect(ours.edgeCount).toBe(1);
  expect(ours.getEdge(0)).toMatchObject({ cost: 3, length: expect.closeTo(111_195, 0), properties: { minutes: 3 } });
});

it("refuses bad weights, clashing ids and the other library's graph", () => {
  const theirs = createGraph();
  theirs.addLink(1, "1", -2);
  expectRefusal(() => fromNgraph(theirs), "invalid-input", 'from 1 to "1"', "-2");
  expectRefusal(() => fromNgraph(theirs, { edge: () => ({}) }), "invalid-input", '"1"');
  expectRefusal(() => fromGraphology(theirs), "invalid-input", "graphology");
  expectRefusal(() => fromNgraph(new Graphology()), "invalid-input", "ngraph");
});
