/** Runs one probe for `measureMemory` and prints the bytes that it keeps. */
import { setImmediate } from "node:timers/promises";
import { useBuild } from "./build.js";
import { collectGarbage, type Probe } from "./memory.js";
import type { Settings } from "./suite.js";

const PAGE = 65536;
const kept: unknown[] = [];

/** `external` holds array buffers and every page of WebAssembly memory, used or not. */
async function bytesInUse(): Promise<number> {
  // Finalizers and the freeing of buffers wait for the event loop.
  for (let pass = 0; pass < 3; pass++) {
    collectGarbage();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

async function bytesKeptBy(work: () => unknown): Promise<number> {
  kept.push(work);
  const before = await bytesInUse();
  kept.push(work());
  return (await bytesInUse()) - before;
}

const counted = (await bytesKeptBy(() => new WebAssembly.Memory({ initial: 1000 }))) / (1000 * PAGE);
if (Math.round(counted) !== 1) throw new Error(`Node ${process.version} does not count WebAssembly memory as external`);

const [module, name, json] = process.argv.slice(2);
const settings: Settings = JSON.parse(json);
if (settings.build) useBuild(settings.build);
const probes: Record<string, Probe> = await import(module);
console.log(String(await bytesKeptBy(probes[name](settings))));
