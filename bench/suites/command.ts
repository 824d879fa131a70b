import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Graph } from "wayfare";
import { timeJobs } from "../harness/jobs.js";
import { runModule, runNode, withFolder } from "../harness/process.js";
import { edgesOf, loadGraph, roadsName } from "../harness/roads.js";
import { overhead, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";

/** It prints the costs from the last place. */
const PROGRAM = `
import { readFileSync } from "node:fs";
import { Graph } from "wayfare";
const graph = Graph.fromBytes(readFileSync(process.argv[1]));
const places = readFileSync(process.argv[2], "utf8").split("\\n").map(Number);
console.log(graph.matrix(places, places).subarray(-places.length).join());`;

function rowOf(name: string, graph: Graph, settings: Settings): Row {
  const count = settings.quick ? 60 : 5000;
  const random = seededRandom(1);
  return withFolder((folder) => {
    const [map, places, csv] = ["map", "places.txt", "costs.csv"].map((file) => join(folder, file));
    graph.prepare();
    writeFileSync(map, graph.toBytes());
    writeFileSync(places, Array.from({ length: count }, () => below(random, graph.nodeCount)).join("\n"));
    graph.dispose();

    const command = (): string => runNode(settings, "dist/cli.js", "matrix", map, "--from-file", places, "--csv", csv);
    function check(printed: string): void {
      const table = readFileSync(csv);
      const last = table.toString("utf8", table.lastIndexOf("\n", -2)).split(",").slice(1);
      const costs = last.map((cell) => Math.fround(Number(cell.trim() || Infinity)));
      if (costs.join() !== printed.trim()) throw new Error("The command's costs are not the library's");
    }
    const [ours, theirs] = timeJobs(
      [
        { name: "the command", run: command },
        { name: "a program that calls matrix", run: () => runModule(settings, PROGRAM, map, places), finish: check },
      ],
      settings.rounds,
    );
    return overhead(`matrix --csv, ${count}×${count}, ${name}`, ours, theirs, { target: 2 });
  });
}

/** Both sides are whole processes that load a prepared map. Only the command writes the costs out. */
export default function command(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const edges = edgesOf(graph);
  graph.dispose();
  const fractions = Float32Array.from(edges.cost, (cost) => cost / 13.9);
  return [
    rowOf(roadsName(settings), new Graph(edges), settings),
    rowOf(`${roadsName(settings)}, costs with fractions`, new Graph({ ...edges, cost: fractions }), settings),
  ];
}
