import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Measure } from "./rows.js";
import type { Settings } from "./suite.js";

setFlagsFromString("--expose-gc");
export const collectGarbage = runInNewContext("gc") as (options?: { type: "minor" }) => void;

/** Does the set-up that is not to be counted, and returns the work that is. What the work returns is kept alive. */
export type Probe = (settings: Settings) => () => unknown;

/** How much the probe that `module` exports as `name` adds to a fresh process, since WebAssembly memory never shrinks. */
export function measureMemory(module: string, name: string, settings: Settings): Measure {
  const child = fileURLToPath(new URL("memory-child.ts", import.meta.url));
  const output = execFileSync(process.execPath, [...process.execArgv, child, module, name, JSON.stringify(settings)], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return { name, value: Number(output), unit: "bytes" };
}
