// Starts the modules of the kernel. Browsers allow only so many memories, so all modules and maps of a thread share
// one.
import { instantiateSync } from "@assemblyscript/loader";
import { invalid, lackOfMemory, WayfareError } from "../base/errors.js";
import { HEAP_BASE, MODULES } from "./generated/modules.js";
import { stamp } from "./generated/stamp.js";
import type { KernelExports, KernelModule } from "./module.js";

export const PAGE_BYTES = 2 ** 16;

let memory: WebAssembly.Memory | undefined;

/**
 * Views of the whole memory. Growth replaces them, so none may be held across an allocation. Every field of a struct
 * is read through one, and `var` spares that the check which `let` needs.
 */
// eslint-disable-next-line no-var
export var buffer: ArrayBuffer,
  u8View: Uint8Array,
  i32View: Int32Array,
  u32View: Uint32Array,
  f32View: Float32Array,
  f64View: Float64Array;

function renewViews(grown: WebAssembly.Memory): void {
  buffer = grown.buffer;
  u8View = new Uint8Array(buffer);
  i32View = new Int32Array(buffer);
  u32View = new Uint32Array(buffer);
  f32View = new Float32Array(buffer);
  f64View = new Float64Array(buffer);
}

/** The module of one kind of map imports the memory from `env`, and "wayfare/kernel.wasm" from `host`. */
function imports(): Record<string, { memory: WebAssembly.Memory }> {
  if (!memory) {
    memory = new WebAssembly.Memory({ initial: Math.ceil(HEAP_BASE / PAGE_BYTES) });
    renewViews(memory);
  }
  return { env: { memory }, host: { memory } };
}

function adopt(module: KernelModule, { exports }: WebAssembly.Instance): void {
  module.bind(exports as KernelExports);
  module.isRunning = true;
}

function checkHost(): void {
  if (typeof WebAssembly !== "undefined") return;
  const remedy = "turn it on (Node's --jitless and browsers' lockdown modes turn it off), or use another host";
  throw new WayfareError("unsupported", `wayfare needs WebAssembly, which this host lacks: ${remedy}`);
}

function startFailure(cause: unknown, advice: string): WayfareError {
  const remedies = `${advice}On a page with a content security policy, add 'wasm-unsafe-eval' to script-src. Where nothing may be compiled, pass init() the module from "wayfare/kernel.wasm". The host must support WebAssembly SIMD.`;
  const message = `The kernel could not start (${String(cause)}). ${remedies}`;
  return lackOfMemory("The kernel", cause) ?? new WayfareError("unsupported", message, { cause });
}

/** Starts the module of a kind of map synchronously, unless it runs already. */
export function start(module: KernelModule): void {
  if (module.isRunning) return;
  checkHost();
  try {
    adopt(module, instantiateSync(module.code(), imports()).instance);
  } catch (cause) {
    throw startFailure(cause, "If the host forbids a synchronous start, `await init()` first. ");
  }
}

/** A map may start the same module meanwhile. The second instance only writes the same constants to memory again. */
async function startAsync(module: KernelModule, code: BufferSource | WebAssembly.Module): Promise<void> {
  // The loader's own `instantiate` looks at `Response`, which crashes a Node that cannot start WebAssembly.
  const compiled = ArrayBuffer.isView(code) ? await WebAssembly.compile(code as BufferSource) : code;
  adopt(module, await WebAssembly.instantiate(compiled, imports()));
}

function isKernel(source: WebAssembly.Module): boolean {
  try {
    return WebAssembly.Module.customSections(source, stamp).length > 0;
  } catch {
    return false;
  }
}

/**
 * Starts the kernel ahead of the first map, for hosts that forbid a synchronous start. Once it runs, this does nothing.
 *
 * @param source `wayfare/kernel.wasm` as a `WebAssembly.Module`, for hosts that compile nothing at run time.
 */
export async function init(source?: NonNullable<unknown>): Promise<void> {
  // The type of `source` equals `WebAssembly.Module`, which TypeScript declares only for browsers.
  checkHost();
  if (source !== undefined && !isKernel(source)) {
    throw invalid("init's source", "a WebAssembly.Module of this version's kernel", source);
  }
  try {
    for (const module of MODULES) if (!module.isRunning) await startAsync(module, source ?? module.code());
  } catch (cause) {
    throw startFailure(cause, "");
  }
}

/** Returns false if the host has no more to give. */
export function growMemory(pages: number): boolean {
  try {
    memory!.grow(pages);
  } catch {
    return false;
  }
  renewViews(memory!);
  return true;
}
