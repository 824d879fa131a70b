// Installs the package outside the checkout and uses it as its users do: by import, by require, as a command, and in
// Chromium, which is found on PATH or named by CHROMIUM. With --git it installs the last commit from a git URL instead
// of packing the work tree.
import assert from "node:assert/strict";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { poolUnderViteBuild, poolUnderViteDev } from "./check-pool.js";
import { checkout, copyIn, inChromium, project, run } from "./user-project.js";

function pack(): string {
  run("npm", ["pack", "--pack-destination", project], checkout);
  const [tarball] = readdirSync(project);
  return join(project, tarball);
}

function install(): void {
  const source = process.argv.includes("--git") ? `git+${pathToFileURL(checkout).href}` : pack();
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true }));
  run("npm", ["install", "--no-audit", "--no-fund", source]);
}

function routeInNode(): void {
  const sources = [copyIn("in-node.ts", "user.mts"), copyIn("in-node.ts", "user.cts")];
  const tsc = join(checkout, "node_modules/typescript/bin/tsc");
  run(process.execPath, [tsc, "--strict", "--module", "node16", "--target", "es2022", ...sources]);

  // Newer versions of Node can require an ES module, which would hide a fault in the CommonJS build.
  const flags = ["--no-experimental-require-module"].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));
  for (const script of ["user.mjs", "user.cjs"])
    assert.equal(run(process.execPath, [...flags, script]), "6 7 true\n7 7\n");
}

function routeByCommand(): void {
  writeFileSync(join(project, "line.gr"), "a 1 2 3\na 2 3 4\n");
  const command = join(project, "node_modules/.bin/wayfare");
  const route = (from: string, to: string): string => run(command, ["route", "line.gr", "--from", from, "--to", to]);
  assert.match(route("1", "3"), /^cost +7$/m);
  assert.throws(() => route("3", "1"), { status: 1 });
  assert.throws(() => route("1", "9"), { status: 2, stderr: /^wayfare: .*\n$/ });
}

async function routeInChromium(): Promise<void> {
  // A classic script for browsers admits no `node:` import, no top-level await and no `import.meta`.
  const { outputFiles, warnings } = buildSync({
    entryPoints: [join(project, copyIn("in-browser.js"))],
    bundle: true,
    format: "iife",
    write: false,
  });
  assert.deepEqual(warnings, []);

  await inChromium(async (page) => {
    await page.evaluate(outputFiles[0].text);
    assert.deepEqual(await page.evaluate("window.answers"), { grid: 6, keys: ["1", "2", "3"], rightMaps: 1000 });
  });
}

try {
  for (const check of [install, routeInNode, routeByCommand, routeInChromium, poolUnderViteDev, poolUnderViteBuild]) {
    await check();
    console.log(`passed: ${check.name}`);
  }
} finally {
  rmSync(project, { recursive: true, force: true });
}
