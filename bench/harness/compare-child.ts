/** Runs one suite on one build for `compareBuilds`. It prints a line at each stop, and goes on when it reads a byte. */
import { readSync, writeSync } from "node:fs";
import { useBuild } from "./build.js";
import type { Stop } from "./compare.js";
import { runSuite, type Settings } from "./suite.js";
import { takeTurns } from "./turns.js";

function stop(reason: Stop): void {
  writeSync(1, `${reason}\n`);
  if (readSync(0, Buffer.alloc(1)) === 0) throw new Error("The comparison has ended");
}

const suite = process.argv[2];
const settings: Required<Settings> = JSON.parse(process.argv[3]);
useBuild(settings.build);
takeTurns({ begin: () => stop("begin"), pause: () => stop("pause"), end: () => stop("end") });
console.log(JSON.stringify(await runSuite(suite, settings)));
