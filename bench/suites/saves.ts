import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Graph } from "wayfare";
import { readDimacs } from "wayfare/formats";
import { timeJobs, type Job } from "../harness/jobs.js";
import { collectGarbage } from "../harness/memory.js";
import { checkPaths } from "../harness/requests.js";
import { roadCourse, roadsName } from "../harness/roads.js";
import { advantage, overhead, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { generateTown } from "../maps/network.js";

/** The arcs and the coordinates, unpacked, so that neither the disk nor gzip is timed. */
function dimacsText({ data, quick }: Settings): Uint8Array[] {
  if (data) return ["gr", "co"].map((kind) => gunzipSync(readFileSync(join(data, "roads", `NY-rebuilt.${kind}.gz`))));
  const { nodeCount, from, to, cost, x, y } = generateTown(quick ? 60 : 400);
  const arcs = Array.from(cost, (amount, edge) => `a ${from[edge] + 1} ${to[edge] + 1} ${amount}`);
  const positions = Array.from(x, (_, node) => `v ${node + 1} ${Math.round(x[node])} ${Math.round(y[node])}`);
  return [
    [`p sp ${nodeCount} ${arcs.length}`, ...arcs],
    [`p aux sp co ${nodeCount}`, ...positions],
  ].map((lines) => Buffer.from(`${lines.join("\n")}\n`));
}

/** A saved graph loads faster than its text. Every loaded graph must answer correctly. */
export default function saves(settings: Settings): Row[] {
  const [arcs, coordinates] = dimacsText(settings);
  const read = (): Graph => readDimacs(arcs, { coordinates, geographic: Boolean(settings.data) });
  const original = read();
  const [bytes, course] = [original.toBytes(), roadCourse(original, settings, 3)];
  original.dispose();

  const loadJob = (name: string, run: () => Graph): Job<Graph> => ({
    name,
    reset: () => collectGarbage(),
    run,
    finish(graph) {
      const paths = course.queries.map(({ from, to }) => graph.findPath(from, to));
      checkPaths(course, name, paths);
      graph.dispose();
    },
  });
  const jobs = [
    loadJob("fromBytes", () => Graph.fromBytes(bytes)),
    baseline(settings, () => loadJob("readDimacs", read)),
  ];
  const timings = timeJobs(jobs, 2 * settings.rounds);
  const saved = { name: "save", value: bytes.length, unit: "bytes" };
  const text = { name: "DIMACS text", value: arcs.length + coordinates.length, unit: "bytes" };
  return [
    advantage(`Graph.fromBytes, ${roadsName(settings)}`, timings[0], timings[1], { target: 5 }),
    overhead(`size of the save, ${roadsName(settings)}`, saved, text),
  ];
}
