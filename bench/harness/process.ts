// Work that is measured in a process of its own: its time from start to end, or its peak memory.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { THIS_CHECKOUT } from "./build.js";
import type { Settings } from "./suite.js";

/** Runs Node in the checkout that is being measured, where "wayfare" names that build, and returns what it prints. */
export function runNode({ build = THIS_CHECKOUT }: Settings, ...args: string[]): string {
  return execFileSync(process.execPath, args, { cwd: build, encoding: "utf8", maxBuffer: Infinity });
}

export function runModule(settings: Settings, source: string, ...args: string[]): string {
  return runNode(settings, "--input-type=module", "--eval", source, ...args);
}

/** Lends `use` a folder for large files. */
export function withFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "wayfare-bench-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
