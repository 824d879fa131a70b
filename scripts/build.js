// Builds dist/, unless it is intact and was built from the present sources. The log is shown only if a step fails.
//   --force   build in any case, and show the log
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";

const STEPS = [
  ["scripts/build-kernel.js"],
  ["scripts/build-worker.js"],
  ["node_modules/rollup/dist/bin/rollup", "--config"],
];
const SOURCES = [
  "assembly",
  "src",
  "scripts",
  "asconfig.json",
  "package.json",
  "package-lock.json",
  "rollup.config.js",
  "tsconfig.json",
];
/** Holds the hashes of the sources and of dist/ at the last build. */
const RECEIPT = "build/dist.sha256";

/** @type {(path: string) => string[]} */
function filesAt(path) {
  if (!existsSync(path) || basename(path) === "generated") return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

/** @type {(paths: string[]) => string} */
function hashOf(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesAt).sort()) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest("hex");
}

const { force } = parseArgs({ options: { force: { type: "boolean" } } }).values;
// Taken before the build, so that an edit during it makes the result stale.
const sourceHash = hashOf(SOURCES);
const receipt = () => `${sourceHash} ${hashOf(["dist"])}`;

if (force || !existsSync(RECEIPT) || readFileSync(RECEIPT, "utf8") !== receipt()) {
  console.error("Building wayfare…");
  for (const step of STEPS) {
    const { status, stdout, stderr } = spawnSync(process.execPath, step, { stdio: force ? "inherit" : "pipe" });
    if (status === 0) continue;
    console.error(`${stdout ?? ""}${stderr ?? ""}The build failed in ${step[0]}.`);
    process.exit(1);
  }
  mkdirSync("build", { recursive: true });
  writeFileSync(RECEIPT, receipt());
}
