// A project outside the checkout, in which the package is tried.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, buildSync } from "esbuild";
import { chromium, type Page } from "playwright-core";

export const checkout = fileURLToPath(new URL("..", import.meta.url));
export const project = mkdtempSync(join(tmpdir(), "wayfare-user-"));

/** The hosts and linters are installed apart, so that their packages cannot stand in for a dependency that ours omits. */
export const tools = join(project, "tools");
export const installed = join(project, "node_modules/wayfare");
export const tarball = join(project, "wayfare.tgz");

const FIXED_ANSWERS = {
  grid: 6,
  queued: 6,
  saved: "1,2,3",
  packed: 7,
  table: "Zürich,Genève",
  tiled: 2,
  mesh: 5,
  meshOfGrid: 4,
  drawn: true,
  entriesShareClasses: true,
};

const HANG_MS = 300_000;
const env = {
  ...process.env,
  NO_COLOR: "1",
  // No update checks, no telemetry, and no caches left behind.
  DO_NOT_TRACK: "1",
  DENO_NO_UPDATE_CHECK: "1",
  DENO_DIR: join(tools, "deno-cache"),
  BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0",
  npm_config_update_notifier: "false",
  npm_config_audit: "false",
  npm_config_fund: "false",
};

/** Runs a program and returns what it printed; throws unless it exits with 0. */
export function run(program: string, args: string[], cwd = project): string {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe", timeout: HANG_MS });
}

function crowdsInNode(): object {
  const script = 'import("./crowds.js").then(({ playCrowds }) => console.log(JSON.stringify(playCrowds())))';
  const crowds: Record<string, { arrivals: number }> = JSON.parse(run(process.execPath, ["--eval", script]));
  for (const [scene, { arrivals }] of Object.entries(crowds)) assert(arrivals > 0, `nobody arrives on the ${scene}`);
  return crowds;
}

let crowds: object | undefined;

/** What test/package/journey.js must return. Its crowds must have the bits that they have in Node. */
export const answers = (): object => ({ ...FIXED_ANSWERS, crowds: (crowds ??= crowdsInNode()) });
export const pageAnswers = (): object => ({ ...answers(), rightMaps: 1000 });

export function runTool(name: string, args: string[]): string {
  return run(join(tools, "node_modules/.bin", name), args);
}

/** Bundles for a browser with esbuild, which must have nothing to warn of. */
export function bundle(source: string, options: BuildOptions = {}): string {
  const stdin = { contents: source, resolveDir: project };
  const { outputFiles, warnings } = buildSync({ stdin, bundle: true, ...options, write: false });
  assert.deepEqual(warnings, []);
  return outputFiles[0].text;
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (found === undefined) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM to its full path");
  return found;
}

export async function inChromium(use: (page: Page) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    await use(await browser.newPage());
  } finally {
    await browser.close();
  }
}
