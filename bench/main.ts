import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { checkBuild, THIS_CHECKOUT } from "./harness/build.js";
import { compareBuilds } from "./harness/compare.js";
import { collectGarbage } from "./harness/memory.js";
import { skipWarmUps } from "./harness/race.js";
import { toJson, toTable, type SuiteResult } from "./harness/report.js";
import { checkSamples } from "./harness/samples.js";
import { runSuite, type Settings } from "./harness/suite.js";

const SUITES = readdirSync(new URL("suites", import.meta.url))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.slice(0, -".ts".length))
  .sort();

/** A build that misses this suite's targets can take very long over it. */
const NOT_COMPARED = "scaling";

/** By how their names start: suites that need an entry which an older build may lack. */
const ENTRY_OF_SUITES = { meshes: "dist/navmesh.js", crowd: "dist/crowd.js" };

const USAGE = `Usage: npm run bench -- [options]

  --data DIR      public maps in DIR/grids, roads, meshes, geojson and osm (default: $WAYFARE_DATA, else generated)
  --only PATTERN  run the suites whose names match this regular expression
  --against DIR   time this build against the one in DIR, another built checkout, and skip the baselines.
                  The suite ${NOT_COMPARED} runs only if --only matches it
  --rounds N      take the best of N rounds (default: 3, or 1 with --quick). Rows with very short rounds run a
                  multiple of N, and rows with a very slow peer run fewer
  --runs N        with --against: run each suite N times in fresh processes, and take the best (default: 1)
  --quick         small maps and few queries, to check the answers
  --verbose       add a row for each map or finder
  --json          print JSON instead of a table

Suites: ${SUITES.join(", ")}
A wrong answer or a row with too few queries fails the run; a missed target does not.`;

function parseCount(option: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${option} must be a whole number of at least 1, not "${text}"`);
  return Number(text);
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      data: { type: "string", default: process.env.WAYFARE_DATA ?? "" },
      only: { type: "string", default: "" },
      against: { type: "string" },
      rounds: { type: "string" },
      runs: { type: "string", default: "1" },
      quick: { type: "boolean", default: false },
      verbose: { type: "boolean", default: false },
      json: { type: "boolean", default: false },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  if (values.help) return console.log(USAGE);

  const data = values.data ? resolve(values.data) : undefined;
  if (data && !["grids", "roads"].every((folder) => existsSync(join(data, folder)))) {
    throw new Error(`${data} must hold the folders grids and roads`);
  }
  const against = values.against === undefined ? undefined : resolve(values.against);
  if (against && !["package.json", "dist"].every((name) => existsSync(join(against, name)))) {
    throw new Error(`${against} must be a built checkout, with package.json and dist`);
  }
  const rounds = parseCount("--rounds", values.rounds ?? (values.quick ? "1" : "3"));
  const runs = parseCount("--runs", values.runs);
  const isBuilt = (suite: string): boolean =>
    !against ||
    Object.entries(ENTRY_OF_SUITES).every(
      ([start, entry]) => !suite.startsWith(start) || existsSync(join(against, entry)),
    );
  const chosen = SUITES.filter(isBuilt).filter((suite) =>
    values.only ? new RegExp(values.only).test(suite) : !against || suite !== NOT_COMPARED,
  );
  if (chosen.length === 0) throw new Error(`No suite matches "${values.only}". There are: ${SUITES.join(", ")}`);
  checkBuild(THIS_CHECKOUT);

  const settings: Settings = { data, quick: values.quick, rounds };
  if (settings.quick) skipWarmUps();
  const results: SuiteResult[] = [];
  for (const suite of chosen) {
    const start = performance.now();
    collectGarbage();
    const rows = await (against ? compareBuilds(suite, settings, against, runs) : runSuite(suite, settings));
    for (const row of rows) checkSamples(row, settings);
    results.push({ suite, rows });
    console.error(`${suite}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  const run = { results, settings, against };
  console.log(values.json ? toJson(run) : toTable(run, values.verbose));
}

main().catch((error: unknown) => {
  // An error of the benchmark's own says all in its message; any other needs its stack.
  console.error(error instanceof Error && (error.name === "Error" || "code" in error) ? error.message : error);
  process.exitCode = 1;
});
