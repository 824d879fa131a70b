// Writes the samples in the current format version: `npm run build && node test/saves/write-files.js`.
import { writeFileSync } from "node:fs";
import { sampleGraph, sampleGraphQueue, sampleGrid, sampleQueue } from "./samples.js";

const samples = { graph: sampleGraph(), grid: sampleGrid(), queue: sampleQueue(), "graph-queue": sampleGraphQueue() };
for (const [kind, sample] of Object.entries(samples)) {
  const bytes = Buffer.from(sample.toBytes());
  writeFileSync(new URL(`files/${kind}-v${bytes.readUInt32LE(4)}.bin`, import.meta.url), bytes);
}
