// Writes the samples in the current format version: `npm run build && node test/saves/write-files.js`.
import { writeFileSync } from "node:fs";
import { sampleGraph, sampleGrid, sampleQueue } from "./samples.js";

for (const [kind, sample] of Object.entries({ graph: sampleGraph(), grid: sampleGrid(), queue: sampleQueue() })) {
  const bytes = Buffer.from(sample.toBytes());
  writeFileSync(new URL(`files/${kind}-v${bytes.readUInt32LE(4)}.bin`, import.meta.url), bytes);
}
