// Packs the package, installs it outside the checkout, and uses it on every host as its users do. It needs the npm
// registry, and Chromium, which is found on PATH or named by CHROMIUM.
//   --built   pack dist/ as it is, without building it
//   --git     install the last commit from a git URL instead, and use it in Node alone
//   NAME...   run only the checks of these names
import assert from "node:assert/strict";
import { cpSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import * as contents from "./check-contents.js";
import * as pages from "./check-pages.js";
import * as runtimes from "./check-runtimes.js";
import * as vite from "./check-vite.js";
import { checkout, project, run, tarball, tools } from "./user-project.js";

type Checks = Record<string, () => void | Promise<void>>;

const TARBALL_CHECKS: Checks = { ...contents, ...runtimes, ...pages, ...vite };
/** An install from git runs the same build, so it is enough to see that the entries, types and command arrive. */
const GIT_CHECKS: Checks = { inNode: runtimes.inNode, asCommand: runtimes.asCommand };

function install(source: string): void {
  cpSync(join(checkout, "test/package"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", "--prefer-offline", source]);
}

function installTarball(isBuilt = false): void {
  run("npm", ["pack", "--pack-destination", project, ...(isBuilt ? ["--ignore-scripts"] : [])], checkout);
  renameSync(join(project, readdirSync(project)[0]), tarball);
  install(tarball);
  run("npm", ["ci", "--prefer-offline", "--ignore-scripts"], tools);
}

/** The commit is copied to a repository of its own, since the checkout may be shallow or on no branch. */
function installFromGit(): void {
  const repository = join(project, "wayfare.git");
  run("git", ["init", "--bare", "--initial-branch=main", repository]);
  run("git", ["--git-dir", repository, "fetch", "--depth=1", pathToFileURL(checkout).href, "HEAD:refs/heads/main"]);
  install(`git+${pathToFileURL(repository).href}`);
}

try {
  const options = { built: { type: "boolean" }, git: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const checks = values.git ? GIT_CHECKS : TARBALL_CHECKS;
  const names = Object.keys(checks);
  for (const name of positionals) assert(names.includes(name), `${name} is not one of ${names.join(", ")}`);

  if (values.git) installFromGit();
  else installTarball(values.built);
  for (const name of positionals.length > 0 ? positionals : names) {
    try {
      await checks[name]();
      console.log(`passed: ${name}`);
    } catch (error) {
      // Linters print their findings to stdout.
      const { stack, stdout = "" } = error as Error & { stdout?: string };
      console.error(`FAILED: ${name}\n${stack}\n${stdout}`);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(project, { recursive: true, force: true });
}
