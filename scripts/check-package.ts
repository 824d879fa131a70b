// Packs the package, installs it outside the checkout, and uses it on every host as its users do. It needs the npm
// registry, and Chromium, which is found on PATH or named by CHROMIUM.
//   --built   pack dist/ as it is, without building it
//   --git     pack the last commit from a git URL instead of the work tree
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

const checks: Record<string, () => void | Promise<void>> = { ...contents, ...runtimes, ...pages, ...vite };

function install({ built, git }: { built?: boolean; git?: boolean }): void {
  const source = git ? `git+${pathToFileURL(checkout).href}` : ".";
  run("npm", ["pack", source, "--pack-destination", project, ...(built ? ["--ignore-scripts"] : [])], checkout);
  renameSync(join(project, readdirSync(project)[0]), tarball);

  cpSync(join(checkout, "test/package"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", "--prefer-offline", tarball]);
  run("npm", ["ci", "--prefer-offline", "--ignore-scripts"], tools);
}

try {
  const options = { built: { type: "boolean" }, git: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const names = Object.keys(checks);
  for (const name of positionals) assert(names.includes(name), `${name} is not one of ${names.join(", ")}`);

  install(values);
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
