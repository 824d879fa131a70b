// Moving AI maps (Nathan Sturtevant) and road networks, read from the folder that WAYFARE_DATA names.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Graph } from "wayfare";
import { readDimacs, readMovingAiMap, readMovingAiScenarios } from "wayfare/formats";
import { GraphModel } from "../support/graph-model.js";
import { GridModel } from "../support/grid-model.js";
import { assertLeast, searchFrom } from "../support/oracle.js";
import { randomFrom, RUNS_FACTOR } from "../support/property.js";
import { checkPath, walk } from "../support/walk.js";

const folder = process.env.WAYFARE_DATA;
const options = { skip: !folder, timeout: 600_000 };
const read = (...names) => readFileSync(join(folder, ...names));

/** The lines of a file, split into words. The models are read with this, so that they owe nothing to the readers. */
function wordsOf(bytes) {
  const text = (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString();
  return text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
}

describe("Moving AI scenarios", options, () => {
  const SAMPLE_SIZE = 3;
  /** One scenario in this many runs before `prepare`, and the others after. A deep run takes all both ways. */
  const UNPREPARED_STRIDE = 12;

  function* benchmarks() {
    for (const name of readdirSync(join(folder, "grids")).filter((file) => file.endsWith(".map"))) {
      const grid = readMovingAiMap(read("grids", name));
      yield { name, grid, scenarios: readMovingAiScenarios(read("grids", `${name}.scen`)) };
      grid.dispose();
    }
  }

  /** Published lengths are rounded, and 0 between different cells stands for no path. */
  function isPublished(cost, { from, to, optimal }) {
    if (optimal === 0 && (from.x !== to.x || from.y !== to.y)) return cost === Infinity;
    return Math.abs(cost - optimal) <= 0.01;
  }

  it("all have their published length, some unprepared and the others prepared", () => {
    const wrong = [];
    let count = 0;
    for (const { name, grid, scenarios } of benchmarks()) {
      for (const prepared of [false, true]) {
        if (prepared) grid.prepare();
        scenarios.forEach((scenario, index) => {
          if (RUNS_FACTOR <= 1 && prepared === (index % UNPREPARED_STRIDE === 0)) return;
          const { cost } = grid.findPath(scenario.from, scenario.to);
          if (!isPublished(cost, scenario)) wrong.push({ name, prepared, ...scenario, cost });
        });
      }
      count += scenarios.length;
    }
    expect(wrong.slice(0, 10)).toEqual([]);
    expect(count).toBe(74_578);
  });

  it("of every length are walked legally by every exact algorithm", () => {
    expect.hasAssertions();
    for (const { name, grid, scenarios } of benchmarks()) {
      const rows = wordsOf(read("grids", name)).slice(4).join("/");
      const network = GridModel.fromText(rows.replace(/[GS]/g, ".").replace(/[@OTW]/g, "#")).network();
      for (let pick = 1; pick <= SAMPLE_SIZE; pick++) {
        const scenario = scenarios[Math.ceil((pick / SAMPLE_SIZE) * scenarios.length) - 1];
        for (const algorithm of ["dijkstra", "astar", "jps"]) {
          const path = grid.findPath(scenario.from, scenario.to, { algorithm });
          const what = `${path.cost} by ${algorithm} for ${JSON.stringify(scenario)}`;
          expect(isPublished(path.cost, scenario), what).toBe(true);
          if (path.status === "found") walk(network, path, { algorithm });
        }
      }
    }
  });
});

describe("road networks", options, () => {
  /** The model of a DIMACS file, with its nodes numbered as in the graph that was read from it. */
  function modelOf(graph, arcs, coordinates) {
    const nodes = Array.from({ length: graph.nodeCount }, (_, node) => ({ key: graph.keyOf(node) }));
    const edges = wordsOf(arcs)
      .filter(([kind]) => kind === "a")
      .map(([, from, to, cost]) => ({ from: graph.nodeOf(from), to: graph.nodeOf(to), cost: Math.fround(cost) }));
    for (const [kind, key, x, y] of coordinates ? wordsOf(coordinates) : []) {
      if (kind === "v") Object.assign(nodes[graph.nodeOf(key)], { x: x / 1e6, y: y / 1e6 });
    }
    return new GraphModel({ nodes, edges, geographic: Boolean(coordinates) });
  }

  it.each([
    { file: "rome99.gr" },
    { file: "bremen_dist.gr" },
    { file: "bremen_time.gr" },
    { file: "south_seattle_car.gr" },
    { file: "NY-rebuilt.gr.gz", coordinateFile: "NY-rebuilt.co.gz" },
  ])("every algorithm agrees with the plain search on $file, prepared or not", ({ file, coordinateFile }) => {
    const arcs = read("roads", file);
    const coordinates = coordinateFile && read("roads", coordinateFile);
    const graph = readDimacs(arcs, coordinates && { coordinates, geographic: true });
    const model = modelOf(graph, arcs, coordinates);
    expect(graph.edgeCount).toBe(model.edges.length);

    const network = model.network();
    const random = randomFrom(1);
    const anyNodes = (length) => Array.from({ length }, () => Math.floor(random() * graph.nodeCount));
    const prepared = Graph.fromBytes(graph.toBytes());
    prepared.prepare();
    for (const source of anyNodes(Math.ceil(5 * RUNS_FACTOR))) {
      const truth = searchFrom(network, source);
      const targets = anyNodes(100);
      const row = prepared.matrix([source], targets);
      targets.forEach((target, i) => {
        assertLeast(row[i], truth, target);
        assertLeast(prepared.findCost(source, target), truth, target);
        for (const algorithm of ["auto", "hierarchy"]) {
          checkPath(prepared.findPath(source, target, { algorithm }), truth, target, { algorithm });
        }
      });
      const detour = { avoidEdges: [...prepared.findPath(source, targets[0]).edges].filter((_, i) => i % 20 === 9) };
      checkPath(prepared.findPath(source, targets[0], detour), searchFrom(model.network(detour), source), targets[0]);
      for (const target of targets.slice(0, 10)) {
        for (const algorithm of model.algorithms) {
          checkPath(graph.findPath(source, target, { algorithm }), truth, target, { algorithm });
        }
      }
    }
    graph.dispose();
    prepared.dispose();
  });
});
