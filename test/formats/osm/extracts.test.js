// Extracts that are © OpenStreetMap contributors, ODbL, read from the folder that WAYFARE_DATA names.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Graph } from "wayfare";
import { readOsm } from "wayfare/formats";
import { randomFrom } from "../../support/property.js";
import { Referee } from "./referee.js";

const PAIRS = 500;
const folder = process.env.WAYFARE_DATA;
const read = (name) => readFileSync(join(folder, "osm", name));

/** Clicks fall in turn anywhere in the map's box, and within about 50 m of a node. */
function clicksOn(graph, random) {
  const points = Array.from({ length: graph.nodeCount }, (_, node) => graph.pointOf(node));
  const within = (axis, values = points.map((point) => point[axis])) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return () => least + (most - least) * random();
  };
  const [x, y] = [within("x"), within("y")];
  const near = ({ x, y }) => ({ x: x + (random() - 0.5) / 1000, y: y + (random() - 0.5) / 1000 });
  return (pair) => (pair % 2 ? { x: x(), y: y() } : near(points[Math.floor(random() * points.length)]));
}

describe.skipIf(!folder)("real extracts", () => {
  it.each([
    "bayfront_singapore.osm.pbf",
    "helsinki.osm.pbf",
    "liechtenstein.osm.pbf",
    "monaco.osm.pbf",
    "north-bayreuth.osm.gz",
  ])("%s has legal routes between clicks", (name) => {
    const referee = new Referee(read(name));
    const met = new Set();
    for (const travel of ["car", "bike", "foot"]) {
      const graph = readOsm(read(name), { travel });
      graph.prepare();
      const click = clicksOn(graph, randomFrom(1));
      const paths = Array.from({ length: PAIRS }, (_, pair) => graph.findPath(click(pair), click(pair)));
      expect(
        paths.flatMap((path) => referee.faultsOf(graph, path, travel, (id) => met.add(id))),
        travel,
      ).toEqual([]);
      expect(paths.filter(({ status }) => status !== "found").length, travel).toBeLessThanOrEqual(0.02 * PAIRS);
      graph.dispose();
    }
    expect(met.size).toBeGreaterThan(0);
  });

  it("obeys relation 57136 in Helsinki, which the same roads without their rules break", () => {
    const [bytes, ends] = [
      read("helsinki.osm.pbf"),
      [
        { x: 24.942239, y: 60.170521 },
        { x: 24.946655, y: 60.169752 },
      ],
    ];
    const [referee, graph] = [new Referee(bytes), readOsm(bytes, { travel: "car" })];
    const nodes = Array.from({ length: graph.nodeCount }, (_, node) => ({
      key: graph.keyOf(node),
      ...graph.pointOf(node),
    }));
    const edges = Array.from({ length: graph.edgeCount }, (_, edge) => {
      const { from, to, cost, shape, properties } = graph.getEdge(edge);
      return { from, to, cost, shape, properties };
    });
    const lawless = Graph.fromEdges(edges, { nodes, geographic: true });
    const faults = [graph, lawless].map((each) => referee.faultsOf(each, each.findPath(...ends), "car"));
    expect(faults).toEqual([[], expect.arrayContaining(["relation 57136"])]);
  });

  it("starts a walk above a tunnel on the surface", () => {
    const graph = readOsm(read("helsinki.osm.pbf"), { travel: "foot" });
    const edges = Array.from({ length: graph.edgeCount }, (_, edge) => graph.getEdge(edge));
    const isTunnel = ({ properties }) => properties.tunnel === "yes";
    const clicks = edges.filter(isTunnel).flatMap(({ shape = [] }) => shape);
    expect(clicks.length).toBeGreaterThan(100);
    expect(clicks.filter((click) => isTunnel(edges[graph.snap(click).edge]))).toEqual([]);
  });
});
