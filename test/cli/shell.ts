// Runs the command in a folder of small files.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach } from "vitest";
import { run } from "../../src/cli/program.js";
import { COORDINATES, GRAPH, MAP, SCENARIOS } from "../formats/samples.js";

const street = (coordinates, properties) => ({
  type: "Feature",
  properties,
  geometry: { type: "LineString", coordinates },
});

const FILES = {
  "pond.map": MAP,
  "pond.scen": SCENARIOS,
  "ring.gr": GRAPH,
  "ring.co": COORDINATES,
  "ring.bin": gzipSync(GRAPH),
  "towns.csv":
    "from,to,length,speed,toll\nAlton,Brook,10,10,5\nBrook,Castle Hill,10,10,0\nAlton,Castle Hill,15,1,0\n007,NA,1,1,0\n",
  "streets.json": JSON.stringify({
    type: "FeatureCollection",
    features: [
      street(
        [
          [-74, 40.7],
          [-73.99, 40.7],
        ],
        { highway: "residential", oneway: "yes", maxspeed: "36" },
      ),
      street(
        [
          [-73.99, 40.7],
          [-73.99, 40.71],
        ],
        { highway: "footway" },
      ),
    ],
  }),
};

const home = process.cwd();
let folder: string;

beforeEach(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "wayfare-cli-")));
  process.chdir(folder);
  write(FILES);
});

afterEach(() => {
  process.chdir(home);
  rmSync(folder, { recursive: true });
});

export function write(files: Record<string, string | Uint8Array>): void {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, contents);
  }
}

export const read = (name: string): string => readFileSync(name, "utf8");

/** Splits a command line at spaces, but not within single quotes. */
export function wayfare(line: string, status?: (text: string) => void) {
  const args = line.match(/'[^']*'|\S+/g)!.map((word) => word.replaceAll("'", ""));
  const printed = { out: "", err: "" };
  const code = run(args, { out: (text) => (printed.out += text), err: (text) => (printed.err += text), status });
  return { code, ...printed };
}

export const json = (line: string) => JSON.parse(wayfare(`${line} --json`).out);
