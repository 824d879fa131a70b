import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runModule, withFolder } from "../harness/process.js";
import { type Measure, overhead, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";

const GROWTH = 10;
const BATCH = 10_000;

interface Shape {
  header: string;
  /** `random` gives a node among some that grow in number with the file. */
  row(index: number, random: () => number): string;
}

const SHAPES: Record<string, Shape> = {
  "a new key in each row": { header: "from,to,cost,toll", row: (i) => `n${i},n${i + 1},8.5,1` },
  "keys in random order": { header: "from,to,cost,toll", row: (_, random) => `n${random()},n${random()},8.5,1` },
  "a name in each row": {
    header: "from,to,cost,name",
    row: (i) => `n${i >> 1},n${(i >> 1) + 1 + 999 * (i & 1)},8.5,"Street ${i}"`,
  },
};

const READ = `
import { readFileSync } from "node:fs";
import { readEdgeTable } from "wayfare/formats";
const bytes = readFileSync(process.argv[1]);
const start = performance.now();
const { edgeCount } = readEdgeTable(bytes);
console.log(JSON.stringify({ ms: performance.now() - start, peak: 1024 * process.resourceUsage().maxRSS, edgeCount }));`;

/** Returns the number of rows. */
function writeTable(path: string, { header, row }: Shape, size: number): number {
  const random = seededRandom(1);
  writeFileSync(path, `${header}\n`);
  let count = 0;
  for (; statSync(path).size < size; count += BATCH) {
    const rows = Array.from({ length: BATCH }, (_, i) => row(count + i, () => below(random, size / 100)));
    appendFileSync(path, `${rows.join("\n")}\n`);
  }
  return count;
}

function measure(shape: Shape, size: number, settings: Settings): { time: Measure; peak: Measure; file: Measure } {
  return withFolder((folder) => {
    const path = join(folder, "edges.csv");
    const rowCount = writeTable(path, shape, size);
    const rounds = Math.min(settings.rounds, 2);
    const runs: { ms: number; peak: number; edgeCount: number }[] = Array.from({ length: rounds }, () =>
      JSON.parse(runModule(settings, READ, path)),
    );
    if (runs.some(({ edgeCount }) => edgeCount !== rowCount)) throw new Error(`Not all ${rowCount} rows were read`);
    const name = `${size / 1e6} MB`;
    return {
      time: {
        name,
        value: Math.min(...runs.map(({ ms }) => ms)),
        unit: "ms",
        sample: { count: 1, of: "jobs", rounds },
      },
      peak: { name, value: Math.max(...runs.map(({ peak }) => peak)), unit: "bytes" },
      file: { name: "the file", value: statSync(path).size, unit: "bytes" },
    };
  });
}

/** A large edge table in a fresh process. Peak memory is all that the process held: Node, the file and the graph too. */
export default function tables(settings: Settings): Row[] {
  const size = settings.quick ? 2e5 : 2e7;
  return Object.entries(SHAPES).flatMap(([name, shape]) => {
    const [small, large] = [size, GROWTH * size].map((each) => measure(shape, each, settings));
    return [
      overhead(`${name}, time at ${GROWTH}× the size`, large.time, small.time, { target: 12 }),
      overhead(`${name}, peak memory`, large.peak, large.file, { target: 5 }),
    ];
  });
}
