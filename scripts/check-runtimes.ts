// Tries the installed package outside browsers.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { answers, bundle, checkout, project, run, runTool, tools } from "./user-project.js";

function checkRuntime(printed: string): void {
  assert.deepEqual(JSON.parse(printed), { ...answers(), pooled: 3 });
}

export function inNode(): void {
  checkRuntime(run(process.execPath, ["in-runtime.js"]));

  const sources = ["user.mts", "user.cts"];
  for (const name of sources) copyFileSync(join(project, "in-node.ts"), join(project, name));
  const tsc = join(checkout, "node_modules/typescript/bin/tsc");
  // The package's declarations are checked, but not TypeScript's own.
  const settings = ["--strict", "--skipDefaultLibCheck", "--module", "node16", "--target", "es2022"];
  run(process.execPath, [tsc, ...settings, ...sources]);

  // Newer versions of Node can require an ES module, which would hide a fault in the CommonJS build.
  const flags = ["--no-experimental-require-module"].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));
  for (const script of ["user.mjs", "user.cjs"])
    assert.equal(run(process.execPath, [...flags, script]), "6 7 true\n7 7\n");
}

export function inNodeWithoutWasm(): void {
  const failures: string[] = JSON.parse(run(process.execPath, ["--jitless", "without-wasm.js"]));
  assert.equal(failures.length, 2);
  for (const failure of failures) assert.match(failure, /^true unsupported: .*needs WebAssembly.*--jitless/);
}

export function asCommand(): void {
  writeFileSync(join(project, "line.gr"), "a 1 2 3\na 2 3 4\n");
  const command = join(project, "node_modules/.bin/wayfare");
  const route = (from: string, to: string): string => run(command, ["route", "line.gr", "--from", from, "--to", to]);
  assert.match(route("1", "3"), /^cost +7$/m);
  assert.throws(() => route("3", "1"), { status: 1 });
  assert.throws(() => route("1", "9"), { status: 2, stderr: /^wayfare: .*\n$/ });
}

export function inJest(): void {
  // Only the fixture is turned into CommonJS. Jest loads the package itself, untransformed.
  const journey = bundle('export * from "./journey.js";', { format: "cjs", packages: "external" });
  writeFileSync(join(project, "journey.cjs"), journey);
  const config = {
    testEnvironment: join(tools, "node_modules/jest-environment-jsdom"),
    testMatch: ["<rootDir>/in-jest.cjs"],
    cacheDirectory: join(tools, "jest-cache"),
    globals: { ANSWERS: JSON.stringify(answers()) },
    watchman: false,
  };
  runTool("jest", ["--config", JSON.stringify(config)]);
}

export function inDeno(): void {
  checkRuntime(runTool("deno", ["run", "--cached-only", "--no-lock", "--no-prompt", "in-runtime.js"]));
}

export function inBun(): void {
  // Bun's install script, which is not run, would link the binary for this platform.
  const builds = join(tools, "node_modules/@oven");
  const binary = readdirSync(builds)
    .map((name) => join(builds, name, "bin/bun"))
    .find(existsSync);
  assert(binary, "Bun has no build for this platform");
  checkRuntime(run(binary, ["run", "--no-install", "in-runtime.js"]));
}

/** As in Wrangler, a .wasm file stays a module of its own. */
const wasmModules: Plugin = {
  name: "wasm-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /\.wasm$/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      if (found.errors.length > 0) return found;
      copyFileSync(found.path, join(project, "workerd/kernel.wasm"));
      return { path: "./kernel.wasm", external: true };
    });
  },
};

async function askWorkerd(conditions: string[], callsInit: boolean): Promise<Record<string, string>> {
  mkdirSync(join(project, "workerd"), { recursive: true });
  await build({
    entryPoints: [join(project, "in-workerd.js")],
    outfile: join(project, "workerd/worker.js"),
    bundle: true,
    format: "esm",
    conditions,
    define: { INIT: String(callsInit) },
    plugins: [wasmModules],
  });
  const printed = runTool("workerd", ["test", "workerd.capnp"]);
  return JSON.parse(/answers: (.*)/.exec(printed)?.[1] ?? assert.fail(`workerd printed no answers: ${printed}`));
}

export async function inWorkerd(): Promise<void> {
  const expected = { ...answers(), pool: "unsupported" };
  assert.deepEqual(await askWorkerd(["workerd", "worker"], false), expected);

  // Without the condition the kernel comes as bytes, which workerd will not compile. The error's advice must work.
  const { code, message } = await askWorkerd([], false);
  assert.equal(code, "unsupported");
  assert.match(message, /init\(\).*"wayfare\/kernel\.wasm"/);
  assert.deepEqual(await askWorkerd([], true), expected);
}
