// Adds the samples that the current format versions lack: `npm run build && node test/saves/write-files.js`.
import { existsSync, writeFileSync } from "node:fs";
import { busyOnGraph, busyOnGrid } from "./busy-queues.js";
import { sampleCrowds } from "./sample-crowds.js";
import { sampleGraphQueue, sampleGraphV2, sampleGridV2, sampleMesh, sampleQueueV2, sampleRoads } from "./samples.js";

const samples = {
  graph: sampleGraphV2(),
  grid: sampleGridV2(),
  queue: sampleQueueV2(),
  "graph-queue": sampleGraphQueue(),
  "busy-graph-queue": busyOnGraph().queue,
  "busy-grid-queue": busyOnGrid().queue,
  roads: sampleRoads().graph,
  "roads-queue": sampleRoads().queue,
  mesh: sampleMesh().mesh,
  "mesh-queue": sampleMesh().queue,
  ...Object.fromEntries(sampleCrowds().map(({ name, crowd }) => [`${name}-crowd`, crowd])),
};
for (const [kind, sample] of Object.entries(samples)) {
  const bytes = Buffer.from(sample.toBytes());
  const file = new URL(`files/${kind}-v${bytes.readUInt32LE(4)}.bin`, import.meta.url);
  if (!existsSync(file)) writeFileSync(file, bytes);
}
