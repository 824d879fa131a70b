import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { collectGarbage } from "./harness/memory.js";
import { toJson, toTable, type SuiteResult } from "./harness/report.js";
import type { Settings, Suite } from "./harness/suite.js";

const SUITES = readdirSync(new URL("suites", import.meta.url))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.slice(0, -".ts".length))
  .sort();

const USAGE = `Usage: npm run bench -- [options]

  --data DIR      public maps in DIR/grids, DIR/roads and DIR/geojson (default: $WAYFARE_DATA, else generated)
  --only PATTERN  run the suites whose names match this regular expression
  --quick         small maps and few queries, to check that it all works
  --verbose       add a row for each map or finder
  --json          print JSON instead of a table

Suites: ${SUITES.join(", ")}
A wrong answer fails the run; a missed target does not.`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      data: { type: "string", default: process.env.WAYFARE_DATA ?? "" },
      only: { type: "string", default: "" },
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
  const chosen = SUITES.filter((suite) => new RegExp(values.only).test(suite));
  if (chosen.length === 0) throw new Error(`No suite matches "${values.only}". There are: ${SUITES.join(", ")}`);
  // A tsconfig with `paths` would have tsx compile the sources, with wrappers that slow them.
  const entry = import.meta.resolve("wayfare");
  if (!entry.includes("/dist/")) throw new Error(`"wayfare" must be the built package, not ${entry}`);

  const settings: Settings = { data, quick: values.quick, rounds: values.quick ? 1 : 3 };
  const results: SuiteResult[] = [];
  for (const suite of chosen) {
    const start = performance.now();
    const { default: run }: { default: Suite } = await import(`./suites/${suite}.js`);
    collectGarbage();
    results.push({ suite, rows: await run(settings) });
    console.error(`${suite}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  console.log(values.json ? toJson(results, settings) : toTable(results, settings, values.verbose));
}

main().catch((error: unknown) => {
  // An error of the benchmark's own says all in its message; any other needs its stack.
  console.error(error instanceof Error && (error.name === "Error" || "code" in error) ? error.message : error);
  process.exitCode = 1;
});
